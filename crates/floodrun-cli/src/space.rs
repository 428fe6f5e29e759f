//! Grids and graphs behind one trait, so that each command is written once.

use floodrun::{
    Cell, DistanceMatrix, Distances, Explanation, Field, Graph, Grid, Place, Prepared, Query,
    Result, Route, Sources,
};

use crate::number::Number;

pub(crate) trait Space: Sized {
    type Place: Place + 'static;
    type Distance: Number;

    fn distances(
        &self,
        sources: Sources<Self::Place, Self::Distance>,
    ) -> Result<Distances<Self::Place, Self::Distance>>;

    fn field(
        &self,
        sources: Sources<Self::Place, Self::Distance>,
    ) -> Result<Field<Self::Place, Self::Distance>>;

    fn paths(&self, pairs: &[[Self::Place; 2]]) -> Result<Routes<Self>>;

    fn distance_matrix(
        &self,
        sources: &[Self::Place],
        goals: &[Self::Place],
    ) -> Result<DistanceMatrix<Self::Distance>>;

    fn prepare(&self) -> Result<Prepared<Self::Place, Self::Distance>>;

    /// The place at `index`, or as an error if it is a wall.
    fn open_place(&self, index: usize) -> Result<Self::Place, Self::Place>;

    fn explain(&self, query: Query) -> Explanation;
}

pub(crate) type Routes<S> = Vec<Option<Route<<S as Space>::Place, <S as Space>::Distance>>>;

macro_rules! space {
    ($space:ident, $place:ty, $open_place:expr) => {
        impl<D: Number> Space for $space<D> {
            type Place = $place;
            type Distance = D;

            fn distances(&self, sources: Sources<$place, D>) -> Result<Distances<$place, D>> {
                self.distances(sources)
            }

            fn field(&self, sources: Sources<$place, D>) -> Result<Field<$place, D>> {
                self.field(sources)
            }

            fn paths(&self, pairs: &[[$place; 2]]) -> Result<Routes<Self>> {
                self.paths(pairs.iter().map(|&[start, goal]| (start, goal)))
            }

            fn distance_matrix(
                &self,
                sources: &[$place],
                goals: &[$place],
            ) -> Result<DistanceMatrix<D>> {
                self.distance_matrix(sources, goals)
            }

            fn prepare(&self) -> Result<Prepared<$place, D>> {
                self.prepare()
            }

            fn open_place(&self, index: usize) -> Result<$place, $place> {
                $open_place(self, index)
            }

            fn explain(&self, query: Query) -> Explanation {
                self.explain(query)
            }
        }
    };
}

fn open_cell<D: Number>(grid: &Grid<D>, index: usize) -> Result<Cell, Cell> {
    let cell = grid.shape().cell_at(index);
    if grid.is_open(cell) { Ok(cell) } else { Err(cell) }
}

space!(Grid, Cell, open_cell);
space!(Graph, usize, |_, node| Ok(node));
