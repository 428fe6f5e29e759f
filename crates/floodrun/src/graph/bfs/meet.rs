//! One route, by two breadth-first searches that meet: from the start, and back from the goals.
//!
//! The side with the narrower frontier takes a whole level. Until they touch, every route is longer
//! than the two depths together, so the first arc between them closes a shortest one.

use crate::Result;
use crate::graph::Links;
use crate::graph::adjacency::View;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;

/// Set in the marks of the side that searches from the goals.
const BACKWARD: u32 = 1 << 31;

/// Working memory, all zeros between queries.
struct Marks {
    /// 0 for an unseen node; otherwise its side, and 1 more than its parent. A root is its own.
    marks: Vec<u32>,
    queues: [Vec<u32>; 2],
}

struct Side<'a> {
    arcs: View<'a>,
    tag: u32,
    /// Every node that this side has marked. The frontier is `queue[head..tail]`.
    queue: &'a mut [u32],
    head: usize,
    tail: usize,
    depth: usize,
}

/// The nodes of a shortest route from `start` to one of `goals`, which are sorted and distinct.
pub(in crate::graph) fn path(
    links: &Links,
    start: u32,
    goals: &[u32],
) -> Result<Option<Vec<usize>>> {
    if goals.binary_search(&start).is_ok() {
        return Ok(Some(vec![start as usize]));
    }
    let list = || memory::zeroed(links.node_count());
    let create = || Ok(Marks { marks: list()?, queues: [list()?, list()?] });
    links.scratch.with(create, |Marks { marks, queues: [forward, backward] }| {
        let mut forward = Side::new(links.outgoing(), 0, forward, &[start], marks);
        let mut backward = Side::new(links.incoming(), BACKWARD, backward, goals, marks);
        let mut ticker = Ticker::new(links.outgoing().targets.len());
        let mut bridge = None;
        while bridge.is_none() && forward.width() > 0 && backward.width() > 0 {
            bridge = if forward.width() <= backward.width() {
                forward.advance(marks, backward.width(), &mut ticker)?
            } else {
                backward.advance(marks, forward.width(), &mut ticker)?.map(|(to, from)| (from, to))
            };
        }
        let route = bridge.map(|(from, to)| {
            let mut route = memory::reserved(forward.depth + backward.depth + 2)?;
            route.extend(to_root(marks, from));
            route.reverse();
            route.extend(to_root(marks, to));
            Ok(route)
        });
        for side in [forward, backward] {
            side.queue[..side.tail].iter().for_each(|&node| marks[node as usize] = 0);
        }
        route.transpose()
    })
}

fn to_root(marks: &[u32], node: u32) -> impl Iterator<Item = usize> {
    let parent = |&at: &usize| Some((marks[at] & !BACKWARD) as usize - 1).filter(|&up| up != at);
    std::iter::successors(Some(node as usize), parent)
}

impl<'a> Side<'a> {
    fn new(
        arcs: View<'a>,
        tag: u32,
        queue: &'a mut [u32],
        roots: &[u32],
        marks: &mut [u32],
    ) -> Self {
        queue[..roots.len()].copy_from_slice(roots);
        roots.iter().for_each(|&root| marks[root as usize] = tag | (root + 1));
        Self { arcs, tag, queue, head: 0, tail: roots.len(), depth: 0 }
    }

    fn width(&self) -> usize {
        self.tail - self.head
    }

    /// Takes levels until one is empty or wider than `widest`, or an arc reaches the other side.
    #[inline(never)]
    fn advance(
        &mut self,
        marks: &mut [u32],
        widest: usize,
        ticker: &mut Ticker,
    ) -> Result<Option<(u32, u32)>> {
        let Self { arcs, tag, mut head, mut tail, mut depth, .. } = *self;
        const WORK_A_TICK: usize = 1 << 14;
        let queue = &mut *self.queue;
        let (mut level_end, mut work) = (tail, 0);
        let bridge = 'search: loop {
            let node = queue[head];
            let neighbours = arcs.neighbours(node);
            for &neighbour in neighbours {
                let mark = &mut marks[neighbour as usize];
                if *mark == 0 {
                    *mark = tag | (node + 1);
                    queue[tail] = neighbour;
                    tail += 1;
                } else if *mark & BACKWARD != tag {
                    break 'search Some((node, neighbour));
                }
            }
            (head, work) = (head + 1, work + 1 + neighbours.len());
            if work >= WORK_A_TICK {
                ticker.tick(std::mem::take(&mut work))?;
            }
            if head == level_end {
                depth += 1;
                if !(1..=widest).contains(&(tail - head)) {
                    break None;
                }
                level_end = tail;
            }
        };
        ticker.tick(work)?;
        (self.head, self.tail, self.depth) = (head, tail, depth);
        Ok(bridge)
    }
}
