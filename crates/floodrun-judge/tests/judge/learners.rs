//! Real Python programs. Each wrong one is a right one from `programs/` with a line changed.

use std::time::Duration;

use floodrun_judge::{Failure, Options, Program, Verdict};

use crate::{check, failure, plain, python, unhurried};

/// A problem, and a right program for it.
type Learner = (&'static str, &'static str);

const FLOOD: Learner = ("boj-3055", include_str!("programs/flood.py"));
const MAZE: Learner = ("boj-2178", include_str!("programs/maze.py"));
const LABYRINTH: Learner = ("cses-1193", include_str!("programs/labyrinth.py"));
const ISLANDS: Learner = ("boj-4963", include_str!("programs/islands.py"));
const BREAKS: Learner = ("boj-2206", include_str!("programs/breaks.py"));
const CITIES: Learner = ("boj-18352", include_str!("programs/cities.py"));
const DIJKSTRA: Learner = ("boj-1753", include_str!("programs/dijkstra.py"));
const BUSES: Learner = ("boj-11657", include_str!("programs/buses.py"));

fn changed((_, source): Learner, changes: &[(&str, &str)]) -> Program {
    python(&changes.iter().fold(source.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "the program has no `{old}`");
        source.replace(old, new)
    }))
}

/// The change is caught, shrunk to a legal input of at most `bytes`, and named with `words`.
fn assert_named(learner: Learner, changes: &[(&str, &str)], bytes: usize, words: &str) -> Failure {
    let failure = failure(learner.0, &changed(learner, changes));
    plain::solve(learner.0, &failure.input);
    assert!(failure.is_minimal && failure.input.len() <= bytes, "{}", failure.input);
    let is_named = failure.mistake.as_ref().is_some_and(|mistake| mistake.contains(words));
    assert!(is_named, "{:?} on\n{}{}", failure.mistake, failure.input, failure.stderr);
    failure
}

#[test]
fn right_programs_pass() {
    for learner in [FLOOD, MAZE, ISLANDS, LABYRINTH] {
        let options = Options { random_cases: 12, ..unhurried() };
        let failure = check(learner.0, &changed(learner, &[]), &options).failure;
        assert!(failure.is_none(), "{failure:?}");
    }
}

#[test]
fn only_one_source_with_the_others_left_as_obstacles() {
    let change = ("water = find(\"*\")", "water = find(\"*\")[:1]");
    let words = "only the first * spreads, and the others only block";
    let failure = assert_named(FLOOD, &[change], 20, words);
    assert!(failure.input.lines().skip(1).map(str::len).sum::<usize>() <= 12);
}

#[test]
fn only_one_source_with_the_others_left_as_floor() {
    let change = "water = find(\"*\")[:1]\nfor r, c in find(\"*\")[1:]:\n    grid[r][c] = \".\"";
    let words = "as if only the first * spreads. Put every source in the queue before you start.";
    assert_named(FLOOD, &[("water = find(\"*\")", change)], 20, words);
}

#[test]
fn ties() {
    let change = ("    flood()\n    walk()\n", "    walk()\n    flood()\n");
    assert_named(FLOOD, &[change], 20, "wins a tie");
}

#[test]
fn water_entering_the_exit() {
    assert_named(FLOOD, &[("in \".S\"", "in \".SD\"")], 20, "water enters the exit");
}

#[test]
fn cells_counted_for_moves() {
    assert_named(FLOOD, &[("minutes = 0", "minutes = 1")], 8, "counts cells");
}

#[test]
fn a_missing_bounds_check() {
    let change = ("0 <= r < rows and 0 <= c < cols", "r >= 0 and c >= 0");
    let failure = assert_named(FLOOD, &[change], 8, "bounds check is missing");
    assert!(matches!(failure.verdict, Verdict::Crash(_)) && failure.stderr.contains("IndexError"));
}

#[test]
fn a_negative_index() {
    let change = ("0 <= r < rows and 0 <= c < cols", "r < rows and c < cols");
    assert_named(MAZE, &[change], 20, "negative index");
}

#[test]
fn walls_ignored() {
    assert_named(MAZE, &[("== \"1\"", "!= 0")], 30, "walls are ignored");
}

#[test]
fn rows_and_columns_swapped() {
    assert_named(ISLANDS, &[("cols, rows = map", "rows, cols = map")], 14, "are swapped");
}

#[test]
fn four_moves_for_eight() {
    assert_named(ISLANDS, &[("if dr or dc", "if abs(dr + dc) == 1")], 16, "4 moves");
}

#[test]
fn marked_on_pop() {
    let on_pop = "    row, col, cells = queue.popleft()\n    seen[row][col] = True\n";
    let changes = [
        ("            seen[r][c] = True\n", ""),
        ("    row, col, cells = queue.popleft()\n", on_pop),
    ];
    let second = Duration::from_secs(1);
    let options = Options { time_limit: Some(second), shrink_time: second, ..unhurried() };
    let failure = check(MAZE.0, &changed(MAZE, &changes), &options).failure.unwrap();
    assert_eq!(failure.verdict, Verdict::TimeLimit(second));
    assert!(failure.input.len() < 2500, "{}", failure.input);
    assert!(failure.mistake.unwrap().contains("on pop instead of on push"));
}

#[test]
fn no_state_in_the_visited_mark() {
    assert_named(BREAKS, &[("mark = (r, c, walls)", "mark = (r, c, 0)")], 24, "holds no state");
}

#[test]
fn a_reversed_route() {
    assert_named(LABYRINTH, &[("reversed(route)", "route")], 12, "route reversed");
}

#[test]
fn a_broken_route() {
    let change = ("\"U\": (-1, 0), \"D\": (1, 0)", "\"D\": (-1, 0), \"U\": (1, 0)");
    assert_named(LABYRINTH, &[change], 12, "broken route");
}

#[test]
fn the_start_not_marked() {
    assert_named(CITIES, &[("seen[source] = True\n", "")], 16, "start is not marked");
}

#[test]
fn parallel_edges() {
    let change = ("min(weight, roads[start].get(end, weight))", "weight");
    assert_named(DIJKSTRA, &[change], 20, "parallel edges");
}

#[test]
fn negative_cycles_out_of_reach() {
    assert_named(BUSES, &[("times[start] != FAR and ", "")], 20, "out of reach");
}

#[test]
fn bugs_that_only_resemble_a_usual_mistake_get_no_name() {
    for change in [
        ("water = find(\"*\")", "water = find(\"*\")[:2]"),
        ("print(minutes)", "print(minutes + (minutes > 2))"),
        ("print(minutes)", "print(\"KAKTUS\")"),
        ("minutes = 0", "minutes = [][0]"),
    ] {
        let failure = failure(FLOOD.0, &changed(FLOOD, &[change]));
        assert_eq!(failure.mistake, None, "{change:?} on\n{}", failure.input);
    }
}
