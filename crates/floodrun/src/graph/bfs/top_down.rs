//! The frontier finds the next level.
//!
//! On a road map a plain search spends most of its time on two branches that it cannot predict:
//! whether a node has another neighbour, and whether that one is new. So short lists are first
//! copied end to end, eight places at a time, and every neighbour is written to the next level,
//! which grows only if it was new. On a chain both branches are predictable and waiting for the
//! data costs more, so thin levels keep them.

use super::{Flood, Lists, add, has};
use crate::Result;

/// A level is thin while its nodes are this few, and have no more arcs than `THIN_ARCS` each.
const THIN_NODES: usize = 4;
const THIN_ARCS: usize = 16;
const LANES: usize = 8;
/// The nodes whose lists are copied together: their buffers stay in the first-level cache.
const GROUP: usize = 64;

impl<const TREE: bool> Flood<'_, TREE> {
    pub(super) fn is_thin(&self) -> bool {
        let is_small = |&node: &u32| self.links.outgoing().arcs(node).len() <= THIN_ARCS;
        self.width <= THIN_NODES && self.lists.frontier[..self.width].iter().all(is_small)
    }

    /// Advances while levels have few nodes, to `stop` at most.
    pub(super) fn walk(&mut self, stop: u32) -> Result<()> {
        const LEVELS_A_TICK: u32 = 1 << 12;
        let outgoing = self.links.outgoing();
        let Lists { frontier, next, seen, .. } = &mut *self.lists;
        let (mut from, mut to, seen) = (&mut frontier[..], &mut next[..], &mut seen[..]);
        let (distances, mut level, mut width) = (&mut self.distances[..], self.level, self.width);
        let stop = stop.min(level.saturating_add(LEVELS_A_TICK));
        let mut work = 0;
        while (1..=THIN_NODES).contains(&width) && level < stop {
            level += 1;
            let mut found = 0;
            for &node in &from[..width] {
                let neighbours = outgoing.neighbours(node);
                work += neighbours.len();
                for &neighbour in neighbours {
                    if !has(seen, neighbour) {
                        add(seen, neighbour);
                        distances[neighbour as usize] = level;
                        if TREE {
                            self.parents[neighbour as usize] = node;
                            self.nearest[neighbour as usize] = self.nearest[node as usize];
                        }
                        to[found] = neighbour;
                        found += 1;
                    }
                }
            }
            (from, to, width) = (to, from, found);
        }
        if (level - self.level) % 2 == 1 {
            std::mem::swap(frontier, next);
        }
        (self.level, self.width) = (level, width);
        self.ticker.tick(work)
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
