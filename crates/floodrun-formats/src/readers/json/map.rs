//! Whether JSON is a map, and its cells if they are symbols.

use super::tree::Json;
use crate::model::{Content, Origin, SymbolMap};
use crate::readers::{Context, characters};
use crate::text::{numerals::Numeral, signs};
use crate::{Error, Format, Result};

/// Whether the options call for a map, and not for a graph.
pub(super) fn wants_map(context: &Context) -> bool {
    let options = context.options;
    matches!(options.format, Some(Format::Map | Format::Characters | Format::Numbers))
        || (options.format.is_none_or(|format| format == Format::Json)
            && (options.favours_map() || options.places.iter().any(|p| signs::is_cell(p))))
}

pub(super) fn is_map(items: &[Json], context: &Context) -> bool {
    let is_drawn = |json: &Json| matches!(json, Json::Text(text) if signs::is_drawing(text));
    let is_row = |json: &Json| match json {
        Json::Array(cells) if matches!(cells.last(), Some(Json::Object(_))) => false,
        Json::Array(cells) => cells.len() > 3 || cells.iter().take(2).any(is_drawn),
        other => !matches!(other, Json::Object(_)),
    };
    context.options.format != Some(Format::Edges)
        && (wants_map(context) || items.iter().any(is_row))
}

/// Rows of characters or arrays of symbols, or layers of either.
pub(super) fn symbols(items: &[Json], context: &Context) -> Result<Content> {
    let is_row = |json: &Json| match json {
        Json::Text(text) => text.chars().count() > 1,
        other => matches!(other, Json::Array(_)),
    };
    let is_3d =
        matches!(items.first(), Some(Json::Array(inner)) if inner.first().is_some_and(is_row));
    let layers: Vec<&[Json]> = match is_3d {
        false => vec![items],
        true => items
            .iter()
            .map(|layer| if let Json::Array(rows) = layer { &rows[..] } else { &[] })
            .collect(),
    };
    let (mut cells, mut alphabet, mut cols) = (Vec::new(), characters::Alphabet::default(), None);
    for (layer, rows) in layers.iter().enumerate() {
        if rows.len() != layers[0].len() {
            return Err(uneven(&format!("layer {layer}"), rows.len(), layers[0].len(), "rows"));
        }
        for (row, json) in rows.iter().enumerate() {
            let name = if is_3d { format!("row {layer},{row}") } else { format!("row {row}") };
            let Some(symbols) = row_symbols(json) else {
                return Err(Error::invalid(format!(
                    "{name} is neither a string, nor an array of numbers or of single symbols"
                )));
            };
            if symbols.len() != *cols.get_or_insert(symbols.len()) {
                return Err(uneven(&name, symbols.len(), cols.unwrap_or(0), "cells"));
            }
            cells.try_reserve(symbols.len())?;
            for symbol in symbols {
                cells.push(alphabet.code(symbol)?);
            }
        }
    }
    let (rows, cols) = (layers[0].len(), cols.unwrap_or(0));
    let shape = if is_3d { (layers.len(), rows, cols).into() } else { (rows, cols).into() };
    let map = SymbolMap::new(shape, cells, alphabet.into_extra(), Origin::default());
    Ok(characters::content(map, context))
}

fn row_symbols(row: &Json) -> Option<Vec<char>> {
    let symbol = |cell: &Json| match cell {
        Json::Text(text) if text.is_empty() => Some(' '),
        Json::Text(text) => text.parse().ok(),
        Json::Number(Numeral::Whole(digit)) => char::from_digit((*digit).try_into().ok()?, 10),
        _ => None,
    };
    match row {
        Json::Text(text) => Some(text.chars().collect()),
        Json::Array(cells) => cells.iter().map(symbol).collect(),
        _ => None,
    }
}

pub(super) fn uneven(part: &str, found: usize, expected: usize, units: &str) -> Error {
    Error::invalid(format!(
        "{part} has {found} {units}, but the first has {expected}; make them all the same length"
    ))
}
