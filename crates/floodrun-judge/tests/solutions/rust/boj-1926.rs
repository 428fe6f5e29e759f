//! A stack of its own.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    let (rows, cols) = (next(), next());
    let mut paper: Vec<Vec<usize>> =
        (0..rows).map(|_| (0..cols).map(|_| next()).collect()).collect();
    let (mut count, mut largest) = (0, 0);
    for at in 0..rows * cols {
        let (mut stack, mut size) = (vec![(at / cols, at % cols)], 0);
        while let Some((r, c)) = stack.pop() {
            if r < rows && c < cols && paper[r][c] == 1 {
                paper[r][c] = 0;
                size += 1;
                stack.extend([
                    (r + 1, c),
                    (r, c + 1),
                    (r.wrapping_sub(1), c),
                    (r, c.wrapping_sub(1)),
                ]);
            }
        }
        count += usize::from(size > 0);
        largest = largest.max(size);
    }
    println!("{count}\n{largest}");
}
