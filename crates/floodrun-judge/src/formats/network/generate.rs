//! Random and hard graphs.

use fastrand::Rng;

use super::{Edge, EdgeList, Network};
use crate::formats::{one_of, up_to};

pub(super) fn random(format: &EdgeList, span: usize, random: &mut Rng) -> Network {
    let nodes = up_to(span, &format.nodes, random);
    let wanted = one_of(&[nodes / 2, nodes, nodes * 3 / 2, 2 * nodes, 4 * nodes], random);
    let wanted = wanted.clamp((*format.edges.start()).max(1), *format.edges.end());
    // No edge crosses upwards over the cut, so with the source below it, the rest is out of reach.
    let cut = if random.u8(..3) == 0 { random.usize(1..=nodes) } else { nodes };
    let mut pairs: Vec<(usize, usize)> = Vec::new();
    if random.u8(..4) == 0 {
        pairs.extend((1..cut).map(|node| (node - 1, node)));
    }
    for _ in 0..wanted {
        let (from, to) = (random.usize(..nodes), random.usize(..nodes));
        pairs.push(if from < cut && cut <= to { (to, from) } else { (from, to) });
    }
    random.shuffle(&mut pairs);
    if pairs.iter().all(|pair| pair.0 == pair.1) {
        pairs.push((0, nodes - 1));
    }
    let most = one_of(&[3, 10, 10, i64::MAX], random);
    let mut network = weighed(format, nodes, pairs, most, random);
    if format.has_negative_weights() && random.bool() {
        let negative = one_of(&[1, 1, 2, nodes], random);
        network.edges.iter_mut().take(negative).for_each(|edge| edge.2 = -edge.2.abs());
        random.shuffle(&mut network.edges);
    }
    if format.header.contains('X') {
        network.source = random.usize(..cut);
    }
    if format.header.contains('K') {
        network.radius = one_of(&[1, 2, 2, 3, 4, nodes.ilog2() as usize], random);
    }
    network
}

pub(super) fn hardest(format: &EdgeList, span: usize, random: &mut Rng) -> Vec<Network> {
    let nodes = span.min(*format.nodes.end());
    let edges = (*format.edges.end() as u64 * nodes as u64 / *format.nodes.end() as u64) as usize;
    let mut pairs: Vec<(usize, usize)> = if edges >= nodes * (nodes - 1) / 2 {
        (0..nodes).flat_map(|from| (0..from).map(move |to| (to, from))).collect()
    } else {
        let pair = || (random.usize(..nodes), random.usize(..nodes));
        std::iter::repeat_with(pair).take(edges + edges / 50).collect()
    };
    random.shuffle(&mut pairs);
    let mut dense = weighed(format, nodes, pairs, i64::MAX, random);
    // Listed from the far end, a chain makes Bellman-Ford use every pass.
    let links = (1..nodes).rev().map(|node| (node - 1, node)).collect();
    let mut chain = weighed(format, nodes, links, i64::MAX, random);
    if format.header.contains('K') {
        (dense.radius, chain.radius) = (10, nodes - 1);
    }
    let mut networks = vec![dense, chain];
    if let Some(weights) = format.weights.as_ref().filter(|_| format.has_negative_weights()) {
        // Every edge lowers a distance on every pass, until the sums outgrow 32 bits.
        let whirl = (0..edges).map(|edge| (edge % 2, 1 - edge % 2, *weights.start()));
        networks.push(networks[0].with_edges(whirl));
    }
    networks
}

/// The legal ones of `pairs`, with weights up to about `most` that close no negative cycle.
fn weighed(
    format: &EdgeList,
    nodes: usize,
    pairs: Vec<(usize, usize)>,
    most: i64,
    random: &mut Rng,
) -> Network {
    let weights = format.weights.clone().unwrap_or(1..=1);
    let (least, most) = ((*weights.start()).max(0), most.min(*weights.end()));
    // Differences of height cancel around a cycle, so they make edges negative but never cycles.
    let relief = if format.has_negative_weights() { most / 2 } else { 0 };
    let heights: Vec<i64> = (0..nodes).map(|_| random.i64(0..=relief)).collect();
    let weigh = |(from, to): (usize, usize)| -> Edge {
        (from, to, random.i64(least..=most - relief) + heights[to] - heights[from])
    };
    let edges = pairs.into_iter().map(weigh).filter(format.gate()).take(*format.edges.end());
    Network { nodes, edges: edges.collect(), source: 0, radius: 1 }
}
