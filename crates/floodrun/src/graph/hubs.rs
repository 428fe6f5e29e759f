//! Each node's best-connected neighbour, where a bottom-up step of breadth-first search looks first.

use super::adjacency::View;
use crate::Result;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;

/// Fetching a node's list costs about as much as reading this many arcs of it.
pub(super) const LIST_COST: usize = 8;

/// What a bottom-up step reads before any list.
pub(super) struct Hubs {
    /// Of the nodes that lead to each node, about the best connected.
    pub(super) best: Vec<u32>,
    /// One bit for each node that an arc enters, and for each that several do.
    pub(super) entered: Vec<u64>,
    pub(super) entered_often: Vec<u64>,
    /// The node that most arcs enter.
    pub(super) busiest: u32,
}

impl Hubs {
    /// `None` for a graph so sparse or small that no level would be worth a bottom-up step.
    pub(super) fn find(incoming: View, ticker: &mut Ticker) -> Result<Option<Self>> {
        let node_count = incoming.node_count();
        if incoming.targets.len() < (4 * node_count).max(1 << 10) {
            return Ok(None);
        }
        let degree = |node: u32| incoming.arcs(node).len();
        let nodes = 0..node_count as u32;
        // Degrees as bytes, eight steps to a doubling: a float's exponent and first three bits.
        let mut ranks: Vec<u8> = memory::reserved(node_count)?;
        let rank = |node| (((degree(node) + 1) as f32).to_bits() >> 20) - (127 << 3);
        ranks.extend(nodes.clone().map(|node| rank(node).min(255) as u8));
        let mut hubs = Self {
            best: memory::reserved(node_count)?,
            entered: memory::filled(node_count.div_ceil(64), 0)?,
            entered_often: memory::filled(node_count.div_ceil(64), 0)?,
            busiest: nodes.clone().max_by_key(|&node| degree(node)).unwrap_or(0),
        };
        for node in nodes {
            let ranked = |&from: &u32| u64::from(ranks[from as usize]) << 32 | u64::from(from);
            hubs.best.push(incoming.neighbours(node).iter().map(ranked).fold(0, u64::max) as u32);
            hubs.entered[node as usize / 64] |= u64::from(degree(node) > 0) << (node % 64);
            hubs.entered_often[node as usize / 64] |= u64::from(degree(node) > 1) << (node % 64);
            ticker.tick(degree(node))?;
        }
        Ok(Some(hubs))
    }

    /// Whether a bottom-up step looks cheaper than reading `arcs` arcs.
    pub(super) fn costs_less(&self, incoming: View, seen: &[u64], arcs: usize) -> bool {
        let node_count = self.best.len();
        let stride = (node_count / 256).max(8) | 1;
        let mut cost = node_count / 16;
        for node in (0..node_count as u32).step_by(stride) {
            if cost >= arcs {
                break;
            }
            if !has(seen, node) && has(&self.entered, node) {
                cost += stride;
                if !has(seen, self.best[node as usize]) && has(&self.entered_often, node) {
                    let unseen = incoming.neighbours(node).iter().take_while(|&&n| !has(seen, n));
                    cost = cost.saturating_add(stride.saturating_mul(LIST_COST + unseen.count()));
                }
            }
        }
        cost < arcs
    }
}

/// Whether `node` is in a set that has one bit a node.
#[inline(always)]
pub(super) fn has(bits: &[u64], node: u32) -> bool {
    bits[node as usize / 64] >> (node % 64) & 1 == 1
}
