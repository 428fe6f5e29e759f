//! Dijkstra, which fixes a cell when it first leaves the heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols) = (grid.len(), grid[0].len());
    let mut done = vec![vec![false; cols]; rows];
    let mut heap = BinaryHeap::from([(Reverse(0), 0_usize, 0_usize)]);
    while let Some((Reverse(walls), r, c)) = heap.pop() {
        if (r, c) == (rows - 1, cols - 1) {
            return println!("{walls}");
        }
        if std::mem::replace(&mut done[r][c], true) {
            continue;
        }
        for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            if r < rows && c < cols {
                heap.push((Reverse(walls + u32::from(grid[r][c] == b'1')), r, c));
            }
        }
    }
}
