//! Weights among an edge's attributes, as in NetworkX's `a b {'weight': 2.5}`.

use crate::readers::WEIGHT_KEYS;
use crate::text::Table;
use crate::text::numerals::{self, Numeral};
use crate::{DecimalMark, Error, ReadOptions, Result};

/// The key that holds the weights, with its quotes and colon, if any line has one.
pub(super) fn weight_key(table: &Table, options: &ReadOptions) -> Result<Option<String>> {
    if table.is_delimited() || options.unweighted || !table.text.contains('{') {
        return Ok(None);
    }
    let asked = options.weight.as_deref().map(|name| [name]);
    let names: &[&str] = asked.as_ref().map_or(&WEIGHT_KEYS, |name| name);
    let spelt = names.iter().flat_map(|name| [format!("'{name}':"), format!("\"{name}\":")]);
    let mut found = spelt.filter(|key| table.text.contains(key));
    match (found.next(), found.next()) {
        (Some(first), Some(second)) => Err(Error::ambiguous(format!(
            "{} or {} could be the weight; choose with --weight NAME",
            first.trim_end_matches(':'),
            second.trim_end_matches(':'),
        ))),
        (first, _) => Ok(first),
    }
}

/// It is 1 where the line has none, as in NetworkX.
pub(super) fn weight(line: &str, key: &str) -> Result<Numeral> {
    let value = line.split_once(key).map_or("1", |(_, rest)| rest);
    numerals::parse(value.split([',', '}']).next().unwrap_or_default().trim(), DecimalMark::Point)
}
