//! Esri shapefiles: shapes in a `.shp`, attributes in a `.dbf` and the system in a `.prj`, side by
//! side or in a zip archive.

use std::fmt::Display;
use std::io::{Cursor, Read};

use floodrun_geo::{Crs, Part};
use shapefile::dbase::encoding::DynEncoding;
use shapefile::dbase::{self, FieldIndex, FieldValue};
use shapefile::{Shape, ShapeReader};
use zip::ZipArchive;

use super::features::{Feature, Features, Value, choose_layer};
use crate::readers::{Context, sidecar};
use crate::{Error, ErrorKind, Result, text};

/// The format's own limit on each of its files.
const MOST_BYTES: u64 = 2 << 30;

pub(super) fn read(shp: &[u8], wanted: &[String], context: &mut Context) -> Result<Features> {
    let beside = |extension: &str, context: &Context| {
        Ok(sidecar::replaced(context, extension).map(std::fs::read).transpose()?)
    };
    features(shp, beside, wanted, context)
}

pub(super) fn read_zipped(
    zip: &[u8],
    layer: Option<&str>,
    wanted: &[String],
    context: &mut Context,
) -> Result<Features> {
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|error| broken("zip", error))?;
    let name = |index| Some(archive.by_index_raw(index).ok()?.name().ok()?.into_owned());
    let names = Vec::from_iter((0..zip.len()).map_while(name));
    let stems = names.iter().filter(|name| !name.starts_with("__MACOSX")).filter_map(|name| {
        name.rsplit_once('.').filter(|it| it.1.eq_ignore_ascii_case("shp")).map(|it| it.0)
    });
    let stems = Vec::from_iter(stems);
    if stems.is_empty() {
        return Err(Error::unsupported(
            "this zip archive or workbook holds no shapefile; unpack it, or save the sheet as CSV",
        ));
    }
    let layers =
        stems.iter().map(|stem| stem.rsplit(['/', '\\']).next().unwrap_or(stem).to_owned());
    let stem = stems[choose_layer(&Vec::from_iter(layers), layer)?];
    let mut member = |extension: &str, _: &Context| {
        let name = format!("{stem}.{extension}");
        let Some(index) = names.iter().position(|own| own.eq_ignore_ascii_case(&name)) else {
            return Ok(None);
        };
        let file = archive.by_index(index).map_err(|error| broken("zip", error))?;
        let (size, mut bytes) = (file.size(), Vec::new());
        if size > MOST_BYTES {
            let message = format!("its .{extension} unpacks to over 2 GiB, as no shapefile does");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| broken("zip", error))?;
        Ok(Some(bytes))
    };
    let shp = member("shp", context)?.unwrap_or_default();
    features(&shp, member, wanted, context)
}

fn features(
    shp: &[u8],
    mut beside: impl FnMut(&str, &Context) -> Result<Option<Vec<u8>>>,
    wanted: &[String],
    context: &mut Context,
) -> Result<Features> {
    let missing =
        |what: &str| Error::invalid(format!("its {what}, is missing; put it beside the .shp"));
    let dbf = beside("dbf", context)?.ok_or_else(|| missing(".dbf, which holds the attributes"))?;
    let prj = beside("prj", context)?.filter(|prj| !prj.trim_ascii().is_empty());
    let prj = prj.ok_or_else(|| missing(".prj, which names the coordinate system"))?;
    let shapes = match beside("shx", context)? {
        Some(shx) => ShapeReader::with_shx(Cursor::new(shp), Cursor::new(shx)),
        None => ShapeReader::new(Cursor::new(shp)),
    };
    let shapes = shapes.and_then(ShapeReader::read).map_err(|error| broken(".shp", error))?;
    let named = beside("cpg", context)?
        .and_then(|cpg| DynEncoding::from_name(&String::from_utf8_lossy(&cpg)));
    let mut table = match named {
        Some(encoding) => dbase::File::open_with_encoding(Cursor::new(&dbf), encoding),
        // Many tools leave the code page unset, or set one that is long out of use.
        None => dbase::File::open(Cursor::new(&dbf))
            .or_else(|_| dbase::File::open_with_encoding(Cursor::new(&dbf), dbase::UnicodeLossy)),
    }
    .map_err(|error| broken(".dbf", error))?;
    if table.num_records() != shapes.len() {
        let (records, shapes) = (table.num_records(), shapes.len());
        return Err(Error::invalid(format!("its .dbf has {records} records for {shapes} shapes")));
    }

    let mut features = Features {
        crs: Some(Crs::from_text(&text::decode(prj, context)?)),
        fields: table.fields().iter().map(|field| field.name().to_owned()).collect(),
        items: Vec::new(),
    };
    // The format cuts a field's name to ten letters.
    let cut = |name: &str| features.field(&String::from_iter(name.chars().take(10)));
    let columns =
        Vec::from_iter(wanted.iter().map(|name| features.field(name).or_else(|| cut(name))));
    for (index, shape) in shapes.into_iter().enumerate() {
        let Some(mut record) = table.record(index) else { break };
        if record.is_deleted().map_err(|error| broken(".dbf", error))? {
            continue;
        }
        let mut value = |column| record.read_field(FieldIndex(column)).map(value_of);
        let values = columns.iter().map(|column| column.map_or(Ok(None), &mut value));
        let values = values.collect::<Result<_, _>>().map_err(|error| broken(".dbf", error))?;
        features.items.push(Feature { parts: parts_of(shape)?, values });
    }
    Ok(features)
}

fn value_of(field: FieldValue) -> Option<Value> {
    match field {
        FieldValue::Character(text) => Value::of_text(&text?),
        FieldValue::Memo(text) => Value::of_text(&text),
        FieldValue::Numeric(number) => Value::of_number(number?),
        FieldValue::Float(number) => Value::of_text(&number?.to_string()),
        FieldValue::Integer(number) => Value::of_number(number.into()),
        FieldValue::Currency(number) | FieldValue::Double(number) => Value::of_number(number),
        FieldValue::Logical(truth) => Value::of_text(&truth?.to_string()),
        FieldValue::Date(date) => Value::of_text(&date?.to_string()),
        FieldValue::DateTime(moment) => Value::of_text(&moment.date().to_string()),
    }
}

/// Each kind of shape comes in three types, with and without heights and measures.
fn parts_of(shape: Shape) -> Result<Vec<Part>> {
    macro_rules! plain {
        ($points:expr) => {
            $points.iter().map(|point| (point.x, point.y)).collect()
        };
    }
    macro_rules! lines {
        ($shape:expr) => {
            $shape.parts().iter().map(|line| Part::Line(plain!(line))).collect()
        };
    }
    macro_rules! area {
        ($shape:expr) => {
            vec![Part::Area($shape.rings().iter().map(|ring| plain!(ring.points())).collect())]
        };
    }
    let points = |points: Vec<_>| points.into_iter().map(Part::Point).collect();
    Ok(match shape {
        Shape::NullShape => Vec::new(),
        Shape::Point(it) => points(plain!([it])),
        Shape::PointM(it) => points(plain!([it])),
        Shape::PointZ(it) => points(plain!([it])),
        Shape::Multipoint(it) => points(plain!(it.points())),
        Shape::MultipointM(it) => points(plain!(it.points())),
        Shape::MultipointZ(it) => points(plain!(it.points())),
        Shape::Polyline(it) => lines!(it),
        Shape::PolylineM(it) => lines!(it),
        Shape::PolylineZ(it) => lines!(it),
        Shape::Polygon(it) => area!(it),
        Shape::PolygonM(it) => area!(it),
        Shape::PolygonZ(it) => area!(it),
        Shape::Multipatch(_) => {
            return Err(Error::unsupported(
                "it holds 3-D surfaces; save their footprints as polygons",
            ));
        }
    })
}

fn broken(file: &str, cause: impl Display) -> Error {
    Error::invalid(format!("the {file} is truncated or corrupt: {cause}"))
}
