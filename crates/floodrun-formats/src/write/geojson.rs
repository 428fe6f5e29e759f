//! GeoJSON: a route as one line through the centres of its cells.
//!
//! The coordinates are the raster's own, so the line lies exactly on it. Unless they are WGS 84
//! degrees, the `crs` member of the 2008 specification names their system; GDAL and QGIS honour it.

use std::io::Write;

use floodrun_geo::to_wkt;

use super::json::JsonObject;
use super::values::Number;
use super::{Output, Subject, json, transform_or_default};
use crate::{Error, Georef, Result};

pub(super) fn write(out: &mut impl Write, output: &Output) -> Result<()> {
    let (shape, cells) = match output.subject {
        Subject::Route(shape, cells) if !shape.is_3d() => (shape, cells),
        _ => return Err(Error::option("GeoJSON holds only a route on a 2-D map")),
    };
    out.write_all(br#"{"type": "FeatureCollection", "#)?;
    let crs = output.georef.and_then(Georef::crs);
    let name = crs.and_then(|crs| match crs.epsg() {
        Some(code) => Some(format!("urn:ogc:def:crs:EPSG::{code}")),
        None => to_wkt(crs).map(str::to_owned),
    });
    match name {
        Some(_) if crs.is_some_and(|crs| crs.epsg() == Some(4326)) => {}
        Some(name) => {
            out.write_all(br#""crs": {"type": "name", "properties": {"name": "#)?;
            json::string(out, &name)?;
            out.write_all(b"}}, ")?;
        }
        None => out.write_all(br#""crs": null, "#)?,
    }
    out.write_all(br#""features": ["#)?;
    if !cells.is_empty() {
        out.write_all(br#"{"type": "Feature", "properties": "#)?;
        let mut properties = JsonObject::begin(&mut *out)?;
        properties.extras(output)?;
        properties.end()?;
        out.write_all(br#", "geometry": {"type": "LineString", "coordinates": "#)?;
        let georef = Georef::new(transform_or_default(output.georef, shape), None)?;
        // A line has two positions at least.
        json::array(out, cells.iter().cycle().take(cells.len().max(2)), |out, cell| {
            let (x, y) = georef.centre((cell.row(), cell.col()));
            json::row(out, [x, y].map(Number::Real).into_iter())
        })?;
        out.write_all(b"}}")?;
    }
    Ok(out.write_all(b"]}\n")?)
}
