//! The routes that only a grid has: with state, to the closest cell, and in straight legs.

use floodrun::Abilities;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::call;
use crate::places::{Layout, RouteParts};
use crate::space::{Kind, Space, with_grid};

type Object<'py> = Bound<'py, PyAny>;

/// `ends` are the start, the goals and the cells to avoid. `locks` holds the keys and the doors of
/// each kind.
#[pyfunction]
pub(crate) fn path_with<'py>(
    space: &Space,
    ends: [Object<'py>; 3],
    breaks: u32,
    jumps: u32,
    locks: Vec<(Object<'py>, Object<'py>)>,
    memory_budget: Option<usize>,
) -> PyResult<RouteParts<'py>> {
    let Kind::StepGrid(grid) = space.kind()? else {
        let message = "a path with breaks, jumps or keys counts steps, so it takes a grid with neither costs nor octile moves";
        return Err(PyValueError::new_err(message));
    };
    let ([start, goals, avoid], shape) = (&ends, grid.shape());
    let (py, avoid) = (start.py(), shape.many(avoid, "avoid")?);
    let (start, goals) = (shape.one(start, "start")?, shape.many(goals, "goals")?);
    let mut abilities = Abilities::new().breaks(breaks).jumps(jumps);
    for (keys, doors) in locks {
        abilities = abilities.key(shape.many(&keys, "keys")?, shape.many(&doors, "doors")?);
    }
    if let Some(bytes) = memory_budget {
        abilities = abilities.memory_budget(bytes);
    }
    shape.route(py, call::engine(py, || grid.path_with_avoiding(start, goals, &abilities, avoid))?)
}

/// The route, and whether it ends on a goal.
#[pyfunction]
pub(crate) fn path_to_closest<'py>(
    space: &Space,
    start: &Object<'py>,
    goals: &Object<'py>,
    avoid: &Object<'py>,
) -> PyResult<(RouteParts<'py>, bool)> {
    with_grid!(space, grid => {
        let (py, shape) = (start.py(), grid.shape());
        let (start, goals) = (shape.one(start, "start")?, shape.many(goals, "goals")?);
        let avoid = shape.many(avoid, "avoid")?;
        let route = call::engine(py, || grid.path_to_closest(start, &goals, avoid))?;
        let end = route.as_ref().and_then(|route| route.places().last());
        let is_reached = end.is_some_and(|end| goals.contains(end));
        Ok((shape.route(py, route)?, is_reached))
    })
}

#[pyfunction]
pub(crate) fn straighten<'py>(space: &Space, route: &Object<'py>) -> PyResult<Object<'py>> {
    with_grid!(space, grid => {
        let (py, cells) = (route.py(), grid.shape().many(route, "route")?);
        grid.shape().array(py, &call::engine(py, || grid.straighten(&cells))?)
    })
}

#[pyfunction]
pub(crate) fn inflated(py: Python<'_>, space: &Space, radius: f64) -> PyResult<Space> {
    let kind = match space.kind()? {
        Kind::StepGrid(grid) => call::engine(py, || grid.inflated(radius).map(Kind::StepGrid)),
        Kind::IntegerGrid(grid) => {
            call::engine(py, || grid.inflated(radius).map(Kind::IntegerGrid))
        }
        Kind::RealGrid(grid) => call::engine(py, || grid.inflated(radius).map(Kind::RealGrid)),
        _ => Err(PyValueError::new_err("a graph has no walls to inflate")),
    };
    kind.map(Space::new)
}
