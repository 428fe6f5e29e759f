//! Small helpers for reading and writing lines of text.

use std::fmt::{Display, Write};

/// Text from bytes in UTF-8, or in the UTF-16 that PowerShell's `>` writes.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// A piece of input, cut short and made safe to show in a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(30).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}

/// The lines of an output, without the trailing space that judges forgive.
pub(crate) fn trimmed_lines(output: &str) -> Vec<&str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
}

pub(crate) fn line(value: impl Display) -> String {
    format!("{value}\n")
}

/// `value` on a line, or `missing` if there is none.
pub(crate) fn line_or(value: Option<impl Display>, missing: &str) -> String {
    value.map_or_else(|| line(missing), line)
}

pub(crate) fn lines(values: impl IntoIterator<Item = impl Display>) -> String {
    values.into_iter().fold(String::new(), |mut text, value| {
        let _ = writeln!(text, "{value}");
        text
    })
}

pub(crate) fn joined(values: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(between)
}

pub(crate) fn wrapped(paragraph: &str) -> String {
    const WIDTH: usize = 78;
    let mut rows: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match rows.last_mut() {
            Some(row) if row.len() + word.len() < WIDTH => row.extend([" ", word]),
            _ => rows.push(word.to_owned()),
        }
    }
    lines(rows)
}
