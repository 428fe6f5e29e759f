//! What a coordinate system means, apart from how a file spells it.

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) epsg: Option<u32>,
    pub(crate) kind: Kind,
    /// Metres in one unit of the coordinates, or radians if they are angles.
    pub(crate) unit: Option<f64>,
    pub(crate) height_unit: Option<f64>,
    pub(crate) ellipsoid: Option<Ellipsoid>,
    pub(crate) datum: Datum,
    /// Angles in degrees, lengths in metres.
    pub(crate) parameters: Vec<(Parameter, f64)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Unknown,
    /// A site's own flat grid.
    Local,
    /// Longitude and latitude.
    Geographic,
    /// With the name of the method, as the file gave it.
    Projected(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Datum {
    pub(crate) name: String,
    /// The EPSG code of the geographic system that is built on it.
    pub(crate) geographic_code: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ellipsoid {
    pub(crate) radius: f64,
    /// 0 for a sphere.
    pub(crate) inverse_flattening: f64,
}

impl Ellipsoid {
    pub(crate) const WGS_84: Self = Self { radius: 6_378_137.0, inverse_flattening: 298.257223563 };

    pub(crate) fn eccentricity_squared(self) -> f64 {
        if self.inverse_flattening == 0.0 {
            return 0.0;
        }
        let flattening = self.inverse_flattening.recip();
        flattening * (2.0 - flattening)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Parameter {
    Longitude,
    Latitude,
    FirstParallel,
    SecondParallel,
    Scale,
    Azimuth,
    Easting,
    Northing,
}

impl Definition {
    pub(crate) fn parameter(&self, wanted: Parameter) -> f64 {
        let stated = self.parameters.iter().find(|(parameter, _)| *parameter == wanted);
        stated.map_or(if wanted == Parameter::Scale { 1.0 } else { 0.0 }, |&(_, value)| value)
    }

    /// The method of projection, under one name for all its spellings and variants.
    pub(crate) fn method(&self) -> Option<String> {
        let Kind::Projected(stated) = &self.kind else { return None };
        let (method, name) = (squeezed(stated), squeezed(&self.name));
        let has = |part: &str| method.contains(part);
        // The older well-known text gives Web Mercator the method of the true one.
        let named_web = name.contains("pseudomercator") || name.contains("webmercator");
        let family = if has("auxiliarysphere") || has("pseudomercator") || named_web {
            "webmercator"
        } else if method.starts_with("mercator") {
            "mercator"
        } else if has("gausskruger") {
            "transversemercator"
        } else if has("lambertconformalconic") || has("lambertconicconformal") {
            "lambertconformalconic"
        } else if has("albers") {
            "albers"
        } else if has("hotine") || has("rectifiedskew") {
            "obliquemercator"
        } else if has("doublestereographic") {
            "obliquestereographic"
        } else if has("cassini") {
            "cassini"
        } else {
            &method
        };
        Some(family.to_owned())
    }

    pub(crate) fn matches(&self, other: &Self) -> bool {
        if self.epsg.is_some() && self.epsg == other.epsg {
            return true;
        }
        let same_kind = match (&self.kind, &other.kind) {
            (Kind::Local, Kind::Local) => true,
            (Kind::Geographic, Kind::Geographic) => self.same_datum(other),
            (Kind::Projected(_), Kind::Projected(_)) => {
                self.method() == other.method()
                    && self.same_datum(other)
                    && self.same_parameters(other)
            }
            _ => false,
        };
        // The two kinds of foot differ by two parts in a million.
        same_kind && self.unit.zip(other.unit).is_some_and(|(a, b)| (a / b - 1.0).abs() < 1e-8)
    }

    /// Esri and EPSG name datums differently, so across the two only the ellipsoid can be compared.
    fn same_datum(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.datum, &other.datum);
        if let (Some(a), Some(b)) = (ours.geographic_code, theirs.geographic_code) {
            return a == b;
        }
        let both_esri = ours.name.starts_with("D_") && theirs.name.starts_with("D_");
        (!both_esri || squeezed(&ours.name) == squeezed(&theirs.name))
            && self.ellipsoid.zip(other.ellipsoid).is_some_and(|(a, b)| {
                (a.radius - b.radius).abs() < 0.01
                    && (a.inverse_flattening - b.inverse_flattening).abs() < 5e-7
            })
    }

    fn same_parameters(&self, other: &Self) -> bool {
        use Parameter::*;
        let near = |parameter, tolerance: f64| {
            (self.parameter(parameter) - other.parameter(parameter)).abs() < tolerance
        };
        let (ours, theirs) = (self.parallels(), other.parallels());
        [Longitude, Latitude, Scale, Azimuth].into_iter().all(|parameter| near(parameter, 1e-7))
            && near(Easting, 0.01)
            && near(Northing, 0.01)
            && (ours.0 - theirs.0).abs() + (ours.1 - theirs.1).abs() < 1e-7
    }

    /// In ascending order. A cone with none stated touches the globe at its origin.
    fn parallels(&self) -> (f64, f64) {
        let stated = |wanted| self.parameters.iter().find(|entry| entry.0 == wanted).map(|e| e.1);
        let first = stated(Parameter::FirstParallel).unwrap_or(self.parameter(Parameter::Latitude));
        let second = stated(Parameter::SecondParallel).unwrap_or(first);
        (first.min(second), first.max(second))
    }
}

/// Only the letters and digits, in lower case.
pub(super) fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
