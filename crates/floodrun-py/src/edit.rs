//! Changing a grid's cells.

use std::sync::Arc;

use floodrun::{Cell, Distance, Grid, Weight};
use numpy::PyUntypedArray;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{self, Held};
use crate::call;
use crate::history::Undo;
use crate::numbers::Number;
use crate::places::Layout;
use crate::space::{Kind, Space, with_grid};

/// An edit of one cell in this many, or more, takes about as long as a copy of the map.
const LARGE_SHARE: usize = 64;

/// New values for some cells, in order.
enum Edit {
    Walls { opened: Vec<Cell>, closed: Vec<Cell> },
    Integers(Vec<(Cell, i64)>),
    Reals(Vec<(Cell, f64)>),
}

impl Edit {
    fn apply(&self, kind: &mut Kind) -> floodrun::Result<()> {
        fn walls<D: Distance>(
            grid: &mut Grid<D>,
            opened: &[Cell],
            closed: &[Cell],
        ) -> floodrun::Result<()> {
            let lists = [(opened, true), (closed, false)].into_iter();
            lists
                .filter(|(cells, _)| !cells.is_empty())
                .try_for_each(|(cells, open)| grid.set_open(cells, open))
        }
        match (self, kind) {
            (Self::Walls { opened, closed }, Kind::StepGrid(grid)) => walls(grid, opened, closed),
            (Self::Walls { opened, closed }, Kind::RealGrid(grid)) => walls(grid, opened, closed),
            (Self::Integers(costs), Kind::IntegerGrid(grid)) => {
                grid.set_costs(costs.iter().copied())
            }
            (Self::Reals(costs), Kind::RealGrid(grid)) => grid.set_costs(costs.iter().copied()),
            _ => unreachable!("an edit is made for its grid"),
        }
    }

    /// Gives `cells` the values that they have in `kind`.
    fn restoring(kind: &Kind, cells: &[Cell]) -> Self {
        fn costs<W: Weight>(grid: &Grid<W>, cells: &[Cell]) -> Vec<(Cell, W)> {
            cells.iter().filter_map(|&cell| Some((cell, grid.cost(cell)?))).collect()
        }
        fn walls<D: Distance>(grid: &Grid<D>, cells: &[Cell]) -> Edit {
            let (opened, closed) = cells.iter().partition(|&&cell| grid.is_open(cell));
            Edit::Walls { opened, closed }
        }
        match kind {
            Kind::IntegerGrid(grid) => Self::Integers(costs(grid, cells)),
            Kind::RealGrid(grid) if grid.costs().is_some() => Self::Reals(costs(grid, cells)),
            Kind::RealGrid(grid) => walls(grid, cells),
            Kind::StepGrid(grid) => walls(grid, cells),
            _ => unreachable!("only a grid is edited"),
        }
    }
}

/// The grid with `places` changed. `value` is whether they are open or, on a grid with costs, one cost
/// or an array of int64 or float64 with one for each. `space` stays as it was.
#[pyfunction]
pub(crate) fn edited(
    space: &Space,
    places: &Bound<'_, PyAny>,
    value: &Bound<'_, PyAny>,
) -> PyResult<Space> {
    let shape = with_grid!(space, grid => Ok(grid.shape()))?;
    let (cells, kind) = (shape.many(places, "places")?, space.kind()?);
    let undo =
        (cells.len() <= 16 + shape.len() / LARGE_SHARE).then(|| Edit::restoring(&kind, &cells));
    let edit = match &kind {
        Kind::IntegerGrid(_) => Edit::Integers(with_costs(&cells, value)?),
        Kind::RealGrid(grid) if grid.costs().is_some() => Edit::Reals(with_costs(&cells, value)?),
        _ if value.is_truthy()? => Edit::Walls { opened: cells, closed: Vec::new() },
        _ => Edit::Walls { opened: Vec::new(), closed: cells },
    };
    // While this held the grid too, the edit would copy it.
    drop(kind);
    let undo = undo.map(|undo| Arc::new(move |kind: &mut Kind| undo.apply(kind)) as Undo<Kind>);
    space.0.edited(|kind| edit.apply(kind), undo).map(Space).map_err(call::exception)
}

fn with_costs<W: Number>(cells: &[Cell], costs: &Bound<'_, PyAny>) -> PyResult<Vec<(Cell, W)>> {
    let real = |cost: f64| {
        match cost < f64::INFINITY {
        true => W::from_real(cost).filter(|&cost| cost < W::UNREACHABLE).ok_or_else(|| {
            PyValueError::new_err(format!("the cost {cost} is no int64, as this grid's costs are; for fractions, build it from floats"))
        }),
        false => Ok(W::UNREACHABLE),
    }
    };
    let whole = |cost: i64| {
        W::from_integer(cost).ok_or_else(|| PyTypeError::new_err("the grid has no costs"))
    };
    let mut paired = arrays::reserved(cells.len())?;
    if !costs.is_instance_of::<PyUntypedArray>() {
        let cost = costs.extract().map_or_else(|_| real(costs.extract()?), whole)?;
        paired.extend(cells.iter().map(|&cell| (cell, cost)));
        return Ok(paired);
    }
    if costs.len()? != cells.len() {
        let message = format!(
            "{} costs for {} places; give one cost, or one for each",
            costs.len()?,
            cells.len()
        );
        return Err(PyValueError::new_err(message));
    }
    match costs.extract::<Held<i64>>() {
        Ok(costs) => cells
            .iter()
            .zip(costs.row_by_row()?)
            .try_for_each(|(&cell, &cost)| whole(cost).map(|cost| paired.push((cell, cost))))?,
        Err(_) => cells
            .iter()
            .zip(costs.extract::<Held<f64>>()?.row_by_row()?)
            .try_for_each(|(&cell, &cost)| real(cost).map(|cost| paired.push((cell, cost))))?,
    }
    Ok(paired)
}
