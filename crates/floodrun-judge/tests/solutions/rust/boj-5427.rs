//! Second by second, with a list of the fronts.

fn escape(mut grid: Vec<Vec<u8>>) -> Option<u32> {
    let (rows, cols) = (grid.len(), grid[0].len());
    let cells = (0..rows * cols).map(|at| (at / cols, at % cols));
    let mut fronts =
        [b'*', b'@'].map(|who| Vec::from_iter(cells.clone().filter(|&(r, c)| grid[r][c] == who)));
    let mut time = 0;
    while !fronts[1].is_empty() {
        time += 1;
        for who in [0, 1] {
            for (r, c) in std::mem::take(&mut fronts[who]) {
                for (r, c) in
                    [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]
                {
                    if r >= rows || c >= cols {
                        if who == 1 {
                            return Some(time);
                        }
                    } else if grid[r][c] == b'.' {
                        grid[r][c] = b'#';
                        fronts[who].push((r, c));
                    }
                }
            }
        }
    }
    None
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace().skip(1);
    while let Some(rows) = words.nth(1) {
        let grid = words.by_ref().take(rows.parse().unwrap()).map(Vec::from).collect();
        println!("{}", escape(grid).map_or("IMPOSSIBLE".into(), |time| time.to_string()));
    }
}
