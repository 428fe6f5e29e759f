//! GeoTIFF's keys (OGC 19-008): a directory of shorts that points into doubles and text.

mod spelt_out;

use super::{Crs, Definition, Kind, Stated, registry, wkt};
use crate::units::{FOOT, US_SURVEY_FOOT};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_CODE: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const DATUM_CODE: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const LINEAR_UNIT: u16 = 3076;
const VERTICAL_CODE: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const IN_DOUBLES: u16 = 34736;
const IN_TEXT: u16 = 34737;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
/// How ArcGIS, and GDAL after it, store a system that has no code.
const WKT_PREFIX: &str = "ESRI PE String = ";

/// The contents of a GeoTIFF's three key tags.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GeoKeys {
    /// `GeoKeyDirectoryTag`: a header of four shorts, then four for each key.
    pub directory: Vec<u16>,
    /// `GeoDoubleParamsTag`.
    pub doubles: Vec<f64>,
    /// `GeoAsciiParamsTag`, without its final zero.
    pub text: Vec<u8>,
}

impl GeoKeys {
    /// The keys that state `crs`, for a raster that is tied by the corners of its cells.
    pub fn describing(crs: &Crs) -> Self {
        let definition = &crs.definition;
        let text = match &crs.stated {
            Stated::Keys(keys) => return keys.clone(),
            Stated::Text(text) => definition.wkt.as_ref().unwrap_or(text),
        };
        let short = |code: Option<u32>| u16::try_from(code?).ok().filter(|&c| c < USER_DEFINED);
        let mut citation = Vec::new();
        let (model, system) = match (&definition.kind, short(definition.epsg)) {
            (Kind::Geographic, Some(code)) => (GEOGRAPHIC, [GEOGRAPHIC_CODE, 0, 1, code]),
            (Kind::Projected(_), Some(code)) => (PROJECTED, [PROJECTED_CODE, 0, 1, code]),
            _ => {
                citation = format!("{WKT_PREFIX}{text}|").into_bytes();
                citation.truncate(u16::MAX.into());
                (USER_DEFINED, [PROJECTED_CITATION, IN_TEXT, citation.len() as u16, 0])
            }
        };
        let mut keys = vec![[MODEL_TYPE, 0, 1, model], [RASTER_TYPE, 0, 1, PIXEL_IS_AREA], system];
        let vertical = short(definition.height_epsg).filter(|_| citation.is_empty());
        keys.extend(vertical.map(|code| [VERTICAL_CODE, 0, 1, code]));
        // GDAL reports a vertical system only from version 1.1 on.
        keys.insert(0, [1, 1, vertical.is_some().into(), keys.len() as u16]);
        Self { directory: keys.concat(), doubles: Vec::new(), text: citation }
    }

    /// Whether the keys name a system for heights, which gives the file's Z scale a meaning.
    pub fn has_vertical_system(&self) -> bool {
        self.short(VERTICAL_CODE).is_some_and(|code| code != 0)
    }

    /// Whether the file's tie points are the centres of cells, and not their corners.
    pub fn ties_centres(&self) -> bool {
        self.short(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    /// The coordinate system, unless the keys name none.
    pub fn crs(mut self) -> Option<Crs> {
        let mut definition = self.definition()?;
        definition.height_unit = self.height_unit().or(definition.height_unit);
        // A `Georef` always counts from the corner, so that is what gets written back.
        for key in self.directory.chunks_exact_mut(4).skip(1) {
            if key[..2] == [RASTER_TYPE, 0] {
                key[3] = PIXEL_IS_AREA;
            }
        }
        Some(Crs { stated: Stated::Keys(self), definition })
    }

    fn definition(&self) -> Option<Definition> {
        let model = self.short(MODEL_TYPE);
        if let Some(code) = self.code(PROJECTED_CODE).filter(|_| model != Some(GEOGRAPHIC)) {
            return Some(self.registered(code, LINEAR_UNIT));
        }
        let citation = self.string(PROJECTED_CITATION).unwrap_or_default();
        if let Some(text) = citation.strip_prefix(WKT_PREFIX) {
            let definition = Crs::from_text(text).definition;
            return Some(Definition { wkt: Some(text.to_owned()), ..definition });
        }
        if model == Some(PROJECTED) {
            return Some(self.defined_by(self.projected_wkt(), self.unit(LINEAR_UNIT)));
        }
        if model == Some(GEOGRAPHIC) || self.code(GEOGRAPHIC_CODE).is_some() {
            let unit = self.angular_unit();
            let definition = match self.geographic_code() {
                Some(code) => self.registered(code, ANGULAR_UNIT),
                None => self.defined_by(self.geographic_wkt(unit), None),
            };
            let unit = definition.unit.or(Some(unit));
            return Some(Definition { kind: Kind::Geographic, unit, ..definition });
        }
        let unit = wkt::length_unit(self.unit(LINEAR_UNIT)?);
        Definition::from_wkt(&format!(r#"LOCAL_CS["{}",{unit}]"#, self.name()))
    }

    /// A system for which there is no text is known only by its name and its unit.
    fn defined_by(&self, text: Option<String>, unit: Option<f64>) -> Definition {
        let known = text.and_then(|text| Definition::from_wkt(&text));
        known.unwrap_or_else(|| Definition { name: self.name(), unit, ..Definition::default() })
    }

    /// A file may give a registered system another unit, which makes it another system.
    fn registered(&self, code: u32, unit_key: u16) -> Definition {
        let own = self.unit(unit_key);
        let known = Definition::registered(code).unwrap_or_else(|| self.defined_by(None, own));
        match own.zip(known.unit) {
            Some((own, usual)) if (own / usual - 1.0).abs() > 1e-8 => {
                let text = known.wkt.and_then(|text| spelt_out::in_unit(&text, own));
                self.defined_by(text, Some(own))
            }
            _ => Definition { epsg: Some(code), unit: own.or(known.unit), ..known },
        }
    }

    fn geographic_code(&self) -> Option<u32> {
        self.code(GEOGRAPHIC_CODE).or_else(|| registry::geographic_code(self.code(DATUM_CODE)?))
    }

    fn angular_unit(&self) -> f64 {
        self.unit(ANGULAR_UNIT).unwrap_or(1f64.to_radians())
    }

    /// GeoTIFF 1.1 leaves the unit to the code.
    fn height_unit(&self) -> Option<f64> {
        self.unit(VERTICAL_UNIT).or_else(|| registry::height_unit(self.code(VERTICAL_CODE)?))
    }

    /// In metres or radians. The key after a unit's own holds its size, if it is user-defined.
    fn unit(&self, id: u16) -> Option<f64> {
        match self.short(id)? {
            9001 | 9101 => Some(1.0),
            9002 => Some(FOOT),
            9003 => Some(US_SURVEY_FOOT),
            9005 => Some(0.3047972654),
            9036 => Some(1000.0),
            9102 | 9122 => Some(1f64.to_radians()),
            9105 => Some(0.9f64.to_radians()),
            _ => self.double(id + 1).filter(|&size| size > 0.0),
        }
    }

    fn name(&self) -> String {
        let citations = [CITATION, PROJECTED_CITATION, GEOGRAPHIC_CITATION];
        let citation = citations.into_iter().find_map(|id| self.string(id)).unwrap_or_default();
        citation.split('|').next().unwrap_or_default().replace('"', "")
    }

    /// The count, and the value or offset, of a key that is stored in `location`.
    fn entry(&self, id: u16, location: u16) -> Option<(usize, u16)> {
        let key = self.directory.chunks_exact(4).skip(1).find(|key| key[..2] == [id, location])?;
        Some((key[2].into(), key[3]))
    }

    fn short(&self, id: u16) -> Option<u16> {
        Some(self.entry(id, 0)?.1)
    }

    fn code(&self, id: u16) -> Option<u32> {
        self.short(id).filter(|&code| code != 0 && code != USER_DEFINED).map(u32::from)
    }

    fn double(&self, id: u16) -> Option<f64> {
        self.doubles(id)?.first().copied()
    }

    fn doubles(&self, id: u16) -> Option<&[f64]> {
        let (count, offset) = self.entry(id, IN_DOUBLES)?;
        let values = self.doubles.get(usize::from(offset)..)?.get(..count.max(1))?;
        values.iter().all(|value| value.is_finite()).then_some(values)
    }

    fn string(&self, id: u16) -> Option<String> {
        let (count, offset) = self.entry(id, IN_TEXT)?;
        let rest = self.text.get(usize::from(offset)..)?;
        let text = String::from_utf8_lossy(&rest[..count.min(rest.len())]);
        Some(text.trim_end_matches(['|', '\0']).to_owned())
    }
}
