//! Graphs with weights: choosing the algorithm, and answering where no weight is negative.

use std::sync::Arc;

use super::bellman_ford::{Signed, Summand};
use super::build::EdgeList;
use super::dijkstra::{Quest, Queue, Sweep, Width};
use super::number::{Key, Stored};
use super::{Direction, Graph, Links, Metric, bfs, nearest, overflow, route_to};
use crate::query::{Seed, Seeds};
use crate::results::{NONE, Trail, Tree};
use crate::runtime::memory;
use crate::runtime::scratch::ScratchPool;
use crate::runtime::watch::Ticker;
use crate::{Algorithm, Explanation, Result, Route};

pub(super) fn of_integers(edges: EdgeList<i64>, direction: Direction) -> Result<Graph<i64>> {
    build(edges, direction)
}

pub(super) fn of_floats(edges: EdgeList<f64>, direction: Direction) -> Result<Graph<f64>> {
    build(edges.finite()?, direction)
}

fn build<D: Summand + Default>(edges: EdgeList<D>, direction: Direction) -> Result<Graph<D>> {
    let first = edges.weights.first().copied().unwrap_or(D::from_whole(1));
    let (mut least, mut most, mut are_whole) = (first, first, true);
    for &weight in &edges.weights {
        least = if weight < least { weight } else { least };
        most = if weight > most { weight } else { most };
        are_whole &= weight.whole().is_some();
    }
    if least < D::ZERO {
        let (links, weights) = edges.link(direction)?;
        return Ok(Graph::new(links, Arc::new(Signed::new(weights, least))));
    }
    if are_whole && most <= D::from_whole(u8::MAX.into()) {
        // A quarter of the bytes that a scan reads, instead of two thirds.
        let (links, weights) = edges.map(|weight| weight.roughly() as u8)?.link(direction)?;
        let metric = Unsigned::new(&links, weights, (least, most), true);
        return Ok(Graph::new(links, Arc::new(metric)));
    }
    let (links, weights) = edges.link(direction)?;
    let metric = Unsigned::new(&links, weights, (least, most), are_whole || D::IS_EXACT);
    Ok(Graph::new(links, Arc::new(metric)))
}

/// Weights that are not negative, stored as `S`.
struct Unsigned<D, S> {
    weights: Vec<S>,
    least: D,
    most: D,
    are_whole: bool,
    width: Width,
    queues: ScratchPool<Queue<D>>,
    narrow_queues: ScratchPool<Queue<u32>>,
    searchers: ScratchPool<Searcher<D>>,
}

/// Working memory for one route. Between queries, no node has a distance.
struct Searcher<D> {
    queue: Queue<D>,
    distances: Vec<D>,
    parents: Vec<u32>,
    touched: Vec<u32>,
}

impl<D: Key, S: Stored<D> + Send> Metric<D> for Unsigned<D, S> {
    fn weight(&self, arc: usize) -> D {
        self.weights[arc].widened()
    }

    fn distances(&self, links: &Links, sources: &Seeds<D>) -> Result<Vec<D>> {
        Ok(self.search::<false>(links, sources)?.distances)
    }

    fn field(&self, links: &Links, sources: &Seeds<D>) -> Result<Tree<D>> {
        self.search::<true>(links, sources)
    }

    fn path(&self, links: &Links, start: u32, goals: &[u32]) -> Result<Option<Route<usize, D>>> {
        let weighed = self.least != self.most && !goals.is_empty();
        if weighed {
            let route = self.weighed_path(links, start, goals)?;
            if route.is_some() || !self.may_overflow(links, D::ZERO) {
                return Ok(route);
            }
        }
        let Some(nodes) = bfs::path(links, start, goals)? else { return Ok(None) };
        let length = nodes[1..].iter().fold(D::ZERO, |length, _| length.plus(self.most));
        if weighed || length == D::UNREACHABLE {
            return Err(overflow::<D>(nodes[nodes.len() - 1] as u32));
        }
        Ok(Some(Route::new(length, nodes)))
    }

    fn explain(&self) -> Explanation {
        let Self { least, most, .. } = *self;
        if least == most {
            Explanation::new(Algorithm::Bfs, format!("every edge weighs {most}"))
        } else if self.are_whole && most == D::from_whole(1) {
            Explanation::new(Algorithm::ZeroOneBfs, "every edge weighs 0 or 1")
        } else {
            let reason = format!("the weights run from {least} to {most}, and none is negative");
            Explanation::new(Algorithm::Dijkstra, reason)
        }
    }
}

impl<D: Key, S: Stored<D>> Unsigned<D, S> {
    fn new(links: &Links, weights: Vec<S>, (least, most): (D, D), are_whole: bool) -> Self {
        let width = Width::suiting(links.outgoing(), &weights, are_whole);
        let (queues, narrow_queues, searchers) = Default::default();
        Self { weights, least, most, are_whole, width, queues, narrow_queues, searchers }
    }

    /// Above the length of any route without a cycle.
    fn longest(&self, links: &Links, start: D) -> f64 {
        (start.roughly() + self.most.roughly() * links.node_count() as f64) * 1.001
    }

    fn may_overflow(&self, links: &Links, start: D) -> bool {
        self.longest(links, start) >= D::UNREACHABLE.roughly()
    }

    /// The distances; with `TREE`, the nearest sources and the trail too.
    fn search<const TREE: bool>(&self, links: &Links, sources: &Seeds<D>) -> Result<Tree<D>> {
        let Seeds { seeds, limit } = sources;
        let starts = || seeds.iter().map(|seed| seed.start);
        let latest = starts().fold(D::ZERO, |a, b| if b > a { b } else { a });
        let mut tree = if self.least == self.most && self.most > D::ZERO && latest == D::ZERO {
            self.count_steps::<TREE>(links, sources)?
        } else {
            let tree_len = if TREE && seeds.len() == 1 { links.node_count() } else { 0 };
            let mut parents = memory::filled(tree_len, NONE)?;
            let distances = self.weigh(links, sources, latest, &mut parents)?;
            let mut nearest = memory::reserved(tree_len)?;
            if TREE && seeds.len() != 1 {
                let holds = |node: u32, distance: D| {
                    distance == distances[node as usize] && distance < D::UNREACHABLE
                };
                let is_tight = |from: u32, arc: usize, to: u32| {
                    holds(to, distances[from as usize].plus(self.weights[arc].widened()))
                };
                (nearest, parents) = nearest::claim(links.outgoing(), seeds, holds, is_tight)?;
            } else if TREE {
                nearest
                    .extend(distances.iter().map(|&d| if d < D::UNREACHABLE { 0 } else { NONE }));
            }
            Tree { distances, nearest, trail: Trail::Parents(parents) }
        };
        if *limit < D::UNREACHABLE {
            super::cut_at(*limit, &mut tree);
        } else if self.may_overflow(links, latest) {
            check_range(links, &tree.distances)?;
        }
        Ok(tree)
    }

    /// Where all edges weigh the same, a distance follows from a count of steps.
    fn count_steps<const TREE: bool>(&self, links: &Links, sources: &Seeds<D>) -> Result<Tree<D>> {
        // Generous, since float sums round; the caller cuts at the exact limit.
        let limit = (sources.limit.roughly() / self.most.roughly() * 1.001 + 1.0) as u32;
        let limit = if sources.limit == D::UNREACHABLE { NONE } else { limit };
        let Tree { distances: steps, nearest, trail } =
            bfs::flood::<TREE>(links, &sources.counting(limit)?)?;
        // Added up one by one, to round as the weights along a route do. The first is for `NONE`.
        let levels = steps.iter().fold(0, |most, steps| steps.wrapping_add(1).max(most)) as usize;
        let mut lengths = memory::reserved(levels + 1)?;
        lengths.push(D::UNREACHABLE);
        lengths
            .extend(std::iter::successors(Some(D::ZERO), |d| Some(d.plus(self.most))).take(levels));
        let mut distances = memory::reserved(steps.len())?;
        distances.extend(steps.iter().map(|steps| lengths[steps.wrapping_add(1) as usize]));
        Ok(Tree { distances, nearest, trail })
    }

    fn weigh(
        &self,
        links: &Links,
        sources: &Seeds<D>,
        latest: D,
        parents: &mut [u32],
    ) -> Result<Vec<D>> {
        let whole = |seed: &Seed<D>| Some(Seed { index: seed.index, start: seed.start.whole()? });
        let whole_seeds = Some(memory::collected(sources.seeds.iter().map_while(whole))?)
            .filter(|whole| whole.len() == sources.seeds.len());
        let width = if whole_seeds.is_some() { self.width } else { self.width.inexact() };
        match (S::as_bytes(&self.weights), whole_seeds) {
            // Twice as many distances fit in the cache.
            (Some(bytes), Some(seeds)) if self.longest(links, latest) < f64::from(NONE) => {
                let sources = Seeds { seeds, limit: sources.limit.roughly() as u32 };
                let narrow = sweep(links, bytes, &self.narrow_queues, width, &sources, parents)?;
                let widen = |&d: &u32| {
                    std::hint::select_unpredictable(d == NONE, D::UNREACHABLE, D::from_whole(d))
                };
                let mut distances = memory::reserved(narrow.len())?;
                distances.extend(narrow.iter().map(widen));
                Ok(distances)
            }
            _ => sweep(links, &self.weights, &self.queues, width, sources, parents),
        }
    }

    fn weighed_path(
        &self,
        links: &Links,
        start: u32,
        goals: &[u32],
    ) -> Result<Option<Route<usize, D>>> {
        let create = || {
            Ok(Searcher {
                queue: Queue::new(self.width),
                distances: memory::filled(links.node_count(), D::UNREACHABLE)?,
                parents: memory::zeroed(links.node_count())?,
                touched: Vec::new(),
            })
        };
        self.searchers.with(create, |Searcher { queue, distances, parents, touched }| {
            let (arcs, weights, bound) = (links.outgoing(), &self.weights, D::UNREACHABLE);
            let quest = Some(Quest { goals, nearest_goal: None, touched });
            let mut sweep = Sweep { arcs, weights, queue, distances, parents, bound, quest };
            sweep.run(&[Seed { index: start, start: D::ZERO }])?;
            let goal = sweep.quest.and_then(|quest| quest.nearest_goal);
            let route = goal.map(|goal| {
                Ok(Route::new(distances[goal as usize], route_to(goal, |at| parents[at as usize])?))
            });
            touched.drain(..).for_each(|node| distances[node as usize] = D::UNREACHABLE);
            route.transpose()
        })
    }
}

/// The distances, which are final up to the limit.
fn sweep<K: Key, S: Stored<K>>(
    links: &Links,
    weights: &[S],
    queues: &ScratchPool<Queue<K>>,
    width: Width,
    sources: &Seeds<K>,
    parents: &mut [u32],
) -> Result<Vec<K>> {
    let mut found = memory::filled(links.node_count(), K::UNREACHABLE)?;
    queues.with(
        || Ok(Queue::new(width)),
        |queue| {
            queue.width = width;
            let (arcs, bound) = (links.outgoing(), sources.limit.just_above());
            Sweep { arcs, weights, queue, distances: &mut found, parents, bound, quest: None }
                .run(&sources.seeds)
        },
    )?;
    Ok(found)
}

/// An error if an arc leads from a node with a distance to one without: that sum was too large.
fn check_range<D: Key>(links: &Links, distances: &[D]) -> Result<()> {
    let is_reached = |node: u32| distances[node as usize] < D::UNREACHABLE;
    let mut ticker = Ticker::new(links.outgoing().targets.len());
    for node in (0..distances.len() as u32).filter(|&node| is_reached(node)) {
        let neighbours = links.outgoing().neighbours(node);
        if let Some(&beyond) = neighbours.iter().find(|&&next| !is_reached(next)) {
            return Err(overflow::<D>(beyond));
        }
        ticker.tick(neighbours.len())?;
    }
    Ok(())
}
