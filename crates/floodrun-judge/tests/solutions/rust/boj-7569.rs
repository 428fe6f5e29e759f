//! One flat list of cells, with a stride for each axis.

use std::collections::VecDeque;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();
    let (cols, rows, layers) = (next() as usize, next() as usize, next() as usize);
    let mut days: Vec<i32> = (0..layers * rows * cols).map(|_| next()).collect();
    let mut queue: VecDeque<usize> = (0..days.len()).filter(|&at| days[at] == 1).collect();
    while let Some(at) = queue.pop_front() {
        for (stride, side) in [(1, cols), (cols, rows), (rows * cols, layers)] {
            let index = at / stride % side;
            let near = [(index > 0).then(|| at - stride), (index + 1 < side).then(|| at + stride)];
            for cell in near.into_iter().flatten() {
                if days[cell] == 0 {
                    days[cell] = days[at] + 1;
                    queue.push_back(cell);
                }
            }
        }
    }
    println!("{}", if days.contains(&0) { -1 } else { days.iter().max().unwrap() - 1 });
}
