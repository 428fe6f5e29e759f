//! Grids from arrays, and back.

use floodrun::{CostRule, Grid, Moves, Shape, Weight};
use numpy::{Element, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{self, with_numbers};
use crate::call;
use crate::places::Layout;
use crate::space::{Kind, Space, with_grid};

/// A number in a map.
trait Value: Element + Copy + Default + PartialOrd + Send + Sync {
    fn is_number(self) -> bool;
    fn integer(self) -> i64;
    fn real(self) -> f64;
}

macro_rules! value {
    ($($type:ty),*) => {$(
        impl Value for $type {
            #[inline(always)]
            fn is_number(self) -> bool {
                self.partial_cmp(&self).is_some()
            }
            #[inline(always)]
            fn integer(self) -> i64 {
                self as i64
            }
            #[inline(always)]
            fn real(self) -> f64 {
                self as f64
            }
        }
    )*};
}

value!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

/// The walls are the cells equal to `wall`, and NaN. With no `wall` they are the zeros, and the
/// result is `None` unless all the other cells hold one positive value.
#[pyfunction]
pub(crate) fn grid_from_cells(
    cells: &Bound<'_, PyUntypedArray>,
    wall: Option<&Bound<'_, PyAny>>,
    moves: &Bound<'_, PyAny>,
) -> PyResult<Option<Space>> {
    let (py, shape, moves) = (cells.py(), arrays::shape_of(cells)?, read_moves(moves)?);
    let grid = with_numbers!(cells, values => {
        let wall = wall.map(|wall| wall.extract()).transpose()?;
        call::engine(py, || pack(shape, values, wall))
    })?;
    let kind = grid.map(|grid| match moves {
        Moves::Four => Ok(Kind::StepGrid(grid)),
        Moves::Octile => grid.octile().map(Kind::RealGrid),
        Moves::Sixteen => grid.sixteen().map(Kind::RealGrid),
        moves => grid.with_moves(moves).map(Kind::StepGrid),
    });
    Ok(kind.transpose().map_err(call::exception)?.map(Space::new))
}

fn pack<T: Value>(shape: Shape, values: &[T], wall: Option<T>) -> floodrun::Result<Option<Grid>> {
    if wall.is_none() && !is_binary(values) {
        return Ok(None);
    }
    let wall = wall.unwrap_or_default();
    Grid::from_slice(shape, values, move |value| (value != wall) & value.is_number()).map(Some)
}

/// Whether, NaN aside, the values are 0 and at most one positive number.
fn is_binary<T: Value>(values: &[T]) -> bool {
    let zero = T::default();
    let mut open = zero;
    // No branch inside a chunk, so that it is checked many values at a time.
    let fits = |chunk: &[T], open: T| {
        let stray = |value: T| (value != zero) & (value != open) & value.is_number();
        !chunk.iter().fold(false, |any, &value| any | stray(value))
    };
    values.chunks(4096).all(|chunk| {
        fits(chunk, open) || {
            let first = chunk.iter().copied().find(|&value| value > zero).filter(|_| open == zero);
            open = first.unwrap_or(open);
            fits(chunk, open)
        }
    })
}

/// With `exact`, the costs are integers that int64 holds, and its greatest value is a wall.
#[pyfunction]
pub(crate) fn grid_from_costs(
    costs: &Bound<'_, PyUntypedArray>,
    exact: bool,
    moves: &Bound<'_, PyAny>,
    rule: &str,
    cell_size: f64,
) -> PyResult<Space> {
    let (py, shape, moves) = (costs.py(), arrays::shape_of(costs)?, read_moves(moves)?);
    let rule = read_rule(rule);
    with_numbers!(costs, values => call::engine(py, || {
        if exact {
            let costs = values.iter().map(|&cost| cost.integer());
            Grid::from_costs(shape, costs, moves, rule).map(Kind::IntegerGrid)
        } else {
            let costs = values.iter().map(|&cost| cost.real());
            Grid::from_costs(shape, costs, moves, rule)?.with_cell_size(cell_size).map(Kind::RealGrid)
        }
    }))
    .map(Space::new)
}

pub(crate) fn read_rule(name: &str) -> CostRule {
    if name == "mean" { CostRule::Mean } else { CostRule::Enter }
}

/// `4`, `8`, `16`, a name, or a tuple of offsets, as `_maps.plain_moves` gives them.
pub(crate) fn read_moves(moves: &Bound<'_, PyAny>) -> PyResult<Moves> {
    if let Ok(count) = moves.extract::<u8>() {
        return Ok(match count {
            4 => Moves::Four,
            8 => Moves::Eight,
            _ => Moves::Sixteen,
        });
    }
    if let Ok(name) = moves.extract::<&str>() {
        return Ok(if name == "octile" { Moves::Octile } else { Moves::Knight });
    }
    let offsets = moves.extract().map(Moves::Offsets);
    offsets
        .or_else(|_| moves.extract().map(Moves::Offsets3d))
        .map_err(|_| PyValueError::new_err("an offset is two or three 32-bit integers"))
}

/// An array of bools, true where a cell is no wall.
#[pyfunction]
pub(crate) fn open_cells<'py>(py: Python<'py>, space: &Space) -> PyResult<Bound<'py, PyAny>> {
    with_grid!(space, grid => {
        let open = py.detach(|| arrays::collected(grid.shape().len(), grid.open_cells()))?;
        arrays::owned(py, &grid.shape().dims(), open)
    })
}

/// The costs, with the greatest int64, or inf, on walls.
#[pyfunction]
pub(crate) fn cell_costs<'py>(py: Python<'py>, space: &Space) -> PyResult<Bound<'py, PyAny>> {
    fn array<'py, W: Weight + Element>(
        py: Python<'py>,
        grid: &Grid<W>,
    ) -> Option<PyResult<Bound<'py, PyAny>>> {
        let costs = arrays::collected(grid.shape().len(), grid.costs()?);
        Some(costs.and_then(|costs| arrays::owned(py, &grid.shape().dims(), costs)))
    }
    let costs = match &space.kind()? {
        Kind::IntegerGrid(grid) => array(py, grid),
        Kind::RealGrid(grid) => array(py, grid),
        _ => None,
    };
    costs.ok_or_else(|| PyTypeError::new_err("the grid has no costs"))?
}
