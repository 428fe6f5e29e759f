//! Searches on a graph in compressed sparse rows.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Add;

use floodrun::{Direction, Distance};
use floodrun_maps::graphs::Edges;

use super::steps::{UNREACHED, walk_back};

pub struct Rows<W> {
    starts: Vec<usize>,
    arcs: Vec<(u32, W)>,
}

impl<W: Copy + Default> Rows<W> {
    pub fn new(edges: &Edges, weights: &[W], direction: Direction) -> Self {
        let arcs = || {
            edges.ends.iter().zip(weights).flat_map(|(&(from, to), &weight)| {
                let ways = if direction == Direction::Directed { 1 } else { 2 };
                [(from as usize, (to, weight)), (to as usize, (from, weight))]
                    .into_iter()
                    .take(ways)
            })
        };
        let mut starts = vec![0; edges.node_count + 1];
        arcs().for_each(|(from, _)| starts[from + 1] += 1);
        (0..edges.node_count).for_each(|node| starts[node + 1] += starts[node]);
        let (mut free, mut placed) =
            (starts.clone(), vec![Default::default(); starts[edges.node_count]]);
        arcs().for_each(|(from, arc)| {
            placed[free[from]] = arc;
            free[from] += 1;
        });
        Self { starts, arcs: placed }
    }

    pub fn of(&self, node: usize) -> &[(u32, W)] {
        &self.arcs[self.starts[node]..self.starts[node + 1]]
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }
}

pub fn bfs(rows: &Rows<()>, source: usize) -> Vec<u32> {
    let mut distances = vec![UNREACHED; rows.len()];
    distances[source] = 0;
    let mut queue = VecDeque::from([source as u32]);
    while let Some(node) = queue.pop_front() {
        let distance = distances[node as usize] + 1;
        for &(next, ()) in rows.of(node as usize) {
            if distances[next as usize] == UNREACHED {
                distances[next as usize] = distance;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// Distances, and each node's nearest source. The sources are distinct.
pub fn nearest(rows: &Rows<()>, sources: &[usize]) -> (Vec<u32>, Vec<u32>) {
    let (mut distances, mut nearest) = (vec![UNREACHED; rows.len()], vec![UNREACHED; rows.len()]);
    for (&source, label) in sources.iter().zip(0..) {
        (distances[source], nearest[source]) = (0, label);
    }
    let mut queue: VecDeque<u32> = sources.iter().map(|&source| source as u32).collect();
    while let Some(node) = queue.pop_front() {
        let (distance, label) = (distances[node as usize] + 1, nearest[node as usize]);
        for &(next, ()) in rows.of(node as usize) {
            if distances[next as usize] == UNREACHED {
                (distances[next as usize], nearest[next as usize]) = (distance, label);
                queue.push_back(next);
            }
        }
    }
    (distances, nearest)
}

pub fn path(rows: &Rows<()>, start: usize, goal: usize) -> Option<Vec<usize>> {
    let mut parents = vec![UNREACHED; rows.len()];
    parents[start] = start as u32;
    let mut queue = VecDeque::from([start as u32]);
    while parents[goal] == UNREACHED {
        let node = queue.pop_front()?;
        for &(next, ()) in rows.of(node as usize) {
            if parents[next as usize] == UNREACHED {
                parents[next as usize] = node;
                queue.push_back(next);
            }
        }
    }
    Some(walk_back(&parents, goal))
}

/// The labels of an undirected graph's regions.
pub fn labels(rows: &Rows<()>) -> Vec<u32> {
    let (mut labels, mut count, mut stack) = (vec![0; rows.len()], 0, Vec::new());
    for first in 0..rows.len() {
        if labels[first] != 0 {
            continue;
        }
        count += 1;
        labels[first] = count;
        stack.push(first as u32);
        while let Some(node) = stack.pop() {
            for &(next, ()) in rows.of(node as usize) {
                if labels[next as usize] == 0 {
                    labels[next as usize] = count;
                    stack.push(next);
                }
            }
        }
    }
    labels
}

pub fn zero_one_bfs(rows: &Rows<u32>, source: usize) -> Vec<i64> {
    let mut distances = vec![i64::MAX; rows.len()];
    distances[source] = 0;
    let mut queue = VecDeque::from([(source as u32, 0)]);
    while let Some((node, distance)) = queue.pop_front() {
        if distance > distances[node as usize] {
            continue;
        }
        for &(next, weight) in rows.of(node as usize) {
            let offer = distance + i64::from(weight);
            if offer < distances[next as usize] {
                distances[next as usize] = offer;
                match weight {
                    0 => queue.push_front((next, offer)),
                    _ => queue.push_back((next, offer)),
                }
            }
        }
    }
    distances
}

/// The heap holds a distance's bits, which sort as it does in either type.
pub fn dijkstra<W: Copy + Default + Into<D>, D: Distance + Add<Output = D>>(
    rows: &Rows<W>,
    source: usize,
) -> Vec<D> {
    let mut distances = vec![D::UNREACHABLE; rows.len()];
    distances[source] = D::ZERO;
    let mut heap = BinaryHeap::from([Reverse((0_u64, source as u32))]);
    while let Some(Reverse((bits, node))) = heap.pop() {
        let distance: D = bytemuck::cast(bits);
        if distance > distances[node as usize] {
            continue;
        }
        for &(next, weight) in rows.of(node as usize) {
            let offer = distance + weight.into();
            if offer < distances[next as usize] {
                distances[next as usize] = offer;
                heap.push(Reverse((bytemuck::cast(offer), next)));
            }
        }
    }
    distances
}

/// Rounds over every arc until one changes nothing; `None` for a negative cycle.
pub fn bellman_ford(rows: &Rows<i64>, source: usize) -> Option<Vec<i64>> {
    let mut distances = vec![i64::MAX; rows.len()];
    distances[source] = 0;
    for _ in 0..rows.len() {
        let mut changed = false;
        for node in 0..rows.len() {
            let distance = distances[node];
            if distance == i64::MAX {
                continue;
            }
            for &(next, weight) in rows.of(node) {
                if distance + weight < distances[next as usize] {
                    distances[next as usize] = distance + weight;
                    changed = true;
                }
            }
        }
        if !changed {
            return Some(distances);
        }
    }
    None
}
