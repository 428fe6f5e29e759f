//! Move sets: which cells are one step away.

use std::fmt;

use crate::geometry::Offset;
use crate::{Error, ErrorKind, Result, Shape};

/// Which cells are one step away.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Cells that share a side: 4 of them, or 6 in 3-D.
    #[default]
    Four,
    /// Sides and corners: 8, or 26 in 3-D. A diagonal may slip between two walls.
    Eight,
    /// Sides and corners, where a diagonal costs √2 (√3 through a cube) and needs every cell that
    /// it brushes to be open. Weighted: see [`Grid::octile`](crate::Grid::octile).
    Octile,
    /// Chess leaps: two cells along one axis and one along another. 8, or 24 in 3-D.
    Knight,
    /// Any `(row, col)` offsets on a 2-D grid. A move leaps over what lies between.
    Offsets(Vec<(i32, i32)>),
    /// Any `(layer, row, col)` offsets on a 3-D grid.
    Offsets3d(Vec<(i32, i32, i32)>),
    /// [`Octile`](Self::Octile) moves and the knight's steps, each at its true length, on a 2-D
    /// grid. On open ground a route is then within 3 % of the straight line. A knight's step needs
    /// the four cells that it crosses to be open, and costs their mean. Weighted: see
    /// [`Grid::sixteen`](crate::Grid::sixteen).
    Sixteen,
}

impl Moves {
    /// Whether a step has its true length, and needs the cells that it brushes to be open.
    pub(crate) fn are_measured(&self) -> bool {
        matches!(self, Self::Octile | Self::Sixteen)
    }

    /// Moves that count 1 each and connect the same cells. Octile and sixteen moves cut no corners, so
    /// they connect what four moves do.
    pub(crate) fn with_same_regions(&self) -> Self {
        if self.are_measured() { Self::Four } else { self.clone() }
    }

    /// The distinct moves on a grid of this shape, in reading order. Standing still is no move.
    pub(crate) fn offsets(&self, shape: Shape) -> Result<Vec<Offset>> {
        // Clamped so that reversing cannot overflow; a move that long leaves any map.
        let offset = |layer: i32, row: i32, col: i32| {
            let [layer, row, col] = [layer, row, col].map(|d| d.max(-i32::MAX));
            Offset { layer, row, col }
        };
        let within = |reach: i32, keep: fn(u64) -> bool| {
            let depth = if shape.is_3d() { reach } else { 0 };
            let mut offsets = Vec::with_capacity(26);
            for layer in -depth..=depth {
                for row in -reach..=reach {
                    let line = (-reach..=reach).map(|col| Offset { layer, row, col });
                    offsets.extend(line.filter(|step| keep(step.squared_length())));
                }
            }
            offsets
        };
        let mut offsets: Vec<Offset> = match (self, shape.is_3d()) {
            (Self::Four, _) => within(1, |length| length == 1),
            (Self::Eight | Self::Octile, _) => within(1, |_| true),
            (Self::Knight, _) => within(2, |length| length == 5),
            (Self::Sixteen, false) => within(2, |length| matches!(length, 1 | 2 | 5)),
            (Self::Sixteen, true) => {
                let message = format!("moves 16 need a 2-D map, not {shape}");
                return Err(Error::new(ErrorKind::InvalidOption, message));
            }
            (Self::Offsets(list), false) => list.iter().map(|&(r, c)| offset(0, r, c)).collect(),
            (Self::Offsets3d(list), true) => {
                list.iter().map(|&(l, r, c)| offset(l, r, c)).collect()
            }
            (Self::Offsets(_) | Self::Offsets3d(_), is_3d) => {
                let needed = if is_3d { "(layer, row, col)" } else { "(row, col)" };
                let message = format!("the moves of a {shape} map are {needed} offsets");
                return Err(Error::new(ErrorKind::InvalidOption, message));
            }
        };
        offsets.retain(|step| step.squared_length() > 0);
        offsets.sort_unstable();
        offsets.dedup();
        Ok(offsets)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Four => f.write_str("4"),
            Self::Eight => f.write_str("8"),
            Self::Octile => f.write_str("octile"),
            Self::Sixteen => f.write_str("16"),
            Self::Knight => f.write_str("knight"),
            Self::Offsets(list) => write!(f, "{list:?}"),
            Self::Offsets3d(list) => write!(f, "{list:?}"),
        }
    }
}
