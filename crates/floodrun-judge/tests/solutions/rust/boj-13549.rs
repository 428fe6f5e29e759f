//! A deque, and a position is queued again whenever it comes nearer.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    let (n, k) = (next(), next());
    let mut times = vec![u32::MAX; 200_001];
    times[n] = 0;
    let mut queue = VecDeque::from([n]);
    while let Some(x) = queue.pop_front() {
        for (to, cost) in [(x + 1, 1), (x.wrapping_sub(1), 1), (2 * x, 0)] {
            if to < times.len() && times[x] + cost < times[to] {
                times[to] = times[x] + cost;
                if cost == 0 { queue.push_front(to) } else { queue.push_back(to) }
            }
        }
    }
    println!("{}", times[k]);
}
