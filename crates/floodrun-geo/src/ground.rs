//! The size of a cell on the ground.
//!
//! The metres or feet of a local projection are taken as they stand, as a GIS takes them. Degrees
//! and Mercator's metres shrink with latitude, so they are measured on the ellipsoid: a width for
//! each row, and one height, provided that it holds for the whole raster.

use std::f64::consts::FRAC_PI_2;

use crate::crs::{Definition, Ellipsoid, Kind, Parameter};
use crate::{GeoError, Georef};

/// How far a cell's true size may be from the one that is used: 5 s in a walk of 1,000.
const TOLERANCE: f64 = 0.005;

/// Projections that are made for one region, and are true to scale there within a percent or so.
const LOCAL_METHODS: [&str; 13] = [
    "transversemercator",
    "lambertconformalconic",
    "albers",
    "lambertazimuthalequalarea",
    "obliquemercator",
    "obliquestereographic",
    "stereographic",
    "azimuthalequidistant",
    "equidistantconic",
    "cassini",
    "polyconic",
    "krovak",
    "newzealandmapgrid",
];

/// The size of a raster's cells on the ground, in metres.
#[derive(Clone, Debug, PartialEq)]
pub struct CellSize {
    /// Along a row, at the centre of the raster.
    pub width: f64,
    /// Along a column.
    pub height: f64,
    /// The width in each row, where it changes with latitude.
    pub row_widths: Option<Vec<f64>>,
}

/// The size of the cells, for a raster of `(rows, cols)`. With no coordinate
/// system, coordinates are taken as metres unless they look like degrees.
///
/// `file` is the raster's name as a shell would take it, for the command that an error suggests.
///
/// # Errors
/// If no one size is true to half a percent, or the cells are not rectangles on the ground.
pub fn ground_cell_size(
    georef: &Georef,
    shape: (usize, usize),
    file: &str,
) -> Result<CellSize, GeoError> {
    let (rows, cols) = (shape.0 as f64, shape.1 as f64);
    let centre = georef.point(rows / 2.0, cols / 2.0);
    let corners =
        [(0.0, 0.0), (0.0, cols), (rows, 0.0), (rows, cols)].map(|(r, c)| georef.point(r, c));
    let Some(crs) = georef.crs() else {
        let on_globe = corners.iter().all(|(x, y)| x.abs() <= 360.0 && y.abs() <= 90.0);
        if on_globe && georef.cell_size().0 < 0.1 {
            return Err(GeoError(format!(
                "it names no coordinate system, and its cells of {} look like degrees; if they \
                 are, run `gdal_translate -a_srs EPSG:4326 {file} named.tif`",
                georef.cell_size().0
            )));
        }
        return rectangle(georef, (1.0, 1.0), file);
    };
    let definition = crs.definition();
    let refuse = |cause: String, zone: String| {
        Err(GeoError(format!("{cause}; run `gdalwarp -t_srs {zone} {file} metres.tif`")))
    };
    let any_zone = || "<the EPSG code of its UTM zone>".to_owned();
    let Some(unit) = definition.unit else {
        return refuse(format!("the unit of its coordinate system, {crs}, is unknown"), any_zone());
    };
    let globe = match (&definition.kind, definition.method().as_deref()) {
        (Kind::Geographic, _) => Globe::Angles,
        (_, Some("webmercator")) => Globe::Mercator { spherical: true },
        (_, Some("mercator")) => Globe::Mercator { spherical: false },
        (_, Some(method)) if !is_local(method) => {
            return refuse(format!("the units of {crs} are not lengths on the ground"), any_zone());
        }
        _ => return rectangle(georef, (unit, unit), file),
    };
    let measure = |(x, y): (f64, f64)| globe.measure(definition, (x * unit, y * unit));
    let middle = measure(centre);
    if middle.latitude.abs() > FRAC_PI_2 {
        return Err(GeoError(format!(
            "it says that it is in {crs}, but {} is no latitude; name its true system with \
             `gdal_translate -a_srs`",
            centre.1
        )));
    }
    let rows_follow_parallels = georef.transform()[4] == 0.0;
    let error = |corner: &(f64, f64)| {
        let corner = measure(*corner);
        let in_width = if rows_follow_parallels { 0.0 } else { corner.east / middle.east - 1.0 };
        in_width.abs().max((corner.north / middle.north - 1.0).abs())
    };
    let worst = corners.iter().map(error).fold(0.0, f64::max);
    if worst > TOLERANCE {
        let cause = format!(
            "in {crs} it spans so much latitude that its cells differ from the middle one by {:.1}%",
            worst * 100.0
        );
        return refuse(cause, middle.utm_zone());
    }
    let size = rectangle(georef, (middle.east * unit, middle.north * unit), file)?;
    let width_of = |row| size.width * (measure(georef.centre((row, 0))).east / middle.east);
    let row_widths = rows_follow_parallels.then(|| (0..shape.0).map(width_of).collect());
    Ok(CellSize { row_widths, ..size })
}

fn is_local(method: &str) -> bool {
    method != "polarstereographic" && LOCAL_METHODS.iter().any(|local| method.contains(local))
}

/// `east` and `north` are the metres in one unit of x and of y.
fn rectangle(georef: &Georef, (east, north): (f64, f64), file: &str) -> Result<CellSize, GeoError> {
    let t = georef.transform();
    let (across, down) = ((t[1] * east, t[4] * north), (t[2] * east, t[5] * north));
    let (width, height) = (across.0.hypot(across.1), down.0.hypot(down.1));
    if (across.0 * down.0 + across.1 * down.1).abs() <= TOLERANCE * width * height {
        return Ok(CellSize { width, height, row_widths: None });
    }
    Err(GeoError(format!("its cells are skewed on the ground; run `gdalwarp {file} upright.tif`")))
}

/// Coordinates whose scale depends on latitude alone.
#[derive(Clone, Copy)]
enum Globe {
    Angles,
    /// Web Mercator puts the ellipsoid's latitudes through the formula for a sphere.
    Mercator {
        spherical: bool,
    },
}

/// A place in radians, and the ground that one radian or map metre covers there.
struct Measure {
    longitude: f64,
    latitude: f64,
    east: f64,
    north: f64,
}

impl Globe {
    fn measure(self, definition: &Definition, (x, y): (f64, f64)) -> Measure {
        let ellipsoid = definition.ellipsoid.unwrap_or(Ellipsoid::WGS_84);
        let Self::Mercator { spherical } = self else {
            let (east, north) = metres_per_radian(ellipsoid, y);
            return Measure { longitude: x, latitude: y, east, north };
        };
        let true_parallel = definition.parameter(Parameter::FirstParallel).to_radians();
        let radius =
            definition.parameter(Parameter::Scale) * metres_per_radian(ellipsoid, true_parallel).0;
        let longitude = (x - definition.parameter(Parameter::Easting)) / radius
            + definition.parameter(Parameter::Longitude).to_radians();
        let isometric = (y - definition.parameter(Parameter::Northing)) / radius;
        let e = if spherical { 0.0 } else { ellipsoid.eccentricity_squared().sqrt() };
        // Each round gains more than two digits.
        let latitude = (0..6).fold(0.0, |latitude: f64, _| {
            (isometric + e * (e * latitude.sin()).atanh()).sinh().atan()
        });
        let (east, north) = metres_per_radian(ellipsoid, latitude);
        let north = if spherical { north * latitude.cos() } else { east };
        Measure { longitude, latitude, east: east / radius, north: north / radius }
    }
}

impl Measure {
    fn utm_zone(&self) -> String {
        let zone = ((self.longitude.to_degrees() + 180.0).rem_euclid(360.0) / 6.0) as u32 % 60 + 1;
        format!("EPSG:{}", zone + if self.latitude < 0.0 { 32700 } else { 32600 })
    }
}

/// Of longitude and of latitude: the radius of the parallel, and the meridian's of curvature.
fn metres_per_radian(ellipsoid: Ellipsoid, latitude: f64) -> (f64, f64) {
    let e2 = ellipsoid.eccentricity_squared();
    let w = (1.0 - e2 * latitude.sin().powi(2)).sqrt();
    (ellipsoid.radius * latitude.cos() / w, ellipsoid.radius * (1.0 - e2) / w.powi(3))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crs::tests::epsg;

    /// A raster of 100 × 100 square cells, by its centre.
    fn size(code: Option<u32>, (x, y): (f64, f64), cell: f64) -> Result<(f64, f64), String> {
        let transform = [x - 50.0 * cell, cell, 0.0, y + 50.0 * cell, 0.0, -cell];
        let georef = Georef::new(transform, code.map(epsg)).unwrap();
        ground_cell_size(&georef, (100, 100), "in.tif")
            .map(|size| (size.width, size.height))
            .map_err(|error| error.to_string())
    }

    fn assert_near(got: Result<(f64, f64), String>, wanted: (f64, f64)) {
        let got = got.unwrap();
        assert!((got.0 - wanted.0).abs() + (got.1 - wanted.1).abs() < 2e-4, "{got:?}");
    }

    #[test]
    fn metres_and_both_kinds_of_foot_are_taken_as_they_stand() {
        assert_eq!(size(Some(32610), (425e3, 5096e3), 5.0), Ok((5.0, 5.0)));
        assert_eq!(size(None, (425e3, 5096e3), 5.0), Ok((5.0, 5.0)));
        assert_near(size(Some(2913), (7e6, 1e6), 1000.0), (304.8, 304.8));
        assert_near(size(Some(2263), (1e6, 2e5), 1000.0), (304.8006, 304.8006));
    }

    /// At 45°, a degree of longitude is 78,847 m and one of latitude 111,132 m.
    #[test]
    fn degrees_are_measured_on_the_ellipsoid() {
        assert_near(size(Some(4326), (-124.0, 45.0), 1e-4), (7.8847, 11.1132));
    }

    /// A degree of longitude is 55,800 m at 60°, and 71,696 m at 50°.
    #[test]
    fn each_row_in_degrees_has_its_own_width() {
        let georef = Georef::new([0.0, 1.0, 0.0, 60.5, 0.0, -1.0], Some(epsg(4326))).unwrap();
        let widths = ground_cell_size(&georef, (11, 3), "in.tif").unwrap().row_widths.unwrap();
        assert_eq!((widths[0].round(), widths[10].round()), (55800.0, 71696.0));
    }

    #[test]
    fn mercator_metres_shrink_with_latitude() {
        assert_near(size(Some(3857), (0.0, 5_621_521.486), 10.0), (7.0829, 7.0591));
        assert_near(size(Some(3395), (0.0, 5_591_295.919), 10.0), (7.0829, 7.0829));
    }

    #[test]
    fn what_has_no_one_size_is_refused_with_the_command_that_mends_it() {
        let refusal = |code, centre, cell| size(code, centre, cell).unwrap_err();
        let wide = refusal(Some(4326), (-124.0, 20.0), 1.2);
        assert!(wide.ends_with("`gdalwarp -t_srs EPSG:32610 in.tif metres.tif`"), "{wide}");
        assert!(refusal(Some(3857), (16.8e6, -4e6), 5e3).contains("EPSG:32756"));
        assert!(refusal(Some(4087), (0.0, 5e6), 10.0).contains("gdalwarp"));
        assert!(refusal(Some(4326), (425e3, 5096e3), 5.0).contains("no latitude"));
        assert!(refusal(None, (5.9, 45.0), 0.001).contains("look like degrees"));
    }

    #[test]
    fn rotated_cells_are_measured_and_skewed_ones_refused() {
        let measure = |t| ground_cell_size(&Georef::new(t, None).unwrap(), (9, 9), "in.tif");
        let rotated = measure([0.0, 3.0, 8.0, 0.0, 4.0, -6.0]).unwrap();
        assert_eq!((rotated.width, rotated.height), (5.0, 10.0));
        assert!(measure([0.0, 5.0, 2.0, 0.0, 0.0, -5.0]).is_err());
    }
}
