//! The engine, through its public API.

mod abilities;
mod closures;
mod graph_rules;
mod graphs;
