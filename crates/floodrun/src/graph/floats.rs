//! Any graph without negative weights, as a network whose steps cost floats.

use std::sync::Arc;

use super::links::Links;
use super::network::{GraphNetwork, WeightedArcs, Weights};
use crate::Shape;
use crate::runtime::scratch::Scratch;
use crate::weighted::BucketWidth;

#[derive(Clone)]
pub(crate) struct FloatGraph {
    links: Arc<Links>,
    weights: Arc<dyn AnyWeights>,
    pub(crate) has_whole_steps: bool,
    /// More than the length of any route without a cycle.
    pub(crate) longest_route: f64,
}

/// A graph's arcs with weights of any type.
pub(super) trait AnyWeights: Send + Sync {
    fn floats(&self) -> GraphNetwork<'_, f64>;
}

/// Each arc weighs 1.
impl AnyWeights for Links {
    fn floats(&self) -> GraphNetwork<'_, f64> {
        let [along, opposite] = [self.outgoing(), self.incoming()]
            .map(|arcs| WeightedArcs { arcs, weights: Weights::Ones });
        GraphNetwork { along, opposite, width: BucketWidth::ONE, has_free_steps: false }
    }
}

impl FloatGraph {
    pub(super) fn new(
        links: &Arc<Links>,
        weights: Arc<dyn AnyWeights>,
        has_whole_steps: bool,
        longest_route: f64,
    ) -> Self {
        Self { links: Arc::clone(links), weights, has_whole_steps, longest_route }
    }

    pub(crate) fn network(&self) -> GraphNetwork<'_, f64> {
        self.weights.floats()
    }

    pub(crate) fn shape(&self) -> Shape {
        self.links.shape()
    }

    pub(crate) fn scratch(&self) -> &Scratch {
        &self.links.scratch
    }
}
