use crate::runtime::memory;
use crate::{Place, Result, Shape};

/// A shortest route: its length, and the places along it.
///
/// Which of several equally short routes is returned is the same on every CPU and thread count,
/// but may change between releases.
#[derive(Debug, Clone, PartialEq)]
pub struct Route<P, D = u32> {
    length: D,
    places: Vec<P>,
}

impl<P, D: Copy> Route<P, D> {
    pub(crate) fn new(length: D, places: Vec<P>) -> Self {
        Self { length, places }
    }

    /// The number of moves, or the sum of their weights. It is 0 when the start is a goal.
    pub fn length(&self) -> D {
        self.length
    }

    /// Every place on the way, both ends included.
    pub fn places(&self) -> &[P] {
        &self.places
    }

    /// The same as [`places`](Self::places), owned.
    pub fn into_places(self) -> Vec<P> {
        self.places
    }
}

impl<P: Place, D: Copy> Route<P, D> {
    /// The route through the places at `indices` of `shape`.
    pub(crate) fn through(length: D, indices: &[u32], shape: Shape) -> Result<Self> {
        let mut places = memory::reserved(indices.len())?;
        places.extend(indices.iter().map(|&index| P::from_index(index as usize, shape)));
        Ok(Self::new(length, places))
    }
}
