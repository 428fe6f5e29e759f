//! From N to K by −1, +1 and ×2.

use std::collections::VecDeque;
use std::fmt::Write;

use floodrun::Route;

use crate::formats::number_line::{Chase, NumberLine};
use crate::mistakes::routes::{Routes, endless_route};
use crate::mistakes::{
    CELLS_FOR_MOVES, Mistake, Prediction, START_IS_GOAL, START_NOT_MARKED, special_case,
};
use crate::reader::quoted;
use crate::task::{Task, joined, line, line_or};
use crate::{Error, Picture, Problem, Result};

const END: usize = 100_000;

pub(super) fn chase() -> Problem {
    let task = Task {
        story: "Go from position N to position K on a number line. A move takes a second, and \
                subtracts 1, adds 1, or doubles the position.",
        mistakes: mistakes(1, Prediction::prints),
        ..task(|chase| Ok(line(turns(chase, 1)?.length())), |chase| picture(chase, 1))
    };
    Problem::new("boj-1697", "number line", "BFS over numbers", task)
}

pub(super) fn free_doubling() -> Problem {
    use Move::{Back, Double, Forward};
    let mut mistakes = mistakes(0, Prediction::prints);
    mistakes.push(Mistake::new("doubling takes a second. Here it is free.", |chase| {
        Prediction::prints(line_or(plain_search(chase, usize::MAX, Rules::plain(1)), "-1"))
    }));
    let symptom = "it marks a position on push and never improves it, though a free doubling may \
                   reach it sooner. Push it again whenever you find a shorter time.";
    // The orders that are missing happen to be right.
    for order in [
        [Back, Forward, Double],
        [Forward, Back, Double],
        [Forward, Double, Back],
        [Double, Forward, Back],
    ] {
        mistakes.extend([true, false].map(|has_deque| {
            let rules = Rules { order, has_deque, ..Rules::plain(0) };
            let time = move |chase: &Chase| plain_search(chase, usize::MAX, rules);
            Mistake::new(symptom, move |chase| Prediction::prints(line_or(time(chase), "-1")))
        }));
    }
    let task = Task {
        story: "Go from position N to position K on a number line. Subtracting 1 or adding 1 takes \
                a second. Doubling the position takes no time.",
        mistakes,
        ..task(|chase| Ok(line(turns(chase, 0)?.length())), |chase| picture(chase, 0))
    };
    Problem::new("boj-13549", "free doubling", "0-1 BFS over numbers", task)
}

pub(super) fn with_route() -> Problem {
    let length = |chase: &Chase| plain_search(chase, usize::MAX, Rules::plain(1));
    let mut mistakes = mistakes(1, Prediction::opens);
    mistakes.push(endless_route(length, |chase| {
        Prediction::opens(line_or(plain_search(chase, usize::MAX, Rules::plain(1)), "-1"))
    }));
    let reversals: &[fn(&str) -> String] = &[|route| joined(route.split_whitespace().rev(), " ")];
    mistakes.extend(Routes { solve: list_route, replay, line_count: 2, reversals }.mistakes());
    let task = Task {
        story: "Go from position N to position K on a number line, and tell how. A move takes a \
                second, and subtracts 1, adds 1, or doubles the position.",
        output: "The fewest seconds; then every position from N to K on one line. Any quickest \
                 route is right.",
        replay: Some(replay),
        mistakes,
        ..task(list_route, |chase| picture(chase, 1))
    };
    Problem::new("boj-13913", "number line with route", "BFS over numbers, with the route", task)
}

fn task(
    solve: fn(&Chase) -> Result<String>,
    picture: fn(&Chase) -> Result<Picture>,
) -> Task<NumberLine> {
    Task {
        output: "The fewest seconds.",
        example: "3 22",
        edge_cases: &["0 0", "3 3", "0 1", "1 0", "1 2", "0 4", "4 6", "4 7", "1 15", "9 2", "2 9"],
        ..Task::new(NumberLine { end: END }, solve, picture)
    }
}

/// The positions at which a quickest route turns, from K back to N.
///
/// Backwards, only an even position can be halved, and it never pays to pass one without halving
/// unless the walk goes straight on to N. So the search takes a few steps for each bit of K.
fn turns(&Chase { from, to }: &Chase, doubling: i64) -> Result<Route<usize, i64>> {
    let earlier = |&at: &usize| {
        let mut steps = vec![(from, at.abs_diff(from).try_into().unwrap_or(i64::MAX))];
        match at % 2 {
            _ if at <= from => {}
            0 => steps.push((at / 2, doubling)),
            _ => steps.extend([(at - 1, 1), (at + 1, 1)]),
        }
        // No quickest route holds a later walk this long, and without it no sum overflows.
        steps.retain(|step| step.1 < i64::MAX / 2 || at == to);
        steps
    };
    floodrun::search_weighted(to, earlier, |&at| at == from)?
        .ok_or_else(|| Error::TooLarge("the answer does not fit in 64 bits".into()))
}

/// From N to K: each position at which the route turns, with the one before it.
fn legs(route: &Route<usize, i64>) -> impl Iterator<Item = (usize, usize)> {
    route.places().windows(2).rev().map(|leg| (leg[1], leg[0]))
}

fn list_route(chase: &Chase) -> Result<String> {
    let route = turns(chase, 1)?;
    let mut text = line(route.length()) + &chase.from.to_string();
    let bytes =
        (route.length() as usize).saturating_mul(2 + chase.from.max(chase.to).to_string().len());
    text.try_reserve(bytes).map_err(|_| {
        Error::TooLarge(format!("a route of {} moves is too long to print", route.length()))
    })?;
    for (mut at, end) in legs(&route) {
        while at != end {
            at = if end == 2 * at {
                end
            } else if end > at {
                at + 1
            } else {
                at - 1
            };
            let _ = write!(text, " {at}");
        }
    }
    Ok(text + "\n")
}

fn picture(chase: &Chase, doubling: i64) -> Result<Picture> {
    let route = turns(chase, doubling)?;
    let leg = |(at, end): (usize, usize)| match at.abs_diff(end) {
        _ if end == 2 * at => format!(" --(x2)--> {end}"),
        1 => format!(" --({}1)--> {end}", if end > at { '+' } else { '-' }),
        times => format!(" --({}1, {times} times)--> {end}", if end > at { '+' } else { '-' }),
    };
    let legs: String = legs(&route).map(leg).collect();
    Ok(Picture::Text(format!("{}{legs}\nSeconds: {}\n", chase.from, route.length())))
}

fn replay(chase: &Chase, right: &[&str], got: &[&str]) -> Result<(), String> {
    let [time, route] = got else {
        return Err("the output should be two lines: the time and the positions".into());
    };
    if *time != right[0] {
        return Err(format!("the quickest route takes {}, not {}", right[0], quoted(time)));
    }
    let position =
        |word: &str| word.parse().map_err(|_| format!("{} is no position", quoted(word)));
    let route: Vec<usize> = route.split_whitespace().map(position).collect::<Result<_, _>>()?;
    let is_move =
        |step: &&[usize]| step[0].abs_diff(step[1]) == 1 || step[0].checked_mul(2) == Some(step[1]);
    if route.first() != Some(&chase.from) || route.last() != Some(&chase.to) {
        Err(format!("the route should start at {} and end at {}", chase.from, chase.to))
    } else if let Some(step) = route.windows(2).find(|step| !is_move(step)) {
        Err(format!("no move leads from {} to {}", step[0], step[1]))
    } else if (route.len() - 1).to_string() != *time {
        Err(format!("the route's length is {}, not {time}", route.len() - 1))
    } else {
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Back,
    Forward,
    Double,
}

#[derive(Clone, Copy)]
struct Rules {
    doubling: u32,
    order: [Move; 3],
    /// Whether a free move goes to the front of the queue.
    has_deque: bool,
}

impl Rules {
    /// With these, marking on push is right even when doubling is free.
    fn plain(doubling: u32) -> Self {
        Self { doubling, order: [Move::Double, Move::Back, Move::Forward], has_deque: true }
    }
}

/// A search that marks on push, and goes no further than `bound`.
fn plain_search(&Chase { from, to }: &Chase, bound: usize, rules: Rules) -> Option<u32> {
    let mut times = vec![None; 1 + bound.min(2 * to + 2).max(from)];
    times[from] = Some(0);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((at, time)) = queue.pop_front() {
        for step in rules.order {
            let (next, cost) = match step {
                Move::Back => (at.wrapping_sub(1), 1),
                Move::Forward => (at + 1, 1),
                Move::Double => (2 * at, rules.doubling),
            };
            if times.get(next) == Some(&None) {
                times[next] = Some(time + cost);
                let place = if cost == 0 && rules.has_deque { 0 } else { queue.len() };
                queue.insert(place, (next, time + cost));
            }
        }
    }
    *times.get(to)?
}

fn mistakes(doubling: u32, answer: fn(String) -> Prediction) -> Vec<Mistake<Chase>> {
    let time = move |chase: &Chase, bound| plain_search(chase, bound, Rules::plain(doubling));
    let within = move |chase: &Chase, bound| answer(line_or(time(chase, bound), "-1"));
    let right = move |chase: &Chase| within(chase, usize::MAX);
    let tight = "its bound on positions is too tight. A quickest route may pass K and step back, \
                 and 100000 itself is a legal position.";
    vec![
        Mistake::new(START_NOT_MARKED, move |chase: &Chase| match (chase.from, chase.to) {
            (0, 0) => answer(line(doubling)),
            (from, to) if from == to => answer(line(2)).or(answer(line(doubling + from as u32))),
            _ => right(chase),
        }),
        special_case(START_IS_GOAL, |chase| chase.from == chase.to, right),
        special_case(
            "it needs N to be at most K. When N is greater, the only way is down, one at a time.",
            |chase| chase.from > chase.to,
            right,
        ),
        Mistake::new(CELLS_FOR_MOVES, move |chase| {
            answer(line_or(time(chase, usize::MAX).map(|time| time + 1), "-1"))
        }),
        Mistake::new(tight, move |chase: &Chase| within(chase, chase.to)),
        Mistake::new(tight, move |chase: &Chase| match chase.from > chase.to {
            true => right(chase).negated(),
            false => within(chase, chase.to),
        }),
        Mistake::new(tight, move |chase: &Chase| match chase.from.max(chase.to) {
            END => right(chase).negated().or(right(chase)),
            _ => within(chase, END - 1),
        }),
    ]
}
