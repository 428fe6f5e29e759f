//! The terminal that a picture is drawn for.

use super::Colours;

/// The room that a terminal picture may take, legend included, and the colours it may use.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    /// Characters in a line.
    pub columns: usize,
    /// Lines.
    pub rows: usize,
    /// What the terminal can show.
    pub colours: Colours,
}

impl Window {
    /// For a pipe or a file: plain text, with room for a map of 160 × 160.
    pub fn plain() -> Self {
        Self { columns: 160, rows: 170, colours: Colours::None }
    }
}
