//! Strongly connected regions, by Tarjan's algorithm with a stack of its own in place of recursion.
//!
//! A depth-first search numbers the nodes as it finds them, and keeps for each the lowest number
//! that it can reach among nodes that have no region yet. A node that reaches none below its own is
//! the first of a region, which holds it and every node found since that has no region.

use super::Graph;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::{Distance, Regions, Result};

/// The lowest number of a node that has its region, so that it lowers no other.
const DONE: u32 = u32::MAX;

/// A node whose arcs are being followed.
struct Visit {
    node: u32,
    number: u32,
    arcs_followed: usize,
}

impl<D: Distance> Graph<D> {
    /// The regions of nodes that all reach each other along the edges' direction, in linear time.
    ///
    /// ```
    /// let streets = floodrun::Graph::from_adjacency([vec![1], vec![0, 2], vec![]])?;
    /// assert_eq!(streets.strong_regions()?.labels(), [1, 1, 2]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only running out of memory, or an interruption.
    pub fn strong_regions(&self) -> Result<Regions<usize>> {
        label(&self.links)
    }
}

fn label(links: &super::Links) -> Result<Regions<usize>> {
    let (arcs, len) = (links.outgoing(), links.node_count());
    // 0 until a node is found.
    let mut lowest: Vec<u32> = memory::zeroed(len)?;
    let mut first_of_region: Vec<u32> = memory::zeroed(len)?;
    let (mut path, mut without_region, mut found) = (Vec::<Visit>::new(), Vec::new(), 0);
    let mut ticker = Ticker::new(len + arcs.targets.len());
    for root in 0..len as u32 {
        let mut fresh = Some(root).filter(|&root| lowest[root as usize] == 0);
        loop {
            ticker.tick(1)?;
            if let Some(node) = fresh.take() {
                found += 1;
                lowest[node as usize] = found;
                memory::push(&mut path, Visit { node, number: found, arcs_followed: 0 })?;
                memory::push(&mut without_region, node)?;
            }
            let Some(Visit { node, number, arcs_followed }) = path.last_mut() else { break };
            match arcs.neighbours(*node).get(*arcs_followed) {
                // The arc is looked at again once its end is finished.
                Some(&to) if lowest[to as usize] == 0 => fresh = Some(to),
                Some(&to) => {
                    lowest[*node as usize] = lowest[*node as usize].min(lowest[to as usize]);
                    *arcs_followed += 1;
                }
                None => {
                    while lowest[*node as usize] == *number
                        && let Some(member) = without_region.pop()
                    {
                        (lowest[member as usize], first_of_region[member as usize]) = (DONE, *node);
                    }
                    path.pop();
                }
            }
        }
    }

    let (mut label_of_first, mut sizes) = (lowest, Vec::new());
    for first in &mut first_of_region {
        let label = &mut label_of_first[*first as usize];
        if *label == DONE {
            memory::push(&mut sizes, 0)?;
            *label = sizes.len() as u32;
        }
        sizes[*label as usize - 1] += 1;
        *first = *label;
    }
    Ok(Regions::new(links.shape(), first_of_region, sizes))
}
