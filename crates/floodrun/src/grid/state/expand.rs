//! The inner loop of the search: every move from many cells, with no branch that depends on the map.
#![allow(unsafe_code)]

use super::visited::{Entry, RANK};

/// Moves, as what each adds to a slot.
pub(super) struct Deltas {
    list: Vec<i32>,
    /// The longest, forwards or backwards.
    reach: usize,
}

pub(super) struct Expanded {
    /// How many cells were entered.
    pub(super) count: usize,
    /// The flags of every cell that a move led to, entered or not.
    pub(super) flags: u32,
}

impl Deltas {
    pub(super) fn new(list: Vec<i32>) -> Self {
        let reach = list.iter().map(|delta| delta.unsigned_abs()).max().unwrap_or(0) as usize;
        Self { list, reach }
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    /// One of `slots` from which a move leads to `to`.
    pub(super) fn origin(&self, to: u32, slots: &[u32]) -> Option<u32> {
        let mut origins = self.list.iter().map(|&delta| to.wrapping_sub(delta as u32));
        origins.find(|origin| slots.contains(origin))
    }

    /// Enters, with `rank`, every cell that is a move from `slots` and holds a lower rank in `table`.
    /// Their slots go to `found`, which must have room for every move.
    #[inline(always)]
    pub(super) fn expand<M: Entry>(
        &self,
        slots: &[u32],
        rank: u32,
        table: &mut [M],
        found: &mut [u32],
    ) -> Expanded {
        // With their number known, the commonest sets of moves are unrolled.
        if let Ok(four) = <[i32; 4]>::try_from(&self.list[..]) {
            expand(four, self.reach, slots, rank, table, found)
        } else if let Ok(eight) = <[i32; 8]>::try_from(&self.list[..]) {
            expand(eight, self.reach, slots, rank, table, found)
        } else {
            expand(&self.list[..], self.reach, slots, rank, table, found)
        }
    }
}

#[inline(never)]
fn expand<M: Entry>(
    deltas: impl AsRef<[i32]>,
    reach: usize,
    slots: &[u32],
    rank: u32,
    table: &mut [M],
    found: &mut [u32],
) -> Expanded {
    let (deltas, inner) = (deltas.as_ref(), table.len().saturating_sub(2 * reach));
    assert!(found.len() >= slots.len().saturating_mul(deltas.len()));
    let (mut count, mut flags) = (0, 0);
    for &from in slots {
        assert!((from as usize).wrapping_sub(reach) < inner);
        for &delta in deltas {
            let to = (from as usize).wrapping_add_signed(delta as isize);
            // SAFETY: `from` is `reach` or more from both ends of `table`, and no delta is longer.
            // `count` has grown by 1 at most for each earlier move, and `found` has room for all.
            let (entry, place) =
                unsafe { (table.get_unchecked_mut(to), found.get_unchecked_mut(count)) };
            *place = to as u32;
            flags |= (*entry).into();
            count += usize::from(raise(entry, rank));
        }
    }
    Expanded { count, flags: flags % RANK }
}

/// Puts `rank` in the entry if it is higher than the one there, and says whether it was.
#[inline(always)]
pub(super) fn raise<M: Entry>(entry: &mut M, rank: u32) -> bool {
    let old: u32 = (*entry).into();
    *entry = M::of(std::hint::select_unpredictable(old < rank, rank | (old % RANK), old));
    old < rank
}
