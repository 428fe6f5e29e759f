//! Any graph without negative weights, as a network whose steps cost floats.

use std::sync::Arc;

use super::links::Links;
use super::network::{GraphNetwork, WeightedArcs, Weights};
use crate::Shape;
use crate::runtime::scratch::Scratch;
use crate::weighted::{BucketWidth, StepBounds};

#[derive(Clone)]
pub(crate) struct FloatGraph {
    links: Arc<Links>,
    weights: Arc<dyn AnyWeights>,
    pub(crate) steps: StepBounds,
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
    pub(super) fn new(links: &Arc<Links>, weights: Arc<dyn AnyWeights>, steps: StepBounds) -> Self {
        Self { links: Arc::clone(links), weights, steps }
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
