//! Stops as soon as the goal leaves the queue.

use std::collections::VecDeque;

const LEAPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();
    for _ in 0..next() {
        let (side, start, goal) = (next(), (next(), next()), (next(), next()));
        let mut seen = vec![false; (side * side) as usize];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some(((r, c), moves)) = queue.pop_front() {
            if (r, c) == goal {
                println!("{moves}");
                break;
            }
            for (r, c) in LEAPS.map(|(dr, dc)| (r + dr, c + dc)) {
                if r.min(c) >= 0 && r.max(c) < side && !seen[(r * side + c) as usize] {
                    seen[(r * side + c) as usize] = true;
                    queue.push_back(((r, c), moves + 1));
                }
            }
        }
    }
}
