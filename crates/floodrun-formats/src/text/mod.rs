//! What every text reader shares: decoding, lines, fields and numerals.

mod decode;
mod lines;

pub(crate) use decode::{decode, tidy_name};
pub(crate) use lines::{Line, Lines};
