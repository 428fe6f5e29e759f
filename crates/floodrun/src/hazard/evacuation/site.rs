//! An evacuation once it is checked: its walls, its safe cells, and its moves with their lengths.

use std::sync::Arc;

use super::Evacuation;
use crate::Result;
use crate::geometry::Offset;
use crate::grid::Board;
use crate::grid::costs::{both_ways, cheap_cost};
use crate::grid::neighbours::{Move, Neighbours};
use crate::hazard::passing::Passed;
use crate::runtime::memory;
use crate::simd::{Bits, Cpu};

pub(super) struct Site<'a> {
    pub(super) plan: &'a Evacuation<'a>,
    pub(super) board: Board,
    /// Only those that are not walls.
    pub(super) safe: Bits,
    /// The walker's moves, and the same turned round.
    pub(super) forwards: MeasuredMoves,
    pub(super) backwards: MeasuredMoves,
    /// The friction × length of a quick step.
    pub(super) cheap_step: f64,
    /// The greatest rise or fall over a metre that can be walked.
    pub(super) steepest: f64,
    /// How long before the hazard each cell must be passed.
    pub(super) reserve: f64,
}

pub(super) struct MeasuredMoves {
    pub(super) neighbours: Neighbours,
    /// The length of each move from each row in turn; empty if the rows are alike.
    by_row: Vec<f64>,
}

impl MeasuredMoves {
    fn new(plan: &Evacuation, neighbours: Neighbours) -> Result<Self> {
        let length = |step: Offset, width: f64| {
            (f64::from(step.col) * width).hypot(f64::from(step.row) * plan.height)
        };
        let neighbours =
            neighbours.measured(|step| length(step, plan.width_of(plan.shape.rows() / 2)));
        let widths = plan.row_widths.unwrap_or_default();
        let mut by_row = memory::reserved(widths.len().saturating_mul(neighbours.moves.len()))?;
        for (row, &width) in widths.iter().enumerate() {
            by_row.extend(neighbours.moves.iter().map(|step| {
                let other = widths.get(row.wrapping_add_signed(step.offset.row as isize));
                length(step.offset, (width + other.unwrap_or(&width)) / 2.0)
            }));
        }
        Ok(Self { neighbours, by_row })
    }

    /// The length of each move from `cell`, in metres.
    #[inline(always)]
    pub(super) fn lengths_from(&self, cell: usize) -> impl Fn(&Move) -> f64 {
        let first = self.neighbours.position(cell)[1] as usize * self.neighbours.moves.len();
        move |by| *self.by_row.get(first + by.number as usize).unwrap_or(&by.length)
    }
}

impl<'a> Site<'a> {
    pub(super) fn new(plan: &'a Evacuation<'a>) -> Result<Self> {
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
        let [forwards, backwards] = both_ways(&board).map(|moves| MeasuredMoves::new(plan, moves));
        let (forwards, backwards) = (forwards?, backwards?);
        let shortest = forwards.neighbours.moves.iter().map(|step| step.length).reduce(f64::min);
        let cheap_step = shortest.unwrap_or(1.0)
            * plan.friction.map_or(1.0, |friction| cheap_cost(len, |cell| friction.get(cell)));
        // The tangent of 45° rounds to just below 1, and a slope at the limit is allowed.
        let steepest = plan
            .max_slope
            .map_or(f64::INFINITY, |degrees| degrees.to_radians().tan() * (1.0 + 1e-12));
        Ok(Self { plan, board, safe, forwards, backwards, cheap_step, steepest, reserve: 0.0 })
    }

    /// When `cell` must be passed by; infinity or NaN if there is no such time.
    #[inline(always)]
    pub(super) fn deadline(&self, cell: u32) -> f64 {
        match self.plan.arrival {
            Some(arrival) if !self.safe.get(cell as usize) => {
                arrival.get(cell as usize) - self.reserve
            }
            _ => f64::INFINITY,
        }
    }

    pub(super) fn passed(&self) -> Passed<'_> {
        Passed::new(&self.plan.moves, &self.forwards.neighbours)
    }

    /// Whether a move leads to the safe `cell` from one that is not safe.
    pub(super) fn is_entrance(&self, cell: usize) -> bool {
        let mut is_entrance = false;
        self.backwards.neighbours.each_move(cell, |_, from| is_entrance |= !self.safe.get(from));
        is_entrance
    }

    /// Puts NaN on the walls.
    pub(super) fn blank_walls(&self, values: &mut [f64]) {
        for (first, chunk) in (0..).step_by(64).zip(values.chunks_mut(64)) {
            let open = self.board.open.window(first);
            if open != u64::MAX {
                for (at, value) in chunk.iter_mut().enumerate() {
                    *value = if open >> at & 1 == 1 { *value } else { f64::NAN };
                }
            }
        }
    }
}
