use std::marker::PhantomData;

use crate::{Cell, IntoPlace, Place, Shape};

/// The connected regions of a grid or graph, labelled from 1 in order of first appearance.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Regions<P> {
    shape: Shape,
    labels: Vec<u32>,
    sizes: Vec<u32>,
    place: PhantomData<P>,
}

impl<P: Place> Regions<P> {
    pub(crate) fn new(shape: Shape, labels: Vec<u32>, sizes: Vec<u32>) -> Self {
        debug_assert_eq!(shape.len(), labels.len());
        Self { shape, labels, sizes, place: PhantomData }
    }

    /// How many regions there are.
    pub fn count(&self) -> usize {
        self.sizes.len()
    }

    /// The number of places in each region: `sizes()[i]` belongs to label `i + 1`.
    pub fn sizes(&self) -> &[u32] {
        &self.sizes
    }

    /// The sizes in ascending order.
    pub fn sorted_sizes(&self) -> Vec<u32> {
        let mut sizes = self.sizes.clone();
        sizes.sort_unstable();
        sizes
    }

    /// The label of `place`; `None` on a wall or outside the map.
    pub fn label(&self, place: impl IntoPlace<P>) -> Option<u32> {
        let label = self.labels[place.into().index_in(self.shape)?];
        (label != 0).then_some(label)
    }

    /// Every label, row by row or node by node. Walls are 0.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The same as [`labels`](Self::labels), owned, with no copy.
    pub fn into_labels(self) -> Vec<u32> {
        self.labels
    }
}

impl Regions<Cell> {
    /// The shape of the grid.
    pub fn shape(&self) -> Shape {
        self.shape
    }
}
