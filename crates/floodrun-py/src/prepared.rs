//! A prepared map of any type.

use pyo3::prelude::*;

use crate::call;
use crate::numbers::Number;
use crate::places::{Layout, RouteParts};
use crate::space::{Space, matrix_array, read_pairs, with_either};

type Object<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "floodrun._native")]
pub(crate) struct Prepared(Box<dyn AnyPrepared>);

#[pymethods]
impl Prepared {
    #[new]
    fn new(py: Python<'_>, space: &Space) -> PyResult<Self> {
        with_either!(space, engine, layout => {
            Ok(Self(Box::new(Typed { layout, fast: call::engine(py, || engine.prepare())? })))
        })
    }

    fn path<'py>(&self, start: &Object<'py>, goals: &Object<'py>) -> PyResult<RouteParts<'py>> {
        self.0.path(start, goals)
    }

    fn paths<'py>(&self, pairs: &Object<'py>) -> PyResult<Object<'py>> {
        self.0.paths(pairs)
    }

    fn distance_matrix<'py>(
        &self,
        sources: &Object<'py>,
        goals: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        self.0.distance_matrix(sources, goals)
    }

    fn algorithm(&self) -> String {
        self.0.algorithm()
    }
}

struct Typed<L: Layout, D> {
    layout: L,
    fast: floodrun::Prepared<L::Place, D>,
}

trait AnyPrepared: Send + Sync {
    fn path<'py>(&self, start: &Object<'py>, goals: &Object<'py>) -> PyResult<RouteParts<'py>>;
    fn paths<'py>(&self, pairs: &Object<'py>) -> PyResult<Object<'py>>;
    fn distance_matrix<'py>(
        &self,
        sources: &Object<'py>,
        goals: &Object<'py>,
    ) -> PyResult<Object<'py>>;
    fn algorithm(&self) -> String;
}

impl<L: Layout, D: Number> AnyPrepared for Typed<L, D> {
    fn path<'py>(&self, start: &Object<'py>, goals: &Object<'py>) -> PyResult<RouteParts<'py>> {
        let (py, layout) = (start.py(), self.layout);
        let (start, goals) = (layout.one(start, "start")?, layout.many(goals, "goals")?);
        layout.route(py, call::engine(py, || self.fast.path(start, goals))?)
    }

    fn paths<'py>(&self, pairs: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, pairs) = (pairs.py(), read_pairs(self.layout, pairs)?);
        let routes = call::engine(py, || self.fast.paths(pairs))?;
        self.layout.routes(py, routes)
    }

    fn distance_matrix<'py>(
        &self,
        sources: &Object<'py>,
        goals: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        let (py, layout) = (sources.py(), self.layout);
        let (sources, goals) = (layout.many(sources, "sources")?, layout.many(goals, "goals")?);
        matrix_array(py, call::engine(py, || self.fast.distance_matrix(sources, goals))?)
    }

    fn algorithm(&self) -> String {
        self.fast.explain().algorithm().to_string()
    }
}
