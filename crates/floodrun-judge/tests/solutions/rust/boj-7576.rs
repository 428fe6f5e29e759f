//! One flat list of cells, with the day in the queue.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();
    let (cols, rows) = (next(), next());
    let mut tray: Vec<i32> = (0..rows * cols).map(|_| next()).collect();
    let ripe = (0..rows * cols).filter(|&at| tray[at as usize] == 1);
    let mut queue: VecDeque<_> = ripe.map(|at| (at / cols, at % cols, 0)).collect();
    let mut last = 0;
    while let Some((r, c, day)) = queue.pop_front() {
        last = last.max(day);
        for (r, c) in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)] {
            let is_inside = (0..rows).contains(&r) && (0..cols).contains(&c);
            if is_inside && tray[(r * cols + c) as usize] == 0 {
                tray[(r * cols + c) as usize] = 1;
                queue.push_back((r, c, day + 1));
            }
        }
    }
    println!("{}", if tray.contains(&0) { -1 } else { last });
}
