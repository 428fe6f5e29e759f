//! The same A* for any moves, in three dimensions, with several goals and with walls to break.

use floodrun::Shape;

use super::a_star::Ring;

/// `[layer, row, col]` on the padded map.
pub type Place = [i32; 3];

/// No move is longer along any axis.
const PADDING: i32 = 2;
const OUTSIDE: u8 = 2;
const WALL: u8 = 1;

pub struct AnyScalar {
    strides: [i32; 3],
    cells: Vec<u8>,
    is_goal: Vec<bool>,
    /// A copy of the map for each number of walls broken, counted from `zero` as in `Scalar`.
    best: Vec<u32>,
    zero: u32,
    ring: Ring<(Place, u32)>,
}

impl AnyScalar {
    pub fn new(shape: Shape, open: &[bool], breaks: usize) -> Self {
        let [layers, rows, cols] =
            [shape.layers(), shape.rows(), shape.cols()].map(|side| side as i32 + 2 * PADDING);
        let strides = [if shape.is_3d() { rows * cols } else { 0 }, cols, 1];
        let len = (if shape.is_3d() { layers } else { 1 } * rows * cols) as usize;
        let mut cells = vec![OUTSIDE; len];
        for (at, &open) in open.iter().enumerate() {
            cells[index(place(shape.cell_at(at)), strides)] = if open { 0 } else { WALL };
        }
        let (is_goal, best) = (vec![false; len], vec![u32::MAX; len * (breaks + 1)]);
        Self { strides, cells, is_goal, best, zero: u32::MAX, ring: Ring::default() }
    }

    /// `to_go` is a consistent estimate of the moves to the nearest goal.
    pub fn path(
        &mut self,
        moves: &[Place],
        start: Place,
        goals: &[Place],
        to_go: impl Fn(Place) -> u32,
    ) -> Option<u32> {
        const LONGEST: u32 = 1 << 20;
        if self.zero < LONGEST {
            self.best.fill(u32::MAX);
            self.zero = u32::MAX;
        }
        self.zero -= LONGEST;
        let (zero, strides, len, ring) =
            (self.zero, self.strides, self.cells.len(), self.ring.emptied());
        let breaks = (self.best.len() / len - 1) as u32;
        goals.iter().for_each(|&goal| self.is_goal[index(goal, strides)] = true);
        let (mut estimate, mut waiting, mut length) = (to_go(start), 1, None);
        self.best[index(start, strides)] = zero;
        ring.at(estimate).push((start, 0));
        while waiting > 0 && length.is_none() {
            let Some((at, broken)) = ring.at(estimate).pop() else {
                estimate += 1;
                continue;
            };
            waiting -= 1;
            let steps = estimate - to_go(at);
            if self.best[broken as usize * len + index(at, strides)] != zero + steps {
                continue;
            }
            length = self.is_goal[index(at, strides)].then_some(steps);
            for step in moves {
                let to = [at[0] + step[0], at[1] + step[1], at[2] + step[2]];
                let (cell, next) = (self.cells[index(to, strides)], index(to, strides));
                let broken = broken + u32::from(cell);
                if cell != OUTSIDE
                    && broken <= breaks
                    && zero + steps + 1 < self.best[broken as usize * len + next]
                {
                    self.best[broken as usize * len + next] = zero + steps + 1;
                    ring.at(steps + 1 + to_go(to)).push((to, broken));
                    waiting += 1;
                }
            }
        }
        goals.iter().for_each(|&goal| self.is_goal[index(goal, strides)] = false);
        length
    }
}

pub fn place(cell: floodrun::Cell) -> Place {
    [cell.layer(), cell.row(), cell.col()].map(|at| at as i32 + PADDING)
}

#[inline(always)]
fn index(at: Place, strides: [i32; 3]) -> usize {
    (at[0] * strides[0] + at[1] * strides[1] + at[2]) as usize
}
