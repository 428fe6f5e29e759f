//! Every vector instruction of the engine. Each back end gives the same results as the portable one.
//!
//! A back end is one file, with a type that implements [`Block`] and has the functions that [`Cpu`]
//! forwards to it. Only `cpu.rs` names those types, once it has found their instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bits;
mod block;
mod cpu;
mod neighbourhood;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;

pub(crate) use bits::{Bits, ones};
pub(crate) use block::{Block, Kernel, Plane, SIDE};
pub(crate) use cpu::{Cpu, prefetch};
pub(crate) use neighbourhood::{CellValues, Neighbourhood, StepRule, WALL_BYTE};
