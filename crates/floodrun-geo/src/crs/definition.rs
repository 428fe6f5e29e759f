//! What a coordinate system means, apart from how a file spells it.

use super::registry;
use super::wkt::Node;
use crate::units::squeezed;

pub(super) const GEOGRAPHIC: &[&str] =
    &["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS", "GEODETICCRS", "BASEGEOGCRS", "BASEGEODCRS"];
pub(super) const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const LOCAL: &[&str] = &["LOCAL_CS", "ENGCRS"];
const VERTICAL: &[&str] = &["VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Definition {
    pub(crate) name: String,
    pub(crate) epsg: Option<u32>,
    pub(crate) kind: Kind,
    /// Metres in one unit of the coordinates, or radians if they are angles.
    pub(crate) unit: Option<f64>,
    pub(crate) height_unit: Option<f64>,
    pub(crate) height_epsg: Option<u32>,
    pub(crate) datum: Datum,
    /// The system as well-known text, if the file says enough.
    pub(crate) wkt: Option<String>,
    /// The system in PROJ's notation, without its datum shift, if the library knows its method.
    pub(crate) proj: Option<String>,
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
    stated_code: Option<u32>,
    pub(crate) ellipsoid: Option<Ellipsoid>,
    /// The three or seven terms of the shift to WGS 84, if the file states them.
    pub(crate) stated_shift: Option<Vec<f64>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ellipsoid {
    pub(crate) radius: f64,
    pub(crate) flattening: f64,
}

impl Ellipsoid {
    pub(crate) const WGS_84: Self = Self { radius: 6_378_137.0, flattening: 1.0 / 298.257223563 };

    /// Whether both axes agree to a centimetre, as those of WGS 84 and GRS 80 do.
    pub(crate) fn matches(self, other: Self) -> bool {
        (self.radius - other.radius).abs() < 0.01
            && (self.flattening - other.flattening).abs() * self.radius < 0.01
    }
}

impl Datum {
    fn code(&self) -> Option<u32> {
        self.stated_code.or_else(|| registry::datum_code(&self.name))
    }

    /// Whether the two are one datum; `None` unless their names or the registry tell.
    pub(crate) fn is(&self, other: &Self) -> Option<bool> {
        let name = |datum: &Self| squeezed(datum.name.strip_prefix("D_").unwrap_or(&datum.name));
        if name(self) == name(other) && self.has_ellipsoid_of(other) {
            return Some(true);
        }
        Some(self.code()? == other.code()?)
    }

    pub(crate) fn has_ellipsoid_of(&self, other: &Self) -> bool {
        self.ellipsoid.zip(other.ellipsoid).is_some_and(|(a, b)| a.matches(b))
    }

    /// The shift to WGS 84 at a longitude and latitude in degrees, if it is known.
    pub(crate) fn shift(&self, place: (f64, f64)) -> Option<Vec<f64>> {
        // Datums on this ellipsoid lie within a few metres of each other, with rare exceptions
        // that the registry has a shift for.
        let is_modern = self.ellipsoid.is_some_and(|own| own.matches(Ellipsoid::WGS_84));
        (self.stated_shift.clone())
            .or_else(|| registry::shift(self.code()?, place))
            .or_else(|| is_modern.then(|| vec![0.0; 3]))
    }
}

impl Definition {
    pub(super) fn registered(code: u32) -> Option<Self> {
        Self::from_wkt(&registry::text(code).or_else(|| registry::text_in_version_2(code))?)
    }

    pub(super) fn from_wkt(text: &str) -> Option<Self> {
        let root = Node::root(text)?;
        let (system, kind) = if let Some(system) = root.find(PROJECTED) {
            (system, Kind::Projected(system.find(&["PROJECTION", "METHOD"])?.name().to_owned()))
        } else if let Some(system) = root.find(GEOGRAPHIC) {
            (system, Kind::Geographic)
        } else {
            (root.find(LOCAL)?, Kind::Local)
        };
        let vertical = root.find(VERTICAL);
        Some(Self {
            name: system.name().to_owned(),
            epsg: system.code(),
            kind,
            unit: system.unit(),
            height_unit: vertical.and_then(Node::unit),
            height_epsg: vertical.and_then(Node::code),
            datum: datum(system, &root).unwrap_or_default(),
            wkt: Some(text.to_owned()),
            proj: proj_notation(system),
        })
    }

    /// The values of the projection's parameters, other than 0, in ascending order. Dialects differ
    /// in their names and their order, and in whether a 0 is written.
    pub(crate) fn parameter_values(&self) -> Vec<f64> {
        let root = self.wkt.as_deref().and_then(Node::root).unwrap_or_default();
        let parent = root.find(&["CONVERSION"]).or_else(|| root.find(PROJECTED)).unwrap_or(&root);
        let parameters = parent.children.iter().filter(|child| child.is(&["PARAMETER"]));
        let mut values: Vec<f64> = parameters.filter_map(|parameter| parameter.number(1)).collect();
        values.retain(|&value| value != 0.0);
        values.sort_by(f64::total_cmp);
        values
    }

    /// Whether the scale depends on latitude alone, and y does too.
    pub(crate) fn is_degrees_or_mercator(&self) -> bool {
        let method = self.proj.as_ref().and_then(|proj| proj.split(' ').next());
        self.kind == Kind::Geographic || matches!(method, Some("+proj=merc" | "+proj=webmerc"))
    }
}

fn datum(system: &Node, root: &Node) -> Option<Datum> {
    let node = system.find(&["DATUM", "ENSEMBLE"])?;
    let ellipsoid = node.find(&["SPHEROID", "ELLIPSOID"]).and_then(|ellipsoid| {
        let radius = ellipsoid.number(1)? * ellipsoid.unit().unwrap_or(1.0);
        // A sphere's inverse flattening is written as 0.
        let flattening = Some(ellipsoid.number(2)?.recip()).filter(|value| value.is_finite());
        Some(Ellipsoid { radius, flattening: flattening.unwrap_or(0.0) })
    });
    let stated_shift = match node.child(&["TOWGS84"]) {
        Some(shift) => (0..shift.values.len()).map(|term| shift.number(term)).collect(),
        None => root.find(&["ABRIDGEDTRANSFORMATION"]).and_then(bound_shift),
    };
    Some(Datum {
        name: node.name().to_owned(),
        stated_code: node.code(),
        ellipsoid,
        stated_shift: stated_shift.filter(|terms: &Vec<f64>| matches!(terms.len(), 3 | 7)),
    })
}

/// Version 2's form of `TOWGS84`. Its scale is a ratio, and its rotations may turn the other way.
fn bound_shift(transformation: &Node) -> Option<Vec<f64>> {
    let parameters = transformation.children.iter().filter(|child| child.is(&["PARAMETER"]));
    let mut terms: Vec<f64> = parameters.map(|term| term.number(1)).collect::<Option<_>>()?;
    if let [_, _, _, rotations @ .., scale] = &mut terms[..] {
        *scale = (*scale - 1.0) * 1e6;
        if squeezed(transformation.child(&["METHOD"])?.name()).contains("coordinateframe") {
            rotations.iter_mut().for_each(|rotation| *rotation = -*rotation);
        }
    }
    Some(terms)
}

fn proj_notation(system: &Node) -> Option<String> {
    let notation = proj4wkt::wkt_to_projstring(&system.to_string()).ok()?;
    // Version 1 gives Web Mercator the method of the true one, and tells them apart elsewhere.
    let name = squeezed(system.name());
    let is_web = name.contains("pseudomercator")
        || name.contains("webmercator")
        || system.child(&["EXTENSION"]).is_some_and(|node| node.text(1).contains("=@null"));
    let terms = (notation.split_whitespace())
        .filter(|term| !["+towgs84", "+nadgrids"].iter().any(|shift| term.starts_with(shift)))
        .map(|term| if is_web && term == "+proj=merc" { "+proj=webmerc" } else { term });
    let notation = terms.collect::<Vec<_>>().join(" ");
    proj4rs::Proj::from_proj_string(&notation).is_ok().then_some(notation)
}
