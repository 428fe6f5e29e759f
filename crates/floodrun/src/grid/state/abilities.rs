//! The breaks, jumps and keys that a caller gives a walker.

use crate::runtime::budget::Budget;
use crate::{Cell, Places};

/// What a walker can do beyond its grid's moves, for [`Grid::path_with`](crate::Grid::path_with). Abilities combine.
#[derive(Debug, Clone, Default)]
pub struct Abilities {
    pub(super) breaks: u32,
    pub(super) jumps: u32,
    pub(super) kinds: Vec<KeyKind>,
    pub(super) budget: Budget,
}

#[derive(Debug, Clone)]
pub(super) struct KeyKind {
    pub(super) keys: Places<Cell>,
    pub(super) doors: Places<Cell>,
}

impl Abilities {
    /// No ability, and a memory budget of 4 GiB.
    pub fn new() -> Self {
        Self::default()
    }

    /// At most `count` moves may end on a wall.
    ///
    /// Each such move takes a break, also one into a wall that was broken before. A break never
    /// opens a locked door.
    #[must_use]
    pub fn breaks(mut self, count: u32) -> Self {
        self.breaks = count;
        self
    }

    /// At most `count` moves may be knight's leaps, each counting 1.
    ///
    /// A leap passes over walls and doors. To land on a wall takes a break too.
    #[must_use]
    pub fn jumps(mut self, count: u32) -> Self {
        self.jumps = count;
        self
    }

    /// Adds a kind of key: to stand on any of `keys` opens all of `doors` for good.
    ///
    /// Keys and doors are open cells of the grid. A door of several kinds needs a key of each, and
    /// a door with no key stays locked. Up to 63 kinds may have both keys and doors.
    #[must_use]
    pub fn key(mut self, keys: impl Into<Places<Cell>>, doors: impl Into<Places<Cell>>) -> Self {
        self.kinds.push(KeyKind { keys: keys.into(), doors: doors.into() });
        self
    }

    /// The search fails rather than take more than `bytes`.
    #[must_use]
    pub fn memory_budget(mut self, bytes: usize) -> Self {
        self.budget = Budget::new(bytes);
        self
    }
}
