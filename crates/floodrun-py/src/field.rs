//! A finished search, whose arrays NumPy reads in place.
#![allow(unsafe_code)]

use std::any::Any;

use floodrun::{Cell, Shape};
use numpy::ndarray::{ArrayViewD, IxDyn};
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays;
use crate::numbers::{self, Number};
use crate::places::{Layout, RouteParts, brief};

#[pyclass(frozen, module = "floodrun._native")]
pub(crate) struct Field(Box<dyn AnyField>);

impl Field {
    pub(crate) fn new<L: Layout, D: Number>(
        layout: L,
        field: floodrun::Field<L::Place, D>,
    ) -> Self {
        Self(Box::new(Typed { layout, field }))
    }

    /// The engine's field, if it is one of cells with distances of type `D`.
    pub(crate) fn on_grid<D: Number>(&self) -> Option<&floodrun::Field<Cell, D>> {
        (&*self.0 as &dyn Any).downcast_ref::<Typed<Shape, D>>().map(|typed| &typed.field)
    }
}

#[pymethods]
impl Field {
    /// The distances and the nearest sources, both read-only.
    fn arrays<'py>(this: &Bound<'py, Self>) -> PyResult<[Bound<'py, PyAny>; 2]> {
        // SAFETY: the field is inside `this`, which is frozen.
        unsafe { this.get().0.arrays(this.as_any()) }
    }

    fn route<'py>(&self, place: &Bound<'py, PyAny>) -> PyResult<RouteParts<'py>> {
        self.0.route(place)
    }
}

trait AnyField: Any + Send + Sync {
    /// # Safety
    /// `self` must live, unchanged, as long as `owner` does.
    unsafe fn arrays<'py>(&self, owner: &Bound<'py, PyAny>) -> PyResult<[Bound<'py, PyAny>; 2]>;
    fn route<'py>(&self, place: &Bound<'py, PyAny>) -> PyResult<RouteParts<'py>>;
}

struct Typed<L: Layout, D> {
    layout: L,
    field: floodrun::Field<L::Place, D>,
}

impl<L: Layout, D: Number> AnyField for Typed<L, D> {
    unsafe fn arrays<'py>(&self, owner: &Bound<'py, PyAny>) -> PyResult<[Bound<'py, PyAny>; 2]> {
        let (dims, distances) = (self.layout.dims(), self.field.distances().as_slice());
        let distances = if D::SAME_BYTES {
            // SAFETY: the slice is part of `self`, for which the caller vouches.
            unsafe { view::<D::Item>(&dims, bytemuck::cast_slice(distances), owner) }?
        } else {
            let copy = arrays::collected(distances.len(), distances.iter().copied())?;
            let copy = arrays::owned(owner.py(), &dims, numbers::into_items(copy)?)?;
            copy.call_method1("setflags", (false,))?;
            copy
        };
        let nearest = bytemuck::cast_slice(self.field.nearest_slice());
        // SAFETY: as above.
        Ok([distances, unsafe { view::<i32>(&dims, nearest, owner) }?])
    }

    fn route<'py>(&self, place: &Bound<'py, PyAny>) -> PyResult<RouteParts<'py>> {
        let (py, to) = (place.py(), self.layout.one(place, "place")?);
        let (mut coordinates, dims) = (Vec::new(), self.layout.dims());
        self.layout.push_coordinates(to, &mut coordinates);
        if coordinates.iter().zip(&dims).any(|(&at, &size)| at as usize >= size) {
            let dims = pyo3::types::PyTuple::new(py, dims)?;
            let message =
                format!("place {} is outside the field, whose shape is {dims}", brief(place));
            return Err(PyValueError::new_err(message));
        }
        self.layout.route(py, py.detach(|| self.field.route(to)))
    }
}

/// A read-only array over `items` that keeps `owner` alive.
///
/// # Safety
/// `items` must live, unchanged, as long as `owner` does.
unsafe fn view<'py, T: Element>(
    dims: &[usize],
    items: &[T],
    owner: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let items = ArrayViewD::from_shape(IxDyn(dims), items)
        .map_err(|error| PyValueError::new_err(error.to_string()))?;
    // SAFETY: the array holds `owner`, and so `items`. NumPy refuses to make it writable again,
    // since `owner` offers no writable buffer.
    let array = unsafe { PyArrayDyn::borrow_from_array(&items, owner.clone()) };
    array.try_readwrite()?.make_nonwriteable();
    Ok(array.into_any())
}
