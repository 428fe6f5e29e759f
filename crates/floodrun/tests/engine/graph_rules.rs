//! The rules of graphs, one small case each. `a>b:w` is a directed edge.

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::str::FromStr;

use floodrun::Direction::{Directed, Undirected};
use floodrun::{Algorithm, ErrorKind, Graph, MAX_PLACES, Query, Result, Sources, Weight};
use floodrun_maps::graphs::Edges;

const MAX: i64 = i64::MAX;
const INF: f64 = f64::INFINITY;

fn parse<W: Weight + FromStr<Err: Debug>>(text: &str) -> Result<Graph<W>> {
    let edge = |edge: &str| {
        let parts: Vec<&str> = edge.split(['>', ':']).collect();
        (parts[0].parse().unwrap(), parts[1].parse().unwrap(), parts[2].parse().unwrap())
    };
    let edges: Vec<(usize, usize, W)> = text.split(' ').map(edge).collect();
    let last = edges.iter().map(|&(from, to, _)| from.max(to)).max().unwrap();
    Graph::from_weighted_edges(last + 1, edges, Directed)
}

fn integers(text: &str) -> Result<Vec<i64>> {
    Ok(parse(text)?.distances(0)?.into_vec())
}

fn floats(text: &str) -> Result<Vec<f64>> {
    Ok(parse(text)?.distances(0)?.into_vec())
}

fn kind<T: Debug>(outcome: Result<T>) -> ErrorKind {
    outcome.unwrap_err().kind()
}

#[test]
fn zero_and_tiny_weights_are_edges() {
    assert_eq!(integers("0>1:0 1>2:2 0>2:7").unwrap(), [0, 0, 2]);
    assert_eq!(floats("0>1:0 1>2:2 0>2:7").unwrap(), [0.0, 0.0, 2.0]);
    assert_eq!(floats("0>1:1e-9").unwrap(), [0.0, 1e-9]);
    assert_eq!(floats("0>1:5e-324 1>2:1e308").unwrap(), [0.0, 5e-324, 1e308]);
}

#[test]
fn of_parallel_edges_the_cheapest_counts() {
    assert_eq!(integers("0>1:3 0>1:5").unwrap(), [0, 3]);
    assert_eq!(integers("0>1:5 0>1:-3").unwrap(), [0, -3]);
}

#[test]
fn integer_sums_neither_wrap_nor_round() {
    assert_eq!(integers("0>1:3000000000 1>2:3000000000 0>2:4000000000").unwrap()[2], 4000000000);
    assert_eq!(integers("0>1:9007199254740992 1>2:1").unwrap()[2], 9007199254740993);
}

#[test]
fn only_a_true_distance_overflows() {
    let big = MAX - 1;
    assert_eq!(integers(&format!("0>1:{big} 1>2:{big} 0>2:5")).unwrap(), [0, big, 5]);
    assert_eq!(floats("0>1:1e308 1>2:1e308 0>2:5").unwrap(), [0.0, 1e308, 5.0]);
    assert_eq!(floats("0>1:1e308 1>2:1e308 0>2:-5").unwrap(), [0.0, 1e308, -5.0]);
    // Equal weights, Dijkstra and Bellman-Ford.
    for last in [big, 7, -7] {
        let graph = parse::<i64>(&format!("0>1:{big} 1>2:{big} 3>0:{last}")).unwrap();
        let error = graph.distances(0).unwrap_err();
        assert_eq!((error.kind(), error.node()), (ErrorKind::Overflow, Some(2)));
        assert_eq!(kind(graph.field([0, 0])), ErrorKind::Overflow);
        assert_eq!(kind(graph.path(0, 2)), ErrorKind::Overflow);
        assert_eq!(graph.path(0, [1, 2]).unwrap().unwrap().length(), big);
        assert_eq!(graph.path(0, 3), Ok(None));
        let limited = graph.distances(Sources::new(0).limit(big)).unwrap();
        assert_eq!(limited.as_slice(), [0, big, MAX, MAX]);
    }
    for last in ["1e308", "7", "-7"] {
        let graph = parse::<f64>(&format!("0>1:1e308 1>2:1e308 3>0:{last}")).unwrap();
        assert_eq!(kind(graph.distances(0)), ErrorKind::Overflow);
        assert_eq!(kind(graph.path(0, 2)), ErrorKind::Overflow);
        assert_eq!(graph.path(0, 3), Ok(None));
    }
    assert_eq!(kind(integers(&format!("0>1:-{big} 1>2:-{big}"))), ErrorKind::Overflow);
    assert_eq!(kind(floats("0>1:-1e308 1>2:-1e308")), ErrorKind::Overflow);
    let there_and_back = parse::<i64>(&format!("0>1:{big} 1>2:{big} 2>3:-{big}")).unwrap();
    assert_eq!(there_and_back.path(0, 3).unwrap().unwrap().length(), big);
}

#[test]
fn a_step_count_overflows_only_past_its_type() {
    let chain = Edges::chain(3).graph(Directed).unwrap();
    let from = |start| chain.distances(Sources::new(0).start_distances([start]));
    assert_eq!(from(u32::MAX - 3).unwrap().get(2), Some(u32::MAX - 1));
    assert_eq!(kind(from(u32::MAX - 2)), ErrorKind::Overflow);
}

#[test]
fn infinity_is_no_edge_and_nan_is_an_error() {
    assert_eq!(floats("0>1:inf 0>2:1").unwrap(), [0.0, INF, 1.0]);
    let graph = parse::<f64>("0>1:inf 0>2:1").unwrap();
    assert_eq!((graph.edge_count(), graph.regions().unwrap().count()), (1, 2));
    let error = floats("0>1:1 1>2:NaN").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidWeight);
    assert!(error.to_string().contains("from node 1 to node 2 weighs NaN"), "{error}");
    assert_eq!(kind(floats("0>1:-inf")), ErrorKind::InvalidWeight);
}

#[test]
fn a_negative_cycle_out_of_reach_is_ignored() {
    assert_eq!(integers("0>1:4 2>2:-1").unwrap(), [0, 4, MAX]);
}

#[test]
fn the_cycle_reported_is_the_negative_one() {
    let error = integers("0>1:1 1>2:-2 2>1:1 1>0:0").unwrap_err();
    assert_eq!((error.kind(), error.cycle()), (ErrorKind::NegativeCycle, Some(&[1, 2][..])));
    assert!(error.to_string().contains("1 → 2 → 1"), "{error}");
    let edge = Graph::from_weighted_edges(2, [(0, 1, -1_i64)], Undirected).unwrap();
    assert_eq!(edge.path(0, 0).unwrap_err().cycle(), Some(&[0, 1][..]));
}

#[test]
fn rounding_neither_makes_a_negative_cycle_nor_hides_one() {
    let random = &mut fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let [way_in, a, b] = [(); 3].map(|()| random.f64() * 10_f64.powi(random.i32(-20..20)));
        let zero_cycle = format!("0>1:{way_in} 1>2:{a} 2>3:{b} 3>4:-{a} 4>1:-{b}");
        assert_eq!(floats(&zero_cycle).unwrap()[1], way_in, "{zero_cycle}");
    }
    assert_eq!(kind(floats("0>1:1e20 1>2:-1 2>1:0.5")), ErrorKind::NegativeCycle);
    assert_eq!(kind(floats("0>1:1 1>1:-1e-30")), ErrorKind::NegativeCycle);
}

#[test]
fn with_a_negative_weight_a_route_may_pass_the_limit_and_the_first_goal() {
    let graph = parse::<i64>("0>1:9 1>2:-10").unwrap();
    let field = graph.field(Sources::new(0).limit(3)).unwrap();
    assert_eq!(field.distances().as_slice(), [0, MAX, -1]);
    assert_eq!(field.route(2).unwrap().places(), [0, 1, 2]);
    assert_eq!(graph.path(0, [0, 2]).unwrap().unwrap().length(), -1);
}

#[test]
fn a_negative_limit_reaches_nothing() {
    for text in ["0>1:1", "0>1:1 1>0:2", "0>1:1 1>0:2.5"] {
        let field = parse::<f64>(text).unwrap().field(Sources::new(0).limit(-1.0)).unwrap();
        assert_eq!((field.distances().as_slice(), field.nearest(0)), (&[INF; 2][..], None));
    }
}

#[test]
fn the_lowest_source_wins_a_tie_across_a_zero_cycle() {
    let field = parse::<i64>("0>1:0 1>2:0 2>0:0 2>3:4").unwrap().field([1, 0, 2]).unwrap();
    assert_eq!(field.nearest_slice(), [0; 4]);
    assert_eq!(field.route(0).unwrap().places(), [1, 2, 0]);
}

#[test]
fn already_there_is_a_route_of_one_node() {
    let route = Graph::from_adjacency([[0]]).unwrap().path(0, 0).unwrap().unwrap();
    assert_eq!((route.length(), route.places()), (0, &[0][..]));
}

#[test]
fn the_weights_choose_the_algorithm() {
    let chosen = |text| parse::<f64>(text).unwrap().explain(Query::Distances).algorithm();
    assert_eq!(chosen("0>1:-1 1>2:-1"), Algorithm::BellmanFord);
    assert_eq!(chosen("0>1:2.5 1>2:2.5 0>2:inf"), Algorithm::Bfs);
    assert_eq!(chosen("0>1:0 1>2:-0"), Algorithm::Bfs);
    assert_eq!(chosen("0>1:0 1>2:1"), Algorithm::ZeroOneBfs);
    assert_eq!(chosen("0>1:0 1>2:1 0>2:0.5"), Algorithm::Dijkstra);
}

#[test]
fn unknown_nodes_and_oversized_graphs_are_refused() {
    let graph = Edges::chain(3).graph(Directed).unwrap();
    let error = graph.distances(3).unwrap_err();
    assert_eq!(error.to_string(), "source 3 is not in the graph, whose nodes are 0 to 2");
    assert_eq!(graph.path(0, [1, 7]).unwrap_err().node(), Some(7));
    assert_eq!(Graph::from_edges(2, [(0, 2)], Directed).unwrap_err().node(), Some(2));
    assert_eq!(Graph::from_adjacency([[1], [usize::MAX]]).unwrap_err().node(), Some(usize::MAX));
    assert_eq!(kind(Graph::from_edges(MAX_PLACES + 1, [], Directed)), ErrorKind::TooLarge);
}

#[test]
fn a_graph_may_be_empty() {
    let graph = Graph::<f64>::from_weighted_edges(0, [], Undirected).unwrap();
    assert_eq!(graph.regions().unwrap().count(), 0);
    assert!(graph.field(None).unwrap().nearest_slice().is_empty());
}

#[test]
fn an_undirected_edge_is_listed_once() {
    let graph = Graph::from_weighted_edges(3, [(2, 0, 5_i64), (1, 1, 300), (0, 2, 6)], Undirected);
    assert_eq!(graph.unwrap().edges().collect::<Vec<_>>(), [(0, 2, 5), (0, 2, 6), (1, 1, 300)]);
}

#[test]
fn every_long_call_can_be_interrupted_and_leaves_the_graph_usable() {
    fn stopped<T: Debug>(job: impl FnOnce() -> Result<T>) -> bool {
        let outcome = floodrun::watch(|_| ControlFlow::Break(()), job);
        outcome.is_err_and(|error| error.kind() == ErrorKind::Interrupted)
    }
    let edges = Edges::chain(300_000);
    assert!(stopped(|| edges.graph(Directed)));
    let graph = edges.graph(Directed).unwrap();
    assert!(stopped(|| graph.distances(0)) && stopped(|| graph.regions()));
    assert!(stopped(|| graph.path(0, 299_999)));
    assert_eq!(graph.path(5, 299_999).unwrap().unwrap().length(), 299_994);
    for first in [2, -2] {
        let weights = [vec![first], vec![1_i64; 299_998]].concat();
        let graph = edges.weighted(&weights, Directed).unwrap();
        assert!(stopped(|| graph.distances(0)) && stopped(|| graph.path(0, 299_999)));
        assert_eq!(graph.path(0, 9).unwrap().unwrap().length(), first + 8);
    }
}

#[test]
fn a_gain_that_rounding_swallows_still_lets_the_search_go_on() {
    // Node 1 improves while node 4 waits, whose sum is too large to show it.
    let shortcut = [(0, 1, 1.0), (0, 2, 2.0), (2, 6, 0.0), (6, 1, -1.5)];
    let edges = shortcut.into_iter().chain([(1, 3, 1e300), (3, 4, 1e150), (4, 5, 1.0)]);
    let graph = Graph::from_weighted_edges(7, edges, floodrun::Direction::Directed).unwrap();
    assert_eq!(graph.field(0).unwrap().distances().get(5), Some(1e300));
}
