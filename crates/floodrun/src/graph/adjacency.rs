//! Who leads to whom, as compressed sparse rows. An undirected edge is two arcs, a self-loop one.

use std::ops::Range;

use super::Direction;
use crate::watch::Ticker;
use crate::{Result, memory};

/// The arcs of node `u` are `starts[u]..starts[u + 1]`, in the order that they were given.
pub(super) struct Adjacency {
    starts: Vec<usize>,
    targets: Vec<u32>,
}

impl Adjacency {
    /// Sorts `(from, to, weight)` arcs by `from`. `arcs` is called twice: to count, then to place.
    fn gather<W: Copy + Default, I: Iterator<Item = (u32, u32, W)>>(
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
    pub(super) fn arcs(&self, node: u32) -> Range<usize> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    #[inline(always)]
    pub(super) fn neighbours(&self, node: u32) -> &[u32] {
        &self.targets[self.arcs(node)]
    }

    /// Where each arc leads.
    #[inline(always)]
    pub(super) fn targets(&self) -> &[u32] {
        &self.targets
    }
}

/// What every graph has, whatever its weights.
pub(super) struct Links {
    pub(super) outgoing: Adjacency,
    /// The arcs turned round; `None` where that changes nothing.
    reversed: Option<Adjacency>,
    pub(super) edge_count: usize,
}

impl Links {
    /// The links, and `weights` in the order of the outgoing arcs. Every node is below `node_count`.
    pub(super) fn new<W: Copy + Default>(
        node_count: usize,
        edges: &[[u32; 2]],
        weights: &[W],
        direction: Direction,
    ) -> Result<(Self, Vec<W>)> {
        let directed = direction == Direction::Directed;
        let ticker = &mut Ticker::new(edges.len() * if directed { 4 } else { 2 });
        let forwards = || edges.iter().zip(weights).map(|(&[from, to], &w)| (from, to, w));
        let (outgoing, weights) = Adjacency::gather(node_count, forwards, !directed, ticker)?;
        let backwards = || edges.iter().map(|&[from, to]| (to, from, ()));
        let reversed = match directed {
            true => Some(Adjacency::gather(node_count, backwards, false, ticker)?.0),
            false => None,
        };
        Ok((Self { outgoing, reversed, edge_count: edges.len() }, weights))
    }

    pub(super) fn node_count(&self) -> usize {
        self.outgoing.starts.len() - 1
    }

    pub(super) fn direction(&self) -> Direction {
        if self.reversed.is_some() { Direction::Directed } else { Direction::Undirected }
    }

    pub(super) fn incoming(&self) -> &Adjacency {
        self.reversed.as_ref().unwrap_or(&self.outgoing)
    }
}
