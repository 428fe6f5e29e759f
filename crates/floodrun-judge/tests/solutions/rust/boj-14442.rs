//! Each cell remembers the fewest walls that anyone has broken to get there.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let limit: u8 = text.split_whitespace().nth(2).unwrap().parse().unwrap();
    let grid: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols) = (grid.len(), grid[0].len());
    let mut fewest = vec![vec![limit + 1; cols]; rows];
    fewest[0][0] = 0;
    let mut queue = VecDeque::from([(0_usize, 0_usize, 0, 1)]);
    while let Some((r, c, broken, cells)) = queue.pop_front() {
        if (r, c) == (rows - 1, cols - 1) {
            return println!("{cells}");
        }
        for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            if r < rows && c < cols && broken + (grid[r][c] - b'0') < fewest[r][c] {
                fewest[r][c] = broken + (grid[r][c] - b'0');
                queue.push_back((r, c, fewest[r][c], cells + 1));
            }
        }
    }
    println!("-1");
}
