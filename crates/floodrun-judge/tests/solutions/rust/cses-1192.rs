//! Recursion a million calls deep, which needs far more than a default stack.

fn fill(plan: &mut [Vec<u8>], r: usize, c: usize) -> bool {
    let is_floor = r < plan.len() && c < plan[0].len() && plan[r][c] == b'.';
    if is_floor {
        plan[r][c] = b'#';
        for (r, c) in [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))] {
            fill(plan, r, c);
        }
    }
    is_floor
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut plan: Vec<Vec<u8>> = text.lines().skip(1).map(Vec::from).collect();
    let (rows, cols) = (plan.len(), plan[0].len());
    println!("{}", (0..rows * cols).filter(|at| fill(&mut plan, at / cols, at % cols)).count());
}
