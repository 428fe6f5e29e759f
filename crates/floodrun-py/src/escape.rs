//! An escape's question, which a route keeps for its margin and its picture.

use std::any::Any;

use floodrun::{Cell, Distance, Exits, Graph, Grid, Place};
use floodrun_render::{EscapePlaces, Picture};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arrays::{self, Held};
use crate::call;
use crate::pictures::{Png, png};
use crate::places::{Layout, RouteParts};
use crate::space::{Kind, Space, with_either, with_graph, with_grid};

type Object<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "floodrun._native")]
pub(crate) struct Escape {
    space: Py<Space>,
    /// The [`Places`] of the space's kind.
    places: Box<dyn Any + Send + Sync>,
    speed: f64,
    delay: f64,
    terrain: Option<Py<Space>>,
    /// An array of float32 or float64, of the space's shape.
    arrival: Option<Py<PyAny>>,
}

struct Places<P> {
    /// `None` for the edge.
    exits: Option<Vec<P>>,
    hazards: Option<Vec<P>>,
}

impl Places<Cell> {
    fn ways_out(&self) -> Exits {
        self.exits.as_ref().map_or_else(Exits::edge, Exits::from)
    }
}

/// A grid or graph, on which an escape can be described.
trait Map<P, D> {
    fn escape_over<'a>(
        &self,
        places: &Places<P>,
        terrain: Option<&Space>,
    ) -> PyResult<floodrun::Escape<'a, P, D>>;
}

impl<D: Distance> Map<Cell, D> for Grid<D> {
    fn escape_over<'a>(
        &self,
        places: &Places<Cell>,
        terrain: Option<&Space>,
    ) -> PyResult<floodrun::Escape<'a, Cell, D>> {
        let escape = self.escape_to(places.ways_out());
        let Some(terrain) = terrain else { return Ok(escape) };
        with_grid!(terrain, terrain => Ok(escape.hazard_terrain(terrain)))
    }
}

impl<D: Distance> Map<usize, D> for Graph<D> {
    fn escape_over<'a>(
        &self,
        places: &Places<usize>,
        terrain: Option<&Space>,
    ) -> PyResult<floodrun::Escape<'a, usize, D>> {
        let no_edge = || PyValueError::new_err("a graph has no edge to leave by; name its exits");
        let escape = self.escape_to(places.exits.as_ref().ok_or_else(no_edge)?);
        let Some(terrain) = terrain else { return Ok(escape) };
        with_graph!(terrain, terrain => Ok(escape.hazard_terrain(terrain)))
    }
}

impl Escape {
    fn places<P: 'static>(&self) -> &Places<P> {
        self.places.downcast_ref().expect("they were read for this space")
    }

    /// Lends `ask` the engine's escape on `map`.
    fn with<P: Place + 'static, D: Distance, R>(
        &self,
        py: Python<'_>,
        map: &impl Map<P, D>,
        ask: impl FnOnce(&floodrun::Escape<P, D>) -> PyResult<R>,
    ) -> PyResult<R> {
        let places = self.places::<P>();
        let mut escape = map
            .escape_over(places, self.terrain.as_ref().map(Py::get))?
            .hazard_speed(self.speed)
            .delay(self.delay);
        if let Some(hazards) = &places.hazards {
            escape = escape.hazards(arrays::collected(hazards.len(), hazards.iter().copied())?);
        }
        let Some(arrival) = self.arrival.as_ref().map(|arrival| arrival.bind(py)) else {
            return ask(&escape);
        };
        match arrival.extract::<Held<f32>>() {
            Ok(arrival) => ask(&escape.arrival(arrival.row_by_row()?)),
            Err(_) => ask(&escape.arrival(arrival.extract::<Held<f64>>()?.row_by_row()?)),
        }
    }
}

#[pymethods]
impl Escape {
    #[new]
    fn new(
        space: Py<Space>,
        exits: &Object<'_>,
        hazards: Option<&Object<'_>>,
        speed: f64,
        delay: f64,
        terrain: Option<Py<Space>>,
        arrival: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let places = with_either!(space.get(), engine, layout => {
            let exits = match exits.cast::<PyString>() {
                Ok(name) if name == "edge" => None,
                Ok(name) => return Err(PyValueError::new_err(format!("exits are cells or 'edge', not {name:?}"))),
                Err(_) => Some(layout.many(exits, "exits")?),
            };
            let hazards = hazards.map(|hazards| layout.many(hazards, "hazards")).transpose()?;
            Ok(Box::new(Places { exits, hazards }) as Box<dyn Any + Send + Sync>)
        })?;
        Ok(Self { space, places, speed, delay, terrain, arrival })
    }

    fn route<'py>(&self, start: &Object<'py>, safest: bool) -> PyResult<RouteParts<'py>> {
        let py = start.py();
        if (self.speed, self.delay, safest) == (1.0, 0.0, false)
            && self.terrain.is_none()
            && self.arrival.is_none()
            && let Kind::StepGrid(grid) = self.space.get().kind()?
        {
            // The general call takes a microsecond longer to set up, which shows on a small map.
            let (start, places) = (grid.shape().one(start, "start")?, self.places::<Cell>());
            let hazards = places.hazards.as_deref().unwrap_or_default();
            return grid
                .shape()
                .route(py, call::engine(py, || grid.escape(start, places.ways_out(), hazards))?);
        }
        with_either!(self.space.get(), engine, layout => {
            let start = layout.one(start, "start")?;
            let route = self.with(py, engine, |escape| call::engine(py, || if safest { escape.safest(start) } else { escape.quickest(start) }))?;
            layout.route(py, route)
        })
    }

    /// The margin of `route`, and its tightest place as an array of one place or none.
    fn margin<'py>(&self, route: &Object<'py>) -> PyResult<(f64, Object<'py>)> {
        let py = route.py();
        with_either!(self.space.get(), engine, layout => {
            let route = layout.many(route, "route")?;
            let margin = self.with(py, engine, |escape| call::engine(py, || escape.margin(&route)))?;
            Ok((margin.time(), layout.array(py, margin.tightest().as_slice())?))
        })
    }

    fn departure<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        with_either!(self.space.get(), engine, layout => {
            let latest = self.with(py, engine, |escape| call::engine(py, || escape.departure()))?;
            arrays::owned(py, &layout.dims(), latest)
        })
    }

    fn png<'py>(&self, start: &Object<'py>, safest: bool) -> Png<'py> {
        with_grid!(self.space.get(), grid => {
            let Places { exits, hazards } = self.places::<Cell>();
            let places = EscapePlaces {
                start: grid.shape().one(start, "start")?,
                exits: exits.as_deref().unwrap_or_default(),
                edge: exits.is_none(),
                hazards: hazards.as_deref().unwrap_or_default(),
            };
            self.with(start.py(), grid, |escape| png(start.py(), || Picture::any_escape(grid, escape, places, safest)))
        }, _ => Ok(None))
    }
}
