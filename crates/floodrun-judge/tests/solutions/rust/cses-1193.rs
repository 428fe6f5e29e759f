//! Searches back from B, and then walks downhill from A.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let width = text.lines().nth(1).unwrap().len() + 1;
    let wall = "#".repeat(width);
    let rows: String = text.lines().skip(1).flat_map(|row| [row, "#"]).collect();
    let map = format!("{wall}{rows}{wall}");
    let (mut at, goal) = (map.find('A').unwrap(), map.find('B').unwrap());
    let around = |at: usize| [(at - width, 'U'), (at + 1, 'R'), (at + width, 'D'), (at - 1, 'L')];
    let mut left = vec![None; map.len()];
    left[goal] = Some(0);
    let mut queue = VecDeque::from([goal]);
    while let Some(cell) = queue.pop_front() {
        for (next, _) in around(cell) {
            if map.as_bytes()[next] != b'#' && left[next].is_none() {
                left[next] = left[cell].map(|moves| moves + 1);
                queue.push_back(next);
            }
        }
    }
    let Some(length) = left[at] else { return println!("NO") };
    let mut route = String::new();
    for moves in (0..length).rev() {
        let (next, letter) = around(at).into_iter().find(|it| left[it.0] == Some(moves)).unwrap();
        route.push(letter);
        at = next;
    }
    println!("YES\n{length}\n{route}");
}
