//! Recursion that sinks each island.

fn sink(chart: &mut [Vec<usize>], r: usize, c: usize) {
    chart[r][c] = 0;
    for nr in r.saturating_sub(1)..chart.len().min(r + 2) {
        for nc in c.saturating_sub(1)..chart[0].len().min(c + 2) {
            if chart[nr][nc] == 1 {
                sink(chart, nr, nc);
            }
        }
    }
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    while let (cols @ 1.., rows) = (next(), next()) {
        let mut chart: Vec<Vec<_>> =
            (0..rows).map(|_| (0..cols).map(|_| next()).collect()).collect();
        let mut islands = 0;
        for at in 0..rows * cols {
            if chart[at / cols][at % cols] == 1 {
                islands += 1;
                sink(&mut chart, at / cols, at % cols);
            }
        }
        println!("{islands}");
    }
}
