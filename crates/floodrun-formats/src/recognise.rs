//! Tells a file's format: by its content, and then by its extension.

use crate::Format;
use crate::readers::Context;

/// The first bytes of each format that is not read as text.
const MAGIC: &[(&[u8], Format)] = &[];

/// Extensions that name one format. Those of plain maps and tables are not here: see `plain`.
const EXTENSIONS: &[(&str, Format)] =
    &[("json", Format::Json), ("gr", Format::Dimacs), ("mtx", Format::MatrixMarket)];

/// A format that is not read as text.
pub(crate) fn binary(bytes: &[u8], _context: &Context) -> Option<Format> {
    MAGIC.iter().find(|(magic, _)| bytes.starts_with(magic)).map(|&(_, format)| format)
}

/// The format of decoded text; `None` for a plain map or table.
pub(crate) fn text(_text: &str, context: &Context) -> Option<Format> {
    by_extension(context)
}

fn by_extension(context: &Context) -> Option<Format> {
    EXTENSIONS.iter().find(|(known, _)| *known == context.extension).map(|&(_, format)| format)
}
