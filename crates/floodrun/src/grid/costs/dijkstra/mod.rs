//! Dijkstra's algorithm on a lattice, for any rule under which a step never lowers a label.
//!
//! A wide front is kept in buckets, and a whole bucket is expanded at once, unsorted and with no
//! branch on the data. A step shorter than a bucket may improve a cell that was already expanded;
//! that cell is then queued again. So the width of a bucket decides only the speed: the labels end
//! as the one fixed point of the rule, to the last bit, in whatever order cells are taken.
//!
//! A binary heap takes over where buckets lose: while the front is a handful of cells, and inside a
//! bucket that keeps refilling, which bounds the repeated work.

mod heap;
mod line;
mod probe;
mod search;
mod square;
mod strip;
mod tree;
mod wheel;

use heap::Heap;
pub(crate) use probe::Prober;
use search::Search;
pub(crate) use square::{Layer, Square};
pub(crate) use tree::Claims;
use wheel::Wheel;

use super::{Amount, Lattice, Move};
use crate::Result;
use crate::runtime::memory;

/// What a step does to a label.
pub(crate) trait Rule {
    type Label: Amount;
    /// What all the steps from one cell have in common.
    type Origin: Copy;

    fn lattice(&self) -> &Lattice;
    /// About the cost of a cheap step, and above 0. Any value gives the same labels.
    fn bucket_width(&self) -> f64;
    /// The same rule for vector instructions, if its labels are `f64` and it has that form.
    fn square(&self) -> Option<Square<'_>> {
        None
    }
    /// Asks for what the steps from `cell` will read.
    fn prefetch(&self, cell: usize);
    fn origin(&self, cell: usize) -> Self::Origin;
    /// The label that the step offers to the cell `to`. It is no less than `label`, and does not
    /// fall when `label` rises. Into a wall it is `UNREACHABLE` or NaN.
    fn step(&self, origin: Self::Origin, label: Self::Label, by: &Move, to: usize) -> Self::Label;
}

/// Where a search keeps its labels, and how far it is to go.
trait Labels<L> {
    /// The labels as they lie in memory, and what their bits are XORed with there.
    fn stored(&mut self) -> (&mut [L], L);
    fn get(&self, cell: usize) -> L;
    fn set(&mut self, cell: usize, label: L);
    /// Hears that `cell` was improved, and says whether it is worth expanding.
    fn admit(&mut self, cell: usize, label: L) -> bool;
    /// Whether the search may end, given that no cell in the queue is below `least`.
    fn is_done(&self, least: L) -> bool;
}

/// Labels every cell up to an inclusive `limit`. The sources hold their labels already, and `seeds`
/// lists those from which a step may improve something.
pub(crate) fn spread<R: Rule>(
    rule: &R,
    labels: &mut [R::Label],
    limit: R::Label,
    seeds: &mut dyn Iterator<Item = u32>,
) -> Result<()> {
    if rule.lattice().is_line() {
        return line::sweep(rule, labels, limit);
    }
    Dijkstra::default().run(rule, Everywhere { labels, limit }, seeds).map(drop)
}

/// A label for every cell, up to an inclusive limit.
struct Everywhere<'a, L> {
    labels: &'a mut [L],
    limit: L,
}

impl<L: Amount> Labels<L> for Everywhere<'_, L> {
    #[inline(always)]
    fn stored(&mut self) -> (&mut [L], L) {
        (self.labels, L::ZERO)
    }
    #[inline(always)]
    fn get(&self, cell: usize) -> L {
        self.labels[cell]
    }
    #[inline(always)]
    fn set(&mut self, cell: usize, label: L) {
        self.labels[cell] = label;
    }
    #[inline(always)]
    fn admit(&mut self, cell: usize, label: L) -> bool {
        let within = label <= self.limit && label != L::UNREACHABLE;
        if !within {
            self.labels[cell] = L::UNREACHABLE;
        }
        within
    }
    #[inline(always)]
    fn is_done(&self, _: L) -> bool {
        false
    }
}

/// Cells expanded between two visits to the queue: few enough for their lines to stay in cache.
const BATCH: usize = 64;

/// The queue and buffers of a search. It is empty between searches.
#[derive(Default)]
struct Dijkstra {
    heap: Heap,
    wheel: Wheel,
    bucket: Vec<u32>,
    improved: Vec<u32>,
}

impl Dijkstra {
    /// Spreads the labels that `seeds` already hold until none improves.
    fn run<R: Rule, S: Labels<R::Label>>(
        &mut self,
        rule: &R,
        labels: S,
        seeds: &mut dyn Iterator<Item = u32>,
    ) -> Result<S> {
        let room = BATCH * rule.lattice().moves.len() + 8;
        if self.improved.len() < room {
            self.improved = memory::zeroed(room)?;
        }
        let mut search = Search::new(self, rule, labels);
        search.run(seeds)?;
        let labels = search.labels;
        self.heap.clear();
        self.wheel.clear();
        Ok(labels)
    }
}

/// Asks for the values at `cell`, and above and below it.
#[inline(always)]
pub(crate) fn prefetch_around<T>(values: &[T], cell: usize, cols: usize) {
    for near in [cell.wrapping_sub(cols), cell, cell + cols] {
        crate::simd::prefetch(values, near);
    }
}

/// A bucket width from a sample of the costs: most steps are longer, so few cells are expanded
/// twice, yet a few tiny costs do not leave the buckets nearly empty.
pub(crate) fn cheap_cost(len: usize, cost_at: impl Fn(usize) -> f64) -> f64 {
    const WANTED: usize = 64;
    let mut sample = Vec::with_capacity(WANTED);
    // The golden ratio spreads the tries evenly, in step with no pattern in the map.
    let tries = (0..len.min(64 * WANTED) as u32).map(|turn| turn.wrapping_mul(0x9E37_79B9));
    let costs = tries.map(|spot| cost_at(((u64::from(spot) * len as u64) >> 32) as usize));
    sample.extend(costs.filter(|&cost| cost > 0.0 && cost.is_finite()).take(WANTED));
    if sample.is_empty() {
        return 1.0;
    }
    let low = sample.len() / 8;
    *sample.select_nth_unstable_by(low, f64::total_cmp).1
}

#[cfg(test)]
mod tests;
