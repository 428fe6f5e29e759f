//! Seeded graphs, as lists of edges.

use fastrand::Rng;
use floodrun::{Direction, Graph, Result, Weight};

/// Edges between the nodes below `node_count`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edges {
    /// The number of nodes.
    pub node_count: usize,
    /// The two ends of each edge.
    pub ends: Vec<(u32, u32)>,
}

impl Edges {
    /// The Graph500 graph: 2^`scale` nodes in random order, and 16 draws a node, each choosing a
    /// quarter of the adjacency matrix `scale` times with odds 57 : 19 : 19 : 5. Self-loops and
    /// repeats are dropped, which leaves about 15.7 million undirected edges at scale 20.
    ///
    /// # Panics
    /// If `scale` is above 30.
    pub fn kronecker(scale: u32, seed: u64) -> Self {
        assert!(scale <= 30, "a graph has fewer than 2³¹ nodes");
        let random = &mut Rng::with_seed(seed);
        let mut draw = || {
            (0..scale).fold((0, 0), |(from, to), _| {
                let odds = random.u32(..100);
                let quarter = u32::from(odds >= 57) + u32::from(odds >= 76) + u32::from(odds >= 95);
                (from << 1 | quarter >> 1, to << 1 | quarter & 1)
            })
        };
        let draws = (0..16_u64 << scale).map(|_| draw()).filter(|(from, to)| from != to);
        let mut pairs: Vec<u64> =
            draws.map(|(a, b)| u64::from(a.min(b)) << 32 | u64::from(a.max(b))).collect();
        pairs.sort_unstable();
        pairs.dedup();
        random.shuffle(&mut pairs);
        let ends = pairs.into_iter().map(|pair| ((pair >> 32) as u32, pair as u32)).collect();
        Self { node_count: 1 << scale, ends }.renumbered(random.u64(..))
    }

    /// `edge_count` edges whose ends are drawn evenly, self-loops and repeats included. Without
    /// nodes there are none.
    pub fn random(node_count: u32, edge_count: usize, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let edges = 0..if node_count == 0 { 0 } else { edge_count };
        let ends = edges.map(|_| (random.u32(..node_count), random.u32(..node_count))).collect();
        Self { node_count: node_count as usize, ends }
    }

    /// An edge from each node to the next.
    pub fn chain(node_count: u32) -> Self {
        let ends = (1..node_count).map(|node| (node - 1, node)).collect();
        Self { node_count: node_count as usize, ends }
    }

    /// The same graph with its nodes numbered at random.
    #[must_use]
    pub fn renumbered(mut self, seed: u64) -> Self {
        let mut numbers: Vec<u32> = (0..self.node_count as u32).collect();
        Rng::with_seed(seed).shuffle(&mut numbers);
        for (from, to) in &mut self.ends {
            (*from, *to) = (numbers[*from as usize], numbers[*to as usize]);
        }
        self
    }

    /// The ends of each edge, as the engine takes them.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.ends.iter().map(|&(from, to)| (from as usize, to as usize))
    }

    /// The graph in which every edge counts 1.
    pub fn graph(&self, direction: Direction) -> Result<Graph> {
        Graph::from_edges(self.node_count, self.pairs(), direction)
    }

    /// The graph whose edges have `weights`, in order.
    pub fn weighted<W: Weight>(&self, weights: &[W], direction: Direction) -> Result<Graph<W>> {
        let edges = self.pairs().zip(weights).map(|((from, to), &weight)| (from, to, weight));
        Graph::from_weighted_edges(self.node_count, edges, direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kronecker_graph_is_simple_and_skewed() {
        let edges = Edges::kronecker(10, 1);
        let mut pairs: Vec<_> = edges.pairs().map(|(a, b)| (a.min(b), a.max(b))).collect();
        pairs.sort_unstable();
        assert!(pairs.windows(2).all(|two| two[0] != two[1]) && pairs.iter().all(|(a, b)| a < b));
        let mut degrees = [0; 1 << 10];
        pairs.iter().flat_map(|&(a, b)| [a, b]).for_each(|node| degrees[node] += 1);
        degrees.sort_unstable();
        assert!(degrees[50] == 0 && degrees[1023] > 20 * degrees[512], "{degrees:?}");
        assert_ne!(edges, Edges::kronecker(10, 2));
    }

    #[test]
    fn a_renumbered_chain_is_still_one_line() {
        let edges = Edges::chain(50).renumbered(3);
        let distances = edges.graph(Direction::Directed).unwrap();
        let distances = distances.distances(edges.ends[0].0 as usize).unwrap();
        assert_eq!(distances.get(edges.ends[48].1 as usize), Some(49));
    }
}
