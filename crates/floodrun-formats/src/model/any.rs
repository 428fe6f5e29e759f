//! A grid or a graph, whichever type of distance its file calls for.

use floodrun::{Graph, Grid};

/// A grid, with the type of distance that the options and the file call for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum AnyGrid {
    /// Every move counts 1.
    Steps(Grid),
    /// Whole-number costs under the rule `enter`, summed exactly.
    Integer(Grid<i64>),
    /// Octile moves, the rule `mean`, or costs with fractions.
    Real(Grid<f64>),
}

/// A graph, with the type of distance that its weights call for.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum AnyGraph {
    /// No weights: every edge counts 1.
    Steps(Graph),
    /// Whole-number weights, summed exactly.
    Integer(Graph<i64>),
    /// Weights with fractions.
    Real(Graph<f64>),
}
