//! Points from one coordinate system to another, and whether two systems are the same.
//!
//! `proj4rs` does the arithmetic. Datums are joined by a Helmert shift through WGS 84, never by a
//! grid file, so between two datums a point is good to the few metres of that shift.

use proj4rs::Proj;
use proj4rs::adaptors::transform_vertex_2d;

use crate::crs::{Datum, Definition, Ellipsoid, Kind};
use crate::units::squeezed;
use crate::{Crs, GeoError};

/// Two points nearer than this, in metres, are in the same place. Files round a system's parameters
/// by far less, and the two kinds of foot differ by more at 50 km from the origin.
const SAME_PLACE: f64 = 0.1;

/// Takes points `(x, y)` from one system to another. Easting or longitude comes first, and each
/// system's own unit is used.
///
/// ```
/// use floodrun_geo::{Crs, Reprojection};
///
/// let (degrees, utm) = (Crs::from_text("EPSG:4326"), Crs::from_text("EPSG:32610"));
/// let to_utm = Reprojection::new(&degrees, &utm, (-123.0, 45.0))?;
/// let (x, y) = to_utm.apply((-123.0, 45.0)).unwrap();
/// assert_eq!((x.round(), y.round()), (500_000.0, 4_982_950.0));
/// # Ok::<(), floodrun_geo::GeoError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reprojection {
    from: Projection,
    to: Projection,
    ignores_datums: bool,
}

#[derive(Clone, Debug)]
struct Projection {
    proj: Proj,
    /// The library takes angles in radians, and converts lengths itself.
    scale: f64,
}

impl Reprojection {
    /// `near` is any point of the data, in the system `from`. It picks the shift between two
    /// datums, which differs from region to region.
    ///
    /// # Errors
    /// If either system is a site's own grid, or has a projection that is not known.
    pub fn new(from: &Crs, to: &Crs, near: (f64, f64)) -> Result<Self, GeoError> {
        Self::between(from.definition(), to.definition(), near).ok_or_else(|| {
            let unknown = if Self::to_own_degrees(from.definition()).is_none() { from } else { to };
            GeoError(format!("it is not known where on the globe {unknown} lies"))
        })
    }

    /// The point in the other system; `None` if either system has no such point.
    pub fn apply(&self, (x, y): (f64, f64)) -> Option<(f64, f64)> {
        let point = (x * self.from.scale, y * self.from.scale);
        let (x, y) = transform_vertex_2d(&self.from.proj, &self.to.proj, point).ok()?;
        (x.is_finite() && y.is_finite()).then(|| (x / self.to.scale, y / self.to.scale))
    }

    /// The way back.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone(), ignores_datums: self.ignores_datums }
    }

    /// Whether the datums differ by a shift that is not known, so that points may be some hundreds
    /// of metres out.
    pub fn ignores_datums(&self) -> bool {
        self.ignores_datums
    }

    /// To degrees from Greenwich, on the system's own datum.
    pub(crate) fn to_own_degrees(from: &Definition) -> Option<Self> {
        let proj = Proj::from_proj_string("+proj=longlat").ok()?;
        let to = Projection { proj, scale: 1f64.to_radians() };
        Some(Self { from: Projection::new(from, &[])?, to, ignores_datums: false })
    }

    fn between(from: &Definition, to: &Definition, near: (f64, f64)) -> Option<Self> {
        let (longitude, latitude) = Self::to_own_degrees(from)?.apply(near).unwrap_or_default();
        let place = ((longitude + 180.0).rem_euclid(360.0) - 180.0, latitude);
        let shifts = shifts(&from.datum, &to.datum, place);
        let ignores_datums = shifts.is_none();
        let (from_shift, to_shift) = shifts.unwrap_or_default();
        let (from, to) = (Projection::new(from, &from_shift)?, Projection::new(to, &to_shift)?);
        Some(Self { from, to, ignores_datums })
    }
}

impl Projection {
    /// `shift` holds the terms of the shift to WGS 84, or nothing to stay on the datum.
    fn new(definition: &Definition, shift: &[f64]) -> Option<Self> {
        let mut notation = definition.proj.clone()?;
        if !shift.is_empty() {
            let terms: Vec<_> = shift.iter().map(f64::to_string).collect();
            notation = format!("{notation} +towgs84={}", terms.join(","));
        }
        let scale = if definition.kind == Kind::Geographic { definition.unit? } else { 1.0 };
        Some(Self { proj: Proj::from_proj_string(&notation).ok()?, scale })
    }
}

/// Each datum's shift to WGS 84; two empty ones if the datums are one, and `None` if that is unknown.
fn shifts(from: &Datum, to: &Datum, place: (f64, f64)) -> Option<(Vec<f64>, Vec<f64>)> {
    if let Some(stated) = from.stated_shift.clone().zip(to.stated_shift.clone()) {
        return Some(stated);
    }
    let is_same = from.is(to);
    if is_same == Some(true) {
        return Some(Default::default());
    }
    from.shift(place).zip(to.shift(place)).or_else(|| {
        // A file that does not say which datum it has is taken to share one on the same ellipsoid.
        let both_esri = from.name.starts_with("D_") && to.name.starts_with("D_");
        (is_same.is_none() && !both_esri && from.has_ellipsoid_of(to)).then(Default::default)
    })
}

/// Whether the two systems put each of the `samples` in the same place, however each was spelt.
/// The samples should span the data, as a raster's corners do.
pub fn same_system(first: &Crs, second: &Crs, samples: &[(f64, f64)]) -> bool {
    first == second
        || first.epsg().is_some() && first.epsg() == second.epsg()
        || first.definition().places_alike(second.definition(), samples)
}

impl Definition {
    pub(crate) fn places_alike(&self, other: &Self, samples: &[(f64, f64)]) -> bool {
        let Some(&near) = samples.first() else { return false };
        let (Some(across), Some(within), Some(unit)) = (
            Reprojection::between(self, other, near),
            Reprojection::between(other, other, near),
            other.unit,
        ) else {
            return self.reads_alike(other, near);
        };
        let is_angle = other.kind == Kind::Geographic;
        let metres = unit * if is_angle { Ellipsoid::WGS_84.radius } else { 1.0 };
        // Both go through the second system, so that the rounding of a round trip cancels.
        let agrees = |point| match (across.apply(point), within.apply(point)) {
            (Some(a), Some(b)) => Some((a.0 - b.0).hypot(a.1 - b.1) * metres < SAME_PLACE),
            (None, None) => None,
            _ => Some(false),
        };
        // The samples may all lie off the globe, but a point near the false origin does not.
        let origin = &within.from.proj;
        let spare =
            ((origin.false_easting() + 1e4) / metres, (origin.false_northing() + 2e4) / metres);
        let verdict = samples.iter().filter_map(|&point| agrees(point)).reduce(|a, b| a && b);
        !across.ignores_datums && verdict.or_else(|| agrees(spare)) == Some(true)
    }

    /// For systems that cannot be projected: the same method, numbers, unit and datum.
    fn reads_alike(&self, other: &Self, near: (f64, f64)) -> bool {
        let same_unit = self.unit.zip(other.unit).is_some_and(|(a, b)| (a / b - 1.0).abs() < 1e-8);
        let same_datum = || shifts(&self.datum, &other.datum, near).is_some_and(|(a, b)| a == b);
        same_unit
            && match (&self.kind, &other.kind) {
                (Kind::Local, Kind::Local) => true,
                (Kind::Projected(a), Kind::Projected(b)) => {
                    let (ours, theirs) = (self.parameter_values(), other.parameter_values());
                    squeezed(a) == squeezed(b)
                        && ours.len() == theirs.len()
                        && ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1e-7)
                        && same_datum()
                }
                _ => false,
            }
    }
}
