use std::fmt::Debug;
use std::sync::Arc;

use crate::geometry::Offset;
use crate::{Distance, Distances, IntoPlace, Place, Route, Shape};

/// No source, or no parent.
pub(crate) const NONE: u32 = u32::MAX;

/// A finished search: distances, the nearest source, and a route to any place.
#[derive(Debug, Clone)]
pub struct Field<P, D = u32> {
    distances: Distances<P, D>,
    nearest: Vec<u32>,
    trail: Trail,
}

/// What a kernel hands over to make a [`Field`].
pub(crate) struct Tree<D> {
    pub(crate) distances: Vec<D>,
    /// The lowest index among the nearest sources, or [`NONE`].
    pub(crate) nearest: Vec<u32>,
    pub(crate) trail: Trail,
}

/// How to walk from a place back to its nearest source.
#[derive(Debug, Clone)]
pub(crate) enum Trail {
    /// Each place's predecessor; [`NONE`] where a route begins.
    Parents(Vec<u32>),
    /// On a grid whose steps all cost the same, above 0, any nearer neighbour with the same source
    /// will do. `sources` holds each source's index.
    Downhill { moves: Vec<Offset>, sources: Vec<u32> },
    /// Worked out from the distances when a route is asked for.
    Retraced(Arc<dyn Retrace>),
}

pub(crate) trait Retrace: Debug + Send + Sync {
    /// The place before `index`, given the bytes of the field's distances.
    fn previous(&self, distances: &[u8], index: usize) -> Option<usize>;
}

impl<P: Place, D: Distance> Field<P, D> {
    pub(crate) fn new(shape: Shape, tree: Tree<D>) -> Self {
        let Tree { distances, nearest, trail } = tree;
        Self { distances: Distances::new(shape, distances), nearest, trail }
    }

    /// The distance to every place.
    pub fn distances(&self) -> &Distances<P, D> {
        &self.distances
    }

    /// The index of the source nearest to `place`: the lowest, among exact ties.
    pub fn nearest(&self, place: impl IntoPlace<P>) -> Option<usize> {
        let source = self.nearest[place.into().index_in(self.distances.shape)?];
        (source != NONE).then_some(source as usize)
    }

    /// [`nearest`](Self::nearest) for every place in order, with `u32::MAX` for `None`.
    pub fn nearest_slice(&self) -> &[u32] {
        &self.nearest
    }

    /// A shortest route from the nearest source to `place`, at a cost that follows its length.
    ///
    /// Its length is the distance to `place`, so it includes the source's starting distance.
    pub fn route(&self, place: impl IntoPlace<P>) -> Option<Route<P, D>> {
        let place = place.into();
        let length = self.distances.get(place)?;
        let shape = self.distances.shape;
        let backwards = std::iter::successors(place.index_in(shape), |&at| self.previous(at));
        let mut places: Vec<P> = backwards.map(|index| P::from_index(index, shape)).collect();
        places.reverse();
        Some(Route::new(length, places))
    }

    fn previous(&self, index: usize) -> Option<usize> {
        match &self.trail {
            Trail::Parents(parents) => (parents[index] != NONE).then_some(parents[index] as usize),
            Trail::Retraced(steps) => {
                steps.previous(bytemuck::cast_slice(self.distances.as_slice()), index)
            }
            Trail::Downhill { moves, sources } => {
                let (shape, distances) = (self.distances.shape, self.distances.as_slice());
                let source = self.nearest[index];
                if sources[source as usize] as usize == index {
                    return None;
                }
                let cell = shape.cell_at(index);
                moves
                    .iter()
                    .filter_map(|step| shape.index_of(cell.moved(step.reversed())?))
                    .find(|&at| self.nearest[at] == source && distances[at] < distances[index])
            }
        }
    }
}
