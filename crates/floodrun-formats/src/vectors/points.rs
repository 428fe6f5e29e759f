//! A table of points, one a row, whose headings name the coordinates.

use floodrun_geo::{Crs, Part};

use super::features::{Feature, Features, Value};
use crate::error::quoted;
use crate::readers::{Context, sidecar};
use crate::text::numerals::{self, Numeral};
use crate::text::{Line, Record, Table, signs};
use crate::{DecimalMark, Error, ErrorKind, Result};

/// The headings of x and of y, and whether they say that these are degrees.
const HEADINGS: [(&[&str], &[&str], bool); 3] = [
    (&["lon", "long", "lng", "longitude"], &["lat", "latitude"], true),
    (
        &["x", "pointx", "xcoord", "xcoordinate", "coordx"],
        &["y", "pointy", "ycoord", "ycoordinate", "coordy"],
        false,
    ),
    (&["easting", "east"], &["northing", "north"], false),
];

pub(super) fn has_coordinates(text: &str) -> bool {
    Table::new(text).head.iter().any(|record| coordinates(record).is_some())
}

/// The columns of x and y, if this is the header, and whether they are degrees.
fn coordinates(record: &Record) -> Option<([usize; 2], bool)> {
    let column = |names: &[&str]| {
        (0..record.fields.len()).find(|&index| {
            let bare = record.get(index).split(['(', '[']).next().unwrap_or_default();
            names.contains(&bare.to_lowercase().replace([' ', '_', '-', '.'], "").as_str())
        })
    };
    HEADINGS.iter().find_map(|&(x, y, are_degrees)| Some(([column(x)?, column(y)?], are_degrees)))
}

pub(super) fn read(text: &str, wanted: &[String], context: &mut Context) -> Result<Features> {
    let table = Table::new(text);
    let (header, (axes, are_degrees)) = (table.head.iter())
        .find_map(|record| Some((record, coordinates(record)?)))
        .ok_or_else(|| Error::invalid("no headings name the coordinates, as lon,lat or x,y do"))?;
    let mut features = Features {
        crs: match sidecar::projection(context)? {
            Some(crs) if !are_degrees || floodrun_geo::is_geographic(&crs) => Some(crs),
            _ => are_degrees.then(|| Crs::from_text("EPSG:4326")),
        },
        fields: (0..header.fields.len()).map(|index| header.get(index).to_owned()).collect(),
        items: Vec::new(),
    };
    let columns = Vec::from_iter(wanted.iter().map(|name| features.field(name)));
    let mark = match table.decimal_mark(header.line, None, context.options) {
        // A degree is never in the thousands.
        Err(_) if are_degrees && text.contains('.') => DecimalMark::Point,
        Err(doubt) if doubt.kind() == ErrorKind::Ambiguous => {
            let advice = "this number's mark may group thousands or start a fraction; write it without the mark, or with one more decimal";
            return Err(Error::ambiguous(advice).at(doubt.position().unwrap_or((1, 1))));
        }
        mark => mark?,
    };
    let (mut records, mut record) = (table.records(header.line), Record::new(header.line));
    // Higher up, Total is more likely the name of a filling station.
    let is_last =
        |line: Line| !text[line.start + line.text.len()..].contains(char::is_alphanumeric);
    while let Some(line) = records.next() {
        records.split(line, &mut record)?;
        let is_header = record.values().eq(header.values());
        if is_header || record.width == 0 || signs::is_rule(line.text) {
            continue;
        }
        if signs::is_total(record.get(0)) && is_last(line) {
            context.note(format!("line {} is taken as a row of totals, and no point", line.number));
            continue;
        }
        let number = |column: usize| match numerals::parse(record.get(column), mark) {
            _ if record.get(column).is_empty() => Ok(None),
            Ok(Numeral::Whole(whole)) => Ok(Some(whole as f64)),
            Ok(Numeral::Real(real)) => Ok(Some(real)),
            Ok(Numeral::Infinite | Numeral::Missing) => Ok(None),
            Err(error) => Err(error.at(record.position(column))),
        };
        let parts = match (number(axes[0]), number(axes[1])) {
            _ if record.width > header.width => {
                let extra = quoted(record.get(record.width - 1));
                let message =
                    format!("{extra} has no heading; put quotes round text that holds a separator");
                return Err(Error::invalid(message).at(record.position(record.width - 1)));
            }
            (Ok(Some(x)), Ok(Some(y))) => vec![Part::Point((x, y))],
            _ if signs::comment(line.text).is_some() => continue,
            (Err(_), Err(_))
                if features.items.is_empty() && !record.values().any(numerals::is_numeral) =>
            {
                context.note(format!("line {} is taken as a row of units", line.number));
                continue;
            }
            (Err(error), _) | (_, Err(error)) => return Err(error),
            _ => Vec::new(),
        };
        let value = |column: usize| match number(column) {
            Ok(None) => None,
            found => {
                Some(Value { text: record.get(column).to_owned(), number: found.ok().flatten() })
            }
        };
        let values = columns.iter().map(|&column| value(column?)).collect();
        features.items.push(Feature { parts, values });
    }
    Ok(features)
}
