//! Two marks for each cell.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols) = (grid.len(), grid[0].len());
    let mut seen = vec![vec![[false; 2]; cols]; rows];
    seen[0][0][0] = true;
    let mut queue = VecDeque::from([(0_usize, 0_usize, 0, 1)]);
    while let Some((r, c, broken, cells)) = queue.pop_front() {
        if (r, c) == (rows - 1, cols - 1) {
            return println!("{cells}");
        }
        for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            if r >= rows || c >= cols {
                continue;
            }
            let broken = broken + usize::from(grid[r][c] == b'1');
            if broken <= 1 && !seen[r][c][broken] {
                seen[r][c][broken] = true;
                queue.push_back((r, c, broken, cells + 1));
            }
        }
    }
    println!("-1");
}
