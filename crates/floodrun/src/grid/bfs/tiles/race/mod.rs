//! Escapes and paths on tiles. At each level the hazard claims its cells first, so it wins ties.

mod arena;
mod by_detours;
mod by_waves;

use super::block::dispatch;
use super::layout::{Layout, Stencil};
use super::{Front, Patience, Storage, Strategy};
use crate::grid::Board;
use crate::grid::bfs::Race;
use crate::runtime::memory;
use crate::simd::Cpu;
use crate::{Cell, Result, Route};
use arena::{Arena, OFFERS, PLANES};
use by_detours::ByDetours;
use by_waves::ByWaves;

/// All zeros between races.
pub(in super::super) struct RaceScratch {
    storage: Storage<PLANES>,
    is_read: Vec<bool>,
    read: Vec<u32>,
    sides: [Side; 2],
}

/// The hazard's or the walker's offers: for this level, and for the next.
struct Side {
    now: Front,
    later: Front,
}

impl Side {
    /// On to the next level.
    fn advance(&mut self) {
        self.now.len = 0;
        std::mem::swap(&mut self.now, &mut self.later);
    }
}

impl RaceScratch {
    pub(in super::super) fn new(layout: &Layout) -> Result<Self> {
        let side = |plane| {
            Ok(Side { now: Front::new(layout, plane)?, later: Front::new(layout, plane + 1)? })
        };
        Ok(Self {
            storage: Storage::new(layout, memory::zeroed)?,
            is_read: memory::zeroed(layout.count)?,
            read: memory::reserved(layout.count)?,
            sides: [side(OFFERS)?, side(OFFERS + 2)?],
        })
    }
}

/// How a race ended.
enum Ending {
    Escaped(Route<Cell>),
    Trapped,
    GivenUp,
}

/// The answer, or `None` if the race is better left to another kernel.
pub(in super::super) fn race(
    cpu: Cpu,
    (board, layout): (&Board, &Layout),
    race: &Race,
    (strategy, patience): (Strategy, Patience),
    scratch: &mut RaceScratch,
) -> Result<Option<Option<Route<Cell>>>> {
    if strategy == Strategy::Detours && (race.edge || layout.stencil == Stencil::Eight) {
        return Ok(None);
    }
    let RaceScratch { storage, is_read, read, sides } = scratch;
    let mut arena = Arena { board, layout: *layout, race, tiles: storage.tiles(), is_read, read };
    arena.mark_exits();
    let ending = match strategy {
        Strategy::Detours => dispatch(cpu, ByDetours { arena: &mut arena, sides, patience })?,
        Strategy::Waves => dispatch(cpu, ByWaves { arena: &mut arena, sides, patience })?,
    };
    for front in sides.iter_mut().flat_map(|side| [&mut side.now, &mut side.later]) {
        front
            .listed()
            .iter()
            .for_each(|&tile| arena.tiles[tile as usize][front.plane] = Default::default());
        front.len = 0;
    }
    arena.clear();
    Ok(match ending {
        Ending::Escaped(route) => Some(Some(route)),
        Ending::Trapped => Some(None),
        Ending::GivenUp => None,
    })
}
