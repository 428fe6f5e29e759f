//! The tiles of a query: who has claimed what, where the exits are, and the way back.

use std::collections::HashSet;

use super::super::TAKEN;
use super::super::layout::{Layout, Point, holds, mark};
use crate::geometry::Offset;
use crate::grid::Board;
use crate::grid::bfs::EscapeQuery;
use crate::runtime::memory;
use crate::simd::{Block, Plane, SIDE};
use crate::{Cell, Result, Route};

/// Cells that end the walker's race and that the hazard may not enter. Where the edge is the exit,
/// every cell off the map is one.
const EXITS: usize = 1;
/// Two planes that hold 1 + level % 3 for the walker's cells. Neighbours are at most one level
/// apart, so that is enough to find the way back.
const TRAIL: usize = 2;
/// Four planes: the hazard's offers for two levels, then the walker's.
pub(super) const OFFERS: usize = 4;
pub(super) const PLANES: usize = 8;

pub(super) struct Arena<'a> {
    pub(super) board: &'a Board,
    pub(super) layout: Layout,
    pub(super) query: &'a EscapeQuery<'a>,
    pub(super) tiles: &'a mut [[Plane; PLANES]],
    pub(super) is_read: &'a mut [bool],
    pub(super) read: &'a mut Vec<u32>,
}

impl Arena<'_> {
    pub(super) fn mark_exits(&mut self) {
        for &exit in self.query.exits {
            let point = self.layout.point(exit);
            let tile = self.layout.tile(point);
            self.read_once(tile);
            mark(&mut self.tiles[tile][EXITS], point);
        }
    }

    pub(super) fn clear(&mut self) {
        for tile in self.read.drain(..) {
            self.tiles[tile as usize] = Default::default();
            self.is_read[tile as usize] = false;
        }
    }

    #[inline(always)]
    fn read_once(&mut self, tile: usize) {
        if !self.is_read[tile] {
            self.is_read[tile] = true;
            self.read.push(tile as u32);
            let [open, on_map] = self.layout.read(self.board, tile);
            let planes = &mut self.tiles[tile];
            if self.query.edge {
                planes[EXITS] = on_map.map(|cells| !cells);
            }
            planes[TAKEN] = std::array::from_fn(|row| !open[row] & !planes[EXITS][row]);
        }
    }

    /// Takes the cells offered in `plane`. Returns those that one side may enter, and all that it may.
    #[inline(always)]
    pub(super) fn collect<B: Block>(
        &mut self,
        tile: usize,
        plane: usize,
        is_walker: bool,
    ) -> (B, B) {
        self.read_once(tile);
        let planes = &mut self.tiles[tile];
        let mut free = B::load(&[u16::MAX; SIDE]).without(B::load(&planes[TAKEN]));
        if !is_walker {
            free = free.without(B::load(&planes[EXITS]));
        }
        (B::load(&std::mem::take(&mut planes[plane % PLANES])).and(free), free)
    }

    /// Gives `cells` to one side. Returns the exits among them.
    #[inline(always)]
    pub(super) fn claim<B: Block>(
        &mut self,
        tile: usize,
        cells: B,
        is_walker: bool,
        level: usize,
    ) -> B {
        let planes = &mut self.tiles[tile];
        planes[TAKEN] = B::load(&planes[TAKEN]).or(cells).plane();
        if is_walker {
            for bit in 0..2 {
                if (1 + level % 3) >> bit & 1 == 1 {
                    planes[TRAIL + bit] = B::load(&planes[TRAIL + bit]).or(cells).plane();
                }
            }
        }
        B::load(&planes[EXITS]).and(cells)
    }

    #[inline(always)]
    pub(super) fn has_exit<B: Block>(&self, tile: usize) -> bool {
        !B::load(&self.tiles[tile][EXITS]).is_empty()
    }

    /// The points of a plane of `tile`.
    pub(super) fn points(&self, tile: usize, plane: Plane) -> impl Iterator<Item = Point> + use<> {
        let [layer, top, left] = self.layout.corner(tile);
        let rows = (0..SIDE).filter(move |&row| plane[row] != 0);
        rows.flat_map(move |row| (0..SIDE).map(move |col| [layer, top + row, left + col]))
            .filter(move |&point| holds(&plane, point))
    }

    /// 1 + level % 3 on a cell of the walker's, and 0 elsewhere.
    #[inline(always)]
    fn trail(&self, point: Point) -> usize {
        // Only from the ring can a step leave the tiles.
        let Some(planes) = self.tiles.get(self.layout.tile(point)) else { return 0 };
        usize::from(holds(&planes[TRAIL], point))
            | usize::from(holds(&planes[TRAIL + 1], point)) << 1
    }

    /// The route of `length` moves to `exit`, claimed at `level`. `rises(from, to)` tells whether a
    /// move goes up a level.
    #[inline(always)]
    pub(super) fn route(
        &self,
        (exit, level): (Point, usize),
        length: usize,
        rises: impl Fn(Point, Point) -> bool,
    ) -> Result<Route<Cell>> {
        let mut places = memory::reserved(length + 1)?;
        places.extend(
            Some(self.layout.cell(exit)).filter(|&cell| self.layout.shape.index_of(cell).is_some()),
        );
        let (mut point, mut phase, mut heading) = (exit, level % 3, self.board.offsets[0]);
        for _ in 0..length {
            // Going on the same way first is quick to predict, and makes for straight routes.
            (point, phase, heading) = std::iter::once(&heading)
                .chain(&self.board.offsets)
                .find_map(|&step| {
                    let from = moved(point, step)?;
                    let before = if rises(from, point) { [2, 0, 1][phase] } else { phase };
                    (self.trail(from) == 1 + before).then_some((from, before, step))
                })
                .expect("a claimed cell was offered by a neighbour");
            places.push(self.layout.cell(point));
        }
        places.reverse();
        Ok(Route::new(length as u32, places))
    }

    /// Whether walls and the hazard have closed the exits off from every cell of the walker's.
    /// Looks at about `budget` cells; if that is too few, the answer is no.
    pub(super) fn exits_are_sealed(&mut self, budget: usize) -> bool {
        if self.query.exits.len() > budget {
            return false;
        }
        let mut stack: Vec<Point> =
            self.query.exits.iter().map(|&exit| self.layout.point(exit)).collect();
        let (start, mut seen) = (self.layout.point(self.query.start), HashSet::new());
        while let Some(point) = stack.pop() {
            for next in self.board.offsets.iter().filter_map(|&step| moved(point, step)) {
                if next == start || self.trail(next) != 0 || seen.len() > budget {
                    return false;
                }
                let tile = self.layout.tile(next);
                self.read_once(tile);
                if !holds(&self.tiles[tile][TAKEN], next) && seen.insert(next) {
                    stack.push(next);
                }
            }
        }
        true
    }
}

#[inline(always)]
fn moved([layer, row, col]: Point, step: Offset) -> Option<Point> {
    let layer = layer.checked_add_signed(step.layer as isize)?;
    Some([
        layer,
        row.wrapping_add_signed(step.row as isize),
        col.wrapping_add_signed(step.col as isize),
    ])
}
