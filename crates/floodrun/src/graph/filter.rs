//! One bit a node that turns most arcs away without reading a distance.
//!
//! On a large, dense graph nearly every arc leads to a node that is already nearer, and learning so
//! from the distances is a cache miss each time. The bits fit in the cache. They mark the nodes known
//! to be within a threshold: an offer at or past it is of no use to them. Distances only fall, so old
//! bits stay true; they are rebuilt once enough arcs have been read to pay for it.

use super::network::WeightedArcs;
use crate::simd::{Bits, Cpu};
use crate::weighted::Labels;
use crate::{Distance, Result};

/// The distances of fewer nodes fit in the second-level cache themselves.
const LEAST_NODES: usize = 1 << 17;
const SAMPLE: usize = 256;

pub(super) struct NearNodes<L> {
    near: Option<Bits>,
    threshold: L,
    arcs_since_built: usize,
}

impl<L: Distance> NearNodes<L> {
    /// It turns nothing away until it is built.
    pub(super) fn new() -> Self {
        Self { near: None, threshold: L::UNREACHABLE, arcs_since_built: 0 }
    }

    /// Once it is built, a test of whether a distance might improve a node.
    #[inline(always)]
    pub(super) fn test(&self) -> Option<impl Fn(u32, L) -> bool> {
        let (near, threshold) = (self.near.as_ref()?, self.threshold);
        Some(move |node: u32, distance: L| !near.get(node as usize) | (distance < threshold))
    }

    /// Counts `arc_count` arcs that are about to be read from nodes at about `current`.
    #[inline(always)]
    pub(super) fn keep_up(
        &mut self,
        arc_count: usize,
        current: L,
        arcs: WeightedArcs<L>,
        labels: &Labels<L>,
    ) -> Result<()> {
        let node_count = arcs.arcs.node_count();
        self.arcs_since_built += arc_count;
        if self.arcs_since_built < node_count || node_count < LEAST_NODES {
            return Ok(());
        }
        self.arcs_since_built = 0;
        self.build(current, arcs, labels)
    }

    /// Takes the threshold that turns most of a sample of arcs away, if that is half of them.
    #[inline(never)]
    fn build(&mut self, current: L, arcs: WeightedArcs<L>, labels: &Labels<L>) -> Result<()> {
        let known_and_offer = |(to, weight)| (labels.get(to), current.plus(weight));
        let sample: Vec<(L, L)> = arcs.sample(SAMPLE).map(known_and_offer).collect();
        let stopped = |threshold: L| {
            sample
                .iter()
                .filter(|&&(known, offer)| (known <= threshold) & (threshold <= offer))
                .count()
        };
        let thresholds = sample.iter().step_by(4).map(|&(known, _)| (stopped(known), known));
        self.near = None;
        if let Some((count, threshold)) = thresholds.max_by_key(|&(count, _)| count)
            && 2 * count >= sample.len()
        {
            let (stored, mask) = labels.stored();
            self.near =
                Some(Bits::pack(Cpu::best(), stored, |known| known.xor(mask) <= threshold)?);
            self.threshold = threshold;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::network::Weights;
    use crate::{Direction, Graph};

    #[test]
    fn the_filter_stops_most_useless_offers_and_no_useful_one() {
        let random = &mut fastrand::Rng::with_seed(1);
        let edges = (0..3000).map(|_| (random.usize(..300), random.usize(..300)));
        let links = Graph::from_edges(300, edges, Direction::Directed).unwrap().links;
        let weights: Vec<u8> = (0..3000).map(|_| random.u8(..)).collect();
        let known = |node| if node % 9 == 0 { u32::MAX } else { random.u32(..50) };
        let (distances, mut near) = (Vec::from_iter((0..300).map(known)), NearNodes::new());
        let mut labels = Labels::untouched(300).unwrap();
        distances.iter().zip(0..).for_each(|(&distance, node)| labels.set(node, distance));
        let arcs = WeightedArcs { arcs: links.outgoing(), weights: Weights::Bytes(&weights) };
        near.build(20, arcs, &labels).unwrap();
        let passes = near.test().unwrap();
        let offers = (0..300).flat_map(|node| (0..275).map(move |distance| (node, distance)));
        let stopped: Vec<_> = offers.filter(|&(node, distance)| !passes(node, distance)).collect();
        assert!(stopped.iter().all(|&(node, distance)| distance >= distances[node as usize]));
        assert!(stopped.len() > 300 * 275 / 2);
    }
}
