//! Bellman-Ford, for graphs with a negative weight.

mod rounds;
mod sums;
mod tree;

pub(super) use sums::Summand;
use tree::RouteTree;

use super::{Links, Metric, bfs, overflow};
use crate::runtime::memory;
use crate::weighted::nearest::{self, Claimant, Claims};
use crate::weighted::{Seed, Seeds, Trail, Tree, trace};
use crate::{Algorithm, Explanation, Result, Route};

/// Weights of which one at least is negative.
pub(super) struct Signed<D> {
    weights: Vec<D>,
    least: D,
    /// The greatest size of a weight, or infinity if one is not a whole number.
    largest: f64,
}

impl<D: Summand> Signed<D> {
    pub(super) fn new(weights: Vec<D>, least: D) -> Self {
        let largest = weights.iter().map(|&weight| size_if_whole(weight)).fold(0.0, f64::max);
        Self { weights, least, largest }
    }

    /// The distances, if plain rounds are exact here and settle soon.
    fn by_rounds(&self, links: &Links, seeds: &[Seed<D>]) -> Result<Option<Vec<D>>> {
        let latest = seeds.iter().map(|seed| size_if_whole(seed.start)).fold(0.0, f64::max);
        let most_arcs = (rounds::MOST_ROUNDS as f64) * links.node_count() as f64;
        if latest + self.largest * most_arcs >= 2_f64.powi(if D::IS_INTEGER { 62 } else { 52 }) {
            return Ok(None);
        }
        rounds::attempt(links.outgoing(), &self.weights, seeds)
    }

    fn narrowed(&self, routes: &RouteTree<D>, limit: D) -> Result<Vec<D>> {
        let node_count = routes.node_count();
        let mut distances = memory::reserved(node_count)?;
        for node in 0..node_count as u32 {
            distances.push(match routes.sum(node).map(D::narrowed) {
                Some(Ok(distance)) => distance,
                Some(Err(too_high)) if !too_high || limit == D::UNREACHABLE => {
                    return Err(overflow::<D>(node));
                }
                _ => D::UNREACHABLE,
            });
        }
        // Past a float sum that ran out of range, negative weights might lead back within a limit.
        if let Some(node) = routes.out_of_range().next() {
            return Err(overflow::<D>(node));
        }
        Ok(distances)
    }
}

fn size_if_whole<D: Summand>(value: D) -> f64 {
    let size = value.to_f64().abs();
    if D::IS_INTEGER || size == size as i64 as f64 { size } else { f64::INFINITY }
}

impl<D: Summand> Metric<D> for Signed<D> {
    fn weight(&self, arc: usize) -> D {
        self.weights[arc]
    }

    fn distances(&self, links: &Links, sources: &Seeds<D>) -> Result<Vec<D>> {
        let distances = match self.by_rounds(links, &sources.seeds)? {
            Some(distances) => distances,
            None => {
                let routes = RouteTree::grow(links.outgoing(), &self.weights, &sources.seeds)?;
                self.narrowed(&routes, sources.limit)?
            }
        };
        let mut tree = Tree::bare(distances);
        tree.cut_at(sources.limit);
        Ok(tree.distances)
    }

    fn field(&self, links: &Links, sources: &Seeds<D>) -> Result<Tree<D>> {
        let routes = RouteTree::grow(links.outgoing(), &self.weights, &sources.seeds)?;
        let distances = self.narrowed(&routes, sources.limit)?;
        let holds = |node, sum| routes.sum(node).is_some_and(|known| D::is_same(known, sum));
        let arcs = links.outgoing();
        let claimants = Claimant::unbeaten(sources, |seed| holds(seed.index, seed.start.alone()));
        let Claims { nearest, parents } =
            nearest::claim(distances.len(), claimants, |from, ends| {
                let is_tight = |&arc: &usize| {
                    let sum = routes.sum(from).and_then(|sum| self.weights[arc].added_to(sum));
                    sum.is_some_and(|sum| holds(arcs.targets[arc], sum))
                };
                memory::grow(ends, arcs.arcs(from).len())?;
                ends.extend(arcs.arcs(from).filter(is_tight).map(|arc| arcs.targets[arc]));
                Ok(())
            })?;
        let mut tree = Tree { distances, nearest, trail: Trail::Parents(parents) };
        tree.cut_at(sources.limit);
        Ok(tree)
    }

    fn path(&self, links: &Links, start: u32, goals: &[u32]) -> Result<Option<Route<usize, D>>> {
        let seeds = [Seed { index: start, start: D::ZERO }];
        let routes = RouteTree::grow(links.outgoing(), &self.weights, &seeds)?;
        for node in routes.out_of_range() {
            if bfs::path(links, node, goals)?.is_some() {
                return Err(overflow::<D>(node));
            }
        }
        let reached = goals.iter().filter_map(|&goal| Some((goal, routes.sum(goal)?)));
        let nearest =
            reached.reduce(|best, next| if D::is_less(next.1, best.1) { next } else { best });
        let Some((goal, sum)) = nearest else { return Ok(None) };
        let length = D::narrowed(sum).map_err(|_| overflow::<D>(goal))?;
        let nodes = trace::by_parents(goal, |node| routes.parent(node))?;
        Route::through(length, &nodes, links.shape()).map(Some)
    }

    fn explain(&self) -> Explanation {
        let reason = format!("a weight is negative: the lowest is {}", self.least);
        Explanation::new(Algorithm::BellmanFord, reason)
    }
}
