//! What every text reader shares: decoding, lines, fields and numerals.

mod decimal_mark;
mod decode;
mod lines;
pub(crate) mod numerals;
mod records;
pub(crate) mod signs;
mod table;
mod words;

pub use decimal_mark::DecimalMark;
pub(crate) use decode::{decode, tidy_name};
pub(crate) use lines::{Line, Lines};
pub(crate) use records::{Record, Records, Separator};
pub(crate) use table::Table;
pub(crate) use words::Words;
