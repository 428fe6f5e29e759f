//! One label-correcting search for every kind of weight.

use std::collections::VecDeque;
use std::sync::Arc;

use super::build::EdgeList;
use super::{Direction, Graph, Links, Metric};
use crate::places::{Seed, Seeds};
use crate::results::{NONE, Trail, Tree};
use crate::{Algorithm, Distance, Error, ErrorKind, Explanation, Field, Result, Route, memory};

struct Plain<D> {
    weights: Vec<D>,
    one: D,
    add: fn(D, D) -> Option<D>,
}

pub(super) fn unweighted(edges: EdgeList<()>, direction: Direction) -> Result<Graph> {
    let (links, arcs) = edges.link(direction)?;
    let weights = vec![1; arcs.len()];
    Ok(Graph::new(links, Arc::new(Plain { weights, one: 1, add: u32::checked_add })))
}

pub(super) fn of_integers(edges: EdgeList<i64>, direction: Direction) -> Result<Graph<i64>> {
    let (links, weights) = edges.link(direction)?;
    Ok(Graph::new(links, Arc::new(Plain { weights, one: 1, add: i64::checked_add })))
}

pub(super) fn of_floats(edges: EdgeList<f64>, direction: Direction) -> Result<Graph<f64>> {
    let (links, weights) = edges.finite()?.link(direction)?;
    Ok(Graph::new(links, Arc::new(Plain { weights, one: 1.0, add: |a, b| Some(a + b) })))
}

impl<D: Distance> Metric<D> for Plain<D> {
    fn weight(&self, arc: usize) -> D {
        self.weights[arc]
    }

    fn distances(&self, links: &Links, sources: &Seeds<D>) -> Result<Vec<D>> {
        Ok(self.field(links, sources)?.distances)
    }

    fn field(&self, links: &Links, sources: &Seeds<D>) -> Result<Tree<D>> {
        let count = links.node_count();
        let mut distances = memory::filled(count, D::UNREACHABLE)?;
        let (mut nearest, mut parents) = (vec![NONE; count], vec![NONE; count]);
        let seeds = sources.seeds.iter().zip(0..);
        let mut offers: VecDeque<_> = seeds.map(|(s, i)| (s.index, s.start, i, NONE)).collect();
        let mut too_far = Vec::new();
        let negative = self.weights.iter().any(|&weight| weight < D::ZERO);
        while let Some((node, distance, source, parent)) = offers.pop_front() {
            let at = node as usize;
            if (distance, source) >= (distances[at], nearest[at]) {
                continue;
            }
            if negative && distance < distances[at] {
                let up = |&at: &usize| Some(*parents.get(at)? as usize);
                let line = std::iter::successors(Some(parent as usize), up);
                let mut cycle: Vec<_> = line.take(count).collect();
                if let Some(end) = cycle.iter().position(|&above| above == at) {
                    cycle.truncate(end + 1);
                    cycle.reverse();
                    let message = format!("a negative cycle: {cycle:?}");
                    return Err(Error::new(ErrorKind::NegativeCycle, message).with_cycle(cycle));
                }
            }
            (distances[at], nearest[at], parents[at]) = (distance, source, parent);
            for arc in links.outgoing.arcs(node) {
                let to = links.outgoing.targets()[arc];
                match (self.add)(distance, self.weights[arc]).filter(|&sum| sum < D::UNREACHABLE) {
                    Some(sum) => offers.push_back((to, sum, source, node)),
                    None => too_far.push(to as usize),
                }
            }
        }
        if let Some(&node) = too_far.iter().find(|&&node| nearest[node] == NONE) {
            let message = format!("the distance to node {node} overflows");
            return Err(Error::new(ErrorKind::Overflow, message).at_node(node));
        }
        for node in 0..count {
            if distances[node] > sources.limit {
                (distances[node], nearest[node]) = (D::UNREACHABLE, NONE);
            }
        }
        Ok(Tree { distances, nearest, trail: Trail::Parents(parents) })
    }

    fn path(&self, links: &Links, start: u32, goals: &[u32]) -> Result<Option<Route<usize, D>>> {
        let seeds = vec![Seed { index: start, start: D::ZERO }];
        let tree = self.field(links, &Seeds { seeds, limit: D::UNREACHABLE })?;
        let field = Field::<usize, D>::new((1, links.node_count()).into(), tree);
        let routes = goals.iter().filter_map(|&goal| field.route(goal as usize));
        Ok(routes.reduce(|best, next| if next.length() < best.length() { next } else { best }))
    }

    fn explain(&self) -> Explanation {
        let weights = &self.weights;
        if weights.iter().any(|&weight| weight < D::ZERO) {
            Explanation::new(Algorithm::BellmanFord, "an edge has a negative weight")
        } else if weights.iter().all(|&weight| weight == weights[0]) {
            Explanation::new(Algorithm::Bfs, "every edge counts the same")
        } else if weights.iter().all(|&weight| weight == D::ZERO || weight == self.one) {
            Explanation::new(Algorithm::ZeroOneBfs, "every edge weighs 0 or 1")
        } else {
            Explanation::new(Algorithm::Dijkstra, "weights differ, and none is negative")
        }
    }
}

pub(super) fn label(links: &Links) -> Result<(Vec<u32>, Vec<u32>)> {
    let (mut labels, mut sizes) = (memory::filled(links.node_count(), 0)?, Vec::new());
    for first in 0..links.node_count() as u32 {
        let (mut stack, mut size) = (vec![first], 0);
        while let Some(node) = stack.pop() {
            if labels[node as usize] == 0 {
                labels[node as usize] = sizes.len() as u32 + 1;
                size += 1;
                stack.extend(links.outgoing.neighbours(node));
                stack.extend(links.incoming().neighbours(node));
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    Ok((labels, sizes))
}
