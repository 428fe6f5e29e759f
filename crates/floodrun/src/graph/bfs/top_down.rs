//! The frontier finds the next level.
//!
//! On a road map a plain search spends most of its time on two branches that it cannot predict:
//! whether a node has another neighbour, and whether that one is new. So short lists are first
//! copied end to end, eight places at a time, and every neighbour is written to the next level,
//! which grows only if it was new.

use super::{GROUP, LANES, Lists, Search, add, has};
use crate::Result;

impl<const TREE: bool> Search<'_, TREE> {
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
        let Lists { frontier, next, finders, seen, copies: [targets, origins], .. } =
            &mut *self.lists;
        let mut level = NextLevel::<TREE> { nodes: next, finders, seen, len: 0 };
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
