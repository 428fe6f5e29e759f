//! The plain rounds of Bellman-Ford, over the nodes that have changed.
//!
//! Where routes have few edges, a few rounds through memory in order beat any bookkeeping. They
//! find no cycle and are slow on long routes, so they only get a try, and only where sums are exact.

use super::Summand;
use crate::Result;
use crate::graph::adjacency::View;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::weighted::Seed;

pub(super) const MOST_ROUNDS: usize = 32;
/// The try ends once the arcs have been read this many times over.
const MOST_READINGS: usize = 10;

/// The distances, if they settle soon. No sum of `MOST_ROUNDS` weights a node may round or overflow.
pub(super) fn attempt<D: Summand>(
    arcs: View,
    weights: &[D],
    seeds: &[Seed<D>],
) -> Result<Option<Vec<D>>> {
    let mut distances = memory::filled(arcs.node_count(), D::UNREACHABLE)?;
    let mut changed = memory::filled(arcs.node_count().div_ceil(64), 0_u64)?;
    let lower = |distances: &mut [D], changed: &mut [u64], node: u32, offer: D| {
        let known = &mut distances[node as usize];
        if offer < *known {
            *known = offer;
            changed[node as usize / 64] |= 1 << (node % 64);
        }
    };
    for seed in seeds {
        lower(&mut distances, &mut changed, seed.index, seed.start + D::ZERO);
    }
    let (mut work, most_work) = (0, MOST_READINGS * weights.len());
    let mut ticker = Ticker::new(most_work);
    for _ in 0..MOST_ROUNDS {
        for word in 0..changed.len() {
            // Each node once a round, but also those that change just ahead of it.
            let mut ahead = u64::MAX;
            while changed[word] & ahead != 0 {
                let bit = (changed[word] & ahead).trailing_zeros();
                (changed[word], ahead) = (changed[word] & !(1 << bit), u64::MAX << bit << 1);
                let node = word as u32 * 64 + bit;
                let (span, distance) = (arcs.arcs(node), distances[node as usize]);
                work += span.len();
                ticker.tick(1 + span.len())?;
                for (&to, &weight) in arcs.targets[span.clone()].iter().zip(&weights[span]) {
                    lower(&mut distances, &mut changed, to, distance + weight);
                }
            }
        }
        if changed.iter().all(|&word| word == 0) {
            return Ok(Some(distances));
        } else if work > most_work {
            break;
        }
    }
    Ok(None)
}
