//! Breadth-first searches on a grid. The neighbours are a type parameter, so that each move set
//! gets its own unrolled loop, as it would if written out by hand.

use std::collections::VecDeque;

use floodrun::Shape;

pub const UNREACHED: u32 = u32::MAX;

pub trait Neighbours: Copy {
    fn each(self, index: usize, visit: impl FnMut(usize));
}

/// Moves `4` on a flat map.
#[derive(Clone, Copy)]
pub struct Four(pub Shape);

impl Neighbours for Four {
    #[inline(always)]
    fn each(self, index: usize, mut visit: impl FnMut(usize)) {
        let (rows, cols) = (self.0.rows(), self.0.cols());
        let (row, col) = (index / cols, index % cols);
        if row > 0 {
            visit(index - cols);
        }
        if col > 0 {
            visit(index - 1);
        }
        if col + 1 < cols {
            visit(index + 1);
        }
        if row + 1 < rows {
            visit(index + cols);
        }
    }
}

/// Moves `8` on a flat map.
#[derive(Clone, Copy)]
pub struct Eight(pub Shape);

impl Neighbours for Eight {
    #[inline(always)]
    fn each(self, index: usize, mut visit: impl FnMut(usize)) {
        let (rows, cols) = (self.0.rows(), self.0.cols());
        let (row, col) = (index / cols, index % cols);
        for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        {
            let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if row < rows && col < cols {
                visit(row * cols + col);
            }
        }
    }
}

/// Moves `4` in 3-D.
#[derive(Clone, Copy)]
pub struct Six(pub Shape);

impl Neighbours for Six {
    #[inline(always)]
    fn each(self, index: usize, mut visit: impl FnMut(usize)) {
        let area = self.0.rows() * self.0.cols();
        let (layer, within) = (index / area, index % area);
        if layer > 0 {
            visit(index - area);
        }
        Four(self.0).each(within, |next| visit(layer * area + next));
        if layer + 1 < self.0.layers() {
            visit(index + area);
        }
    }
}

pub fn distances(open: &[bool], moves: impl Neighbours, sources: &[usize]) -> Vec<u32> {
    let mut distances = vec![UNREACHED; open.len()];
    sources.iter().for_each(|&source| distances[source] = 0);
    let mut queue: VecDeque<u32> = sources.iter().map(|&source| source as u32).collect();
    while let Some(index) = queue.pop_front() {
        let distance = distances[index as usize] + 1;
        moves.each(index as usize, |next| {
            if open[next] && distances[next] == UNREACHED {
                distances[next] = distance;
                queue.push_back(next as u32);
            }
        });
    }
    distances
}

/// Distances, and each cell's nearest source. The sources are distinct.
pub fn nearest(open: &[bool], moves: impl Neighbours, sources: &[usize]) -> (Vec<u32>, Vec<u32>) {
    let mut distances = vec![UNREACHED; open.len()];
    let mut nearest = vec![UNREACHED; open.len()];
    for (&source, label) in sources.iter().zip(0..) {
        (distances[source], nearest[source]) = (0, label);
    }
    let mut queue: VecDeque<u32> = sources.iter().map(|&source| source as u32).collect();
    while let Some(index) = queue.pop_front() {
        let (distance, label) = (distances[index as usize] + 1, nearest[index as usize]);
        moves.each(index as usize, |next| {
            if open[next] && distances[next] == UNREACHED {
                (distances[next], nearest[next]) = (distance, label);
                queue.push_back(next as u32);
            }
        });
    }
    (distances, nearest)
}

pub fn path(
    open: &[bool],
    moves: impl Neighbours,
    start: usize,
    goal: usize,
) -> Option<Vec<usize>> {
    let mut parents = vec![UNREACHED; open.len()];
    parents[start] = start as u32;
    let mut queue = VecDeque::from([start as u32]);
    while parents[goal] == UNREACHED {
        let index = queue.pop_front()?;
        moves.each(index as usize, |next| {
            if open[next] && parents[next] == UNREACHED {
                parents[next] = index;
                queue.push_back(next as u32);
            }
        });
    }
    Some(walk_back(&parents, goal))
}

/// Two queues take turns: the hazard's, as often as its speed allows, then the walker's.
pub fn escape(
    open: &[bool],
    moves: impl Neighbours,
    start: usize,
    exits: &[usize],
    (hazards, speed): (&[usize], f64),
) -> Option<Vec<usize>> {
    let (mut dry, mut is_exit) = (open.to_vec(), vec![false; open.len()]);
    exits.iter().for_each(|&exit| is_exit[exit] = true);
    hazards.iter().for_each(|&hazard| dry[hazard] = false);
    let mut parents = vec![UNREACHED; open.len()];
    parents[start] = start as u32;
    let mut water: VecDeque<u32> = hazards.iter().map(|&hazard| hazard as u32).collect();
    let mut walkers = VecDeque::from([start as u32]);
    let (mut reached, mut turns) = (None, 0.0);
    while reached.is_none() {
        if walkers.is_empty() {
            return None;
        }
        turns += speed;
        while turns >= 1.0 {
            turns -= 1.0;
            for _ in 0..water.len() {
                moves.each(water.pop_front()? as usize, |next| {
                    if dry[next] && !is_exit[next] {
                        dry[next] = false;
                        water.push_back(next as u32);
                    }
                });
            }
        }
        for _ in 0..walkers.len() {
            let index = walkers.pop_front()?;
            moves.each(index as usize, |next| {
                if dry[next] && parents[next] == UNREACHED {
                    parents[next] = index;
                    walkers.push_back(next as u32);
                    if is_exit[next] {
                        reached = Some(next);
                    }
                }
            });
        }
    }
    Some(walk_back(&parents, reached?))
}

pub fn labels(open: &[bool], moves: impl Neighbours) -> (Vec<u32>, Vec<u32>) {
    let mut labels = vec![0; open.len()];
    let (mut sizes, mut stack) = (Vec::new(), Vec::new());
    for first in 0..open.len() {
        if !open[first] || labels[first] != 0 {
            continue;
        }
        let (label, mut size) = (sizes.len() as u32 + 1, 0);
        labels[first] = label;
        stack.push(first as u32);
        while let Some(index) = stack.pop() {
            size += 1;
            moves.each(index as usize, |next| {
                if open[next] && labels[next] == 0 {
                    labels[next] = label;
                    stack.push(next as u32);
                }
            });
        }
        sizes.push(size);
    }
    (labels, sizes)
}

pub fn walk_back(parents: &[u32], end: usize) -> Vec<usize> {
    let previous = |&index: &usize| Some(parents[index] as usize).filter(|&parent| parent != index);
    let mut route: Vec<usize> = std::iter::successors(Some(end), previous).collect();
    route.reverse();
    route
}
