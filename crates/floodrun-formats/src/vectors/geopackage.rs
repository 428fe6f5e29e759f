//! GeoPackage: an SQLite database with a table for each layer.

use floodrun_geo::{Crs, Part};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB};

use super::features::{Feature, Features, Value, choose_layer};
use super::wkb::parts_of_wkb;
use crate::readers::Context;
use crate::{Error, Result};

/// A layer may be a view, whose query need never end. It gets this many steps for each byte.
const STEPS_PER_BYTE: usize = 50;

pub(super) fn read(
    mut bytes: Vec<u8>,
    layer: Option<&str>,
    wanted: &[String],
    context: &mut Context,
) -> Result<Features> {
    let log = context.path.map(|path| format!("{}-wal", path.display()));
    if log.is_some_and(|log| std::fs::metadata(log).is_ok_and(|log| log.len() > 0)) {
        context.note("a program has it open, and its latest changes may not be in it yet");
    }
    // SQLite opens no database in memory whose header says that it has a write-ahead log.
    bytes.get_mut(18..20).unwrap_or_default().fill(1);
    let mut database = Connection::open_in_memory().map_err(broken)?;
    database.deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), true).map_err(broken)?;
    let mut thousands = bytes.len() * STEPS_PER_BYTE / 1000 + 100;
    let is_spent = move || {
        thousands = thousands.saturating_sub(1);
        thousands == 0
    };
    database.progress_handler(1000, Some(is_spent)).map_err(broken)?;
    drop(bytes);

    let mut layers = layers(&database).map_err(broken)?;
    if layers.is_empty() {
        return Err(Error::unsupported(
            "it has no layer of features; if it is a raster, convert it with gdal_translate to a GeoTIFF",
        ));
    }
    let names = Vec::from_iter(layers.iter().map(|layer| layer.table.clone()));
    let Layer { table, geometry, crs } = layers.swap_remove(choose_layer(&names, layer)?);
    let query = format!("SELECT * FROM \"{}\"", table.replace('"', "\"\""));
    let mut query = database.prepare(&query).map_err(broken)?;
    let fields = query.column_names().map(str::to_owned).collect();
    let mut features = Features { crs, fields, items: Vec::new() };
    let shape = features.field(&geometry).ok_or_else(|| broken("its layer has no shapes"))?;
    let columns = Vec::from_iter(wanted.iter().map(|name| features.field(name)));
    let mut rows = query.query([]).map_err(broken)?;
    while let Some(row) = rows.next().map_err(broken)? {
        let parts = match row.get_ref(shape).map_err(broken)? {
            ValueRef::Null => Vec::new(),
            other => parts_of(other.as_blob().map_err(broken)?)?,
        };
        let values = columns.iter().map(|&column| value_of(row.get_ref(column?).ok()?));
        features.items.push(Feature { parts, values: values.collect() });
    }
    features.fields.remove(shape);
    Ok(features)
}

struct Layer {
    table: String,
    /// The column that holds the shapes.
    geometry: String,
    crs: Option<Crs>,
}

fn layers(database: &Connection) -> rusqlite::Result<Vec<Layer>> {
    if !database.table_exists(None, "gpkg_geometry_columns")? {
        return Ok(Vec::new());
    }
    let mut query = database.prepare(
        "SELECT table_name, column_name, organization, organization_coordsys_id, definition
         FROM gpkg_geometry_columns JOIN gpkg_spatial_ref_sys USING (srs_id)",
    )?;
    let layer = |row: &rusqlite::Row| {
        let (authority, code, definition): (String, i64, String) =
            (row.get(2)?, row.get(3)?, row.get(4)?);
        let is_undefined = definition == "undefined" || definition.contains("\"Undefined");
        let crs = match (is_undefined, authority.eq_ignore_ascii_case("EPSG")) {
            (false, _) => Some(Crs::from_text(&definition)),
            (true, true) => Some(Crs::from_text(&format!("EPSG:{code}"))),
            (true, false) => None,
        };
        Ok(Layer { table: row.get(0)?, geometry: row.get(1)?, crs })
    };
    query.query_map([], layer)?.collect()
}

/// A shape is a header, perhaps a box, and then well-known binary.
fn parts_of(blob: &[u8]) -> Result<Vec<Part>> {
    let [b'G', b'P', _, flags, _, _, _, _, rest @ ..] = blob else {
        return Err(broken("a shape has no header"));
    };
    let box_size = [0, 32, 48, 48, 64].get(usize::from(flags >> 1 & 7));
    parts_of_wkb(
        box_size
            .and_then(|&size| rest.get(size..))
            .ok_or_else(|| broken("a shape is cut short"))?,
    )
}

fn value_of(field: ValueRef) -> Option<Value> {
    match field {
        ValueRef::Integer(number) => Value::of_text(&number.to_string()),
        ValueRef::Real(number) => Value::of_number(number),
        ValueRef::Text(text) => Value::of_text(&String::from_utf8_lossy(text)),
        ValueRef::Null | ValueRef::Blob(_) => None,
    }
}

fn broken(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the GeoPackage is truncated or corrupt: {cause}"))
}
