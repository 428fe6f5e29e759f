//! Any grid, whatever its type of distance, as a network whose steps cost floats.

use std::sync::Arc;

use super::Costs;
use super::estimate::Estimate;
use super::network::{CostMap, GridNetwork};
use crate::grid::Board;
use crate::grid::neighbours::Neighbours;
use crate::weighted::StepBounds;
use crate::{Distance, Grid};

/// A grid as it was when this was made.
#[derive(Clone)]
pub(crate) struct FloatGrid {
    pub(crate) board: Arc<Board>,
    costs: Arc<dyn AnyCosts>,
    pub(crate) has_costs: bool,
    pub(crate) steps: StepBounds,
    least_cost: f64,
}

/// A [`CostMap`] of either type.
trait AnyCosts: Send + Sync {
    fn floats(&self) -> GridNetwork<'_, f64>;
    fn neighbours(&self) -> &Neighbours;
    fn cost_of_leaving(&self, cell: u32) -> f64;
}

impl<W: Distance> AnyCosts for CostMap<W> {
    fn floats(&self) -> GridNetwork<'_, f64> {
        self.network_as()
    }
    fn neighbours(&self) -> &Neighbours {
        &self.forwards
    }
    fn cost_of_leaving(&self, cell: u32) -> f64 {
        self.table.get(cell as usize).to_f64() * self.cell_size
    }
}

impl<D: Distance> Grid<D> {
    pub(crate) fn floats(&self) -> FloatGrid {
        match self.terrain.costs() {
            Some(costs) => FloatGrid::new(&self.board, Arc::clone(&costs.0), true),
            None => FloatGrid::new(&self.board, Costs::<f64>::ones(&self.board).0, false),
        }
    }
}

impl FloatGrid {
    fn new<W: Distance>(board: &Arc<Board>, costs: Arc<CostMap<W>>, has_costs: bool) -> Self {
        Self {
            board: Arc::clone(board),
            has_costs,
            steps: StepBounds {
                least: costs.least_step().to_f64(),
                are_whole: costs.has_whole_steps(),
                longest_route: costs.longest_route(),
            },
            least_cost: costs.table.range.least.to_f64(),
            costs,
        }
    }

    /// Whether every move counts 1, so that the breadth-first kernels apply.
    pub(crate) fn counts_steps(&self) -> bool {
        !self.has_costs && !self.board.moves.are_measured()
    }

    pub(crate) fn network(&self) -> GridNetwork<'_, f64> {
        self.costs.floats()
    }

    pub(crate) fn neighbours(&self) -> &Neighbours {
        self.costs.neighbours()
    }

    /// What the step off the map from `cell` costs.
    pub(crate) fn cost_of_leaving(&self, cell: u32) -> f64 {
        self.costs.cost_of_leaving(cell)
    }

    pub(crate) fn estimate(&self, targets: &[u32]) -> Estimate<'_> {
        Estimate::new(self.neighbours(), self.least_cost, self.steps.are_whole, targets)
    }
}
