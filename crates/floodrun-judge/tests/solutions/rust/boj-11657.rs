//! A queue of the cities whose times fell, and a count of the edges on each route.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<i64>().unwrap();
    let (n, m) = (next() as usize, next());
    let mut buses = vec![Vec::new(); n + 1];
    for _ in 0..m {
        let (a, b, c) = (next() as usize, next() as usize, next());
        buses[a].push((b, c));
    }
    let (mut times, mut edges) = (vec![None; n + 1], vec![0; n + 1]);
    times[1] = Some(0);
    let mut queue = VecDeque::from([1]);
    while let Some(city) = queue.pop_front() {
        for &(to, time) in &buses[city] {
            let offer = times[city].map(|so_far| so_far + time);
            if times[to].is_none() || offer < times[to] {
                (times[to], edges[to]) = (offer, edges[city] + 1);
                if edges[to] >= n {
                    return println!("-1");
                }
                if !queue.contains(&to) {
                    queue.push_back(to);
                }
            }
        }
    }
    times[2..].iter().for_each(|time| println!("{}", time.unwrap_or(-1)));
}
