//! Dijkstra's algorithm and 0-1 BFS, a bucket of distances at a time.
//!
//! While few nodes wait, they are taken from a heap, in order. Once many do, they go into buckets
//! of one width, and a whole bucket is scanned as a batch, in no order: its memory can be fetched
//! ahead, and threads can share it. A node that improves after its scan is queued again, so the
//! order decides only the work, never the result (delta-stepping; Meyer and Sanders, 2003). A bucket
//! that keeps refilling is finished from the heap, which bounds the scans of a node by a constant.
//!
//! With weights of 0 and 1 a bucket holds one distance and only two are in use: that is 0-1 BFS.

mod batch;
mod queue;
mod screen;

pub(super) use queue::{Queue, Width};

use queue::Entry;
use screen::Screen;

use super::adjacency::View;
use super::number::{Key, Stored};
use crate::Result;
use crate::query::Seed;
use crate::results::NONE;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;

/// Buckets take over when more than `MANY` nodes wait, and hand back when fewer than `FEW` do.
const MANY: usize = 48;
const FEW: usize = 12;
/// How often one bucket is scanned as a batch before the heap finishes it.
const ROUNDS: u32 = 4;
/// How many nodes of a chain are followed at a time. Which of two chains is due next is a coin toss.
const RUN_AHEAD: u32 = 32;

/// A search under way, on weights that are not negative.
pub(super) struct Sweep<'a, K, S> {
    pub(super) arcs: View<'a>,
    pub(super) weights: &'a [S],
    pub(super) queue: &'a mut Queue<K>,
    /// All `UNREACHABLE` at first. At the end, those below `bound` are final.
    pub(super) distances: &'a mut [K],
    /// Written for each node reached; empty where no routes are wanted.
    pub(super) parents: &'a mut [u32],
    /// No node is scanned at this distance or beyond.
    pub(super) bound: K,
    pub(super) quest: Option<Quest<'a>>,
}

/// What a search for one route adds. Each goal that it scans lowers the bound.
pub(super) struct Quest<'a> {
    /// Sorted.
    pub(super) goals: &'a [u32],
    pub(super) nearest_goal: Option<u32>,
    /// Every node that has a distance, so that the caller can take them back.
    pub(super) touched: &'a mut Vec<u32>,
}

impl<K: Key, S: Stored<K>> Sweep<'_, K, S> {
    pub(super) fn run(&mut self, seeds: &[Seed<K>]) -> Result<()> {
        let ticker = &mut Ticker::new(self.distances.len() + self.weights.len());
        for &Seed { index: node, start } in seeds {
            // Adding zero turns −0 into 0.
            let entry = Entry { distance: start.plus(K::ZERO), node };
            if self.improve(entry, NONE)? {
                self.queue.push_in_order(entry)?;
            }
            ticker.tick(1)?;
        }
        let (mut rounds, mut screen) = (0, Screen::new());
        loop {
            if self.queue.len() < FEW {
                self.queue.empty_buckets()?;
                self.scan_in_order(ticker, |queue, _| queue.len() <= MANY)?;
            }
            let last = self.queue.current();
            match self.queue.advance() {
                Some(bucket) if self.bound > K::ZERO && bucket <= self.queue.bucket(self.bound) => {
                    rounds = if bucket == last { rounds + 1 } else { 0 };
                }
                _ => break,
            }
            if rounds < ROUNDS || self.queue.is_exact() {
                self.scan_bucket(&mut screen, ticker)?;
            } else {
                self.queue.empty_current_bucket()?;
                self.scan_in_order(ticker, |queue, next| queue.bucket(next) == queue.current())?;
            }
        }
        self.queue.clear();
        Ok(())
    }

    /// The textbook loop on the heap, while `carry_on` accepts the next distance.
    #[inline(always)]
    fn scan_in_order(
        &mut self,
        ticker: &mut Ticker,
        carry_on: impl Fn(&Queue<K>, K) -> bool,
    ) -> Result<()> {
        // The last node improved waits here: along a chain it is next, and never sees the heap.
        let (mut held, mut out_of_turn) = (None, 0);
        loop {
            let next = held.take_if(|_| out_of_turn > 0);
            let Some(entry) = next.or_else(|| self.queue.pop_in_order(held.take())) else { break };
            if !carry_on(self.queue, entry.distance) {
                return self.queue.push_in_order(entry);
            }
            if !self.is_due(entry) {
                continue;
            }
            let arcs = self.arcs.arcs(entry.node);
            ticker.tick(1 + arcs.len())?;
            out_of_turn = if arcs.len() <= 2 { (out_of_turn + 1) % RUN_AHEAD } else { 0 };
            for (&node, weight) in self.arcs.targets[arcs.clone()].iter().zip(&self.weights[arcs]) {
                let next = Entry { distance: entry.distance.plus(weight.widened()), node };
                if self.improve(next, entry.node)?
                    && let Some(earlier) = held.replace(next)
                {
                    self.queue.push_in_order(earlier)?;
                }
            }
        }
        Ok(())
    }

    /// Whether an entry from the queue is still to be scanned. A goal is not: it becomes the bound.
    #[inline(always)]
    fn is_due(&mut self, Entry { distance, node }: Entry<K>) -> bool {
        let is_due = (distance == self.distances[node as usize]) & (distance < self.bound);
        if let Some(quest) = &mut self.quest
            && quest.goals.binary_search(&node).is_ok()
            && is_due
        {
            (self.bound, quest.nearest_goal) = (distance, Some(node));
            return false;
        }
        is_due
    }

    /// Records the entry's distance if it is the best so far.
    #[inline(always)]
    fn improve(&mut self, Entry { distance, node }: Entry<K>, parent: u32) -> Result<bool> {
        let known = &mut self.distances[node as usize];
        if distance >= *known {
            return Ok(false);
        }
        if let Some(quest) = &mut self.quest
            && *known == K::UNREACHABLE
        {
            memory::grow(quest.touched, 1)?;
            quest.touched.push(node);
        }
        *known = distance;
        if let Some(slot) = self.parents.get_mut(node as usize) {
            *slot = parent;
        }
        Ok(true)
    }
}
