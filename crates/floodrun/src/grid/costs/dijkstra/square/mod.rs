//! All the steps from a cell at once, where they lie in the 3 × 3 square around it.
//!
//! Each of the three rows is one AVX2 vector of costs and one of labels. A lane that is no move has
//! the length NaN, so it improves nothing. The arithmetic is that of the rule's own `step`, in the
//! same order, so the labels are the same to the last bit.
#![allow(unsafe_code)]
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_variables))]

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::prefetch_around;
use crate::grid::costs::Lattice;
use crate::simd::{Bits, Cpu};

/// Where the values of cells are read from.
#[derive(Clone, Copy)]
pub(crate) enum Layer<'a> {
    /// Every cell is 1.
    Level,
    /// Set cells are 1, and the rest walls.
    Open(&'a Bits),
    /// Bytes, and what each stands for.
    Coded(&'a [u8], &'a [f64; 256]),
    Single(&'a [f32]),
    Double(&'a [f64]),
}

/// The rule `max(label + (left × share + entered × (1 − share)) × length ÷ speed, −arrival)`.
pub(crate) struct Square<'a> {
    lattice: &'a Lattice,
    lengths: [[f64; 4]; 3],
    costs: Layer<'a>,
    share: f64,
    speed: f64,
    arrival: Option<Layer<'a>>,
}

/// Cells that a kernel has listed. It may write up to 8 entries past the last.
pub(super) struct List<'a> {
    pub(super) cells: &'a mut [u32],
    pub(super) len: usize,
}

impl<'a> Square<'a> {
    /// `None` if the CPU or the moves do not suit.
    pub(crate) fn new(
        cpu: Cpu,
        lattice: &'a Lattice,
        costs: Layer<'a>,
        share: f64,
    ) -> Option<Self> {
        let mut lengths = [[f64::NAN; 4]; 3];
        for step in &lattice.moves {
            let [row, col] = [step.offset.row, step.offset.col].map(|d| d.wrapping_add(1) as usize);
            *lengths.get_mut(row)?[..3].get_mut(col)? = step.length;
        }
        // With a move to each side, an inner cell has its whole square on the map.
        let sides = [lengths[0][1], lengths[1][0], lengths[1][2], lengths[2][1]];
        let suits = !lattice.shape.is_3d() && !sides.iter().any(|length| length.is_nan());
        (suits && has_kernel(cpu)).then_some(Self {
            lattice,
            lengths,
            costs,
            share,
            speed: 1.0,
            arrival: None,
        })
    }

    pub(crate) fn walked(self, speed: f64, arrival: Option<Layer<'a>>) -> Self {
        Self { speed, arrival, ..self }
    }

    /// Takes the steps from `cells`, lists the cells `improved`, and asks for the memory around
    /// `later` ones. The labels are stored XOR `mask`. It stops at a cell by the edge of the map,
    /// and says how many it has done.
    pub(super) fn relax(
        &self,
        (labels, mask): (&mut [f64], f64),
        (cells, later): (&[u32], &[u32]),
        improved: &mut List,
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `new` makes a square only on a CPU that has these features.
        return unsafe { avx2::relax(self, (labels, mask), (cells, later), improved) };
        #[cfg(not(target_arch = "x86_64"))]
        0
    }

    /// Lists the steps from `cells` that offer exactly the label held: where they go `to`, and
    /// where `from`. It stops as [`relax`](Self::relax) does.
    pub(super) fn tight(
        &self,
        labels: &[f64],
        cells: &[u32],
        (to, from): (&mut List, &mut [u32]),
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as in `relax`.
        return unsafe { avx2::tight(self, labels, cells, (to, from)) };
        #[cfg(not(target_arch = "x86_64"))]
        0
    }
}

impl List<'_> {
    #[inline(always)]
    pub(super) fn push(&mut self, cell: u32) {
        self.cells[self.len] = cell;
        self.len += 1;
    }

    pub(super) fn as_slice(&self) -> &[u32] {
        &self.cells[..self.len]
    }
}

fn has_kernel(cpu: Cpu) -> bool {
    #[cfg(target_arch = "x86_64")]
    return cpu.has_avx2();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

impl Layer<'_> {
    /// See [`prefetch_around`].
    #[inline(always)]
    pub(crate) fn prefetch(self, cell: usize, cols: usize) {
        match self {
            Self::Level | Self::Open(_) => {}
            Self::Coded(bytes, _) => prefetch_around(bytes, cell, cols),
            Self::Single(values) => prefetch_around(values, cell, cols),
            Self::Double(values) => prefetch_around(values, cell, cols),
        }
    }
}
