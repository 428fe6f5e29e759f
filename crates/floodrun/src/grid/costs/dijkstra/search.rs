//! The two loops of the search, and the hand-over between them.

use super::square::List;
use super::{BATCH, Dijkstra, Labels, Rule, Square, prefetch_around, strip};
use crate::grid::costs::Amount;
use crate::runtime::watch::Ticker;
use crate::{Distance, Result};

/// The heap hands over to the buckets above this many cells, and takes them back below `FEW`.
const MANY: usize = 24;
const FEW: usize = 6;
/// How often a bucket may refill with unequal labels before it is finished in order.
const REFILLS: usize = 16;
/// How many cells of a corridor are followed out of turn, before the heap is asked again.
const RUN_AHEAD: usize = 32;

pub(super) struct Search<'a, R, S> {
    queue: &'a mut Dijkstra,
    rule: &'a R,
    pub(super) labels: S,
    /// Buckets to a unit of label.
    scale: f64,
    ticker: Ticker,
    /// The work of one cell.
    weight: usize,
}

/// What a search does next.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Take cells from the heap, which holds them all.
    Thin,
    /// Take cells from the heap, which holds the current bucket.
    Tangled,
    Buckets,
    Done,
}

/// It never falls as the label rises, whatever their size.
#[inline(always)]
fn bucket_of(label: impl Amount, scale: f64) -> u64 {
    // From 2⁵² to 2⁵³, floats are whole numbers and their bits count up in ones.
    let shifted = label.to_f64() * scale + 6_755_399_441_055_744.0;
    (if shifted > 0.0 { shifted } else { 0.0 }).to_bits()
}

impl<'a, R: Rule, S: Labels<R::Label>> Search<'a, R, S> {
    pub(super) fn new(queue: &'a mut Dijkstra, rule: &'a R, labels: S) -> Self {
        let scale = (1.0 / rule.bucket_width()).clamp(f64::MIN_POSITIVE, f64::MAX);
        let (ticker, weight) = rule.lattice().ticker();
        Self { queue, rule, labels, scale, ticker, weight }
    }

    pub(super) fn run(&mut self, seeds: &mut dyn Iterator<Item = u32>) -> Result<()> {
        let first: Vec<u32> = seeds.take(MANY + 1).collect();
        let mut phase = if first.len() <= MANY { Phase::Thin } else { Phase::Buckets };
        self.queue.wheel.start_at(0);
        for seed in first.into_iter().chain(seeds) {
            let label = self.labels.get(seed as usize);
            match phase {
                Phase::Thin => self.queue.heap.push(label, seed)?,
                _ => self.queue.wheel.push(bucket_of(label, self.scale), seed)?,
            }
            self.ticker.tick(1)?;
        }
        loop {
            phase = match phase {
                Phase::Thin | Phase::Tangled => self.in_order(phase == Phase::Thin)?,
                Phase::Buckets => self.by_buckets()?,
                Phase::Done => return Ok(()),
            };
        }
    }

    #[inline(never)]
    fn in_order(&mut self, thin: bool) -> Result<Phase> {
        let (Dijkstra { heap, wheel, improved, .. }, labels) = (&mut *self.queue, &mut self.labels);
        let (rule, scale, improved) = (self.rule, self.scale, improved.as_mut_slice());
        loop {
            if thin && strip::suits(rule, heap) {
                strip::advance(rule, labels, heap, &mut self.ticker)?;
            }
            let Some((mut cell, least)) = heap.pop(|cell| labels.get(cell)) else { break };
            if labels.is_done(least) {
                return Ok(Phase::Done);
            }
            let (mut label, mut expanded) = (least, 0);
            let count = loop {
                let mut count = 0;
                relax(
                    rule,
                    labels,
                    cell as usize,
                    label,
                    #[inline(always)]
                    |labels, to, offer| {
                        if labels.admit(to, offer) {
                            (improved[count], cell, label) = (to as u32, to as u32, offer);
                            count += 1;
                        }
                    },
                );
                expanded += 1;
                if count != 1 || expanded == RUN_AHEAD || !thin {
                    break count;
                }
            };
            self.ticker.tick(expanded * self.weight)?;
            for &next in &improved[..count] {
                let label = labels.get(next as usize);
                if thin || bucket_of(label, scale) == wheel.now() {
                    heap.push(label, next)?;
                } else {
                    wheel.push(bucket_of(label, scale), next)?;
                }
            }
            if thin && heap.len() > MANY {
                wheel.start_at(bucket_of(least, scale));
                while let Some((cell, label)) = heap.pop(|cell| labels.get(cell)) {
                    wheel.push(bucket_of(label, scale), cell)?;
                }
                return Ok(Phase::Buckets);
            }
        }
        Ok(if thin { Phase::Done } else { Phase::Buckets })
    }

    #[inline(never)]
    fn by_buckets(&mut self) -> Result<Phase> {
        let (Dijkstra { heap, wheel, bucket, improved }, labels) =
            (&mut *self.queue, &mut self.labels);
        let (rule, scale, weight, mut refills) = (self.rule, self.scale, self.weight, 0);
        let (square, mut batch) = (rule.square(), [0; BATCH]);
        loop {
            let before = wheel.now();
            if wheel.len() < FEW {
                for cell in wheel.drain() {
                    let label = labels.get(cell as usize);
                    if bucket_of(label, scale) >= before {
                        heap.push(label, cell)?;
                    }
                }
                return Ok(Phase::Thin);
            }
            if !wheel.open(bucket, |cell| bucket_of(labels.get(cell as usize), scale))? {
                return Ok(Phase::Done);
            }
            let now = wheel.now();
            let kept = keep_current(labels, bucket, scale, now);
            bucket.truncate(kept);

            if now != before {
                refills = 0;
            }
            if kept > 0 && (now == before || labels.is_done(R::Label::UNREACHABLE)) {
                let (least, most) = range(bucket.iter().map(|&cell| labels.get(cell as usize)));
                if labels.is_done(least) {
                    return Ok(Phase::Done);
                }
                // Equal labels spread breadth first, which repeats nothing.
                refills += usize::from(least < most);
            }
            if refills > REFILLS {
                bucket.iter().try_for_each(|&cell| heap.push(labels.get(cell as usize), cell))?;
                return Ok(Phase::Tangled);
            }

            for first in (0..kept).step_by(BATCH) {
                let (cells, later) = bucket[first..].split_at(BATCH.min(kept - first));
                let mut improved = List { cells: improved, len: 0 };
                let cells = dealt(cells, &mut batch);
                expand(rule, square.as_ref(), labels, (cells, later), &mut improved);
                wheel.push_all(improved.as_slice(), |cell| {
                    let label = labels.get(cell as usize);
                    labels.admit(cell as usize, label).then(|| bucket_of(label, scale))
                })?;
                self.ticker.tick(cells.len() * weight)?;
            }
        }
    }
}

/// Moves the cells that are still in the bucket `now` to the front, and counts them.
#[inline(never)]
fn keep_current<L: Amount>(
    labels: &impl Labels<L>,
    cells: &mut [u32],
    scale: f64,
    now: u64,
) -> usize {
    let mut kept = 0;
    for at in 0..cells.len() {
        let cell = cells[at];
        cells[kept] = cell;
        kept += usize::from(bucket_of(labels.get(cell as usize), scale) == now);
    }
    kept
}

fn range<L: Amount>(mut labels: impl Iterator<Item = L>) -> (L, L) {
    let first = labels.next().unwrap_or(L::ZERO);
    labels.fold((first, first), |(least, most), label| {
        (if label < least { label } else { least }, if label > most { label } else { most })
    })
}

/// Cells that are neighbours in the queue often are on the map, and a vector load that overlaps a
/// recent store must wait for it. So a full batch is dealt out, as cards are.
#[inline(always)]
fn dealt<'a>(cells: &'a [u32], batch: &'a mut [u32; BATCH]) -> &'a [u32] {
    let Some(cells) = cells.first_chunk::<BATCH>() else { return cells };
    *batch = std::array::from_fn(|at| cells[at % 8 * (BATCH / 8) + at / 8]);
    batch
}

/// Takes every step from `cells`, lists the cells improved, and asks for the memory around `later`
/// ones. The order is the same with `square` as without, so routes do not depend on the CPU.
#[inline(never)]
fn expand<R: Rule>(
    rule: &R,
    square: Option<&Square>,
    labels: &mut impl Labels<R::Label>,
    (cells, later): (&[u32], &[u32]),
    improved: &mut List,
) {
    let (cols, mut at) = (rule.lattice().shape.cols(), 0);
    while at < cells.len() {
        if let Some(square) = square {
            let (stored, mask) = labels.stored();
            let stored = (bytemuck::cast_slice_mut(stored), bytemuck::cast(mask));
            at += square.relax(stored, (&cells[at..], later.get(at..).unwrap_or(&[])), improved);
        }
        let Some(&cell) = cells.get(at) else { break };
        if let Some(&soon) = later.get(at) {
            prefetch_around(labels.stored().0, soon as usize, cols);
            rule.prefetch(soon as usize);
        }
        let label = labels.get(cell as usize);
        relax(rule, labels, cell as usize, label, |_, to, _| improved.push(to as u32));
        at += 1;
    }
}

/// Takes every step from `cell`, which holds `label`.
#[inline(always)]
fn relax<R: Rule, S: Labels<R::Label>>(
    rule: &R,
    labels: &mut S,
    cell: usize,
    label: R::Label,
    mut on_improved: impl FnMut(&mut S, usize, R::Label),
) {
    let (lattice, origin) = (rule.lattice(), rule.origin(cell));
    lattice.each_move(
        cell,
        #[inline(always)]
        |by, to| {
            // No step lowers a label, so the cells behind need no arithmetic.
            let held = labels.get(to);
            if held > label {
                let offer = rule.step(origin, label, by, to);
                if offer < held && !lattice.cuts_corner(cell, by) {
                    labels.set(to, offer);
                    on_improved(labels, to, offer);
                }
            }
        },
    );
}
