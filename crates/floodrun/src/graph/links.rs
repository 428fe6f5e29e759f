//! The arcs of a graph in both directions, without their weights.

use std::sync::Arc;

use super::Direction;
use super::adjacency::{Adjacency, ArcWeights, View};
use super::hubs::Hubs;
use crate::runtime::scratch::Scratch;
use crate::runtime::watch::Ticker;
use crate::{Result, Shape};

/// What every graph has, whatever its weights.
pub(super) struct Links {
    outgoing: Adjacency,
    /// The arcs turned round; `None` where that changes nothing.
    reversed: Option<Adjacency>,
    pub(super) edge_count: usize,
    pub(super) hubs: Option<Hubs>,
    pub(super) scratch: Scratch,
}

impl Links {
    /// The links, and `weights` in the order of their arcs. Every node is below `node_count`.
    pub(super) fn new<W: Copy + Default>(
        node_count: usize,
        edges: &[[u32; 2]],
        weights: &[W],
        direction: Direction,
    ) -> Result<(Arc<Self>, ArcWeights<W>)> {
        let directed = direction == Direction::Directed;
        let ticker = &mut Ticker::new(edges.len() * if directed { 5 } else { 4 });
        let forwards = || edges.iter().zip(weights).map(|(&[from, to], &w)| (from, to, w));
        let backwards = || forwards().map(|(from, to, weight)| (to, from, weight));
        let (outgoing, along) = Adjacency::gather(node_count, forwards, !directed, ticker)?;
        let turned = directed.then(|| Adjacency::gather(node_count, backwards, false, ticker));
        let (reversed, incoming) = turned.transpose()?.unzip();
        let hubs = Hubs::find(reversed.as_ref().unwrap_or(&outgoing).view(), ticker)?;
        let links =
            Self { outgoing, reversed, edge_count: edges.len(), hubs, scratch: Scratch::default() };
        Ok((Arc::new(links), ArcWeights { outgoing: along, incoming }))
    }

    /// Results see a graph as one row of places.
    pub(super) fn shape(&self) -> Shape {
        (1, self.node_count()).into()
    }

    pub(super) fn node_count(&self) -> usize {
        self.outgoing().node_count()
    }

    pub(super) fn direction(&self) -> Direction {
        if self.reversed.is_some() { Direction::Directed } else { Direction::Undirected }
    }

    pub(super) fn outgoing(&self) -> View<'_> {
        self.outgoing.view()
    }

    pub(super) fn incoming(&self) -> View<'_> {
        self.reversed.as_ref().unwrap_or(&self.outgoing).view()
    }
}
