//! Weighted searches on a grid: Dijkstra's algorithm on a `BinaryHeap`, and 0-1 BFS on a `VecDeque`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::steps::Neighbours;

/// A distance that the heap can order.
pub trait Length: Copy + PartialOrd + std::ops::Add<Output = Self> {
    const ZERO: Self;
    const UNREACHED: Self;
    fn key(self) -> u64;
}

impl Length for i64 {
    const ZERO: Self = 0;
    const UNREACHED: Self = Self::MAX;
    fn key(self) -> u64 {
        self as u64
    }
}

impl Length for f64 {
    const ZERO: Self = 0.0;
    const UNREACHED: Self = Self::INFINITY;
    /// Floats that are not negative sort as their bits do.
    fn key(self) -> u64 {
        self.to_bits()
    }
}

/// Distances from `source`. `step` prices a move between two neighbours, or forbids it.
pub fn distances<L: Length>(
    (len, moves): (usize, impl Neighbours),
    step: impl Fn(usize, usize) -> Option<L>,
    source: usize,
) -> Vec<L> {
    search((len, moves), step, source, usize::MAX, |_, _| ())
}

/// The length of a shortest route, and its cells from the goal back.
pub fn path<L: Length>(
    (len, moves): (usize, impl Neighbours),
    step: impl Fn(usize, usize) -> Option<L>,
    (start, goal): (usize, usize),
) -> (L, Vec<u32>) {
    let mut parents = vec![0; len];
    let distances = search((len, moves), step, start, goal, |from, to| parents[to] = from as u32);
    let before = |&cell: &u32| (cell as usize != start).then(|| parents[cell as usize]);
    let reached = (distances[goal] < L::UNREACHED).then_some(goal as u32);
    (distances[goal], std::iter::successors(reached, before).collect())
}

/// Distances from `source`, and each cell's parent.
pub fn tree<L: Length>(
    (len, moves): (usize, impl Neighbours),
    step: impl Fn(usize, usize) -> Option<L>,
    source: usize,
) -> (Vec<L>, Vec<u32>, Vec<u32>) {
    let (mut parents, mut nearest) = (vec![u32::MAX; len], vec![u32::MAX; len]);
    nearest[source] = 0;
    let link = |from, to| (parents[to], nearest[to]) = (from as u32, nearest[from]);
    (search((len, moves), step, source, usize::MAX, link), parents, nearest)
}

#[inline(always)]
fn search<L: Length>(
    (len, moves): (usize, impl Neighbours),
    step: impl Fn(usize, usize) -> Option<L>,
    source: usize,
    goal: usize,
    mut link: impl FnMut(usize, usize),
) -> Vec<L> {
    let mut distances = vec![L::UNREACHED; len];
    distances[source] = L::ZERO;
    let mut heap = BinaryHeap::from([Reverse((L::ZERO.key(), source as u32))]);
    while let Some(Reverse((key, cell))) = heap.pop() {
        let (cell, distance) = (cell as usize, distances[cell as usize]);
        if cell == goal {
            break;
        }
        if key > distance.key() {
            continue;
        }
        moves.each(cell, |next| {
            if let Some(offer) = step(cell, next).map(|cost| distance + cost)
                && offer < distances[next]
            {
                distances[next] = offer;
                link(cell, next);
                heap.push(Reverse((offer.key(), next as u32)));
            }
        });
    }
    distances
}

/// Every cost is 0, 1, or a wall.
pub fn zero_one(costs: &[i64], moves: impl Neighbours, source: usize) -> Vec<i64> {
    let mut distances = vec![i64::MAX; costs.len()];
    distances[source] = 0;
    let mut queue = VecDeque::from([source as u32]);
    while let Some(cell) = queue.pop_front() {
        let distance = distances[cell as usize];
        moves.each(cell as usize, |next| {
            let cost = costs[next];
            if cost != i64::MAX && distance + cost < distances[next] {
                distances[next] = distance + cost;
                match cost {
                    0 => queue.push_front(next as u32),
                    _ => queue.push_back(next as u32),
                }
            }
        });
    }
    distances
}
