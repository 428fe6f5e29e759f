//! The frontier finds the next level.
//!
//! On a road map a plain search spends most of its time on two branches that it cannot predict:
//! whether a node has another neighbour, and whether that one is new. So short lists are first
//! copied end to end, eight places at a time, and every neighbour is written to the next level,
//! which grows only if it was new. On a chain both branches are predictable and waiting for the
//! data costs more, so thin levels keep them.

use std::ops::Range;

use super::{Lists, Search, add, has};
use crate::Result;
use crate::graph::adjacency::View;
use crate::weighted::NONE;

/// A level is thin while its nodes are this few, and have no more arcs than `THIN_ARCS` each.
const THIN_NODES: usize = 4;
const THIN_ARCS: usize = 16;
const LANES: usize = 8;
/// The nodes whose lists are copied together: their buffers stay in the first-level cache.
const GROUP: usize = 64;

impl<const TREE: bool> Search<'_, TREE> {
    pub(super) fn is_thin(&self) -> bool {
        let is_small = |&node: &u32| self.links.outgoing().arcs(node).len() <= THIN_ARCS;
        self.width <= THIN_NODES && self.lists.frontier[..self.width].iter().all(is_small)
    }

    /// Advances while levels have few nodes, to `stop` at most.
    pub(super) fn walk(&mut self, stop: u32) -> Result<()> {
        let Lists { frontier, next, seen, .. } = &mut *self.lists;
        let walker = Walker::<TREE> {
            outgoing: self.links.outgoing(),
            seen,
            distances: &mut self.distances,
            parents: &mut self.parents,
            nearest: &mut self.nearest,
        };
        let (level, width) = (self.level, self.width);
        next[..width].copy_from_slice(&frontier[..width]);
        let (last, reached) = self.cpu.run(
            #[inline(always)]
            |_| walker.walk(next, width, level, stop),
        );
        (self.level, self.width) = (reached, last.len());
        frontier[..last.len()].copy_from_slice(&next[last.clone()]);
        self.ticker.tick(2 * last.end)
    }

    /// Advances one level.
    pub(super) fn push(&mut self) -> Result<()> {
        let found = self.cpu.run(
            #[inline(always)]
            |_| self.find_next(),
        )?;
        self.level += 1;
        let Lists { frontier, next, finders, .. } = &mut *self.lists;
        for (&node, &finder) in next[..found].iter().zip(&*finders) {
            self.distances[node as usize] = self.level;
            if TREE {
                self.parents[node as usize] = finder;
                self.nearest[node as usize] = self.nearest[finder as usize];
            }
        }
        std::mem::swap(frontier, next);
        self.width = found;
        Ok(())
    }

    #[inline(always)]
    fn find_next(&mut self) -> Result<usize> {
        let outgoing = self.links.outgoing();
        let Lists { frontier, next, finders, seen, .. } = &mut *self.lists;
        let mut level = NextLevel::<TREE> { nodes: next, finders, seen, len: 0 };
        let (mut targets, mut origins) = ([0; GROUP * LANES], [0; GROUP * LANES]);
        for group in frontier[..self.width].chunks(GROUP) {
            // Asked for together, the lists of a group arrive together.
            group.iter().for_each(|&node| outgoing.prefetch_neighbours(node));
            let (mut copied, mut work) = (0, group.len());
            for &node in group {
                let arcs = outgoing.arcs(node);
                work += arcs.len();
                match outgoing.targets[arcs.start..].first_chunk::<LANES>() {
                    Some(lanes) if arcs.len() <= LANES => {
                        targets[copied..][..LANES].copy_from_slice(lanes);
                        if TREE {
                            origins[copied..][..LANES].fill(node);
                        }
                        copied += arcs.len();
                    }
                    _ => {
                        level.offer(&targets[..copied], origins.iter().copied());
                        copied = 0;
                        level.offer(&outgoing.targets[arcs], std::iter::repeat(node));
                    }
                }
            }
            level.offer(&targets[..copied], origins.iter().copied());
            self.ticker.tick(work)?;
        }
        Ok(level.len)
    }
}

struct Walker<'a, const TREE: bool> {
    outgoing: View<'a>,
    seen: &'a mut [u64],
    distances: &'a mut [u32],
    parents: &'a mut [u32],
    nearest: &'a mut [u32],
}

impl<const TREE: bool> Walker<'_, TREE> {
    /// The textbook loop, from `queue[..width]`. Returns where the last level is, and its number.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn walk(
        self,
        queue: &mut [u32],
        width: usize,
        mut level: u32,
        stop: u32,
    ) -> (Range<usize>, u32) {
        /// Few enough that the queue stays in the first-level cache.
        const LEVELS_A_CALL: u32 = 1 << 10;
        let Self { outgoing, seen, distances, parents, nearest } = self;
        let node_count = outgoing.node_count();
        assert!(distances.len() == node_count && seen.len() == node_count.div_ceil(64));
        assert!(queue.len() > node_count && (1..=THIN_NODES).contains(&width));
        assert!(queue[..width].iter().all(|&node| (node as usize) < node_count));
        let (mut head, mut level_end, mut tail) = (0, width, width);
        let stop = stop.min(level.saturating_add(LEVELS_A_CALL));
        level += 1;
        loop {
            // SAFETY: `head < tail <= queue.len()`, and the queue holds only nodes of the graph.
            let (node, neighbours) = unsafe {
                let node = *queue.get_unchecked(head);
                (node, outgoing.neighbours_unchecked(node))
            };
            for &neighbour in neighbours {
                let at = neighbour as usize;
                // SAFETY: every arc leads to a node, and both slices cover all nodes.
                let (distance, word) =
                    unsafe { (distances.get_unchecked_mut(at), seen.get_unchecked_mut(at / 64)) };
                if *distance == NONE {
                    (*distance, *word) = (level, *word | 1 << (at % 64));
                    if TREE {
                        (parents[at], nearest[at]) = (node, nearest[node as usize]);
                    }
                    queue[tail] = neighbour;
                    tail += 1;
                }
            }
            head += 1;
            if head == level_end {
                if level == stop || !(1..=THIN_NODES).contains(&(tail - head)) {
                    return (head..tail, level);
                }
                (level, level_end) = (level + 1, tail);
            }
        }
    }
}

struct NextLevel<'a, const TREE: bool> {
    nodes: &'a mut [u32],
    finders: &'a mut [u32],
    seen: &'a mut [u64],
    len: usize,
}

impl<const TREE: bool> NextLevel<'_, TREE> {
    #[inline(always)]
    fn offer(&mut self, targets: &[u32], origins: impl Iterator<Item = u32>) {
        for (&node, origin) in targets.iter().zip(origins) {
            let is_new = !has(self.seen, node);
            add(self.seen, node);
            self.nodes[self.len] = node;
            if TREE {
                self.finders[self.len] = origin;
            }
            self.len += usize::from(is_new);
        }
    }
}
