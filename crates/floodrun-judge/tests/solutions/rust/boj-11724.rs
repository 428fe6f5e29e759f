//! Union-find.

fn root(parents: &mut [usize], node: usize) -> usize {
    if parents[node] != node {
        parents[node] = root(parents, parents[node]);
    }
    parents[node]
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    let (n, m) = (next(), next());
    let mut parents: Vec<usize> = (0..=n).collect();
    for _ in 0..m {
        let (u, v) = (root(&mut parents, next()), root(&mut parents, next()));
        parents[u] = v;
    }
    println!("{}", (1..=n).filter(|&node| parents[node] == node).count());
}
