//! What a competent Rust programmer writes: flat arrays, a `VecDeque` or a `BinaryHeap`, and an
//! early exit.

pub mod costs;
pub mod graph;
pub mod state;
pub mod steps;
