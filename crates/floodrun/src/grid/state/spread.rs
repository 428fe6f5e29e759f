//! Trying every move from cells that share a rank, with no branch that depends on the map.
#![allow(unsafe_code)]

use super::sheets::{Mark, RANK};

/// Moves, as what each adds to a slot.
pub(super) struct Deltas {
    list: Vec<i32>,
    /// The longest, forwards or backwards.
    reach: usize,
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

    /// Raises to `rank` every lower mark that is a move from `slots`, and writes its slot to `found`,
    /// which has room for every move. Returns how many, and the flags of all the marks looked at.
    #[inline(always)]
    pub(super) fn spread<M: Mark>(
        &self,
        slots: &[u32],
        rank: u32,
        marks: &mut [M],
        found: &mut [u32],
    ) -> (usize, u32) {
        // With their number known, the commonest sets of moves are unrolled.
        if let Ok(four) = <[i32; 4]>::try_from(&self.list[..]) {
            spread(four, self.reach, slots, rank, marks, found)
        } else if let Ok(eight) = <[i32; 8]>::try_from(&self.list[..]) {
            spread(eight, self.reach, slots, rank, marks, found)
        } else {
            spread(&self.list[..], self.reach, slots, rank, marks, found)
        }
    }
}

#[inline(never)]
fn spread<M: Mark>(
    deltas: impl AsRef<[i32]>,
    reach: usize,
    slots: &[u32],
    rank: u32,
    marks: &mut [M],
    found: &mut [u32],
) -> (usize, u32) {
    let (deltas, inner) = (deltas.as_ref(), marks.len().saturating_sub(2 * reach));
    assert!(found.len() >= slots.len().saturating_mul(deltas.len()));
    let (mut count, mut flags) = (0, 0);
    for &from in slots {
        assert!((from as usize).wrapping_sub(reach) < inner);
        for &delta in deltas {
            let to = (from as usize).wrapping_add_signed(delta as isize);
            // SAFETY: `from` is `reach` or more from both ends of `marks`, and no delta is longer.
            // `count` has grown by 1 at most for each earlier move, and `found` has room for all.
            let (mark, place) =
                unsafe { (marks.get_unchecked_mut(to), found.get_unchecked_mut(count)) };
            *place = to as u32;
            flags |= (*mark).into();
            count += usize::from(raise(mark, rank));
        }
    }
    (count, flags % RANK)
}

/// Puts `rank` in the mark if it is higher than the one there, and says whether it was.
#[inline(always)]
pub(super) fn raise<M: Mark>(mark: &mut M, rank: u32) -> bool {
    let old: u32 = (*mark).into();
    *mark = M::of(std::hint::select_unpredictable(old < rank, rank | (old % RANK), old));
    old < rank
}
