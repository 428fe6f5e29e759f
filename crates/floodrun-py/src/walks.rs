//! The searches that only a grid of unit steps has: escapes, and paths with state.

use floodrun::{Abilities, Cell, Exits, Grid};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::call;
use crate::places::{Layout, RouteParts};
use crate::space::{Kind, Space};

type Object<'py> = Bound<'py, PyAny>;

/// The question that an escape answered, kept so that its route can show the hazard too.
#[pyclass(frozen, module = "floodrun._native")]
pub(crate) struct Race {
    pub(crate) start: Cell,
    /// `None` for the edge.
    pub(crate) exits: Option<Vec<Cell>>,
    pub(crate) hazards: Vec<Cell>,
}

impl Race {
    pub(crate) fn exits(&self) -> Exits {
        self.exits.as_ref().map_or_else(Exits::edge, Exits::from)
    }
}

#[pyfunction]
pub(crate) fn escape<'py>(
    space: &Space,
    start: &Object<'py>,
    exits: &Object<'py>,
    hazards: &Object<'py>,
) -> PyResult<(RouteParts<'py>, Race)> {
    let (py, grid) = (start.py(), unit_steps(space, "an escape")?);
    let shape = grid.shape();
    let (start, exits) = (shape.one(start, "start")?, read_exits(grid, exits)?);
    let race = Race { start, exits, hazards: shape.many(hazards, "hazards")? };
    let route = call::engine(py, || grid.escape(start, race.exits(), &race.hazards))?;
    Ok((shape.route(py, route)?, race))
}

/// `None` for the edge.
fn read_exits(grid: &Grid, exits: &Object<'_>) -> PyResult<Option<Vec<Cell>>> {
    match exits.cast::<PyString>() {
        Ok(name) if name == "edge" => Ok(None),
        Ok(name) => Err(PyValueError::new_err(format!("exits are cells or 'edge', not {name:?}"))),
        Err(_) => grid.shape().many(exits, "exits").map(Some),
    }
}

/// `locks` holds the keys and the doors of each kind.
#[pyfunction]
pub(crate) fn path_with<'py>(
    space: &Space,
    start: &Object<'py>,
    goals: &Object<'py>,
    breaks: u32,
    jumps: u32,
    locks: Vec<(Object<'py>, Object<'py>)>,
    memory_budget: Option<usize>,
) -> PyResult<RouteParts<'py>> {
    let (py, grid) = (start.py(), unit_steps(space, "a path with breaks, jumps or keys")?);
    let shape = grid.shape();
    let (start, goals) = (shape.one(start, "start")?, shape.many(goals, "goals")?);
    let mut abilities = Abilities::new().breaks(breaks).jumps(jumps);
    for (keys, doors) in locks {
        abilities = abilities.key(shape.many(&keys, "keys")?, shape.many(&doors, "doors")?);
    }
    if let Some(bytes) = memory_budget {
        abilities = abilities.memory_budget(bytes);
    }
    shape.route(py, call::engine(py, || grid.path_with(start, goals, &abilities))?)
}

pub(crate) fn unit_steps<'a>(space: &'a Space, search: &str) -> PyResult<&'a Grid> {
    match &space.0 {
        Kind::StepGrid(grid) => Ok(grid),
        _ => Err(PyValueError::new_err(format!(
            "{search} counts steps, so it takes a grid with neither costs nor octile moves"
        ))),
    }
}
