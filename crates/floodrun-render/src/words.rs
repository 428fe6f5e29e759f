//! Breaking text into lines.

/// Joins `pieces` with `gap` into lines no wider than `width`, where they fit one at a time.
pub(crate) fn flow<W: PartialOrd>(
    pieces: impl IntoIterator<Item = impl AsRef<str>>,
    gap: &str,
    width: W,
    measure: impl Fn(&str) -> W,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        let piece = piece.as_ref();
        match lines.last().map(|line| format!("{line}{gap}{piece}")) {
            Some(longer) if measure(&longer) <= width => {
                lines.pop();
                lines.push(longer);
            }
            _ => lines.push(piece.into()),
        }
    }
    lines
}

/// `text` broken between its words.
pub(crate) fn wrap<W: PartialOrd>(
    text: &str,
    width: W,
    measure: impl Fn(&str) -> W,
) -> Vec<String> {
    flow(text.split_whitespace(), " ", width, measure)
}
