//! Union-find on a list of parents, where no item's parent comes after it. A set's root is then its
//! first item, whatever the order of the unions.

use std::hint::select_unpredictable;

/// Rem's union: climb from the item with the later parent, splicing it onto the other's path.
#[inline(always)]
pub(crate) fn union(parents: &mut [u32], mut one: u32, mut other: u32) {
    loop {
        let (above_one, above_other) = (parents[one as usize], parents[other as usize]);
        if above_one == above_other {
            return;
        }
        let later = select_unpredictable(above_one > above_other, one, other);
        (one, other) = (above_one.max(above_other), above_one.min(above_other));
        parents[later as usize] = other;
        if later == one {
            return;
        }
    }
}

/// Turns each parent from `first` on into its set's label, counted from 1. Returns the last label.
pub(crate) fn number_sets(parents: &mut [u32], first: usize) -> usize {
    let mut count = 0;
    for item in first..parents.len() {
        let parent = parents[item] as usize;
        count += u32::from(parent == item);
        parents[item] = select_unpredictable(parent == item, count, parents[parent]);
    }
    count as usize
}
