//! The kernels for graphs, against plain relaxation. Three bytes make an edge.
#![no_main]

use std::ops::Add;

use fastrand::Rng;
use floodrun::{Direction, Graph, Weight};
use floodrun_fuzz as _;
use testkit::checks::graphs as check;
use testkit::graph::Arcs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&[last, kind, seed], edges)) = bytes.split_first_chunk() else { return };
    let direction = [Direction::Directed, Direction::Undirected][usize::from(kind % 2)];
    let input = Input { nodes: usize::from(last) + 1, direction, edges: edges.as_chunks().0 };
    let random = &mut Rng::with_seed(seed.into());
    match kind / 2 % 7 {
        0 => input.unweighted(random),
        1 => input.weighted(random, |byte| i64::from(byte % 2)),
        2 => input.weighted(random, i64::from),
        3 => input.weighted(random, |byte| i64::from(byte % 4) << (byte / 5)),
        4 => input.weighted(random, |byte| i64::from(byte) - 16),
        5 => input.weighted(random, |byte| f64::from(byte) / 8.0),
        _ => input.weighted(random, |byte| f64::from(byte) / 2.0 - 8.0),
    }
});

struct Input<'a> {
    nodes: usize,
    direction: Direction,
    edges: &'a [[u8; 3]],
}

impl Input<'_> {
    fn edges<W>(&self, weight: impl Fn(u8) -> W) -> Vec<(usize, usize, W)> {
        let node = |byte: u8| usize::from(byte) % self.nodes;
        self.edges.iter().map(|&[from, to, byte]| (node(from), node(to), weight(byte))).collect()
    }

    fn unweighted(&self, random: &mut Rng) {
        let edges = self.edges(|_| 1);
        let pairs = edges.iter().map(|&(from, to, _)| (from, to));
        let graph = Graph::from_edges(self.nodes, pairs, self.direction).unwrap();
        let arcs = Arcs::new(self.nodes, &edges, self.direction);
        check::everything(&graph, &arcs, random, |random| random.u32(..4));
    }

    fn weighted<W: Weight + Add<Output = W>>(&self, random: &mut Rng, weight: fn(u8) -> W) {
        let edges = self.edges(weight);
        let graph = Graph::from_weighted_edges(self.nodes, edges.clone(), self.direction).unwrap();
        let arcs = Arcs::new(self.nodes, &edges, self.direction);
        check::everything(&graph, &arcs, random, |random| weight(random.u8(16..24)));
    }
}
