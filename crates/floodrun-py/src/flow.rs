//! A flow field of any type.

use std::any::Any;
use std::sync::RwLock;

use floodrun::{Cell, Distance, FlowField, Grid, Shape};
use floodrun_render::Picture;
use pyo3::prelude::*;

use crate::numbers::{self, Number};
use crate::pictures::{Png, png};
use crate::places::{Layout, RouteParts};
use crate::space::{Space, with_either, with_grid};
use crate::{arrays, call};

type Object<'py> = Bound<'py, PyAny>;

/// The lock is only ever taken with the GIL released, since an update needs the GIL to look for Ctrl-C.
#[pyclass(frozen, module = "floodrun._native")]
pub(crate) struct Flow(Box<dyn AnyFlow>);

struct Typed<L: Layout, D> {
    layout: L,
    flow: RwLock<FlowField<L::Place, D>>,
}

impl Flow {
    fn on<D: Distance + 'static>(&self, _: &Grid<D>) -> &RwLock<FlowField<Cell, D>> {
        &(&*self.0 as &dyn Any)
            .downcast_ref::<Typed<Shape, D>>()
            .expect("an edit keeps a grid's type")
            .flow
    }
}

#[pymethods]
impl Flow {
    #[new]
    fn new(space: &Space, goals: &Object<'_>) -> PyResult<Self> {
        with_either!(space, engine, layout => {
            let (py, goals) = (goals.py(), layout.many(goals, "goals")?);
            let flow = RwLock::new(call::engine(py, || engine.flow_field(goals))?);
            Ok(Self(Box::new(Typed { layout, flow })))
        })
    }

    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.distances(py)
    }

    fn next<'py>(&self, places: &Object<'py>) -> PyResult<Object<'py>> {
        self.0.next(places)
    }

    fn route<'py>(&self, place: &Object<'py>) -> PyResult<RouteParts<'py>> {
        self.0.route(place)
    }

    /// A graph never changes.
    fn update(&self, py: Python<'_>, space: &Space) -> PyResult<()> {
        with_grid!(space, grid => call::engine(py, || self.on(grid).write().expect(NO_PANIC).update(grid)), _ => Ok(()))
    }

    fn png<'py>(&self, space: &Space, goals: &Object<'py>) -> Png<'py> {
        with_grid!(space, grid => {
            let cells = grid.shape().many(goals, "goals")?;
            png(goals.py(), || Picture::distances(grid, self.on(grid).read().expect(NO_PANIC).distances(), &cells))
        }, _ => Ok(None))
    }
}

const NO_PANIC: &str = "an update does not panic";

trait AnyFlow: Any + Send + Sync {
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>>;
    fn next<'py>(&self, places: &Object<'py>) -> PyResult<Object<'py>>;
    fn route<'py>(&self, place: &Object<'py>) -> PyResult<RouteParts<'py>>;
}

impl<L: Layout, D: Number> AnyFlow for Typed<L, D> {
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let copy = py.detach(|| {
            let flow = self.flow.read().expect(NO_PANIC);
            let distances = flow.distances().as_slice();
            arrays::collected(distances.len(), distances.iter().copied())
        })?;
        arrays::owned(py, &self.layout.dims(), numbers::into_items(copy)?)
    }

    fn next<'py>(&self, places: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, mut agents) = (places.py(), self.layout.many(places, "places")?);
        call::engine(py, || self.flow.read().expect(NO_PANIC).advance(&mut agents))?;
        self.layout.array(py, &agents)
    }

    fn route<'py>(&self, place: &Object<'py>) -> PyResult<RouteParts<'py>> {
        let (py, start) = (place.py(), self.layout.one(place, "place")?);
        self.layout.route(py, call::engine(py, || self.flow.read().expect(NO_PANIC).route(start))?)
    }
}
