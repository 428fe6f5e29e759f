//! A race in order of detours, towards one exit or a cluster of them.
//!
//! Whoever sets out `2k` moves farther from the target than the nearest starter joins at level `k`.
//! A hazard an odd number of moves farther than the walker can never tie with it, so it may be
//! rounded up to the walker's next level, where it still goes first.

use super::super::detour::{Bearing, manhattan};
use super::super::layout::Point;
use super::arena::Arena;
use super::{Outcome, Side};
use crate::Result;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::simd::{Block, Kernel};

pub(super) struct ByDetours<'a, 'b> {
    pub(super) arena: &'a mut Arena<'b>,
    pub(super) sides: &'a mut [Side; 2],
    pub(super) may_give_up: bool,
}

struct Chase {
    target: Point,
    /// How far the farthest exit is from the target.
    radius: usize,
    /// At level `k`, a cell's distance and its way on to the target add up to `2k + parity`.
    parity: usize,
    level: usize,
    /// The quickest escape so far: its time, exit and level.
    best: Option<(usize, Point, usize)>,
    /// The level at which the hazard came near an exit.
    threatened: Option<usize>,
    visits: usize,
    ticker: Ticker,
}

impl Kernel for ByDetours<'_, '_> {
    type Output = Result<Outcome>;

    #[inline(always)]
    fn run<B: Block>(self) -> Result<Outcome> {
        let Self { arena, sides: [hazard, walker], may_give_up } = self;
        let (layout, query) = (arena.layout, arena.query);
        let exits = || query.exits.iter().map(|&exit| layout.point(exit));
        let target: Point = std::array::from_fn(|axis| {
            let along = || exits().map(|exit| exit[axis]);
            along().min().unwrap_or(0).midpoint(along().max().unwrap_or(0))
        });
        let radius = exits().map(|exit| manhattan(exit, target)).max().unwrap_or(0);
        let start = layout.point(query.start);
        let distance = manhattan(start, target);
        if may_give_up && 2 * radius > distance {
            return Ok(Outcome::GaveUp);
        }

        let (parity, start_level) = (distance % 2, distance / 2);
        let level_of =
            |cell: u32| ((manhattan(layout.point(cell), target) + 1 - parity) / 2) as u32;
        let mut waiting = memory::reserved(query.hazards.len())?;
        waiting.extend(query.hazards.iter().map(|&cell| (level_of(cell), cell)));
        waiting.sort_unstable_by(|a, b| b.cmp(a));
        let level =
            waiting.last().map_or(start_level, |&(level, _)| start_level.min(level as usize));
        // Once detours add half to the distance, the search covers about as much as a wave would,
        // and more slowly. The rest lets a near goal be found round a wall or two.
        let leeway = (layout.shape.rows() + layout.shape.cols()).min(16 * distance + 512) / 32;
        let last_level = start_level + distance / 4 + leeway;
        let ticker = Ticker::new(layout.shape.len());
        let mut chase = Chase {
            target,
            radius,
            parity,
            level,
            best: None,
            threatened: None,
            visits: 0,
            ticker,
        };

        while chase.level <= start_level || walker.now.len > 0 {
            if may_give_up && chase.level > last_level {
                return Ok(Outcome::GaveUp);
            }
            while let Some((_, cell)) =
                waiting.pop_if(|&mut (level, _)| level as usize == chase.level)
            {
                hazard.now.seed(arena.tiles, &layout, layout.point(cell));
            }
            if chase.level == start_level {
                walker.now.seed(arena.tiles, &layout, start);
            }
            chase.flood::<B>(arena, hazard, false)?;
            chase.flood::<B>(arena, walker, true)?;
            chase.level += 1;
            if chase.is_settled() {
                break;
            }
            // The walker could roam long after the hazard has closed every way in.
            let since = chase.threatened.map_or(0, |level| chase.level - level);
            let due = since > 0 && (since <= 4 || since.is_multiple_of(8)) && chase.best.is_none();
            if due && arena.exits_are_sealed(16 + chase.visits / (16 * since)) {
                break;
            }
        }
        let Some((time, exit, level)) = chase.best else { return Ok(Outcome::Trapped) };
        let leads_away = |from, to| manhattan(to, target) > manhattan(from, target);
        Ok(Outcome::Escaped(arena.route((exit, level), time, leads_away)?))
    }
}

impl Chase {
    /// Whether no exit reached at this level or later could be reached sooner than the best.
    #[inline(always)]
    fn is_settled(&self) -> bool {
        self.best.is_some_and(|(time, ..)| time + self.radius <= 2 * self.level + self.parity)
    }

    /// Finishes one side's level, unless that settles the query.
    #[inline(always)]
    fn flood<B: Block>(
        &mut self,
        arena: &mut Arena,
        side: &mut Side,
        is_walker: bool,
    ) -> Result<()> {
        let layout = arena.layout;
        let (mut now, mut later) = (side.now.open(), side.later.open());
        while let Some(tile) = now.pop() {
            self.visits += 1;
            self.ticker.tick(16)?;
            let (cells, free) = arena.collect::<B>(tile, now.plane, is_walker);
            if cells.is_empty() {
                continue;
            }
            let bearing = Bearing::new(layout.corner(tile), self.target);
            let cells = bearing.flood(cells, free);
            let exits = arena.claim(tile, cells, is_walker, self.level);
            if !is_walker && arena.has_exit::<B>(tile) {
                self.threatened.get_or_insert(self.level);
            }
            if is_walker && !exits.is_empty() {
                let time = |exit| 2 * self.level + self.parity - manhattan(exit, self.target);
                let found =
                    arena.points(tile, exits.plane()).map(|exit| (time(exit), exit, self.level));
                self.best = found.chain(self.best).min();
                if self.is_settled() {
                    return Ok(());
                }
            }
            bearing.spread(arena.tiles, &layout, (tile, cells), [&mut now, &mut later]);
        }
        drop((now, later));
        side.advance();
        Ok(())
    }
}
