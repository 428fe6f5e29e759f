//! Grids and graphs behind one trait, so that each command is written once.

use floodrun::{
    Cell, Distances, Explanation, Field, Graph, Grid, Place, Places, Query, Regions, Result, Route,
    Sources,
};

use crate::number::Number;

pub(crate) trait Space: Sized {
    type Place: Place;
    type Distance: Number;

    fn distances(
        &self,
        sources: Sources<Self::Place, Self::Distance>,
    ) -> Result<Distances<Self::Place, Self::Distance>>;

    fn field(
        &self,
        sources: Sources<Self::Place, Self::Distance>,
    ) -> Result<Field<Self::Place, Self::Distance>>;

    fn path(
        &self,
        start: Self::Place,
        goals: Places<Self::Place>,
    ) -> Result<Option<Route<Self::Place, Self::Distance>>>;

    fn regions(&self) -> Result<Regions<Self::Place>>;

    fn explain(&self, query: Query) -> Explanation;
}

macro_rules! space {
    ($space:ident, $place:ty) => {
        impl<D: Number> Space for $space<D> {
            type Place = $place;
            type Distance = D;

            fn distances(&self, sources: Sources<$place, D>) -> Result<Distances<$place, D>> {
                self.distances(sources)
            }

            fn field(&self, sources: Sources<$place, D>) -> Result<Field<$place, D>> {
                self.field(sources)
            }

            fn path(
                &self,
                start: $place,
                goals: Places<$place>,
            ) -> Result<Option<Route<$place, D>>> {
                self.path(start, goals)
            }

            fn regions(&self) -> Result<Regions<$place>> {
                self.regions()
            }

            fn explain(&self, query: Query) -> Explanation {
                self.explain(query)
            }
        }
    };
}

space!(Grid, Cell);
space!(Graph, usize);
