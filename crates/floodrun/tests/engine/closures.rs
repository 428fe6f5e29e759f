//! `search`, over states that a closure lists.

use std::ops::ControlFlow;

use fastrand::Rng;
use floodrun::{Direction, ErrorKind, Search, search, search_weighted, search_with_heuristic};
use floodrun_maps::graphs::Edges;
use testkit::graph::Arcs;

#[test]
fn both_searches_match_the_reference() {
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let nodes = random.usize(1..120);
        let edges = Edges::random(nodes as u32, random.usize(..3 * nodes), seed);
        let goals = [random.usize(..nodes), random.usize(..nodes)];
        let is_goal = |node: &usize| goals.contains(node);
        macro_rules! check {
            ($weight:expr, $zero:expr, $search:expr) => {{
                let list: Vec<_> = edges.pairs().map(|(from, to)| (from, to, $weight)).collect();
                let arcs = Arcs::new(nodes, &list, Direction::Directed);
                let distances = arcs.distances(&[(0, $zero)]).unwrap();
                let lengths = goals.iter().filter_map(|&goal| distances[goal]);
                let from =
                    |&node: &usize| list.iter().filter(move |a| a.0 == node).map(|a| (a.1, a.2));
                let route = $search(from).unwrap();
                let expected = lengths.reduce(|a, b| if b < a { b } else { a });
                assert_eq!(route.as_ref().map(|route| route.length()), expected, "seed {seed}");
                if let Some(route) = route {
                    assert!(route.places()[0] == 0 && is_goal(route.places().last().unwrap()));
                    assert_eq!(arcs.replayer()($zero, route.places()), route.length());
                }
            }};
        }
        check!(1_u32, 0, |from| search(0, ends_of(from), is_goal));
        check!(random.i64(0..4), 0, |from| search_weighted(0, from, is_goal));
        check!(random.f64(), 0.0, |from| search_weighted(0, from, is_goal));
    }
}

fn ends_of<I: Iterator<Item = (usize, u32)>>(
    from: impl Fn(&usize) -> I,
) -> impl Fn(&usize) -> Vec<usize> {
    move |node| from(node).map(|(to, _)| to).collect()
}

#[test]
fn a_state_needs_no_clone_and_a_start_may_be_a_goal() {
    #[derive(Debug, PartialEq, Eq, Hash)]
    struct Word(String);
    let longer = |word: &Word| ["a", "b"].map(|letter| Word(word.0.clone() + letter));
    let route = search(Word("".into()), longer, |word| word.0 == "ba").unwrap().unwrap();
    assert_eq!(route.places(), ["", "b", "ba"].map(|word| Word(word.into())));
    let route = search(Word("x".into()), longer, |_| true).unwrap().unwrap();
    assert_eq!((route.length(), route.places().len()), (0, 1));
}

#[test]
fn a_weight_that_is_negative_or_nan_is_refused_and_infinity_is_no_step() {
    let attempt = |weight: f64| search_weighted(0, |_| [(1, weight)], |&state| state == 1);
    assert_eq!(attempt(-1.0).unwrap_err().kind(), ErrorKind::InvalidWeight);
    assert_eq!(attempt(f64::NAN).unwrap_err().kind(), ErrorKind::InvalidWeight);
    assert_eq!(attempt(f64::INFINITY), Ok(None));
    assert_eq!(attempt(-0.0).unwrap().unwrap().length().to_bits(), 0);
}

#[test]
fn only_the_length_of_the_answer_can_overflow() {
    let to = |goal| search_weighted(0, |&n| [((n + 1) % 5, i64::MAX / 2)], |&n| n == goal);
    assert_eq!(to(2).unwrap().unwrap().length(), i64::MAX - 1);
    assert_eq!(to(4).unwrap_err().kind(), ErrorKind::Overflow);
    assert_eq!(to(9), Ok(None));
    let float = search_weighted(0, |&n| [(n + 1, f64::MAX)], |&n| n == 2);
    assert_eq!(float.unwrap_err().kind(), ErrorKind::Overflow);
}

#[test]
fn an_endless_search_stops_at_its_budget_or_when_interrupted() {
    let states_met = |search: Search| {
        let mut met = 0;
        let outcome = search.run_weighted(
            0_u64,
            |&n| [(n + 1, 1_i64)],
            |&n| {
                met = n;
                false
            },
        );
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::OverBudget);
        met
    };
    let small = Search::new().memory_budget(1 << 20);
    assert!((10_000..50_000).contains(&states_met(small.clone())));
    assert!((900..1049).contains(&states_met(small.heap_bytes_per_state(1000))));
    let endless = || search(0_u64, |&n| [n + 1], |_| false);
    let error = floodrun::watch(|_| ControlFlow::Break(()), endless).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

#[test]
fn the_error_of_a_closure_comes_through_unchanged() {
    #[derive(Debug, PartialEq)]
    struct Mine(Option<u8>);
    impl From<floodrun::Error> for Mine {
        fn from(_: floodrun::Error) -> Self {
            Self(None)
        }
    }
    let check = |n: u8| if n == 7 { Err(Mine(Some(n))) } else { Ok(false) };
    assert_eq!(Search::new().try_run(0, |&n| Ok([n + 1]), |&n| check(n)), Err(Mine(Some(7))));
    let next = |&n: &u8| check(n).map(|_| [(n + 1, 0.5)]);
    assert_eq!(Search::new().try_run_weighted(0, next, |_| Ok(false)), Err(Mine(Some(7))));
}

#[test]
fn a_large_search_matches_the_graph_and_ignores_errors_past_its_goal() {
    let graph = Edges::random(40_000, 160_000, 1).graph(Direction::Directed).unwrap();
    let mut lists = vec![Vec::new(); graph.node_count()];
    graph.edges().for_each(|(from, to, _)| lists[from].push(to));
    for goal in 1..12 {
        let found = search(0, |&node: &usize| lists[node].iter().copied(), |&node| node == goal);
        let found = found.unwrap().map(|route| route.length());
        assert_eq!(found, graph.path(0, goal).unwrap().map(|route| route.length()));
    }
    let failure = || graph.distances(usize::MAX).unwrap_err();
    let children = |&n: &u32| if n > 50_000 { Err(failure()) } else { Ok([2 * n, 2 * n + 1]) };
    let depth_of = |goal| Search::new().try_run(1, children, |&n| Ok(n == goal));
    assert_eq!(depth_of(100_001).unwrap().unwrap().length(), 16);
    assert_eq!(depth_of(100_002), Err(failure()));
}

#[test]
fn a_heuristic_that_never_overestimates_keeps_the_search_exact() {
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let (nodes, goal) = (random.usize(2..80), 1);
        let edges = Edges::random(nodes as u32, random.usize(..4 * nodes), seed);
        let list = Vec::from_iter(edges.pairs().map(|(from, to)| (from, to, random.i64(0..9))));
        let reversed = Vec::from_iter(list.iter().map(|&(from, to, weight)| (to, from, weight)));
        let to_go =
            Arcs::new(nodes, &reversed, Direction::Directed).distances(&[(goal, 0)]).unwrap();
        // Drawn for each node alone, these are not consistent.
        let estimates =
            Vec::from_iter(to_go.iter().map(|left| random.i64(-3..=left.unwrap_or(99))));
        let steps = |&node: &usize| list.iter().filter(move |a| a.0 == node).map(|a| (a.1, a.2));
        let route = search_with_heuristic(0, steps, |&at| estimates[at], |&at| at == goal).unwrap();
        assert_eq!(route.as_ref().map(|route| route.length()), to_go[0], "seed {seed}");
        let lightest =
            |pair: &[usize]| steps(&pair[0]).filter(|to| to.0 == pair[1]).map(|to| to.1).min();
        let walked = route.and_then(|route| route.places().windows(2).map(lightest).sum());
        assert_eq!(walked, to_go[0], "seed {seed}");
    }
}

#[test]
fn an_infinite_estimate_is_a_dead_end_and_nan_is_an_error() {
    let endless =
        |estimate: f64| search_with_heuristic(0_u64, |&n| [(n + 1, 1.0)], |_| estimate, |_| false);
    assert_eq!(endless(f64::INFINITY).unwrap(), None);
    assert_eq!(endless(f64::NAN).unwrap_err().kind(), ErrorKind::InvalidWeight);
}
