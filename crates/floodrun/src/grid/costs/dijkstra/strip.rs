//! The thin front of a map a few cells wide, with no branch on the costs.
//!
//! There, whether a cell lies on an edge is as hard to guess as whether a step improves. So every
//! step is taken, and the queue is a few slots in no order, all compared for each cell. Cells still
//! leave in order. It is 1.5 times as fast as the heap with side moves, and slower with diagonals.

use std::hint::select_unpredictable;

use super::{Heap, Labels, Rule};
use crate::Result;
use crate::grid::costs::Amount;
use crate::runtime::watch::Ticker;

/// The most cells among which the least is sought.
const ROOM: usize = 16;
/// With room for the moves of one more cell.
const SLOTS: usize = 2 * ROOM;

/// Whether to leave the cells of `heap` to [`advance`].
#[inline(always)]
pub(super) fn suits(rule: &impl Rule, heap: &Heap) -> bool {
    rule.lattice().is_strip() && (1..=ROOM / 2).contains(&heap.len())
}

/// Goes on from the cells of `heap`, and puts back those that wait when the front grows too wide.
#[inline(never)]
pub(super) fn advance<R: Rule>(
    rule: &R,
    labels: &mut impl Labels<R::Label>,
    heap: &mut Heap,
    ticker: &mut Ticker,
) -> Result<()> {
    let mut front = Slots { ranks: [u64::MAX; SLOTS], cells: [0; SLOTS], len: 0 };
    while let Some((cell, label)) = heap.pop(|cell| labels.get(cell)) {
        front.push_if(true, label.rank(), cell as usize);
    }
    while front.len <= ROOM
        && let Some((rank, cell)) = front.pop()
    {
        // A cell is admitted as it leaves the queue, since asking as it enters would be a branch.
        let label = labels.get(cell);
        if rank != label.rank() || !labels.admit(cell, label) {
            continue;
        }
        let origin = rule.origin(cell);
        rule.lattice().each_move_on_strip(
            cell,
            #[inline(always)]
            |by, to| {
                let (held, offer) = (labels.get(to), rule.step(origin, label, by, to));
                labels.set(to, select_unpredictable(offer < held, offer, held));
                front.push_if(offer < held, offer.rank(), to);
            },
        );
        ticker.tick(1)?;
    }
    while let Some((_, cell)) = front.pop() {
        let label = labels.get(cell);
        if labels.admit(cell, label) {
            heap.push(label, cell as u32)?;
        }
    }
    Ok(())
}

struct Slots {
    /// `u64::MAX` from `len` on.
    ranks: [u64; SLOTS],
    cells: [u32; SLOTS],
    len: usize,
}

impl Slots {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, rank: u64, cell: usize) {
        self.ranks[self.len % SLOTS] = select_unpredictable(is_wanted, rank, u64::MAX);
        self.cells[self.len % SLOTS] = cell as u32;
        self.len += usize::from(is_wanted);
    }

    /// Takes the least of the first [`ROOM`] entries.
    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, usize)> {
        self.len = self.len.checked_sub(1)?;
        let lesser = |a: (u64, usize), b: (u64, usize)| {
            (a.0.min(b.0), select_unpredictable(b.0 < a.0, b.1, a.1))
        };
        let two = |at: usize| lesser((self.ranks[at], at), (self.ranks[at + 1], at + 1));
        let four = |at: usize| lesser(two(at), two(at + 2));
        let (rank, at) = match self.len {
            0..2 => two(0),
            _ => lesser(lesser(four(0), four(4)), lesser(four(8), four(12))),
        };
        let (cell, last) = (self.cells[at], self.len % SLOTS);
        (self.ranks[at], self.cells[at]) = (self.ranks[last], self.cells[last]);
        self.ranks[last] = u64::MAX;
        Some((rank, cell as usize))
    }
}
