//! One bit a node that turns most arcs away without reading a distance.
//!
//! On a large, dense graph nearly every arc leads to a node that is already nearer, and learning so
//! from the distances is a cache miss each time. The bits fit in the cache. They mark the nodes known
//! to be within a threshold: an offer at or past it is of no use to them. Distances only fall, so old
//! bits stay true; they are redrawn once enough arcs have been read to pay for it.

use crate::Result;
use crate::graph::adjacency::View;
use crate::graph::number::{Key, Stored};
use crate::simd::{Bits, Cpu};

/// The distances of fewer nodes fit in the second-level cache themselves.
const LEAST_NODES: usize = 1 << 17;
const SAMPLE: usize = 256;

pub(super) struct Screen<K> {
    near: Option<Bits>,
    threshold: K,
    arcs_since_drawn: usize,
}

impl<K: Key> Screen<K> {
    /// It turns nothing away until it is drawn.
    pub(super) fn new() -> Self {
        Self { near: None, threshold: K::UNREACHABLE, arcs_since_drawn: 0 }
    }

    /// Once it is drawn, a test of whether a distance might improve a node.
    #[inline(always)]
    pub(super) fn test(&self) -> Option<impl Fn(u32, K) -> bool> {
        let (near, threshold) = (self.near.as_ref()?, self.threshold);
        Some(move |node: u32, distance: K| !near.get(node as usize) | (distance < threshold))
    }

    /// Counts `arc_count` arcs that are about to be read from nodes at about `current`.
    #[inline(always)]
    pub(super) fn keep_up<S: Stored<K>>(
        &mut self,
        (arc_count, current): (usize, K),
        arcs: View,
        weights: &[S],
        distances: &[K],
    ) -> Result<()> {
        self.arcs_since_drawn += arc_count;
        if self.arcs_since_drawn < distances.len() || distances.len() < LEAST_NODES {
            return Ok(());
        }
        self.arcs_since_drawn = 0;
        self.draw(current, arcs, weights, distances)
    }

    /// Takes the threshold that turns most of a sample of arcs away, if that is half of them.
    #[inline(never)]
    fn draw<S: Stored<K>>(
        &mut self,
        current: K,
        arcs: View,
        weights: &[S],
        distances: &[K],
    ) -> Result<()> {
        let sample: Vec<(K, K)> = (0..weights.len())
            .step_by(weights.len().div_ceil(SAMPLE))
            .map(|arc| {
                (distances[arcs.targets[arc] as usize], current.plus(weights[arc].widened()))
            })
            .collect();
        let stopped = |threshold: K| {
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
            self.near = Some(Bits::pack(Cpu::best(), distances, |known| known <= threshold)?);
            self.threshold = threshold;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Direction, Graph};

    #[test]
    fn a_screen_stops_most_useless_offers_and_no_useful_one() {
        let random = &mut fastrand::Rng::with_seed(1);
        let edges = (0..3000).map(|_| (random.usize(..300), random.usize(..300)));
        let links = Graph::from_edges(300, edges, Direction::Directed).unwrap().links;
        let weights: Vec<u8> = (0..3000).map(|_| random.u8(..)).collect();
        let known = |node| if node % 9 == 0 { u32::MAX } else { random.u32(..50) };
        let (distances, mut screen) = (Vec::from_iter((0..300).map(known)), Screen::new());
        screen.draw(20, links.outgoing(), &weights, &distances).unwrap();
        let passes = screen.test().unwrap();
        let offers = (0..300).flat_map(|node| (0..275).map(move |distance| (node, distance)));
        let stopped: Vec<_> = offers.filter(|&(node, distance)| !passes(node, distance)).collect();
        assert!(stopped.iter().all(|&(node, distance)| distance >= distances[node as usize]));
        assert!(stopped.len() > 300 * 275 / 2);
    }
}
