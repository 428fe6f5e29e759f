//! GeoTIFF's keys (OGC 19-008): a directory of shorts that points into doubles and text.

use super::{Crs, Definition, Ellipsoid, Kind, Parameter, Stated, wkt};

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const CITATION: u16 = 1026;
const GEOGRAPHIC_CODE: u16 = 2048;
const GEOGRAPHIC_CITATION: u16 = 2049;
const DATUM_CODE: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
const PROJECTION_CODE: u16 = 3074;
const METHOD: u16 = 3075;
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
const US_FOOT: f64 = 1200.0 / 3937.0;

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
        let text = match &crs.stated {
            Stated::Keys(keys) => return keys.clone(),
            Stated::Text(text) => text,
        };
        let code = crs.epsg().and_then(|code| u16::try_from(code).ok());
        let mut citation = Vec::new();
        let (model, last_key) = match (&crs.definition.kind, code) {
            (Kind::Geographic, Some(code)) => (GEOGRAPHIC, [GEOGRAPHIC_CODE, 0, 1, code]),
            (Kind::Projected(_), Some(code)) => (PROJECTED, [PROJECTED_CODE, 0, 1, code]),
            _ => {
                citation = format!("{WKT_PREFIX}{text}|").into_bytes();
                citation.truncate(u16::MAX.into());
                (USER_DEFINED, [PROJECTED_CITATION, IN_TEXT, citation.len() as u16, 0])
            }
        };
        let keys =
            [[1, 1, 0, 3], [MODEL_TYPE, 0, 1, model], [RASTER_TYPE, 0, 1, PIXEL_IS_AREA], last_key];
        Self { directory: keys.concat(), doubles: Vec::new(), text: citation }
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

    pub(super) fn embedded_wkt(&self) -> Option<String> {
        Some(self.string(PROJECTED_CITATION)?.strip_prefix(WKT_PREFIX)?.to_owned())
    }

    fn definition(&self) -> Option<Definition> {
        let model = self.short(MODEL_TYPE);
        if let Some(code) = self.code(PROJECTED_CODE).filter(|_| model != Some(GEOGRAPHIC)) {
            return Some(self.with_own_unit(self.registered(code)));
        }
        if let Some(text) = self.embedded_wkt() {
            return Some(Crs::from_text(&text).definition);
        }
        match model {
            Some(PROJECTED) => Some(self.projected()),
            Some(GEOGRAPHIC) => Some(self.geographic()),
            _ if self.code(GEOGRAPHIC_CODE).is_some() => Some(self.geographic()),
            _ => self.unit(LINEAR_UNIT).map(|unit| Definition {
                name: self.name(),
                kind: Kind::Local,
                unit: Some(unit),
                ..Definition::default()
            }),
        }
    }

    /// A code newer than the table is known only by its number.
    fn registered(&self, code: u32) -> Definition {
        let known = wkt::registered(code);
        let definition = known.unwrap_or(Definition { name: self.name(), ..Definition::default() });
        Definition { epsg: Some(code), ..definition }
    }

    /// A file may give a registered system another unit, which makes it another system.
    fn with_own_unit(&self, mut definition: Definition) -> Definition {
        let Some(own) = self.unit(LINEAR_UNIT) else { return definition };
        if definition.unit.is_some_and(|usual| (own / usual - 1.0).abs() > 1e-8) {
            definition.epsg = None;
            definition.name += &format!(" in units of {own} m");
        }
        Definition { unit: Some(own), ..definition }
    }

    fn geographic(&self) -> Definition {
        // Datums 6001 to 6999 belong to the geographic systems 4001 to 4999.
        let by_datum = self.code(DATUM_CODE).filter(|code| (6001..7000).contains(code));
        let mut definition = match self.code(GEOGRAPHIC_CODE).or(by_datum.map(|code| code - 2000)) {
            Some(code) => self.registered(code),
            None => Definition { name: self.name(), ..Definition::default() },
        };
        definition.kind = Kind::Geographic;
        definition.unit = self.unit(ANGULAR_UNIT).or(definition.unit).or(Some(1f64.to_radians()));
        definition.ellipsoid = definition.ellipsoid.or_else(|| {
            let radius = self.double(SEMI_MAJOR_AXIS)?;
            let by_axes = self.double(SEMI_MINOR_AXIS).map(|minor| radius / (radius - minor));
            let stated = self.double(INVERSE_FLATTENING).or(by_axes)?;
            Some(Ellipsoid {
                radius,
                inverse_flattening: if stated.is_finite() { stated } else { 0.0 },
            })
        });
        definition
    }

    fn projected(&self) -> Definition {
        let unit = self.unit(LINEAR_UNIT);
        // UTM's zones have codes of their own, apart from any datum.
        let utm = self.code(PROJECTION_CODE).and_then(|code| match code {
            16001..=16060 | 16101..=16160 => wkt::registered(code + 16600),
            _ => None,
        });
        let (kind, parameters) = match (utm, self.short(METHOD).and_then(method_name)) {
            (Some(zone), _) => (zone.kind, zone.parameters),
            (None, Some(method)) => {
                (Kind::Projected(method.to_owned()), self.parameters(unit.unwrap_or(1.0)))
            }
            (None, None) => (Kind::Unknown, Vec::new()),
        };
        Definition { name: self.name(), epsg: None, kind, unit, parameters, ..self.geographic() }
    }

    fn parameters(&self, unit: f64) -> Vec<(Parameter, f64)> {
        let keys: [(Parameter, &[u16], f64); 8] = [
            (Parameter::FirstParallel, &[3078], 1.0),
            (Parameter::SecondParallel, &[3079], 1.0),
            (Parameter::Longitude, &[3080, 3084, 3088, 3095], 1.0),
            (Parameter::Latitude, &[3081, 3085, 3089], 1.0),
            (Parameter::Easting, &[3082, 3086, 3090], unit),
            (Parameter::Northing, &[3083, 3087, 3091], unit),
            (Parameter::Scale, &[3092, 3093], 1.0),
            (Parameter::Azimuth, &[3094], 1.0),
        ];
        let stated = |(parameter, ids, factor): (Parameter, &[u16], f64)| {
            Some((parameter, ids.iter().find_map(|&id| self.double(id))? * factor))
        };
        keys.into_iter().filter_map(stated).collect()
    }

    fn height_unit(&self) -> Option<f64> {
        // GeoTIFF 1.1 leaves the unit to the code. These are the vertical systems in feet.
        self.unit(VERTICAL_UNIT).or_else(|| match self.code(VERTICAL_CODE)? {
            5702 | 6360 | 8052 => Some(US_FOOT),
            8050 | 8228 => Some(0.3048),
            _ => None,
        })
    }

    /// In metres or radians. The key after a unit's own holds its size, if it is user-defined.
    fn unit(&self, id: u16) -> Option<f64> {
        match self.short(id)? {
            9001 | 9101 => Some(1.0),
            9002 => Some(0.3048),
            9003 => Some(US_FOOT),
            9036 => Some(1000.0),
            9102 | 9122 => Some(1f64.to_radians()),
            9105 => Some(0.9f64.to_radians()),
            _ => self.double(id + 1).filter(|&size| size > 0.0),
        }
    }

    fn name(&self) -> String {
        let citations = [CITATION, PROJECTED_CITATION, GEOGRAPHIC_CITATION];
        let citation = citations.into_iter().find_map(|id| self.string(id)).unwrap_or_default();
        citation.split('|').next().unwrap_or_default().to_owned()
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
        let value = *self.doubles.get(usize::from(self.entry(id, IN_DOUBLES)?.1))?;
        value.is_finite().then_some(value)
    }

    fn string(&self, id: u16) -> Option<String> {
        let (count, offset) = self.entry(id, IN_TEXT)?;
        let rest = self.text.get(usize::from(offset)..)?;
        let text = String::from_utf8_lossy(&rest[..count.min(rest.len())]);
        Some(text.trim_end_matches(['|', '\0']).to_owned())
    }
}

/// The well-known-text name of a `ProjMethodGeoKey`.
fn method_name(code: u16) -> Option<&'static str> {
    Some(match code {
        1 => "Transverse_Mercator",
        3 => "Hotine_Oblique_Mercator",
        7 => "Mercator_1SP",
        8 => "Lambert_Conformal_Conic_2SP",
        9 => "Lambert_Conformal_Conic_1SP",
        10 => "Lambert_Azimuthal_Equal_Area",
        11 => "Albers_Conic_Equal_Area",
        12 => "Azimuthal_Equidistant",
        13 => "Equidistant_Conic",
        14 => "Stereographic",
        15 => "Polar_Stereographic",
        16 => "Oblique_Stereographic",
        17 => "Equirectangular",
        18 => "Cassini_Soldner",
        19 => "Gnomonic",
        20 => "Miller_Cylindrical",
        21 => "Orthographic",
        22 => "Polyconic",
        23 => "Robinson",
        24 => "Sinusoidal",
        25 => "VanDerGrinten",
        26 => "New_Zealand_Map_Grid",
        27 => "Transverse_Mercator_South_Orientated",
        28 => "Cylindrical_Equal_Area",
        9815 => "Hotine_Oblique_Mercator_Azimuth_Center",
        _ => return None,
    })
}
