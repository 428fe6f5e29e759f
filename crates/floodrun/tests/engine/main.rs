//! The engine, through its public API.

mod abilities;
mod closures;
mod costs;
mod escape;
mod evacuation;
mod graph_rules;
mod graphs;
mod hazards;
mod octile;
mod sixteen;
mod steps;
