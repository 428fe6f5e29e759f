//! The nearest source of each node and a route to it, from finished distances.
//!
//! An arc is tight if its weight is the difference of its ends' distances, and the shortest routes
//! are exactly the walks along tight arcs. Each source in turn claims all that it reaches that way,
//! so the lowest index wins a tie, and zero cycles and negative weights need no care.

use super::adjacency::View;
use crate::query::Seed;
use crate::results::NONE;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::{Distance, Result};

/// Each node's nearest source and its parent, given `has_distance(node, distance)` and
/// `is_tight(from, arc, to)`.
pub(super) fn claim<D: Distance>(
    arcs: View,
    seeds: &[Seed<D>],
    has_distance: impl Fn(u32, D) -> bool,
    is_tight: impl Fn(u32, usize, u32) -> bool,
) -> Result<(Vec<u32>, Vec<u32>)> {
    let node_count = arcs.node_count();
    let mut nearest = memory::filled(node_count, NONE)?;
    let mut parents = memory::filled(node_count, NONE)?;
    let mut queue = memory::reserved(node_count)?;
    let mut ticker = Ticker::new(node_count + arcs.targets.len());
    for (seed, source) in seeds.iter().zip(0..) {
        let at = seed.index as usize;
        if nearest[at] != NONE || !has_distance(seed.index, seed.start) {
            continue;
        }
        nearest[at] = source;
        queue.clear();
        queue.push(seed.index);
        let mut head = 0;
        while let Some(&node) = queue.get(head) {
            head += 1;
            if let Some(&later) = queue.get(head + 4) {
                arcs.prefetch_neighbours(later);
            }
            let span = arcs.arcs(node);
            ticker.tick(1 + span.len())?;
            for (arc, &next) in span.clone().zip(&arcs.targets[span]) {
                let at = next as usize;
                if is_tight(node, arc, next) && nearest[at] == NONE {
                    (nearest[at], parents[at]) = (source, node);
                    queue.push(next);
                }
            }
        }
    }
    Ok((nearest, parents))
}
