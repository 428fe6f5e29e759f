//! Escapes and paths on tiles. At each level the hazard claims its cells first, so it wins ties.

mod arena;
mod by_detours;
mod by_waves;

use super::layout::{Layout, Stencil};
use super::{Front, Method, Order, Storage};
use crate::Result;
use crate::grid::Board;
use crate::grid::bfs::{EscapeQuery, Outcome};
use crate::runtime::memory;
use arena::{Arena, OFFERS, PLANES};
use by_detours::ByDetours;
use by_waves::ByWaves;

/// All zeros between races.
pub(in super::super) struct EscapeScratch {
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

impl EscapeScratch {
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

pub(in super::super) fn escape(
    Method { cpu, order, may_give_up }: Method,
    board: &Board,
    layout: &Layout,
    query: &EscapeQuery,
    scratch: &mut EscapeScratch,
) -> Result<Outcome> {
    if order == Order::Detours && (query.edge || layout.stencil == Stencil::Eight) {
        return Ok(Outcome::GaveUp);
    }
    let EscapeScratch { storage, is_read, read, sides } = scratch;
    let mut arena = Arena { board, layout: *layout, query, tiles: storage.tiles(), is_read, read };
    arena.mark_exits();
    let ending = match order {
        Order::Detours => cpu.dispatch(ByDetours { arena: &mut arena, sides, may_give_up })?,
        Order::Waves => cpu.dispatch(ByWaves { arena: &mut arena, sides, may_give_up })?,
    };
    for front in sides.iter_mut().flat_map(|side| [&mut side.now, &mut side.later]) {
        front
            .listed()
            .iter()
            .for_each(|&tile| arena.tiles[tile as usize][front.plane] = Default::default());
        front.len = 0;
    }
    arena.clear();
    Ok(ending)
}
