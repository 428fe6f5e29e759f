//! The engine, through its public API.

mod abilities;
mod closures;
mod escape;
mod graph_rules;
mod graphs;
mod steps;
