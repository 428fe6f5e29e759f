//! One queue for both, with the water ahead of the walker.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut grid: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let mut queue = VecDeque::new();
    for symbol in [b'*', b'S'] {
        for (r, row) in grid.iter().enumerate() {
            queue.extend((0..row.len()).filter(|&c| row[c] == symbol).map(|c| (r, c, symbol, 0)));
        }
    }
    while let Some((r, c, symbol, time)) = queue.pop_front() {
        for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            match grid.get_mut(r).and_then(|row| row.get_mut(c)) {
                Some(b'D') if symbol == b'S' => return println!("{}", time + 1),
                Some(cell @ b'.') => {
                    *cell = symbol;
                    queue.push_back((r, c, symbol, time + 1));
                }
                _ => {}
            }
        }
    }
    println!("KAKTUS");
}
