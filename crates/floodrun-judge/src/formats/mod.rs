//! Kinds of input. Each knows how a case is read, written, generated and made smaller.

pub(crate) mod board;
mod bounds;
pub(crate) mod chess;
mod format;
pub(crate) mod letters;
pub(crate) mod map;
pub(crate) mod network;
pub(crate) mod number_line;

pub(crate) use format::{Extent, Format, HardCase, Replay};
