//! Searches over Python's own hashable objects. They keep the GIL, since every step runs Python.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};

use floodrun::{Route, Search};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use crate::call;
use crate::places::brief;

type Object<'py> = Bound<'py, PyAny>;

/// Up to here, sums of integers are exact as floats.
const EXACT_INTEGERS: f64 = (1_u64 << 53) as f64;

/// The length and the states of a shortest route. `state_bytes` is the memory that a state owns.
#[pyfunction]
pub(crate) fn search<'py>(
    start: Object<'py>,
    successors: &Object<'py>,
    is_goal: &Object<'py>,
    weighted: bool,
    heuristic: Option<&Object<'py>>,
    state_bytes: usize,
    memory_budget: Option<usize>,
) -> PyResult<Option<(Object<'py>, Vec<Object<'py>>)>> {
    let py = start.py();
    let mut search = Search::new().heap_bytes_per_state(state_bytes);
    if let Some(bytes) = memory_budget {
        search = search.memory_budget(bytes);
    }
    let (pending, saw_float) = (&Pending::default(), &Cell::new(false));
    let start = State::new(start, pending)?;
    let listed = |state: &State<'_, 'py>| {
        pending.check()?;
        let mut items = successors.call1((&state.object,))?.try_iter()?;
        let items = std::iter::from_fn(move || pending.is_empty().then(|| items.next())?);
        // A callback written in C never looks for Ctrl-C itself.
        Ok::<_, Failure>(items.map(move |item| py.check_signals().and(item)))
    };
    let is_goal = |state: &State<'_, 'py>| {
        pending.check()?;
        Ok(is_goal.call1((&state.object,))?.is_truthy()?)
    };

    let outcome = if weighted || heuristic.is_some() {
        let step = move |item| match weighted {
            true => weighted_step(&item, pending, saw_float),
            false => Ok((State::new(item, pending)?, 1.0)),
        };
        let steps =
            |state: &_| Ok(listed(state)?.map_while(move |item| pending.hold(item.and_then(step))));
        let found = match heuristic {
            Some(heuristic) => search.try_run_with_heuristic(
                start,
                steps,
                |state| estimate(heuristic, state),
                is_goal,
            ),
            None => search.try_run_weighted(start, steps, is_goal),
        };
        found.and_then(|route| {
            if !saw_float.get() && route.as_ref().is_some_and(|route| route.length() >= EXACT_INTEGERS) {
                let message = "the length is 2**53 or more, where float64 rounds integers; if that is fine, give float weights";
                return Err(PyOverflowError::new_err(message).into());
            }
            Ok(parts(py, route)?)
        })
    } else {
        let step = move |item| State::new(item, pending);
        let steps =
            |state: &_| Ok(listed(state)?.map_while(move |item| pending.hold(item.and_then(step))));
        search.try_run(start, steps, is_goal).and_then(|route| Ok(parts(py, route)?))
    };
    pending.check().and(outcome).map_err(|Failure(error)| error)
}

fn estimate<'py>(heuristic: &Object<'py>, state: &State<'_, 'py>) -> Result<f64, Failure> {
    state.pending.check()?;
    let estimate = heuristic.call1((&state.object,))?;
    estimate.extract().map_err(|error: PyErr| {
        match error.is_instance_of::<PyTypeError>(estimate.py()) {
            true => PyTypeError::new_err(format!(
                "a heuristic returns a number, not {}",
                brief(&estimate)
            ))
            .into(),
            false => error.into(),
        }
    })
}

fn weighted_step<'a, 'py>(
    item: &Object<'py>,
    pending: &'a Pending,
    saw_float: &Cell<bool>,
) -> PyResult<(State<'a, 'py>, f64)> {
    let malformed = || {
        let item = brief(item);
        PyTypeError::new_err(format!(
            "with weighted=True, a successor is a (state, weight) pair, not {item}"
        ))
    };
    let [state, weight]: [Object; 2] = item.extract().map_err(|_| malformed())?;
    let real: f64 = weight.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyTypeError>(item.py()) { malformed() } else { error }
    })?;
    if real.is_finite() && weight.is_instance_of::<PyFloat>() {
        saw_float.set(true);
    }
    Ok((State::new(state, pending)?, real))
}

fn parts<'py, D: Copy + IntoPyObject<'py>>(
    py: Python<'py>,
    route: Option<Route<State<'_, 'py>, D>>,
) -> PyResult<Option<(Object<'py>, Vec<Object<'py>>)>> {
    let Some(route) = route else { return Ok(None) };
    let length = pyo3::IntoPyObjectExt::into_bound_py_any(route.length(), py)?;
    Ok(Some((length, route.into_places().into_iter().map(|state| state.object).collect())))
}

/// An exception, from Python or from the engine.
struct Failure(PyErr);

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<floodrun::Error> for Failure {
    fn from(error: floodrun::Error) -> Self {
        Self(call::exception(error))
    }
}

/// The first exception raised where the engine takes none: in `==`, or while iterating. It ends the
/// search before the next callback.
#[derive(Default)]
struct Pending(RefCell<Option<PyErr>>);

impl Pending {
    fn hold<T>(&self, outcome: PyResult<T>) -> Option<T> {
        outcome.map_err(|error| _ = self.0.borrow_mut().get_or_insert(error)).ok()
    }

    fn is_empty(&self) -> bool {
        self.0.borrow().is_none()
    }

    fn check(&self) -> Result<(), Failure> {
        self.0.take().map_or(Ok(()), |error| Err(Failure(error)))
    }
}

/// An object that hashes and compares as the key of a `dict` does.
struct State<'a, 'py> {
    object: Object<'py>,
    hash: isize,
    pending: &'a Pending,
}

impl<'a, 'py> State<'a, 'py> {
    fn new(object: Object<'py>, pending: &'a Pending) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object, pending })
    }
}

impl Hash for State<'_, '_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.hash);
    }
}

impl PartialEq for State<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && (self.object.is(&other.object)
                || self.pending.hold(self.object.eq(&other.object)).unwrap_or(true))
    }
}

impl Eq for State<'_, '_> {}
