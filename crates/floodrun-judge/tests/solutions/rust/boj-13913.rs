//! Searches back from K, so the route needs no turning round.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    let (n, k) = (next(), next());
    let mut after = vec![None; 100_002];
    after[k] = Some(k);
    let mut queue = VecDeque::from([k]);
    while let Some(x) = queue.pop_front() {
        for before in [x + 1, x.wrapping_sub(1), if x % 2 == 0 { x / 2 } else { x }] {
            if after.get(before) == Some(&None) {
                after[before] = Some(x);
                queue.push_back(before);
            }
        }
    }
    let route = std::iter::successors(Some(n), |&x| after[x].filter(|_| x != k));
    let route: Vec<String> = route.map(|x| x.to_string()).collect();
    println!("{}\n{}", route.len() - 1, route.join(" "));
}
