//! An evacuation once it is checked: walls, safe cells, and the time that a step takes.

use std::sync::Arc;

use super::{Band, Evacuation};
use crate::Result;
use crate::geometry::Offset;
use crate::grid::Board;
use crate::grid::costs::dijkstra::{Layer, Square, cheap_cost};
use crate::grid::costs::{Lattice, Move};
use crate::runtime::memory;
use crate::simd::{Bits, Cpu};

/// Whether a search follows the walker, or runs back from safety.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Forwards,
    Backwards,
}

pub(super) struct Site<'a> {
    pub(super) board: Board,
    /// Only those that are not walls.
    pub(super) safe: Bits,
    /// Its moves go the way of the search.
    pub(super) lattice: Lattice,
    heading: Heading,
    friction: Option<Band<'a>>,
    elevation: Option<Band<'a>>,
    /// The length of each move from each row in turn; empty if the rows are alike.
    lengths: Vec<f64>,
    /// The friction × length of a quick step.
    pub(super) cheap_step: f64,
}

/// What the steps from one cell have in common.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    half_friction: f64,
    elevation: f64,
    first_length: usize,
}

impl<'a> Site<'a> {
    pub(super) fn new(plan: &Evacuation<'a>, heading: Heading) -> Result<Self> {
        plan.check()?;
        let (shape, len) = (plan.shape, plan.shape.len());
        let mut open = match plan.friction {
            Some(friction) => friction.mask(f64::is_finite)?,
            None => Bits::pack(Cpu::best(), &vec![(); len], |()| true)?,
        };
        if let Some(elevation) = plan.elevation {
            open.combine(&elevation.mask(f64::is_finite)?, |open, known| open & known);
        }
        let safe = plan.walkable_safe_cells(&open)?;
        let board = Board::new(shape, Arc::new(open), plan.moves.clone())?;

        let length = |step: Offset, width: f64| {
            (f64::from(step.col) * width).hypot(f64::from(step.row) * plan.height)
        };
        let lattice = match heading {
            Heading::Forwards => Lattice::new(&board),
            Heading::Backwards => Lattice::reversed(&board),
        };
        let lattice = lattice.measured(|step| length(step, plan.width_of(shape.rows() / 2)));
        let widths = plan.row_widths.unwrap_or_default();
        let mut lengths = memory::reserved(widths.len().saturating_mul(lattice.moves.len()))?;
        for (row, &width) in widths.iter().enumerate() {
            lengths.extend(lattice.moves.iter().map(|step| {
                let other = widths.get(row.wrapping_add_signed(step.offset.row as isize));
                length(step.offset, (width + other.unwrap_or(&width)) / 2.0)
            }));
        }

        let (friction, elevation) = (plan.friction, plan.elevation);
        let shortest = lattice.moves.iter().map(|step| step.length).reduce(f64::min);
        let cheap_step = shortest.unwrap_or(1.0)
            * friction.map_or(1.0, |friction| cheap_cost(len, |cell| friction.get(cell)));
        Ok(Self { board, safe, lattice, heading, friction, elevation, lengths, cheap_step })
    }

    #[inline(always)]
    pub(super) fn footing(&self, cell: usize) -> Footing {
        Footing {
            half_friction: self.half_friction(cell),
            elevation: self.elevation.map_or(0.0, |elevation| elevation.get(cell)),
            first_length: self.lattice.row_of(cell) * self.lattice.moves.len(),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, cell: usize, arrival: Option<Band>) {
        for band in [self.friction, self.elevation, arrival].into_iter().flatten() {
            band.layer().prefetch(cell, self.board.shape.cols());
        }
    }

    #[inline(always)]
    fn half_friction(&self, cell: usize) -> f64 {
        match self.friction {
            Some(friction) => friction.get(cell) * 0.5,
            None => 0.5,
        }
    }

    #[inline(always)]
    pub(super) fn length(&self, from: Footing, by: &Move) -> f64 {
        *self.lengths.get(from.first_length + by.number as usize).unwrap_or(&by.length)
    }

    /// The time that the walker takes between the two cells; infinite or NaN if `to` is a wall.
    #[inline(always)]
    pub(super) fn time(&self, from: Footing, by: &Move, to: usize, speed: f64) -> f64 {
        let length = self.length(from, by);
        let on_the_level = (from.half_friction + self.half_friction(to)) * length / speed;
        let Some(elevation) = self.elevation else { return on_the_level };
        let rise = elevation.get(to) - from.elevation;
        let slope = if self.heading == Heading::Forwards { rise } else { -rise } / length;
        on_the_level * (3.5 * ((slope + 0.05).abs() - 0.05)).exp()
    }

    /// [`time`](Self::time) at a speed of 1 for vector instructions, unless slopes or rows differ.
    pub(super) fn square(&self) -> Option<Square<'_>> {
        let friction = self.friction.map_or(Layer::Level, Band::layer);
        Square::new(Cpu::best(), &self.lattice, friction, 0.5)
            .filter(|_| self.elevation.is_none() && self.lengths.is_empty())
    }

    /// The safe cells from which a move leads to one that is not.
    pub(super) fn safe_border(&self) -> impl Iterator<Item = u32> {
        let on_border = |&cell: &usize| {
            let mut leaves = false;
            self.lattice.each_move(cell, |_, to| leaves |= !self.safe.get(to));
            leaves
        };
        self.safe.ones().filter(on_border).map(|cell| cell as u32)
    }
}
