//! Small signs of what a line or a field is: a comment, a size, part of a drawing, a heading.

use super::numerals;
pub(crate) use super::numerals::is_digits;

pub(crate) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '"')
}

/// What a spreadsheet writes in a cell that it could not work out.
pub(crate) fn is_cell_error(text: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// The text after `#`, `%` or `//`.
#[inline]
pub(crate) fn comment(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    match line.as_bytes() {
        [b'#', ..] if is_cell_error(line) => None,
        [b'#' | b'%', ..] => Some(line.trim_start_matches(['#', '%']).trim_ascii()),
        [b'/', b'/', ..] => Some(line[2..].trim_ascii()),
        _ => None,
    }
}

/// Two whole numbers, as in `R C` and `N M`.
pub(crate) fn size(line: &str) -> Option<(u64, u64)> {
    let mut parts = line.split(is_separator).filter(|part| !part.is_empty());
    let mut number = || parts.next().filter(|part| is_digits(part))?.parse().ok();
    let size = (number()?, number()?);
    parts.next().is_none().then_some(size)
}

/// Whether text is a piece of a map of characters, and no name or number.
pub(crate) fn is_drawing(text: &str) -> bool {
    let symbols = text.chars().take(256).filter(|&symbol| !is_separator(symbol));
    let marks = symbols.clone().filter(|symbol| matches!(symbol, '.' | '#' | '*')).count();
    let has_name = symbols.clone().any(char::is_alphanumeric);
    (!has_name || marks * 2 >= symbols.count()) && !numerals::is_numeral(text)
}

/// Whether a field is a word: two letters in a row, and no number such as `NaN`.
pub(crate) fn is_word(field: &str) -> bool {
    let mut runs = field.split(|symbol: char| !symbol.is_alphabetic());
    runs.any(|run| run.chars().nth(1).is_some()) && !numerals::is_numeral(field)
}

/// A line such as `-----`, under a title.
pub(crate) fn is_rule(line: &str) -> bool {
    let line = line.trim_matches(is_separator);
    line.len() >= 3 && line.bytes().all(|byte| b"-=_~ ".contains(&byte))
}

/// Whether a place is written as `ROW,COL` or `LAYER,ROW,COL`.
pub(crate) fn is_cell(place: &str) -> bool {
    let mut parts = place.trim_matches(['(', ')', '[', ']']).split(',');
    place.contains(',') && parts.all(|part| part.trim().parse::<i64>().is_ok())
}

/// Whether a field is what a spreadsheet heads a row of sums with.
pub(crate) fn is_total(field: &str) -> bool {
    ["total", "totals", "grand total", "sum"].iter().any(|word| word.eq_ignore_ascii_case(field))
}
