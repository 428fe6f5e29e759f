//! Where a walker is safe.

use crate::{Cell, Error, ErrorKind, Places};

/// Where a walker is safe: some cells, the edge of the map, or both.
///
/// Anything that makes [`Places`] makes `Exits`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exits {
    pub(super) cells: Places<Cell>,
    pub(super) edge: bool,
}

impl Exits {
    /// Any move that leaves the map escapes, and counts. The route then ends on the last cell
    /// inside the map, so it holds as many cells as it has moves.
    pub fn edge() -> Self {
        Self { cells: None.into(), edge: true }
    }

    /// These exits, and `cells` too.
    #[must_use]
    pub fn and(self, cells: impl Into<Places<Cell>>) -> Self {
        Self { cells: self.cells.and(cells.into()), ..self }
    }
}

impl<T: Into<Places<Cell>>> From<T> for Exits {
    fn from(cells: T) -> Self {
        Self { cells: cells.into(), edge: false }
    }
}

#[cold]
pub(super) fn no_exit() -> Error {
    Error::new(ErrorKind::NoExit, "an escape needs at least one exit")
}

pub(super) fn hazard_on_exit(name: impl std::fmt::Display) -> String {
    format!("hazard {name} is on an exit, which the hazard never enters")
}
