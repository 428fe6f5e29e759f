//! One queue for all, with the monsters ahead of the walker.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let cols = text.lines().nth(1).unwrap().len();
    let mut cells: Vec<u8> = text.lines().skip(1).flat_map(str::bytes).collect();
    let mut queue: VecDeque<usize> = (0..cells.len()).filter(|&at| cells[at] == b'M').collect();
    let start = cells.iter().position(|&cell| cell == b'A').unwrap();
    queue.push_back(start);
    let mut came = vec![(0, ' '); cells.len()];
    while let Some(mut at) = queue.pop_front() {
        let moves = [
            (at >= cols).then(|| (at - cols, 'U')),
            (at + cols < cells.len()).then(|| (at + cols, 'D')),
            (at % cols > 0).then(|| (at - 1, 'L')),
            (at % cols + 1 < cols).then(|| (at + 1, 'R')),
        ];
        if cells[at] == b'A' && moves.contains(&None) {
            let mut route = Vec::new();
            while at != start {
                route.push(came[at].1);
                at = came[at].0;
            }
            return println!("YES\n{}\n{}", route.len(), String::from_iter(route.iter().rev()));
        }
        for (next, letter) in moves.into_iter().flatten() {
            if cells[next] == b'.' {
                (cells[next], came[next]) = (cells[at], (at, letter));
                queue.push_back(next);
            }
        }
    }
    println!("NO");
}
