//! Every search on graphs against the plain reference, on seeded random inputs.

use std::ops::Add;

use fastrand::Rng;
use floodrun::{Direction, Weight};
use floodrun_maps::graphs::Edges;
use testkit::checks::graphs as check;
use testkit::graph::Arcs;

/// Small and large, thin and dense, so that each kind of step and queue gets its turn.
fn random_edges(random: &mut Rng) -> (Edges, Direction) {
    let seed = random.u64(..);
    let edges = match random.u8(..10) {
        0 => Edges::kronecker(random.u32(6..9), seed),
        1 => Edges::random(random.u32(100..400), random.usize(200..2500), seed),
        2 => {
            // A dense core with a long tail.
            let mut edges = Edges::chain(random.u32(150..250));
            edges.ends.extend(Edges::random(random.u32(20..150), 1100, seed).ends);
            edges.renumbered(seed)
        }
        _ => Edges::random(random.u32(1..30), random.usize(..60), seed),
    };
    (edges, [Direction::Directed, Direction::Undirected][random.usize(..2)])
}

fn check_edges<W: Weight + Add<Output = W>>(
    (edges, direction): (Edges, Direction),
    weights: &[W],
    random: &mut Rng,
    start: impl Fn(&mut Rng) -> W,
) {
    let list: Vec<_> = edges.pairs().zip(weights).map(|((a, b), &weight)| (a, b, weight)).collect();
    let graph = edges.weighted(weights, direction).unwrap();
    check::everything(&graph, &Arcs::new(edges.node_count, &list, direction), random, start);
}

fn check_weights<W: Weight + Add<Output = W>>(cases: u64, weight: impl Fn(&mut Rng) -> W) {
    for seed in 0..cases {
        let random = &mut Rng::with_seed(seed);
        let shape = random_edges(random);
        let weights: Vec<W> = shape.0.ends.iter().map(|_| weight(random)).collect();
        check_edges(shape, &weights, random, |random| weight(random) + weight(random));
    }
}

#[test]
fn step_counts_match_the_reference() {
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let (edges, direction) = random_edges(random);
        let list: Vec<_> = edges.pairs().map(|(from, to)| (from, to, 1)).collect();
        let arcs = Arcs::new(edges.node_count, &list, direction);
        check::everything(&edges.graph(direction).unwrap(), &arcs, random, |random| {
            random.u32(..4)
        });
    }
}

#[test]
fn equal_weights_match_the_reference() {
    check_weights(60, |_| 7_i64);
    check_weights(60, |_| 0_i64);
    check_weights(60, |_| 0.375);
}

#[test]
fn weights_of_zero_and_one_match_the_reference() {
    check_weights(150, |random| random.i64(0..=1));
    check_weights(100, |random| f64::from(random.u8(..6) > 0));
}

#[test]
fn integer_weights_of_any_spread_match_the_reference() {
    check_weights(100, |random| random.i64(0..5));
    check_weights(100, |random| random.i64(1..=255));
    check_weights(100, |random| random.i64(0..1 << 50) >> random.u32(..50));
    // One bucket holds nearly every distance, and refills again and again.
    check_weights(100, |random| random.i64(0..50) << if random.u8(..4) == 0 { 40 } else { 0 });
}

#[test]
fn float_weights_match_the_reference() {
    check_weights(100, Rng::f64);
    check_weights(100, |random| f64::from(random.u8(..9)) / 4.0);
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let shape = random_edges(random);
        let whole: Vec<f64> = shape.0.ends.iter().map(|_| random.u8(..9).into()).collect();
        check_edges(shape, &whole, random, |random| f64::from(random.u8(..9)) / 4.0);
    }
}

#[test]
fn negative_weights_match_the_reference_and_every_cycle_reported_is_one() {
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let (edges, direction) = random_edges(random);
        // A difference of heights makes weights negative, yet leaves every cycle as it was.
        let heights: Vec<i64> = (0..edges.node_count).map(|_| random.i64(0..9)).collect();
        let direction = if edges.node_count < 9 { direction } else { Direction::Directed };
        let least = if edges.node_count < 30 { random.i64(-2..=0) } else { 0 };
        let mut weight =
            |(from, to): (usize, usize)| random.i64(least..6) + heights[from] - heights[to];
        let weights: Vec<i64> = edges.pairs().map(&mut weight).collect();
        if seed % 2 == 0 {
            check_edges((edges, direction), &weights, random, |random| random.i64(0..5));
        } else {
            let halves: Vec<f64> = weights.iter().map(|&weight| weight as f64 / 2.0).collect();
            check_edges((edges, direction), &halves, random, |random| random.u8(..5).into());
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn large_graphs_give_the_same_routes_on_any_number_of_threads() {
    let edges = Edges::random(1 << 17, 5 << 17, 1);
    let random = &mut Rng::with_seed(1);
    let weights: Vec<i64> = edges.ends.iter().map(|_| random.i64(1..=3)).collect();
    let plain = edges.graph(Direction::Undirected).unwrap();
    let weighted = edges.weighted(&weights, Direction::Undirected).unwrap();
    let answers = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (steps, weighed) = (plain.field(0).unwrap(), weighted.field(0).unwrap());
            let routes =
                (0..1 << 17).step_by(7).map(|node| (steps.route(node), weighed.route(node)));
            let routes: Vec<_> = routes.collect();
            (steps.distances().clone(), weighed.distances().clone(), routes, weighted.path(0, 9))
        })
    };
    let (alone, shared) = (answers(1), answers(3));
    assert!(alone == shared);
    let list: Vec<_> = edges.pairs().zip(&weights).map(|((a, b), &w)| (a, b, w)).collect();
    let arcs = Arcs::new(edges.node_count, &list, Direction::Undirected);
    assert!(shared.1.iter().eq(arcs.distances(&[(0, 0)]).unwrap()));
    let list = arcs.list.iter().map(|&(from, to, _)| (from, to, 1)).collect();
    let arcs = Arcs { node_count: edges.node_count, list };
    assert!(shared.0.iter().eq(arcs.distances(&[(0, 0)]).unwrap()));
}
