//! Distances to every city, then those at K.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    let (n, m, k, x) = (next(), next(), next(), next());
    let mut roads = vec![Vec::new(); n + 1];
    for _ in 0..m {
        let (a, b) = (next(), next());
        roads[a].push(b);
    }
    let mut distances = vec![None; n + 1];
    distances[x] = Some(0);
    let mut queue = VecDeque::from([x]);
    while let Some(city) = queue.pop_front() {
        for &to in &roads[city] {
            if distances[to].is_none() {
                distances[to] = distances[city].map(|it| it + 1);
                queue.push_back(to);
            }
        }
    }
    let found = (1..=n).filter(|&city| distances[city] == Some(k));
    let lines: String = found.map(|city| format!("{city}\n")).collect();
    print!("{}", if lines.is_empty() { "-1\n" } else { &lines });
}
