//! A look through a table's rows, ahead of reading its edges.

use crate::Result;
use crate::text::{Line, Record, Table, signs};

/// Calls `visit` with each row from `first` on, for as long as it returns true.
pub(super) fn visit_rows<'a>(
    table: &Table<'a>,
    (header, first): (&Record, Line<'a>),
    mut visit: impl FnMut(&Record) -> bool,
) -> Result<()> {
    let (mut records, mut record) = (table.records(first), Record::new(first));
    while let Some(line) = records.next() {
        if signs::comment(line.text).is_some() || line.text == header.line.text {
            continue;
        }
        records.split(line, &mut record)?;
        if record.width > 0 && !visit(&record) {
            break;
        }
    }
    Ok(())
}
