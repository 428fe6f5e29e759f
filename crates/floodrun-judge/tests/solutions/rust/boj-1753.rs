//! Dijkstra, which expands each node once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const INF: usize = usize::MAX;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    let mut next = || words.next().unwrap().parse::<usize>().unwrap();
    let (n, m, source) = (next(), next(), next());
    let mut edges = vec![Vec::new(); n + 1];
    for _ in 0..m {
        let (u, v, w) = (next(), next(), next());
        edges[u].push((v, w));
    }
    let (mut dist, mut done) = (vec![INF; n + 1], vec![false; n + 1]);
    dist[source] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, source))]);
    while let Some(Reverse((_, u))) = heap.pop() {
        if std::mem::replace(&mut done[u], true) {
            continue;
        }
        for &(v, w) in &edges[u] {
            if dist[u] + w < dist[v] {
                dist[v] = dist[u] + w;
                heap.push(Reverse((dist[v], v)));
            }
        }
    }
    for &distance in &dist[1..] {
        if distance == INF { println!("INF") } else { println!("{distance}") }
    }
}
