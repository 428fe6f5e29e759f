//! Scanning a whole bucket.
//!
//! Arcs are first only read, without branches, to list those that would improve a node; then the
//! list is applied in order. Listing against older distances only adds offers that are turned down,
//! so threads can list while nothing is written, and the outcome is the same however many they are.

use super::Sweep;
use super::queue::Entry;
use super::screen::Screen;
use crate::Result;
use crate::graph::adjacency::View;
use crate::graph::number::{Key, Stored};
use crate::runtime::watch::Ticker;
use crate::runtime::{memory, parallel};
use crate::simd::{Cpu, prefetch};

/// The arcs listed at a time by one thread alone, and by each task among several.
const ALONE: usize = 1 << 13;
const SHARED: usize = 1 << 15;
/// A bucket with fewer arcs is done about as soon as another thread can wake.
const WORTH_THREADS: usize = 1 << 16;
const TASKS_A_THREAD: usize = 4;
/// How many nodes ahead a list is fetched.
const AHEAD: usize = 6;

/// A distance for `node`, by way of `parent`.
#[derive(Clone, Copy)]
pub(super) struct Offer<K> {
    distance: K,
    node: u32,
    parent: u32,
}

impl<K: Key, S: Stored<K>> Sweep<'_, K, S> {
    pub(super) fn scan_bucket(
        &mut self,
        screen: &mut Screen<K>,
        ticker: &mut Ticker,
    ) -> Result<()> {
        let mut batch = self.queue.take_current_bucket()?;
        let mut due = 0;
        for at in 0..batch.len() {
            batch[due] = batch[at];
            due += usize::from(self.is_due(batch[at]));
        }
        let arcs = self.arcs;
        let degree = |entry: &Entry<K>| arcs.arcs(entry.node).len();
        let mut rest = &batch[..due];
        let threads = parallel::threads(rest.iter().map(degree).sum::<usize>() >= WORTH_THREADS);
        let (tasks, share) =
            if threads > 1 { (threads * TASKS_A_THREAD, SHARED) } else { (1, ALONE) };

        let mut lists = std::mem::take(&mut self.queue.offers);
        lists.resize_with(lists.len().max(tasks), Default::default);
        while let Some(&Entry { distance: current, .. }) = rest.first() {
            for list in &mut lists[..tasks] {
                let (mut count, mut arc_count) = (0, 0);
                while count < rest.len() && arc_count < share {
                    arc_count += degree(&rest[count]);
                    count += 1;
                }
                list.prepare(due - rest.len(), count, arc_count)?;
                rest = &rest[count..];
                ticker.tick(count + arc_count)?;
                screen.keep_up((arc_count, current), arcs, self.weights, self.distances)?;
            }
            let (weights, distances) = (self.weights, &*self.distances);
            let fill = |list: &mut Offers<K>| list.fill(&batch, arcs, weights, distances, screen);
            match &mut lists[..tasks] {
                [only] => fill(only),
                several => drop(parallel::map(threads, several, fill)),
            }
            for list in &lists[..tasks] {
                let offers = &list.offers[..list.len];
                for (at, &Offer { distance, node, parent }) in offers.iter().enumerate() {
                    if tasks > 1 {
                        fetch_ahead(offers, at, self.distances);
                    }
                    if self.improve(Entry { distance, node }, parent)? {
                        self.queue.push(Entry { distance, node })?;
                    }
                }
            }
        }
        self.queue.offers = lists;
        self.queue.recycle(batch);
        Ok(())
    }
}

/// One task: some entries of the batch, and room for an offer from each of their arcs.
pub(super) struct Offers<K> {
    entries: std::ops::Range<usize>,
    offers: Vec<Offer<K>>,
    len: usize,
}

impl<K> Default for Offers<K> {
    fn default() -> Self {
        Self { entries: 0..0, offers: Vec::new(), len: 0 }
    }
}

impl<K: Key> Offers<K> {
    fn prepare(&mut self, first: usize, count: usize, arc_count: usize) -> Result<()> {
        self.entries = first..first + count;
        if let Some(missing) = arc_count.checked_sub(self.offers.len()) {
            memory::grow(&mut self.offers, missing)?;
            self.offers.resize(arc_count, Offer { distance: K::ZERO, node: 0, parent: 0 });
        }
        Ok(())
    }

    #[inline(never)]
    fn fill<S: Stored<K>>(
        &mut self,
        batch: &[Entry<K>],
        arcs: View,
        weights: &[S],
        known: &[K],
        screen: &Screen<K>,
    ) {
        let (entries, offers) = (&batch[self.entries.clone()], &mut self.offers[..]);
        let improves = |node: u32, distance: K| distance < known[node as usize];
        let Some(passes) = screen.test() else {
            self.len = list(entries, arcs, weights, offers, improves);
            return;
        };
        let passed = Cpu::best().run(
            #[inline(always)]
            |_| list(entries, arcs, weights, offers, passes),
        );
        let (offers, mut len) = (&mut offers[..passed], 0);
        for at in 0..passed {
            fetch_ahead(offers, at, known);
            let offer = offers[at];
            offers[len] = offer;
            len += usize::from(improves(offer.node, offer.distance));
        }
        self.len = len;
    }
}

/// Writes an offer for each arc of `entries` that `keep` accepts, and returns how many.
#[inline(always)]
fn list<K: Key, S: Stored<K>>(
    entries: &[Entry<K>],
    arcs: View,
    weights: &[S],
    offers: &mut [Offer<K>],
    keep: impl Fn(u32, K) -> bool,
) -> usize {
    let mut len = 0;
    entries.iter().take(AHEAD).for_each(|entry| arcs.prefetch_neighbours(entry.node));
    for (at, &Entry { distance: base, node: parent }) in entries.iter().enumerate() {
        if let Some(later) = entries.get(at + AHEAD) {
            let span = arcs.arcs(later.node);
            for arc in [span.start, (span.start + 16).min(span.end), span.end.saturating_sub(1)] {
                prefetch(arcs.targets, arc);
                prefetch(weights, arc);
            }
        }
        let span = arcs.arcs(parent);
        for (&node, weight) in arcs.targets[span.clone()].iter().zip(&weights[span]) {
            let distance = base.plus(weight.widened());
            offers[len] = Offer { distance, node, parent };
            len += usize::from(keep(node, distance));
        }
    }
    len
}

#[inline(always)]
fn fetch_ahead<K>(offers: &[Offer<K>], at: usize, distances: &[K]) {
    if let Some(later) = offers.get(at + 32) {
        prefetch(distances, later.node as usize);
    }
}
