//! Every vector instruction of the engine. Each back end gives the same results as the portable one.

mod bits;
mod cpu;

pub(crate) use bits::Bits;
pub(crate) use cpu::{Cpu, prefetch};
