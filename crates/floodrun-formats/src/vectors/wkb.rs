//! Well-known binary, in which a GeoPackage and GeoPandas hold a feature's shape.

use floodrun_geo::{Part, Point};
use geo_traits::{
    CoordTrait, GeometryCollectionTrait, GeometryTrait, GeometryType, LineStringTrait,
    MultiLineStringTrait, MultiPointTrait, MultiPolygonTrait, PointTrait, PolygonTrait,
};
use wkb::reader::Wkb;

use crate::{Error, Result};

/// # Errors
/// The bytes are corrupt, or hold curves or surfaces.
pub fn parts_of_wkb(bytes: &[u8]) -> Result<Vec<Part>> {
    let geometry = Wkb::try_new(bytes).map_err(|error| {
        let advice = "if it is a curve, straighten it with `ogr2ogr -nlt CONVERT_TO_LINEAR`";
        Error::invalid(format!("a shape cannot be read: {error}; {advice}"))
    })?;
    Ok(parts(&geometry))
}

fn parts(geometry: &Wkb) -> Vec<Part> {
    match geometry.as_type() {
        GeometryType::Point(it) => point(it).into_iter().collect(),
        GeometryType::LineString(it) => vec![Part::Line(vertices(it))],
        GeometryType::Polygon(it) => vec![area(it)],
        GeometryType::MultiPoint(it) => it.points().filter_map(|it| point(&it)).collect(),
        GeometryType::MultiLineString(it) => {
            it.line_strings().map(|it| Part::Line(vertices(&it))).collect()
        }
        GeometryType::MultiPolygon(it) => it.polygons().map(|it| area(&it)).collect(),
        GeometryType::GeometryCollection(it) => it.geometries().flat_map(parts).collect(),
        _ => Vec::new(),
    }
}

fn point(point: &impl PointTrait<T = f64>) -> Option<Part> {
    point.coord().map(|coord| Part::Point(coord.x_y()))
}

fn vertices(line: &impl LineStringTrait<T = f64>) -> Vec<Point> {
    line.coords().map(|coord| coord.x_y()).collect()
}

fn area(polygon: &impl PolygonTrait<T = f64>) -> Part {
    let rings = polygon.exterior().into_iter().chain(polygon.interiors());
    Part::Area(rings.map(|ring| vertices(&ring)).collect())
}
