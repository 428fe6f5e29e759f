//! The field of one source, which needs no second search.
//!
//! Every cell reached belongs to that source. And where each step raises the distance, any step
//! that offers exactly a cell's distance leads back towards it, so no parents need be kept.

use std::fmt;
use std::sync::Arc;

use super::dijkstra::Rule;
use super::{Amount, Costs};
use crate::Result;
use crate::grid::Board;
use crate::results::{NONE, Retrace, Trail, Tree};
use crate::runtime::memory;

impl<W: Amount> Costs<W> {
    /// Whether even the cheapest step is too large to be lost in rounding.
    pub(super) fn every_step_counts(&self, distances: &[W]) -> bool {
        let too_far = self.step_range().0.to_f64() * 1e12;
        let is_near = |&distance: &W| (distance.to_f64() < too_far) | (distance == W::UNREACHABLE);
        distances.iter().fold(true, |all, distance| all & is_near(distance))
    }

    pub(super) fn lone_tree(&self, board: &Board, distances: Vec<W>) -> Result<Tree<W>> {
        let mut nearest = memory::reserved(distances.len())?;
        nearest.extend(distances.iter().map(|&far| if far == W::UNREACHABLE { NONE } else { 0 }));
        let steps = Self::new(board, Arc::clone(&self.table), self.rule, self.cell_size);
        Ok(Tree { distances, nearest, trail: Trail::Retraced(Arc::new(steps)) })
    }
}

impl<W: Amount> Retrace for Costs<W> {
    fn previous(&self, distances: &[u8], index: usize) -> Option<usize> {
        let distances: &[W] = bytemuck::cast_slice(distances);
        let mut nearer =
            self.lattice.moves_into(index).filter(|&(_, from)| distances[from] < distances[index]);
        let tight = nearer.find(|&(by, from)| {
            self.step(self.origin(from), distances[from], by, index) == distances[index]
        });
        tight.map(|(_, from)| from)
    }
}

impl<W> fmt::Debug for Costs<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Costs({:?})", self.rule)
    }
}
