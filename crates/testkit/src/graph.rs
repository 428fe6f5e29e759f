//! Shortest distances on a graph, by going over every edge until nothing changes.

use std::collections::HashMap;
use std::ops::Add;

use floodrun::{Direction, Distance};

/// A graph as a list of one-way arcs.
#[derive(Debug, Clone)]
pub struct Arcs<D> {
    /// The number of nodes.
    pub node_count: usize,
    /// `(from, to, weight)`.
    pub list: Vec<(usize, usize, D)>,
}

impl<D: Distance + Add<Output = D>> Arcs<D> {
    /// An undirected edge becomes two arcs.
    pub fn new(node_count: usize, edges: &[(usize, usize, D)], direction: Direction) -> Self {
        let mut list = edges.to_vec();
        if direction == Direction::Undirected {
            list.extend(edges.iter().map(|&(from, to, weight)| (to, from, weight)));
        }
        Self { node_count, list }
    }

    /// The distances from `(node, start)` sources; `None` if they reach a negative cycle.
    pub fn distances(&self, sources: &[(usize, D)]) -> Option<Vec<Option<D>>> {
        let mut distances = vec![None; self.node_count];
        let lower = |known: &mut Option<D>, offer: D| {
            let is_lower = known.is_none_or(|known| offer < known);
            *known = if is_lower { Some(offer) } else { *known };
            is_lower
        };
        for &(node, start) in sources {
            lower(&mut distances[node], start);
        }
        for _ in 0..=self.node_count {
            let mut changed = false;
            for &(from, to, weight) in &self.list {
                if let Some(distance) = distances[from] {
                    changed |= lower(&mut distances[to], distance + weight);
                }
            }
            if !changed {
                return Some(distances);
            }
        }
        None
    }

    /// For each node, the first source that alone gives it its distance in `distances`.
    pub fn nearest(&self, sources: &[(usize, D)], distances: &[Option<D>]) -> Vec<Option<usize>> {
        let alone: Vec<_> = sources.iter().map(|&source| self.distances(&[source])).collect();
        let first = |node: usize| {
            distances[node]?;
            alone
                .iter()
                .position(|own| own.as_ref().is_some_and(|own| own[node] == distances[node]))
        };
        (0..self.node_count).map(first).collect()
    }

    /// Each node's region, numbered from 1 in order of first appearance.
    pub fn labels(&self) -> Vec<u32> {
        let mut lowest: Vec<usize> = (0..self.node_count).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &(a, b, _) in &self.list {
                changed |= lowest[a] != lowest[b];
                (lowest[a], lowest[b]) = (lowest[a].min(lowest[b]), lowest[a].min(lowest[b]));
            }
        }
        let mut labels = HashMap::new();
        let label = |first: usize| {
            let next = labels.len() as u32 + 1;
            *labels.entry(first).or_insert(next)
        };
        lowest.into_iter().map(label).collect()
    }

    /// A function that adds a route's cheapest arcs to a starting distance, and panics if the
    /// route takes a step that no arc does.
    pub fn replayer(&self) -> impl Fn(D, &[usize]) -> D + use<D> {
        let mut cheapest = HashMap::new();
        for &(from, to, weight) in &self.list {
            let known = cheapest.entry((from, to)).or_insert(weight);
            *known = if weight < *known { weight } else { *known };
        }
        move |start, route| {
            route.windows(2).fold(start, |sum, two| sum + cheapest[&(two[0], two[1])])
        }
    }
}
