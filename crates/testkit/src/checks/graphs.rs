//! Graphs.

use std::ops::Add;

use fastrand::Rng;
use floodrun::{Distance, ErrorKind, Graph, Sources};

use crate::graph::Arcs;

/// Asks `graph` every kind of question. `start` draws a starting distance.
pub fn everything<D: Distance + Add<Output = D>>(
    graph: &Graph<D>,
    arcs: &Arcs<D>,
    random: &mut Rng,
    start: impl Fn(&mut Rng) -> D,
) {
    let nodes = arcs.node_count;
    let (count, staggered) = ([1, 1, 0, 2, 5][random.usize(..5)], random.u8(..3) == 0);
    let sources: Vec<(usize, D)> = (0..count)
        .map(|_| (random.usize(..nodes), if staggered { start(random) } else { D::ZERO }))
        .collect();
    check_field(graph, arcs, &sources, random);
    for _ in 0..3 {
        let goals: Vec<_> = (0..random.usize(..4)).map(|_| random.usize(..nodes)).collect();
        check_path(graph, arcs, random.usize(..nodes), &goals);
    }
    let (regions, labels) = (graph.regions().unwrap(), arcs.labels());
    assert_eq!(regions.labels(), labels);
    let mut sizes = vec![0; regions.count()];
    labels.iter().for_each(|&label| sizes[label as usize - 1] += 1);
    assert!(regions.sizes() == sizes && !sizes.contains(&0));
}

fn check_field<D: Distance + Add<Output = D>>(
    graph: &Graph<D>,
    arcs: &Arcs<D>,
    sources: &[(usize, D)],
    random: &mut Rng,
) {
    let (nodes, starts): (Vec<usize>, Vec<D>) = sources.iter().copied().unzip();
    let (mut query, replay) = (Sources::new(nodes).start_distances(starts), arcs.replayer());
    let Some(mut expected) = arcs.distances(sources) else {
        let error = graph.distances(query).unwrap_err();
        let cycle = error.cycle().unwrap();
        assert!(replay(D::ZERO, &[cycle, &cycle[..1]].concat()) < D::ZERO, "{cycle:?} in {arcs:?}");
        assert!((1..cycle.len()).all(|at| !cycle[..at].contains(&cycle[at])));
        return;
    };
    if let Some(limit) = expected[random.usize(..arcs.node_count)].filter(|_| random.bool()) {
        query = query.limit(limit);
        expected.iter_mut().for_each(|distance| *distance = distance.filter(|&d| d <= limit));
    }
    let distances = graph.distances(query.clone()).unwrap();
    assert_eq!(distances.iter().collect::<Vec<_>>(), expected, "{query:?} on {arcs:?}");
    let field = graph.field(query).unwrap();
    assert_eq!(field.distances(), &distances);
    for (node, nearest) in arcs.nearest(sources, &expected).into_iter().enumerate() {
        assert_eq!(field.nearest(node), nearest, "node {node} from {sources:?} on {arcs:?}");
        assert_eq!(field.route(node).map(|route| route.length()), expected[node]);
        if let (Some(route), Some(nearest)) = (field.route(node), nearest) {
            let (places, (source, start)) = (route.places(), sources[nearest]);
            assert_eq!((places[0], places[places.len() - 1]), (source, node));
            assert_eq!(replay(start, places), route.length());
        }
    }
}

fn check_path<D: Distance + Add<Output = D>>(
    graph: &Graph<D>,
    arcs: &Arcs<D>,
    start: usize,
    goals: &[usize],
) {
    let found = graph.path(start, goals);
    let Some(distances) = arcs.distances(&[(start, D::ZERO)]) else {
        return assert_eq!(found.unwrap_err().kind(), ErrorKind::NegativeCycle);
    };
    let lengths = goals.iter().filter_map(|&goal| distances[goal]);
    let (found, expected) = (found.unwrap(), lengths.reduce(|a, b| if b < a { b } else { a }));
    assert_eq!(found.as_ref().map(|route| route.length()), expected, "{start} to {goals:?}");
    if let Some(route) = found {
        let places = route.places();
        assert!(places[0] == start && goals.contains(&places[places.len() - 1]));
        assert_eq!(arcs.replayer()(D::ZERO, places), route.length());
    }
}
