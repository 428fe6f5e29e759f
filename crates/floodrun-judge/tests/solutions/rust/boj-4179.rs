//! Two whole searches, compared along the border.

use std::collections::VecDeque;

fn times(grid: &[&[u8]], from: u8) -> Vec<Vec<u32>> {
    let (rows, cols) = (grid.len(), grid[0].len());
    let mut times = vec![vec![u32::MAX; cols]; rows];
    let cells = (0..rows * cols).map(|at| (at / cols, at % cols, 0));
    let mut queue: VecDeque<_> = cells.filter(|&(r, c, _)| grid[r][c] == from).collect();
    while let Some((r, c, time)) = queue.pop_front() {
        if r < rows && c < cols && grid[r][c] != b'#' && times[r][c] == u32::MAX {
            times[r][c] = time;
            queue.extend(
                [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]
                    .map(|(r, c)| (r, c, time + 1)),
            );
        }
    }
    times
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let grid: Vec<&[u8]> = text.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols) = (grid.len(), grid[0].len());
    let (fire, walker) = (times(&grid, b'F'), times(&grid, b'J'));
    let cells = (0..rows * cols).map(|at| (at / cols, at % cols));
    let border = cells.filter(|&(r, c)| r == 0 || c == 0 || r == rows - 1 || c == cols - 1);
    match border.filter(|&(r, c)| walker[r][c] < fire[r][c]).map(|(r, c)| walker[r][c]).min() {
        Some(time) => println!("{}", time + 1),
        None => println!("IMPOSSIBLE"),
    }
}
