//! How far a move goes along each axis.

/// One move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Offset {
    pub(crate) layer: i32,
    pub(crate) row: i32,
    pub(crate) col: i32,
}

impl Offset {
    /// The two cells that a knight's step within a layer crosses, between its ends.
    pub(crate) fn passes(self) -> Option<[Self; 2]> {
        let Self { row, col, .. } = self;
        let cells = match (row.unsigned_abs(), col.unsigned_abs()) {
            (1, 2) => [(0, col / 2), (row, col / 2)],
            (2, 1) => [(row / 2, 0), (row / 2, col)],
            _ => return None,
        };
        Some(cells.map(|(row, col)| Self { layer: 0, row, col }))
    }

    /// Layers, rows and columns.
    pub(crate) fn parts(self) -> [i64; 3] {
        [self.layer, self.row, self.col].map(i64::from)
    }

    pub(crate) fn reversed(self) -> Self {
        Self { layer: -self.layer, row: -self.row, col: -self.col }
    }

    pub(crate) fn squared_length(self) -> u64 {
        [self.layer, self.row, self.col].iter().map(|&d| u64::from(d.unsigned_abs()).pow(2)).sum()
    }
}
