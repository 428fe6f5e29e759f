//! A set of the cells that are still open.

use std::collections::{HashSet, VecDeque};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut open, mut goal) = (HashSet::new(), (0, 0));
    for (r, line) in (0..).zip(text.lines().skip(1)) {
        for (c, _) in (0..).zip(line.chars()).filter(|it| it.1 == '1') {
            goal = (r, c);
            open.insert(goal);
        }
    }
    let mut queue = VecDeque::from([(0, 0, 1)]);
    while let Some((r, c, cells)) = queue.pop_front() {
        if (r, c) == goal {
            return println!("{cells}");
        }
        for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            if open.remove(&(r + dr, c + dc)) {
                queue.push_back((r + dr, c + dc, cells + 1));
            }
        }
    }
}
