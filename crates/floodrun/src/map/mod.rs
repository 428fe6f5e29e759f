//! A grid or a graph, of any type of distance, behind one type. What is written against it is
//! written, and compiled, once for all of them.

mod avoid;
mod flow;
mod network;

use std::marker::PhantomData;

pub use flow::FlowField;
pub(crate) use network::AnyNetwork;

use crate::graph::{self, FloatGraph};
use crate::grid::costs::{Edge, FloatGrid};
use crate::runtime::memory;
use crate::runtime::scratch::Scratch;
use crate::weighted::bidirectional::Found;
use crate::weighted::{Number, StepBounds};
use crate::{Cell, Distance, Error, ErrorKind, Graph, Grid, Place, Result, Route, Shape};

/// A map whose steps cost floats, none of them negative. Its places are indices.
#[derive(Clone)]
pub(crate) enum Map {
    Grid(FloatGrid),
    Graph(FloatGraph),
}

impl Map {
    /// A graph's is one row of nodes.
    pub(crate) fn shape(&self) -> Shape {
        match self {
            Self::Grid(grid) => grid.board.shape,
            Self::Graph(graph) => graph.shape(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.shape().len()
    }

    pub(crate) fn network(&self) -> AnyNetwork<'_> {
        match self {
            Self::Grid(grid) => AnyNetwork::Grid(grid.network()),
            Self::Graph(graph) => AnyNetwork::Graph(graph.network()),
        }
    }

    pub(crate) fn scratch(&self) -> &Scratch {
        match self {
            Self::Grid(grid) => &grid.board.scratch,
            Self::Graph(graph) => graph.scratch(),
        }
    }

    pub(crate) fn grid(&self) -> Option<&FloatGrid> {
        match self {
            Self::Grid(grid) => Some(grid),
            Self::Graph(_) => None,
        }
    }

    #[inline(always)]
    pub(crate) fn steps(&self) -> StepBounds {
        match self {
            Self::Grid(grid) => grid.steps,
            Self::Graph(graph) => graph.steps,
        }
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, place: u32) -> bool {
        self.grid().is_none_or(|grid| grid.board.open.get(place as usize))
    }

    /// A lower bound on the distance between a place and the nearest of `targets` or the `edge`.
    pub(crate) fn estimate(&self, targets: &[u32], edge: &Edge) -> impl Fn(u32) -> f64 + use<'_> {
        let estimate = self.grid().map(|grid| grid.estimate(targets).or_to(edge));
        #[inline(always)]
        move |place| estimate.as_ref().map_or(0.0, |estimate| estimate.of(place))
    }

    /// An error about one place, whose name is given to `message`.
    #[cold]
    pub(crate) fn error_at(
        &self,
        place: u32,
        kind: ErrorKind,
        message: impl Fn(String) -> String,
    ) -> Error {
        let cell = self.shape().cell_at(place as usize);
        match self {
            Self::Grid(_) => Error::new(kind, message(cell.to_string())).at_cell(cell),
            Self::Graph(_) => {
                Error::new(kind, message(format!("node {place}"))).at_node(place as usize)
            }
        }
    }

    /// An error that calls `place` by its `role`, if it is a wall.
    pub(crate) fn expect_open(&self, place: u32, role: &str) -> Result<u32> {
        match self.is_open(place) {
            true => Ok(place),
            false => Err(self
                .error_at(place, ErrorKind::OnWall, |name| format!("{role} {name} is on a wall"))),
        }
    }
}

/// A [`Map`] that knows the types of its caller's places and distances.
#[derive(Clone)]
pub(crate) struct TypedMap<P, D> {
    pub(crate) map: Map,
    locate: fn(&Map, P, &str) -> Result<u32>,
    distance: PhantomData<D>,
}

impl<D: Distance> TypedMap<Cell, D> {
    pub(crate) fn of_grid(grid: &Grid<D>) -> Self {
        let locate = |map: &Map, cell, role: &str| map.shape().locate(cell, role);
        Self { map: Map::Grid(grid.floats()), locate, distance: PhantomData }
    }
}

impl<D: Distance> TypedMap<usize, D> {
    /// A negative weight is an error that names the `job`.
    pub(crate) fn of_graph(graph: &Graph<D>, job: &str) -> Result<Self> {
        let locate = |map: &Map, node, role: &str| graph::locate(node, map.len(), role);
        Ok(Self { map: Map::Graph(graph.floats(job)?), locate, distance: PhantomData })
    }
}

impl<P: Place, D: Distance> TypedMap<P, D> {
    /// The index of `place`, or an error that calls it by its `role`.
    pub(crate) fn locate(&self, place: P, role: &str) -> Result<u32> {
        (self.locate)(&self.map, place, role)
    }

    pub(crate) fn locate_open(&self, place: P, role: &str) -> Result<u32> {
        self.map.expect_open(self.locate(place, role)?, role)
    }

    pub(crate) fn locate_all(&self, places: &[P], role: &str) -> Result<Vec<u32>> {
        memory::try_collected(places.iter().map(|&place| self.locate(place, role)))
    }

    /// The indices of `places`, sorted, each once.
    pub(crate) fn locate_set(&self, places: &[P], role: &str) -> Result<Vec<u32>> {
        let mut indices = self.locate_all(places, role)?;
        indices.sort_unstable();
        indices.dedup();
        Ok(indices)
    }

    /// Whether floats give every length as the caller's type would, and none overflows.
    pub(crate) fn suits_floats(&self) -> bool {
        if D::IS_INTEGER {
            self.map.steps().sum_exactly()
        } else {
            (2.0 * self.map.steps().longest_route).is_finite()
        }
    }

    pub(crate) fn place(&self, index: u32) -> P {
        P::from_index(index as usize, self.map.shape())
    }

    /// The route in the caller's types. An integer length that a float may have rounded is an error.
    pub(crate) fn route(&self, Found { length, places }: Found<f64>) -> Result<Route<P, D>> {
        if D::IS_INTEGER && !f64::sums_exactly(true, length) {
            let message = |name| {
                format!(
                    "the distance to {name} overflows: this search adds whole numbers below 2^53"
                )
            };
            return Err(self.map.error_at(places[places.len() - 1], ErrorKind::Overflow, message));
        }
        Route::through(D::from_f64(length), &places, self.map.shape())
    }
}
