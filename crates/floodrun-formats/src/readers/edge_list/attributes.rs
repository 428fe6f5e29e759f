//! Weights among an edge's attributes, as in NetworkX's `a b {'weight': 2.5}`.

use crate::message::{Hint, message};
use crate::readers::attributed::Unused;
use crate::readers::vocabulary::is_in;
use crate::readers::{Context, WEIGHT_KEYS};
use crate::text::Table;
use crate::text::numerals::{self, Numeral};
use crate::{DecimalMark, Error, Result};

/// Whether each row's third field opens its attributes, as when NetworkX is given a delimiter.
pub(super) fn end_every_row(table: &Table) -> bool {
    let opens = |field: &str| ["{}", "{'", "{\""].iter().any(|start| field.starts_with(start));
    table.is_delimited()
        && !table.head.is_empty()
        && table.head.iter().all(|record| opens(record.get(2)))
}

/// The key that holds the weights, with its quotes and colon, if any line has one.
pub(super) fn weight_key(table: &Table, context: &mut Context) -> Result<Option<String>> {
    let options = context.options;
    if (table.is_delimited() && !end_every_row(table)) || !table.text.contains('{') {
        return Ok(None);
    }
    let asked = options.weight.as_deref().map(|name| [name]);
    let names: &[&str] = asked.as_ref().map_or(&WEIGHT_KEYS, |name| name);
    let spelt = names.iter().flat_map(|name| [format!("'{name}':"), format!("\"{name}\":")]);
    let mut found = spelt.filter(|key| !options.unweighted && table.text.contains(key));
    let key = match (found.next(), found.next()) {
        (Some(first), Some(second)) => {
            return Err(Error::ambiguous(message!(
                "{} or {} could be the weight; choose with {}",
                first.trim_end_matches(':'),
                second.trim_end_matches(':'),
                Hint::literal("weight", "NAME")
            )));
        }
        (first, _) => first,
    };
    let mut unused = Unused::default();
    let lists = table.head.iter().filter_map(|record| record.line.text.split_once('{'));
    for (name, value) in
        lists.flat_map(|(_, list)| list.split(',')).filter_map(|a| a.split_once(':'))
    {
        unused.add(name.trim_matches([' ', '\'', '"']), number(value).is_ok());
    }
    unused.note(key.is_some() || (table.width > 2 && !table.is_delimited()), context);
    Ok(key)
}

/// It is 1 where the line has none, as in NetworkX.
pub(super) fn weight(line: &str, key: &str) -> Result<Numeral> {
    number(line.split_once(key).map_or("1", |(_, rest)| rest))
}

/// The number that the rest of a Python dict starts with.
fn number(rest: &str) -> Result<Numeral> {
    let value = rest.split([',', '}']).next().unwrap_or_default().trim();
    numerals::parse(unwrapped(value), DecimalMark::Point)
}

/// The number inside a Python `repr`, such as `np.float64(2.5)`, `Decimal('2.5')` or `'2.5'`.
pub(super) fn unwrapped(text: &str) -> &str {
    const TYPES: &str = "float int uint double longdouble longlong array tensor Decimal str_";
    let is_number_type = |call: &str| {
        let name = call.rsplit('.').next().unwrap_or(call);
        is_in(TYPES, name.trim_end_matches(|symbol: char| symbol.is_ascii_digit()))
    };
    let inner = text.split_once('(').filter(|(call, _)| is_number_type(call));
    inner.map_or(text, |(_, inner)| inner.trim_end_matches(')')).trim_matches(['\'', '"'])
}
