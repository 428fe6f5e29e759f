//! Reading a map, with errors that name the line.

use super::layout::Map;
use crate::error::{Error, Result};
use crate::formats::board::Board;
use crate::reader::Reader;
use crate::text::{joined, quoted};

pub(super) fn read(map: &Map, reader: &mut Reader) -> Result<Board> {
    let header = reader.header(map.header)?;
    let header_line = reader.line_number();
    let side = |name| header.get(name).or(header.get("N")).unwrap_or(1);
    let sides @ [layers, rows, cols] = [header.get("H").unwrap_or(1), side("R"), side("C")];
    if sides.contains(&0) {
        return Err(reader.error("the map has no cells; every side is at least 1"));
    }
    let row_count = layers.saturating_mul(rows);

    // Nothing is reserved from the header, so memory follows the input that is really there.
    let (mut cells, mut row_lines) = (Vec::new(), Vec::new());
    for row in 1..=row_count {
        let line = reader.line(format_args!("row {row} of {row_count}"))?;
        let before = cells.len();
        if map.spaced {
            read_row(map, reader, line.split_whitespace(), &mut cells)?;
        } else {
            read_row(map, reader, line.split_inclusive(|_| true), &mut cells)?;
        }
        let width = cells.len() - before;
        if width != cols {
            let layout = map.header.lines().last().unwrap_or_default();
            return Err(reader.error(format!(
                "this row has {width} cells, but `{layout}` on line {header_line} gives it {cols}"
            )));
        }
        row_lines.push(reader.line_number());
    }

    let board = Board { sides, cells, budget: header.get("K").unwrap_or(*map.budget.start()) };
    match map.flaw(&board) {
        Some((cell, message)) => {
            let line = cell.map_or(header_line, |index| row_lines[index / cols]);
            Err(Error::Malformed { line, message })
        }
        None => Ok(board),
    }
}

fn read_row<'a>(
    map: &Map,
    reader: &Reader,
    words: impl Iterator<Item = &'a str>,
    cells: &mut Vec<u8>,
) -> Result<()> {
    for (col, word) in words.enumerate() {
        let Some(&(_, meaning)) = map.symbols.iter().find(|symbol| symbol.0 == word) else {
            let symbols = joined(map.symbols.iter().map(|symbol| symbol.0), " ");
            let spacing = if map.spaced { "set apart by spaces" } else { "with no spaces" };
            return Err(reader.error(format!(
                "cell {} is {}; a row holds the symbols {symbols} {spacing}",
                col + 1,
                quoted(word)
            )));
        };
        cells.push(meaning);
    }
    Ok(())
}
