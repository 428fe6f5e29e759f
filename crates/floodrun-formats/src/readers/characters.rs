//! Maps of characters.

use super::Context;
use crate::Result;
use crate::model::{Content, Origin, SymbolMap};
use crate::text::Lines;

pub(crate) fn read(text: String, _context: &mut Context) -> Result<Content> {
    let is_size = |line: &str| line.contains(' ') && line.starts_with(char::is_numeric);
    let rows: Vec<&str> =
        Lines::new(&text).map(|line| line.text).filter(|line| !is_size(line)).collect();
    let shape = (rows.len(), rows.first().map_or(0, |row| row.len())).into();
    let cells = rows.concat().into_bytes();
    Ok(Content::Symbols(SymbolMap::new(shape, cells, Vec::new(), Origin::default())))
}
