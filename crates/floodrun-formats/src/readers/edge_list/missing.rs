//! Ends that a table's writer left out. Read as a name, `NA` would join every edge that lacks one.

use crate::error::quoted;
use crate::model::Edges;
use crate::readers::Context;
use crate::readers::attributed::at_edge;
use crate::text::{Record, signs};
use crate::{Error, Result};

/// Whether a word for a missing value may also be a name, as `NA` is Namibia's.
#[inline]
pub(super) fn may_be_missing(name: &str) -> bool {
    matches!(name, "NA" | "N/A" | "n/a" | "nan" | "null" | "NULL" | "None" | "missing")
}

/// The first end that may be missing.
#[derive(Default)]
pub(super) struct MissingEnds(Option<(String, (usize, usize))>);

impl MissingEnds {
    /// Looks at the end in `column`. The edge's other end is in column `other`.
    #[inline]
    pub(super) fn check(&mut self, record: &Record, column: usize, other: usize) -> Result<()> {
        let name = record.get(column);
        let is_quoted = |column: usize| {
            let start = record.fields.get(column).map_or(usize::MAX, |&(offset, _)| offset);
            record.line.text.as_bytes().get(start) == Some(&b'"')
        };
        // R puts every name in quotes, and leaves a missing one bare.
        let is_bare = || {
            is_quoted(other)
                && !is_quoted(column)
                && !record.get(other).contains([' ', ',', ';', '"'])
        };
        if matches!(name, "" | "NaN" | "NaT" | "<NA>" | "\\N")
            || (name.starts_with('#') && signs::is_cell_error(name))
            || (name == "NA" && is_bare())
        {
            let ends = (record.get(column.min(other)), record.get(column.max(other)));
            return Err(at_edge(no_name(name), ends).at(record.position(column)));
        }
        if may_be_missing(name) && self.0.is_none() {
            self.0 = Some((name.into(), record.position(column)));
        }
        Ok(())
    }

    /// Among numbered nodes, such a word is no name. Among named ones it may be, and gets a note.
    pub(super) fn finish(self, edges: &Edges, context: &mut Context) -> Result<()> {
        let Some((name, position)) = self.0 else { return Ok(()) };
        if edges.are_numbers_besides(may_be_missing) {
            return Err(no_name(&name).at(position));
        }
        context.note(format!(
            "{} on line {} is read as a node; if that end is missing, remove the edge",
            quoted(&name),
            position.0
        ));
        Ok(())
    }
}

#[cold]
fn no_name(text: &str) -> Error {
    let only = if text.is_empty() { String::new() } else { format!(", only {}", quoted(text)) };
    Error::invalid(format!(
        "this end of the edge has no name{only}; fill it in, or remove the edge"
    ))
}
