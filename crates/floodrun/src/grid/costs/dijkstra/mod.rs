//! Dijkstra's algorithm on a lattice, for any rule under which a step never lowers a label.
//!
//! A wide front is kept in buckets, and a whole bucket is expanded at once, unsorted and with no
//! branch on the data. A step shorter than a bucket may improve a cell that was already expanded;
//! that cell is then queued again. So the width of a bucket decides only the speed: the labels end
//! as the one fixed point of the rule, to the last bit, in whatever order cells are taken.
//!
//! A binary heap takes over where buckets lose: while the front is a handful of cells, and inside a
//! bucket that keeps refilling, which bounds the repeated work.

mod probe;
mod tree;
mod wheel;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use probe::Prober;
pub(crate) use tree::Claims;
use wheel::Wheel;

use super::{Amount, Lattice, Move};
use crate::cpu::Cpu;
use crate::watch::Ticker;
use crate::{Distance, Result, memory};

/// What a step does to a label.
pub(crate) trait Rule {
    type Label: Amount;
    /// What all the steps from one cell have in common.
    type Origin: Copy;

    fn lattice(&self) -> &Lattice;
    /// About the cost of a cheap step, and above 0. Any value gives the same labels.
    fn bucket_width(&self) -> f64;
    fn origin(&self, cell: usize) -> Self::Origin;
    /// The label that the step offers to the cell `to`. It is no less than `label`, and does not
    /// fall when `label` rises. Into a wall it is `UNREACHABLE` or NaN.
    fn step(&self, origin: Self::Origin, label: Self::Label, by: &Move, to: usize) -> Self::Label;
}

/// Where a search keeps its labels, and how far it is to go.
pub(crate) trait Labels<L> {
    fn get(&self, cell: usize) -> L;
    fn set(&mut self, cell: usize, label: L);
    /// Hears that `cell` was improved, and says whether it is worth expanding.
    fn admit(&mut self, cell: usize, label: L) -> bool;
    /// Whether the search may end, given that no cell in the queue is below `least`.
    fn is_done(&self, least: L) -> bool;
}

/// A label for every cell, up to an inclusive limit.
pub(crate) struct Everywhere<'a, L> {
    pub(crate) labels: &'a mut [L],
    pub(crate) limit: L,
}

impl<L: Amount> Labels<L> for Everywhere<'_, L> {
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

/// The heap hands over to the buckets above this many cells, and takes them back below `FEW`.
const MANY: usize = 24;
const FEW: usize = 6;
/// How often a bucket may refill with unequal labels before it is finished in order.
const REFILLS: usize = 16;
/// Cells expanded between two visits to the queue: few enough for their lines to stay in cache.
const BATCH: usize = 64;

/// The queue and buffers of a search. It is empty between searches.
#[derive(Default)]
pub(crate) struct Dijkstra {
    heap: Heap,
    wheel: Wheel,
    bucket: Vec<u32>,
    improved: Vec<u32>,
}

impl Dijkstra {
    /// Spreads the labels that `seeds` already hold until none improves.
    pub(crate) fn run<R: Rule, S: Labels<R::Label>>(
        &mut self,
        cpu: Cpu,
        rule: &R,
        labels: S,
        seeds: &mut dyn Iterator<Item = u32>,
    ) -> Result<S> {
        let room = BATCH * rule.lattice().moves.len() + 1;
        if self.improved.len() < room {
            self.improved = memory::zeroed(room)?;
        }
        let scale = (1.0 / rule.bucket_width()).min(f64::MAX);
        let ticker = Ticker::new(rule.lattice().shape.len());
        let mut search = Search { queue: self, rule, labels, scale, ticker };
        let outcome = cpu.run(
            #[inline(always)]
            |_| search.run(seeds),
        );
        let labels = search.labels;
        self.heap.cells.clear();
        self.heap.arrivals = 0;
        self.wheel.drain(|_| ());
        outcome.map(|()| labels)
    }
}

struct Search<'a, R, S> {
    queue: &'a mut Dijkstra,
    rule: &'a R,
    labels: S,
    /// Buckets to a unit of label.
    scale: f64,
    ticker: Ticker,
}

/// What a search does next.
#[derive(Clone, Copy)]
enum Phase {
    /// Take cells from the heap, which holds them all.
    Thin,
    /// Take cells from the heap, which holds the current bucket.
    Tangled,
    Buckets,
    Done,
}

#[inline(always)]
fn bucket_of(label: impl Amount, scale: f64) -> u64 {
    (label.to_f64() * scale) as i64 as u64 ^ 1 << 63
}

impl<R: Rule, S: Labels<R::Label>> Search<'_, R, S> {
    #[inline(always)]
    fn run(&mut self, seeds: &mut dyn Iterator<Item = u32>) -> Result<()> {
        let first: Vec<u32> = seeds.take(MANY + 1).collect();
        let mut phase = if first.len() <= MANY { Phase::Thin } else { Phase::Buckets };
        self.queue.wheel.start_at(0);
        for seed in first.into_iter().chain(seeds) {
            let label = self.labels.get(seed as usize);
            match phase {
                Phase::Thin => self.queue.heap.push(label, seed),
                _ => self.queue.wheel.push(bucket_of(label, self.scale), seed)?,
            }
            self.ticker.tick(1)?;
        }
        loop {
            phase = match phase {
                Phase::Thin | Phase::Tangled => self.in_order(matches!(phase, Phase::Thin))?,
                Phase::Buckets => self.by_buckets()?,
                Phase::Done => return Ok(()),
            };
        }
    }

    #[inline(always)]
    fn in_order(&mut self, thin: bool) -> Result<Phase> {
        let Self { queue: Dijkstra { heap, wheel, improved, .. }, rule, labels, scale, ticker } =
            self;
        while let Some((rank, mut cell)) = heap.pop() {
            let mut label = labels.get(cell as usize);
            if label.rank() != rank {
                continue;
            }
            // Along a corridor the one cell improved is often the next due, and skips the heap.
            let count = loop {
                if labels.is_done(label) {
                    return Ok(Phase::Done);
                }
                ticker.tick(1)?;
                let count = expand(*rule, labels, cell, label, improved, 0);
                if count != 1 || !thin {
                    break count;
                }
                let next = labels.get(improved[0] as usize);
                if !heap.is_all_above(next) {
                    break count;
                }
                (cell, label) = (improved[0], next);
                if !labels.admit(cell as usize, label) {
                    break 0;
                }
            };
            heap.reserve(count)?;
            for &next in &improved[..count] {
                let label = labels.get(next as usize);
                if !labels.admit(next as usize, label) {
                    continue;
                }
                if thin || bucket_of(label, *scale) == wheel.now() {
                    heap.push(label, next);
                } else {
                    wheel.push(bucket_of(label, *scale), next)?;
                }
            }
            if thin && heap.cells.len() > MANY {
                wheel.start_at(bucket_of(label, *scale));
                while let Some((rank, cell)) = heap.pop() {
                    let label = labels.get(cell as usize);
                    if label.rank() == rank {
                        wheel.push(bucket_of(label, *scale), cell)?;
                    }
                }
                return Ok(Phase::Buckets);
            }
        }
        Ok(if thin { Phase::Done } else { Phase::Buckets })
    }

    #[inline(always)]
    fn by_buckets(&mut self) -> Result<Phase> {
        let Self { queue: Dijkstra { heap, wheel, bucket, improved }, rule, labels, scale, ticker } =
            self;
        let (scale, mut refills) = (*scale, 0);
        loop {
            let before = wheel.now();
            if wheel.len() < FEW {
                wheel.drain(|cell| {
                    let label = labels.get(cell as usize);
                    if bucket_of(label, scale) >= before {
                        heap.push(label, cell);
                    }
                });
                return Ok(Phase::Thin);
            }
            if !wheel.open(bucket, |cell| bucket_of(labels.get(cell as usize), scale))? {
                return Ok(Phase::Done);
            }

            // Drops the cells that moved to an earlier bucket. No load waits for another, so this
            // also brings the bucket into cache at the full speed of memory.
            let now = wheel.now();
            let (mut kept, mut least, mut most) = (0, R::Label::UNREACHABLE, None);
            for at in 0..bucket.len() {
                let cell = bucket[at];
                bucket[kept] = cell;
                kept += usize::from(bucket_of(labels.get(cell as usize), scale) == now);
            }
            bucket.truncate(kept);
            if now != before {
                refills = 0;
            }
            if now == before || labels.is_done(least) {
                for label in bucket.iter().map(|&cell| labels.get(cell as usize)) {
                    least = if label < least { label } else { least };
                    most = if Some(label) > most { Some(label) } else { most };
                }
                if kept > 0 && labels.is_done(least) {
                    return Ok(Phase::Done);
                }
                // Equal labels spread breadth first, which repeats nothing.
                refills += usize::from(Some(least) < most);
            }
            if refills > REFILLS {
                heap.reserve(kept)?;
                bucket.iter().for_each(|&cell| heap.push(labels.get(cell as usize), cell));
                return Ok(Phase::Tangled);
            }

            for batch in bucket.chunks(BATCH) {
                let mut count = 0;
                for &cell in batch {
                    count = expand(*rule, labels, cell, labels.get(cell as usize), improved, count);
                }
                for &cell in &improved[..count] {
                    let label = labels.get(cell as usize);
                    if labels.admit(cell as usize, label) {
                        wheel.push(bucket_of(label, scale), cell)?;
                    }
                }
                ticker.tick(batch.len())?;
            }
        }
    }
}

/// Takes every step from `cell`, lists the cells improved from `count` on, and returns the new count.
#[inline(always)]
fn expand<R: Rule>(
    rule: &R,
    labels: &mut impl Labels<R::Label>,
    cell: u32,
    label: R::Label,
    improved: &mut [u32],
    mut count: usize,
) -> usize {
    let origin = rule.origin(cell as usize);
    rule.lattice().each_move(
        cell as usize,
        #[inline(always)]
        |by, to| {
            let (offer, held) = (rule.step(origin, label, by, to), labels.get(to));
            let better = offer < held;
            labels.set(to, std::hint::select_unpredictable(better, offer, held));
            improved[count] = to as u32;
            count += usize::from(better);
        },
    );
    count
}

/// Cells by label, and first come first served among equals, so that free cells are crossed
/// breadth first.
#[derive(Default)]
struct Heap {
    cells: BinaryHeap<Reverse<u128>>,
    arrivals: u32,
}

impl Heap {
    #[inline(always)]
    fn push(&mut self, label: impl Amount, cell: u32) {
        self.arrivals = self.arrivals.wrapping_add(1);
        let tail = u64::from(self.arrivals) << 32 | u64::from(cell);
        self.cells.push(Reverse(u128::from(label.rank()) << 64 | u128::from(tail)));
    }

    /// The rank of the least label, and its cell.
    #[inline(always)]
    fn pop(&mut self) -> Option<(u64, u32)> {
        self.cells.pop().map(|Reverse(entry)| ((entry >> 64) as u64, entry as u32))
    }

    #[inline(always)]
    fn is_all_above(&self, label: impl Amount) -> bool {
        self.cells.peek().is_none_or(|&Reverse(entry)| (entry >> 64) as u64 > label.rank())
    }

    #[inline(always)]
    fn reserve(&mut self, additional: usize) -> Result<()> {
        let wanted = self.cells.len() + additional;
        self.cells.try_reserve(additional).map_err(|_| memory::refused::<u128>(wanted))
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
