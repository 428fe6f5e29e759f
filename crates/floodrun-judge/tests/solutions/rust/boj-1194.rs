//! The keys are bits, and a cell is tested when it leaves the queue.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let maze: Vec<&str> = text.lines().skip(1).collect();
    let start = maze.iter().enumerate().find_map(|(r, row)| Some((r, row.find('0')?, 0, 0)));
    let mut seen = vec![[[false; 64]; 50]; 50];
    let mut queue = VecDeque::from_iter(start);
    while let Some((r, c, mut keys, moves)) = queue.pop_front() {
        match maze.get(r).and_then(|row| row.as_bytes().get(c)) {
            None | Some(b'#') => continue,
            Some(b'1') => return println!("{moves}"),
            Some(key @ b'a'..=b'f') => keys |= 1_usize << (key - b'a'),
            Some(door @ b'A'..=b'F') if keys >> (door - b'A') & 1 == 0 => continue,
            _ => {}
        }
        if !std::mem::replace(&mut seen[r][c][keys], true) {
            let near = [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))];
            queue.extend(near.map(|(r, c)| (r, c, keys, moves + 1)));
        }
    }
    println!("-1");
}
