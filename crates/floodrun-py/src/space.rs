//! A grid or a graph of any distance type, and the verbs that all of them answer.

use floodrun::{DistanceMatrix, Graph, Grid, Place, Regions, Sources};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{self, with_numbers};
use crate::call;
use crate::field::Field;
use crate::history::Version;
use crate::numbers::{self, Number};
use crate::places::{Layout, Nodes, RouteParts, brief};

/// What a search runs on.
#[pyclass(frozen, module = "floodrun._native")]
pub(crate) struct Space(pub(crate) Version<Kind>);

impl Space {
    pub(crate) fn new(kind: Kind) -> Self {
        Self(Version::new(kind))
    }

    pub(crate) fn kind(&self) -> PyResult<Kind> {
        self.0.map().map_err(call::exception)
    }
}

#[derive(Clone)]
pub(crate) enum Kind {
    StepGrid(Grid),
    IntegerGrid(Grid<i64>),
    RealGrid(Grid<f64>),
    StepGraph(Graph),
    IntegerGraph(Graph<i64>),
    RealGraph(Graph<f64>),
}

/// Evaluates `$body` with `$grid` as the engine's grid, whatever its distance type.
macro_rules! with_grid {
    ($space:expr, $grid:ident => $body:expr) => {
        with_grid!($space, $grid => $body, _ => Err(pyo3::exceptions::PyTypeError::new_err("expected a grid")))
    };
    ($space:expr, $grid:ident => $body:expr, _ => $otherwise:expr) => {
        match &$space.kind()? {
            $crate::space::Kind::StepGrid($grid) => $body,
            $crate::space::Kind::IntegerGrid($grid) => $body,
            $crate::space::Kind::RealGrid($grid) => $body,
            _ => $otherwise,
        }
    };
}
pub(crate) use with_grid;

/// Evaluates `$body` with `$graph` as the engine's graph, whatever its distance type.
macro_rules! with_graph {
    ($space:expr, $graph:ident => $body:expr) => {
        match &$space.kind()? {
            $crate::space::Kind::StepGraph($graph) => $body,
            $crate::space::Kind::IntegerGraph($graph) => $body,
            $crate::space::Kind::RealGraph($graph) => $body,
            _ => Err(pyo3::exceptions::PyTypeError::new_err("expected a graph")),
        }
    };
}
pub(crate) use with_graph;

/// Evaluates `$body` with the engine's grid or graph, and its [`Layout`].
macro_rules! with_either {
    ($space:expr, $engine:ident, $layout:ident => $body:expr) => {
        $crate::space::with_grid!($space, $engine => {
            let $layout = $engine.shape();
            $body
        }, _ => $crate::space::with_graph!($space, $engine => {
            let $layout = $crate::places::Nodes($engine.node_count());
            $body
        }))
    };
}
pub(crate) use with_either;

type Object<'py> = Bound<'py, PyAny>;

#[pymethods]
impl Space {
    /// The shape of a result array.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        with_either!(self, engine, layout => PyTuple::new(py, layout.dims()))
    }

    #[getter]
    fn weighted(&self) -> PyResult<bool> {
        Ok(!matches!(self.kind()?, Kind::StepGrid(_) | Kind::StepGraph(_)))
    }

    /// Any number of places, as an array of their own.
    fn places<'py>(&self, places: &Object<'py>, role: &str) -> PyResult<Object<'py>> {
        with_either!(self, engine, layout => layout.array(places.py(), &layout.many(places, role)?))
    }

    fn distances<'py>(
        &self,
        sources: &Object<'py>,
        starts: Option<&Object<'py>>,
        limit: Option<&Object<'py>>,
    ) -> PyResult<Object<'py>> {
        let py = sources.py();
        with_either!(self, engine, layout => {
            let (sources, starts) = with_options(layout.many(sources, "sources")?, starts, limit)?;
            let distances = call::engine(py, || engine.distances(sources))?.into_vec();
            numbers::check_range(&distances, &starts)?;
            arrays::owned(py, &layout.dims(), numbers::into_items(distances)?)
        })
    }

    fn field(
        &self,
        sources: &Object<'_>,
        starts: Option<&Object<'_>>,
        limit: Option<&Object<'_>>,
    ) -> PyResult<Field> {
        let py = sources.py();
        with_either!(self, engine, layout => {
            let (sources, starts) = with_options(layout.many(sources, "sources")?, starts, limit)?;
            let field = call::engine(py, || engine.field(sources))?;
            numbers::check_range(field.distances().as_slice(), &starts)?;
            Ok(Field::new(layout, field))
        })
    }

    fn path<'py>(&self, start: &Object<'py>, goals: &Object<'py>) -> PyResult<RouteParts<'py>> {
        let py = start.py();
        with_either!(self, engine, layout => {
            let (start, goals) = (layout.one(start, "start")?, layout.many(goals, "goals")?);
            layout.route(py, call::engine(py, || engine.path(start, goals))?)
        })
    }

    fn path_avoiding<'py>(
        &self,
        start: &Object<'py>,
        goals: &Object<'py>,
        avoid: &Object<'py>,
    ) -> PyResult<RouteParts<'py>> {
        let py = start.py();
        with_either!(self, engine, layout => {
            let (start, goals) = (layout.one(start, "start")?, layout.many(goals, "goals")?);
            let avoid = layout.many(avoid, "avoid")?;
            layout.route(py, call::engine(py, || engine.path_avoiding(start, goals, avoid))?)
        })
    }

    fn distance_matrix<'py>(
        &self,
        sources: &Object<'py>,
        goals: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        let py = sources.py();
        with_either!(self, engine, layout => {
            let (sources, goals) = (layout.many(sources, "sources")?, layout.many(goals, "goals")?);
            matrix_array(py, call::engine(py, || engine.distance_matrix(sources, goals))?)
        })
    }

    fn paths<'py>(&self, pairs: &Object<'py>) -> PyResult<Object<'py>> {
        let py = pairs.py();
        with_either!(self, engine, layout => {
            let pairs = read_pairs(layout, pairs)?;
            let routes = call::engine(py, || engine.paths(pairs))?;
            layout.routes(py, routes)
        })
    }

    /// The labels and the sizes.
    fn regions<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        with_either!(self, engine, layout => region_arrays(py, layout, call::engine(py, || engine.regions())?))
    }

    fn regions_by_value<'py>(
        &self,
        values: &Bound<'py, PyUntypedArray>,
    ) -> PyResult<(Object<'py>, Object<'py>)> {
        let py = values.py();
        with_grid!(self, grid => {
            let regions = with_numbers!(values, values => call::engine(py, || grid.regions_by_value(values)))?;
            region_arrays(py, grid.shape(), regions)
        })
    }

    fn strong_regions<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Object<'py>)> {
        with_graph!(self, graph => {
            region_arrays(py, Nodes(graph.node_count()), call::engine(py, || graph.strong_regions())?)
        })
    }
}

fn region_arrays<L: Layout>(
    py: Python<'_>,
    layout: L,
    regions: Regions<L::Place>,
) -> PyResult<(Object<'_>, Object<'_>)> {
    let count = regions.count();
    let sizes = arrays::collected(count, regions.sizes().iter().map(|&size| i64::from(size)))?;
    let labels: Vec<i32> = bytemuck::cast_vec(regions.into_labels());
    Ok((arrays::owned(py, &layout.dims(), labels)?, arrays::owned(py, &[count], sizes)?))
}

pub(crate) fn matrix_array<D: Number>(
    py: Python<'_>,
    matrix: DistanceMatrix<D>,
) -> PyResult<Object<'_>> {
    arrays::owned(py, &[matrix.rows(), matrix.cols()], numbers::into_items(matrix.into_vec())?)
}

/// The cells that `places` names on a map with as many dimensions as `like`, which may be empty.
/// They are not checked against its size.
#[pyfunction]
pub(crate) fn cell_array<'py>(
    like: &Bound<'py, PyUntypedArray>,
    places: &Object<'py>,
    role: &str,
) -> PyResult<Object<'py>> {
    let shape = arrays::shape_of(like)?;
    shape.array(places.py(), &shape.many(places, role)?)
}

/// The sources, and a copy of their starting distances.
fn with_options<P: Place, D: Number>(
    places: Vec<P>,
    starts: Option<&Object<'_>>,
    limit: Option<&Object<'_>>,
) -> PyResult<(Sources<P, D>, Vec<D>)> {
    let mut sources = Sources::new(places.into_iter().collect::<floodrun::Places<P>>());
    if let Some(limit) = limit {
        sources = sources.limit(numbers::limit(limit)?);
    }
    let Some(starts) = starts else { return Ok((sources, Vec::new())) };
    let starts = numbers::starts(starts)?;
    Ok((sources.start_distances(starts.iter().copied()), starts))
}

pub(crate) fn read_pairs<L: Layout>(
    layout: L,
    pairs: &Object<'_>,
) -> PyResult<Vec<(L::Place, L::Place)>> {
    let mut read = Vec::new();
    for (position, pair) in pairs.try_iter()?.enumerate() {
        let (pair, role) = (pair?, format!("pairs[{position}]"));
        let [start, goal]: [Object; 2] = pair.extract().map_err(|_| {
            PyTypeError::new_err(format!("{role}: {} is no (start, goal) pair", brief(&pair)))
        })?;
        arrays::grow(&mut read, 1)?;
        read.push((layout.one(&start, &role)?, layout.one(&goal, &role)?));
    }
    Ok(read)
}
