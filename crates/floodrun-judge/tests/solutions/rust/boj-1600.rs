//! A word of bits for each cell, with one for each count of leaps.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();
    let (limit, cols, rows) = (next(), next(), next());
    let mut seen: Vec<u32> = (0..rows * cols).map(|_| if next() == 1 { !0 } else { 0 }).collect();
    let mut queue = VecDeque::from([(0, 0, 0, 0)]);
    while let Some((r, c, leaps, moves)) = queue.pop_front() {
        if (r, c) == (rows - 1, cols - 1) {
            return println!("{moves}");
        }
        for (dr, dc) in (0..25).map(|at| (at / 5 - 2, at % 5 - 2)) {
            let leaps = match dr * dr + dc * dc {
                1 => leaps,
                5 if leaps < limit => leaps + 1,
                _ => continue,
            };
            let (r, c) = (r + dr, c + dc);
            let at = (r * cols + c) as usize;
            if (0..rows).contains(&r) && (0..cols).contains(&c) && seen[at] >> leaps & 1 == 0 {
                seen[at] |= 1 << leaps;
                queue.push_back((r, c, leaps, moves + 1));
            }
        }
    }
    println!("-1");
}
