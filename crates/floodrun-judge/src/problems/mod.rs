//! The problems, one file a family. To add one, write a function that returns it, and put it in
//! `list.rs`.

mod breaks;
mod escape;
mod graphs;
mod jumps;
mod keys;
mod knight;
mod list;
mod mazes;
mod names;
mod number_line;
mod regions;
mod tomatoes;
mod weighted;
