//! Searches with state: a table with an entry for every state, or a hash map where there is no
//! telling how many there are.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use floodrun::Shape;
use rustc_hash::FxHashMap;

use super::steps::{Four, Neighbours, UNREACHED};

/// A state is a cell in one of `layers` layers; `moves(cell, layer, visit)` lists what follows it.
fn layered(
    (cells, layers): (usize, usize),
    (start, goal): (usize, usize),
    moves: impl Fn(usize, usize, &mut Frontier),
) -> Option<Vec<usize>> {
    // Zeros cost nothing until touched, so a parent is stored as 1 more than it is.
    let parents = vec![0; cells * layers];
    let mut frontier = Frontier { cells, parents, queue: VecDeque::new(), from: UNREACHED };
    frontier.visit(start, 0);
    while let Some((cell, layer)) = frontier.queue.pop_front() {
        let state = layer as usize * cells + cell as usize;
        if cell as usize == goal {
            let parent = |&state: &usize| Some(frontier.parents[state]).filter(|&p| p != UNREACHED);
            let states = std::iter::successors(Some(state), |s| Some(parent(s)? as usize - 1));
            let mut route: Vec<usize> = states.map(|state| state % cells).collect();
            route.reverse();
            return Some(route);
        }
        frontier.from = state as u32 + 1;
        moves(cell as usize, layer as usize, &mut frontier);
    }
    None
}

struct Frontier {
    cells: usize,
    parents: Vec<u32>,
    queue: VecDeque<(u32, u32)>,
    from: u32,
}

impl Frontier {
    #[inline(always)]
    fn visit(&mut self, cell: usize, layer: usize) {
        let parent = &mut self.parents[layer * self.cells + cell];
        if *parent == 0 {
            *parent = self.from;
            self.queue.push_back((cell as u32, layer as u32));
        }
    }
}

pub fn breaks(
    open: &[bool],
    shape: Shape,
    ends: (usize, usize),
    most: usize,
) -> Option<Vec<usize>> {
    layered((open.len(), most + 1), ends, |cell, broken, frontier| {
        Four(shape).each(cell, |next| {
            let broken = broken + usize::from(!open[next]);
            if broken <= most {
                frontier.visit(next, broken);
            }
        });
    })
}

pub fn jumps(open: &[bool], shape: Shape, ends: (usize, usize), most: usize) -> Option<Vec<usize>> {
    const LEAPS: [(isize, isize); 8] =
        [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];
    let (rows, cols) = (shape.rows(), shape.cols());
    layered((open.len(), most + 1), ends, |cell, jumped, frontier| {
        Four(shape).each(cell, |next| {
            if open[next] {
                frontier.visit(next, jumped);
            }
        });
        if jumped < most {
            for (down, right) in LEAPS {
                let row = (cell / cols).wrapping_add_signed(down);
                let col = (cell % cols).wrapping_add_signed(right);
                if row < rows && col < cols && open[row * cols + col] {
                    frontier.visit(row * cols + col, jumped + 1);
                }
            }
        }
    })
}

/// `map` holds `#`, `.`, and the first `kinds` letters: small for keys, capital for doors.
pub fn keys(map: &[u8], shape: Shape, ends: (usize, usize), kinds: usize) -> Option<Vec<usize>> {
    layered((map.len(), 1 << kinds), ends, |cell, held, frontier| {
        Four(shape).each(cell, |next| match map[next] {
            b'.' => frontier.visit(next, held),
            key @ b'a'..=b'z' => frontier.visit(next, held | 1 << (key - b'a')),
            door @ b'A'..=b'Z' if held >> (door - b'A') & 1 == 1 => frontier.visit(next, held),
            _ => {}
        });
    })
}

pub fn search<S: Copy + Eq + Hash, I: IntoIterator<Item = S>>(
    start: S,
    successors: impl Fn(&S) -> I,
    goal: S,
) -> Option<Vec<S>> {
    let mut parents = FxHashMap::from_iter([(start, start)]);
    let mut queue = VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        for next in successors(&state) {
            if let Entry::Vacant(entry) = parents.entry(next) {
                entry.insert(state);
                if next == goal {
                    return Some(route(goal, |state| parents[state]));
                }
                queue.push_back(next);
            }
        }
    }
    None
}

pub fn search_weighted<S: Copy + Ord + Hash, I: IntoIterator<Item = (S, i64)>>(
    start: S,
    successors: impl Fn(&S) -> I,
    goal: S,
) -> Option<(Vec<S>, i64)> {
    let mut best = FxHashMap::from_iter([(start, (0, start))]);
    let mut heap = BinaryHeap::from([Reverse((0, start))]);
    while let Some(Reverse((distance, state))) = heap.pop() {
        if state == goal {
            return Some((route(goal, |state| best[state].1), distance));
        } else if distance > best[&state].0 {
            continue;
        }
        for (next, weight) in successors(&state) {
            let known = best.entry(next).or_insert((i64::MAX, state));
            if distance + weight < known.0 {
                *known = (distance + weight, state);
                heap.push(Reverse((distance + weight, next)));
            }
        }
    }
    None
}

fn route<S: Copy + Eq>(end: S, parent: impl Fn(&S) -> S) -> Vec<S> {
    let previous = |state: &S| Some(parent(state)).filter(|parent| parent != state);
    let mut route: Vec<S> = std::iter::successors(Some(end), previous).collect();
    route.reverse();
    route
}
