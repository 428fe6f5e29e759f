//! Making a graph from edges or from lists of neighbours.

use std::sync::Arc;

use super::{Direction, Graph, Links, bfs, unknown_node, weighted};
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::{Error, ErrorKind, MAX_PLACES, Result, Weight};

impl Graph {
    /// A directed graph in which node `u` leads to each node of the `u`th list. It takes linear time.
    ///
    /// ```
    /// let graph = floodrun::Graph::from_adjacency([vec![1, 2], vec![2], vec![]])?;
    /// assert_eq!((graph.node_count(), graph.edge_count()), (3, 3));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::OutOfBounds`] for a neighbour that has no list; [`ErrorKind::TooLarge`].
    pub fn from_adjacency(
        adjacency: impl IntoIterator<Item = impl IntoIterator<Item = usize>>,
    ) -> Result<Self> {
        let rows = adjacency.into_iter().map(|row| row.into_iter().map(|to| (to, ())));
        unweighted(EdgeList::from_rows(rows)?, Direction::Directed)
    }

    /// A graph of `node_count` nodes in which every edge counts 1. It takes linear time.
    ///
    /// ```
    /// use floodrun::{Direction, Graph};
    ///
    /// let graph = Graph::from_edges(3, [(0, 1), (2, 1)], Direction::Undirected)?;
    /// assert_eq!(graph.distances(0)?.as_slice(), [0, 1, 2]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::OutOfBounds`] for a node that is not below `node_count`;
    /// [`ErrorKind::TooLarge`], before any edge is read.
    pub fn from_edges(
        node_count: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
        direction: Direction,
    ) -> Result<Self> {
        let edges = edges.into_iter().map(|(from, to)| (from, to, ()));
        unweighted(EdgeList::from_edges(node_count, edges)?, direction)
    }
}

impl<W: Weight> Graph<W> {
    /// A graph of `node_count` nodes from `(from, to, weight)` edges. It takes linear time.
    ///
    /// Of parallel edges the cheapest counts. Zero weights, negative weights and self-loops are
    /// edges. A weight of infinity is no edge.
    ///
    /// ```
    /// use floodrun::{Direction, Graph};
    ///
    /// let edges = [(0, 1, 0), (1, 2, 2), (0, 2, 7)];
    /// let graph = Graph::<i64>::from_weighted_edges(3, edges, Direction::Directed)?;
    /// assert_eq!(graph.distances(0)?.as_slice(), [0, 0, 2]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`from_edges`](Graph::from_edges); [`ErrorKind::InvalidWeight`] for NaN and for
    /// minus infinity. Infinity is no edge; `i64::MAX` is one, too long for any route to take.
    pub fn from_weighted_edges(
        node_count: usize,
        edges: impl IntoIterator<Item = (usize, usize, W)>,
        direction: Direction,
    ) -> Result<Self> {
        weighted(EdgeList::from_edges(node_count, edges.into_iter())?, direction)
    }

    /// A directed graph in which the `u`th list holds the `(to, weight)` edges of node `u`.
    ///
    /// ```
    /// let graph = floodrun::Graph::from_weighted_adjacency([vec![(1, 0.5)], vec![]])?;
    /// assert_eq!(graph.distances(0)?.as_slice(), [0.0, 0.5]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`from_weighted_edges`](Self::from_weighted_edges).
    pub fn from_weighted_adjacency(
        adjacency: impl IntoIterator<Item = impl IntoIterator<Item = (usize, W)>>,
    ) -> Result<Self> {
        let rows = adjacency.into_iter().map(IntoIterator::into_iter);
        weighted(EdgeList::from_rows(rows)?, Direction::Directed)
    }
}

fn unweighted(edges: EdgeList<()>, direction: Direction) -> Result<Graph> {
    Ok(Graph::new(edges.link(direction)?.0, Arc::new(bfs::UnitSteps)))
}

/// Passes to code for the one type that `W` is, so that the searches are compiled here, once.
fn weighted<W: Weight>(edges: EdgeList<W>, direction: Direction) -> Result<Graph<W>> {
    fn same<A: 'static, B: 'static>(value: A) -> B {
        let value: Box<dyn std::any::Any> = Box::new(value);
        *value.downcast().expect("a weight is i64 or f64")
    }
    if std::any::TypeId::of::<W>() == std::any::TypeId::of::<i64>() {
        weighted::of_integers(same(edges), direction).map(same)
    } else {
        weighted::of_floats(same(edges), direction).map(same)
    }
}

/// Edges in the caller's order, between nodes that exist.
pub(super) struct EdgeList<W> {
    pub(super) node_count: usize,
    pub(super) ends: Vec<[u32; 2]>,
    pub(super) weights: Vec<W>,
}

impl<W> EdgeList<W> {
    fn from_edges(
        node_count: usize,
        edges: impl Iterator<Item = (usize, usize, W)>,
    ) -> Result<Self> {
        check_size(node_count)?;
        let expected = edges.size_hint().0;
        let (ends, weights) = (memory::reserved(expected)?, memory::reserved(expected)?);
        let mut list = Self { node_count, ends, weights };
        let mut ticker = Ticker::new(expected);
        for (from, to, weight) in edges {
            check_edge(from, to, node_count)?;
            list.push(from, to, weight)?;
            ticker.tick(1)?;
        }
        Ok(list)
    }

    fn from_rows(rows: impl Iterator<Item = impl Iterator<Item = (usize, W)>>) -> Result<Self> {
        check_size(rows.size_hint().0)?;
        let mut list = Self { node_count: 0, ends: Vec::new(), weights: Vec::new() };
        let mut ticker = Ticker::new(usize::MAX);
        // The number of nodes is known only at the end, when the highest neighbour is checked.
        let mut highest = (0, 0);
        for (from, row) in rows.enumerate() {
            list.node_count = check_size(from + 1)?;
            for (to, weight) in row {
                if to > highest.1 {
                    highest = (from, to);
                }
                list.push(from, to, weight)?;
                ticker.tick(1)?;
            }
            ticker.tick(1)?;
        }
        if !list.ends.is_empty() {
            check_edge(highest.0, highest.1, list.node_count)?;
        }
        Ok(list)
    }

    #[inline(always)]
    fn push(&mut self, from: usize, to: usize, weight: W) -> Result<()> {
        memory::grow(&mut self.ends, 1)?;
        memory::grow(&mut self.weights, 1)?;
        self.ends.push([from as u32, to as u32]);
        self.weights.push(weight);
        Ok(())
    }
}

impl<W: Copy + Default> EdgeList<W> {
    pub(super) fn map<V>(self, convert: impl Fn(W) -> V) -> Result<EdgeList<V>> {
        let mut weights = memory::reserved(self.weights.len())?;
        weights.extend(self.weights.into_iter().map(convert));
        Ok(EdgeList { node_count: self.node_count, ends: self.ends, weights })
    }

    /// The links, and the weights in the order of their arcs.
    pub(super) fn link(self, direction: Direction) -> Result<(Links, Vec<W>)> {
        Links::new(self.node_count, &self.ends, &self.weights, direction)
    }
}

impl EdgeList<f64> {
    /// Drops the edges of infinite weight, and refuses weights that are no numbers.
    pub(super) fn finite(mut self) -> Result<Self> {
        let mut kept = 0;
        for edge in 0..self.ends.len() {
            let ([from, to], weight) = (self.ends[edge], self.weights[edge]);
            if weight.is_finite() {
                // Adding zero turns −0 into 0.
                (self.ends[kept], self.weights[kept]) = ([from, to], weight + 0.0);
                kept += 1;
            } else if weight != f64::INFINITY {
                let message = format!(
                    "the edge from node {from} to node {to} weighs {weight}; \
                     a weight is a number, or inf for no edge"
                );
                return Err(Error::new(ErrorKind::InvalidWeight, message).at_node(from as usize));
            }
        }
        self.ends.truncate(kept);
        self.weights.truncate(kept);
        Ok(self)
    }
}

#[inline]
fn check_size(node_count: usize) -> Result<usize> {
    if node_count > MAX_PLACES {
        let message = format!("{node_count} nodes are more than the limit of {MAX_PLACES}");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(node_count)
}

#[inline(always)]
fn check_edge(from: usize, to: usize, node_count: usize) -> Result<()> {
    let node = from.max(to);
    if node >= node_count {
        let subject = format!("node {node}, of the edge from {from} to {to},");
        return Err(unknown_node(node, node_count, &subject));
    }
    Ok(())
}
