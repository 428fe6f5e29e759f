//! GeoJSON. It is in longitude and latitude, unless it has the `crs` member of the 2008 specification.

use floodrun_geo::{Crs, Part, Point};
use geojson::feature::Id;
use geojson::{GeoJson, Geometry, GeometryValue, Position};
use serde_json::Value as Json;

use super::features::{Feature, Features, Value};
use crate::{Error, Result};

pub(super) fn read(text: &str, wanted: &[String]) -> Result<Features> {
    let document: GeoJson = serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let fault = Error::invalid(format!(
            "this is not GeoJSON: {}",
            cause.split(" at line ").next().unwrap_or(&cause)
        ));
        if error.line() == 0 { fault } else { fault.at((error.line(), error.column().max(1))) }
    })?;
    let (members, items) = match document {
        GeoJson::FeatureCollection(all) => (all.foreign_members, all.features),
        GeoJson::Feature(one) => (one.foreign_members.clone(), vec![one]),
        GeoJson::Geometry(shape) => (shape.foreign_members.clone(), vec![shape.into()]),
    };
    let mut features = Features::default();
    let mut seen = std::collections::HashSet::new();
    for item in &items {
        let own =
            item.properties.iter().flat_map(|properties| properties.keys().map(String::as_str));
        let names = own.chain(item.id.is_some().then_some("id"));
        features.fields.extend(names.filter(|&name| seen.insert(name)).map(str::to_owned));
    }
    let names = Vec::from_iter(wanted.iter().map(|name| features.field(name)));
    for item in &items {
        let values = names.iter().map(|&field| value_of(item, &features.fields[field?]));
        let parts = item.geometry.as_ref().map_or(Vec::new(), parts_of);
        features.items.push(Feature { parts, values: values.collect() });
    }
    features.crs = match members.as_ref().and_then(|members| members.get("crs")) {
        Some(crs) => crs["properties"]["name"].as_str().map(system),
        // Many tools write other coordinates, and do not say so.
        None => features.extent()?.could_be_degrees().then(|| Crs::from_text("EPSG:4326")),
    };
    Ok(features)
}

/// Takes `urn:ogc:def:crs:EPSG::32610` and its like, or well-known text.
fn system(name: &str) -> Crs {
    match name.rsplit([':', '/']).next() {
        Some("CRS84") => Crs::from_text("EPSG:4326"),
        Some(code) if name.contains("EPSG") && !name.contains('[') => {
            Crs::from_text(&format!("EPSG:{code}"))
        }
        _ => Crs::from_text(name),
    }
}

fn value_of(item: &geojson::Feature, field: &str) -> Option<Value> {
    match (item.property(field), item.id.as_ref().filter(|_| field == "id")) {
        (Some(Json::String(text)), _) | (None, Some(Id::String(text))) => Value::of_text(text),
        (Some(Json::Number(number)), _) | (None, Some(Id::Number(number))) => {
            Value::of_number(number.as_f64()?)
        }
        (Some(Json::Null), _) | (None, None) => None,
        (Some(other), _) => Value::of_text(&other.to_string()),
    }
}

fn parts_of(geometry: &Geometry) -> Vec<Part> {
    // An empty position is an empty point.
    let point = |position: &Position| match *position.as_slice() {
        [] => None,
        [x] => Some((x, f64::NAN)),
        [x, y, ..] => Some((x, y)),
    };
    let vertices = |line: &Vec<Position>| -> Vec<Point> { line.iter().filter_map(point).collect() };
    let line = |line| Part::Line(vertices(line));
    let area = |rings: &Vec<Vec<Position>>| Part::Area(rings.iter().map(vertices).collect());
    match &geometry.value {
        GeometryValue::Point { coordinates } => {
            point(coordinates).map(Part::Point).into_iter().collect()
        }
        GeometryValue::MultiPoint { coordinates } => {
            vertices(coordinates).into_iter().map(Part::Point).collect()
        }
        GeometryValue::LineString { coordinates } => vec![line(coordinates)],
        GeometryValue::MultiLineString { coordinates } => coordinates.iter().map(line).collect(),
        GeometryValue::Polygon { coordinates } => vec![area(coordinates)],
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().map(area).collect(),
        GeometryValue::GeometryCollection { geometries } => {
            geometries.iter().flat_map(parts_of).collect()
        }
    }
}
