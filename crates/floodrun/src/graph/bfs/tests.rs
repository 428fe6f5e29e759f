//! Each kind of step alone, on every back end, where the search itself would not choose it.

use fastrand::Rng;
use testkit::graph::Arcs;

use super::*;
use crate::{Direction, Graph};

#[test]
fn every_step_alone_matches_the_reference() {
    type Step = fn(&mut Flood<true>, &Hubs) -> Result<()>;
    let steps: [Step; 3] = [
        |flood, _| if flood.width <= 4 { flood.walk(NONE) } else { flood.push() },
        |flood, _| flood.push(),
        |flood, hubs| flood.pull(hubs, NONE),
    ];
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let node_count = random.usize(1..260);
        // A dense corner makes the graph keep its hubs; the rest is sparse.
        let mut edge = |nodes: usize| (random.usize(..nodes), random.usize(..nodes), 1);
        let mut list: Vec<_> = (0..1100).map(|_| edge(node_count.div_ceil(9))).collect();
        list.extend((0..2 * node_count).map(|_| edge(node_count)));
        let pairs = list.iter().map(|&(from, to, _)| (from, to));
        let links = Graph::from_edges(node_count, pairs, Direction::Directed).unwrap().links;
        let (arcs, source) = (Arcs { node_count, list }, random.usize(..node_count));
        let (expected, replay) = (arcs.distances(&[(source, 0)]).unwrap(), arcs.replayer());
        for (cpu, step) in Cpu::all().into_iter().flat_map(|cpu| steps.map(|step| (cpu, step))) {
            let lists = &mut Lists::new(node_count).unwrap();
            let mut flood = Flood::new(cpu, &links, lists).unwrap();
            flood.enter(&[(0, 0, source as u32)]);
            while flood.width > 0 {
                step(&mut flood, links.hubs.as_ref().unwrap()).unwrap();
            }
            for (node, &distance) in expected.iter().enumerate() {
                assert_eq!(flood.distances[node], distance.unwrap_or(NONE));
                let route =
                    crate::graph::route_to(node as u32, |at| flood.parents[at as usize]).unwrap();
                assert_eq!((route[0] == source).then(|| replay(0, &route)), distance);
            }
        }
    }
}
