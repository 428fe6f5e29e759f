//! From a GeoTIFF's keys to a coordinate system, and back.

mod directory;
mod spelt_out;

pub use directory::GeoKeys;
use directory::{
    ANGULAR_UNIT, GEOGRAPHIC_CODE, IN_TEXT, LINEAR_UNIT, MODEL_TYPE, PROJECTED_CITATION,
    PROJECTED_CODE, RASTER_TYPE, USER_DEFINED, VERTICAL_CODE,
};

use super::{Crs, Definition, Kind, Stated, wkt};

const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
/// How ArcGIS, and GDAL after it, store a system that has no code.
const WKT_PREFIX: &str = "ESRI PE String = ";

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
}
