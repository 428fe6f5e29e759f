//! Which algorithm answers a query, and why.

use std::fmt;

/// A kind of question, for `explain`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Query {
    /// `distances`.
    Distances,
    /// `field`.
    Field,
    /// `path` and `paths`.
    Path,
    /// `path_with`: breaks, jumps or keys.
    PathWith,
    /// `regions`.
    Regions,
    /// `escape`.
    Escape,
}

/// A family of algorithms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search: every step costs the same.
    Bfs,
    /// 0-1 BFS: every step costs 0 or 1.
    ZeroOneBfs,
    /// Dijkstra's algorithm, or its goal-directed form: no step is negative.
    Dijkstra,
    /// Bellman-Ford: some step is negative.
    BellmanFord,
    /// Union-find, for regions.
    UnionFind,
    /// A contraction hierarchy, on a [`Prepared`](crate::Prepared) map.
    ContractionHierarchy,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bfs => "BFS",
            Self::ZeroOneBfs => "0-1 BFS",
            Self::Dijkstra => "Dijkstra",
            Self::ContractionHierarchy => "contraction hierarchy",
            Self::BellmanFord => "Bellman-Ford",
            Self::UnionFind => "union-find",
        })
    }
}

/// The algorithm that answers a query. It prints with its reason, whose wording may change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Explanation {
    algorithm: Algorithm,
    pub(crate) reason: String,
}

impl Explanation {
    pub(crate) fn new(algorithm: Algorithm, reason: impl Into<String>) -> Self {
        Self { algorithm, reason: reason.into() }
    }

    /// The algorithm chosen.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, because {}", self.algorithm, self.reason)
    }
}
