//! Who leads to whom, as compressed sparse rows. An undirected edge is two arcs, a self-loop one.

use std::ops::Range;

use crate::Result;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::simd::prefetch;

/// The arcs of node `u` are `starts[u]..starts[u + 1]`, in the order that they were given.
pub(super) struct Adjacency {
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// Sorts `(from, to, weight)` arcs by `from`. `arcs` is called twice: to count, then to place.
    pub(super) fn gather<W: Copy + Default, I: Iterator<Item = (u32, u32, W)>>(
        node_count: usize,
        arcs: impl Fn() -> I,
        mirrored: bool,
        ticker: &mut Ticker,
    ) -> Result<(Self, Vec<W>)> {
        // Counted two places up, so that placing the arcs leaves each start where it belongs.
        let mut starts = memory::filled(node_count + 2, 0)?;
        arcs().try_for_each(|(from, to, _)| {
            starts[from as usize + 2] += 1;
            if mirrored && from != to {
                starts[to as usize + 2] += 1;
            }
            ticker.tick(1)
        })?;
        let mut arc_count = 0;
        for start in &mut starts {
            arc_count += *start;
            *start = arc_count;
        }
        let mut targets = memory::filled(arc_count, 0)?;
        let mut weights = memory::filled(arc_count, W::default())?;
        let mut place = |from: u32, to: u32, weight: W| {
            let arc = &mut starts[from as usize + 1];
            (targets[*arc], weights[*arc]) = (to, weight);
            *arc += 1;
        };
        arcs().try_for_each(|(from, to, weight)| {
            place(from, to, weight);
            if mirrored && from != to {
                place(to, from, weight);
            }
            ticker.tick(1)
        })?;
        starts.pop();
        Ok((Self { starts, targets }, weights))
    }

    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        View { starts: &self.starts, targets: &self.targets }
    }
}

/// An [`Adjacency`], borrowed so that a kernel can hold it in registers.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    starts: &'a [usize],
    /// Where each arc leads.
    pub(super) targets: &'a [u32],
}

impl<'a> View<'a> {
    pub(super) fn node_count(self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub(super) fn arcs(self, node: u32) -> Range<usize> {
        let end = self.starts[node as usize + 1];
        self.starts[node as usize]..end
    }

    #[inline(always)]
    pub(super) fn neighbours(self, node: u32) -> &'a [u32] {
        &self.targets[self.arcs(node)]
    }

    /// The neighbours of each node in turn.
    #[inline(always)]
    pub(super) fn lists(self) -> impl Iterator<Item = &'a [u32]> {
        self.starts.windows(2).map(move |ends| &self.targets[ends[0]..ends[1]])
    }

    #[inline(always)]
    pub(super) fn prefetch_neighbours(self, node: u32) {
        prefetch(self.targets, self.starts[node as usize]);
    }
}

/// Weights in the order of a graph's outgoing arcs, and of its incoming ones if it is directed.
pub(super) struct ArcWeights<W> {
    pub(super) outgoing: Vec<W>,
    pub(super) incoming: Option<Vec<W>>,
}

impl<W> ArcWeights<W> {
    /// The outgoing, and the incoming.
    pub(super) fn both_ways(&self) -> [&[W]; 2] {
        [&self.outgoing, self.incoming.as_ref().unwrap_or(&self.outgoing)]
    }
}
