//! A race in order of time: for the edge, scattered exits, and moves `8`.

use super::super::layout::{Point, Stencil};
use super::super::wave::{Lead, spread};
use super::arena::Arena;
use super::{Outcome, Side};
use crate::Result;
use crate::runtime::watch::Ticker;
use crate::simd::{Block, Kernel};

pub(super) struct ByWaves<'a, 'b> {
    pub(super) arena: &'a mut Arena<'b>,
    pub(super) sides: &'a mut [Side; 2],
    pub(super) may_give_up: bool,
}

impl Kernel for ByWaves<'_, '_> {
    type Output = Result<Outcome>;

    #[inline(always)]
    fn run<B: Block>(self) -> Result<Outcome> {
        match self.arena.layout.stencil {
            Stencil::Four => self.levels::<B>(Stencil::Four),
            Stencil::Six => self.levels::<B>(Stencil::Six),
            Stencil::Eight => self.levels::<B>(Stencil::Eight),
        }
    }
}

impl ByWaves<'_, '_> {
    #[inline(always)]
    fn levels<B: Block>(self, stencil: Stencil) -> Result<Outcome> {
        let Self { arena, sides: [hazard, walker], may_give_up } = self;
        let (layout, query) = (arena.layout, arena.query);
        for &cell in query.hazards {
            hazard.now.seed(arena.tiles, &layout, layout.point(cell));
        }
        walker.now.seed(arena.tiles, &layout, layout.point(query.start));
        let (mut lead, mut ticker) =
            (Lead::new(&layout, may_give_up), Ticker::new(layout.shape.len()));
        let mut level = 0;
        while walker.now.len > 0 {
            if !lead.holds(arena.tiles, &[&hazard.now, &walker.now], level as u32) {
                return Ok(Outcome::GaveUp);
            }
            ticker.tick(8 * (hazard.now.len + walker.now.len))?;
            if level % 32 == 31
                && hazard.now.len > 0
                && !query.edge
                && arena.exits_are_sealed(8 + hazard.now.len / 16)
            {
                break;
            }
            step::<B>(arena, stencil, hazard, false, level);
            if let Some(exit) = step::<B>(arena, stencil, walker, true, level) {
                return Ok(Outcome::Escaped(arena.route((exit, level), level, |_, _| true)?));
            }
            level += 1;
        }
        Ok(Outcome::Trapped)
    }
}

/// Moves one side on by a level, unless it comes to an exit.
#[inline(always)]
fn step<B: Block>(
    arena: &mut Arena,
    stencil: Stencil,
    side: &mut Side,
    is_walker: bool,
    level: usize,
) -> Option<Point> {
    let layout = arena.layout;
    let mut offers = side.later.open();
    for &tile in side.now.listed() {
        let tile = tile as usize;
        let (cells, _) = arena.collect::<B>(tile, side.now.plane, is_walker);
        if cells.is_empty() {
            continue;
        }
        let exits = arena.claim(tile, cells, is_walker, level);
        if is_walker && !exits.is_empty() {
            return arena.points(tile, exits.plane()).next();
        }
        spread(arena.tiles, &layout, stencil, (tile, cells), &mut offers);
    }
    drop(offers);
    side.advance();
    None
}
