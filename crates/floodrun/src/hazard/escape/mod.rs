//! Escape: a walker makes for an exit while a hazard spreads.

mod arrival;
mod exits;
mod margin;
mod problem;
mod ticks;

use std::fmt;

pub use exits::Exits;
pub use margin::Margin;
use problem::{Options, Problem};
pub use ticks::Flood;

use super::band::Band;
use crate::map::{Map, TypedMap};
use crate::{Cell, Distance, Distances, Graph, Grid, IntoPlace, Place, Places, Result, Route};

/// An escape from any hazard, on a grid or a graph. It comes from [`Grid::escape_to`] or
/// [`Graph::escape_to`]: describe the hazard with the methods that return `Self`, then ask.
///
/// The walker takes as long over a route as its length. The hazard's *arrival* at a place is its
/// distance from the nearest of its sources, divided by its speed; it never enters an exit. A route
/// is safe if `delay + distance so far < arrival` at each of its places, and exits are always safe.
/// A tie is lost. Where a float is involved, anything within 1e-9 of the arrival, relative to it,
/// is a tie.
///
/// ```
/// let corridor = floodrun::Grid::from_rows(["......."])?;
/// let slow_fire = corridor.escape_to((0, 6)).hazards((0, 0)).hazard_speed(0.5);
/// assert_eq!(slow_fire.departure()?[2], 4.0);
///
/// let late = slow_fire.delay(3.0);
/// let route = late.quickest((0, 2))?.expect("3 is not too late");
/// assert_eq!((route.length(), late.margin(route.places())?.time()), (4, 1.0));
/// assert_eq!(late.delay(4.0).quickest((0, 2))?, None);
/// # Ok::<(), floodrun::Error>(())
/// ```
///
/// # Errors
/// Every question checks the description first, and fails with:
/// - [`OutOfBounds`](crate::ErrorKind::OutOfBounds) for a place that the map does not have;
/// - [`OnWall`](crate::ErrorKind::OnWall) for a start or a hazard on a wall of its own map;
/// - [`NoExit`](crate::ErrorKind::NoExit) and [`HazardOnExit`](crate::ErrorKind::HazardOnExit);
/// - [`InvalidOption`](crate::ErrorKind::InvalidOption) for a speed that is not finite and above 0,
///   a delay that is negative or not finite, and a speed or terrain without `hazards`;
/// - [`ShapeMismatch`](crate::ErrorKind::ShapeMismatch) for a terrain or arrival of another shape;
/// - [`InvalidWeight`](crate::ErrorKind::InvalidWeight) for a negative weight;
/// - [`Overflow`](crate::ErrorKind::Overflow) for an integer length of 2⁵³ or more.
#[derive(Clone)]
#[must_use]
pub struct Escape<'a, P, D = u32> {
    map: Result<TypedMap<P, D>>,
    exits: Places<P>,
    hazards: Option<Places<P>>,
    options: Options<'a>,
}

impl<D: Distance> Grid<D> {
    /// Starts to describe an escape to `exits`: see [`Escape`]. With [`Exits::edge`], the step off
    /// the map costs what its last cell does, or 1.
    pub fn escape_to<'a>(&self, exits: impl Into<Exits>) -> Escape<'a, Cell, D> {
        let Exits { cells: exits, edge } = exits.into();
        let options = Options { edge, ..Options::new(D::IS_INTEGER) };
        Escape { map: Ok(TypedMap::of_grid(self)), exits, hazards: None, options }
    }
}

impl<D: Distance> Graph<D> {
    /// Starts to describe an escape to `exits`: see [`Escape`].
    ///
    /// ```
    /// use floodrun::{Direction, Graph};
    ///
    /// let [office, hall, kitchen, lobby] = [0, 1, 2, 3];
    /// let seconds = [(office, hall, 10), (hall, kitchen, 3), (hall, lobby, 20)];
    /// let rooms = Graph::<i64>::from_weighted_edges(4, seconds, Direction::Undirected)?;
    /// let fire = rooms.escape_to(lobby).hazards(kitchen);
    /// assert_eq!(fire.quickest(office)?, None);
    /// assert_eq!(fire.hazard_speed(0.2).quickest(office)?.map(|route| route.length()), Some(30));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    pub fn escape_to<'a>(&self, exits: impl Into<Places<usize>>) -> Escape<'a, usize, D> {
        let (map, options) = (TypedMap::of_graph(self, "an escape"), Options::new(D::IS_INTEGER));
        Escape { map, exits: exits.into(), hazards: None, options }
    }
}

impl<D> Escape<'_, Cell, D> {
    /// The hazard spreads over this grid, by its walls, costs and moves, and not over the walker's.
    pub fn hazard_terrain<T: Distance>(mut self, terrain: &Grid<T>) -> Self {
        self.options.terrain = Some(Ok(Map::Grid(terrain.floats())));
        self
    }
}

impl<D> Escape<'_, usize, D> {
    /// The hazard spreads along the edges of this graph, which has the same nodes as the walker's.
    pub fn hazard_terrain<T: Distance>(mut self, terrain: &Graph<T>) -> Self {
        self.options.terrain = Some(terrain.floats("the hazard's terrain").map(Map::Graph));
        self
    }
}

impl<'a, P: Place, D: Distance> Escape<'a, P, D> {
    /// Where the hazard is at time 0.
    pub fn hazards(self, hazards: impl Into<Places<P>>) -> Self {
        Self { hazards: Some(hazards.into()), ..self }
    }

    /// How fast the hazard spreads, where the walker's speed is 1.
    pub fn hazard_speed(mut self, speed: f64) -> Self {
        self.options.speed = speed;
        self
    }

    /// When the hazard reaches each place, row by row or node by node. NaN and infinity mean never.
    /// With [`hazards`](Self::hazards) too, the earlier time counts.
    pub fn arrival(mut self, arrival: impl Into<Band<'a>>) -> Self {
        self.options.arrival = Some(arrival.into());
        self
    }

    /// When the walker sets out. A route's length leaves it out.
    pub fn delay(mut self, delay: f64) -> Self {
        self.options.delay = delay;
        self
    }

    /// The shortest safe route from `start`, or `None`. The hazard is followed only as far as it
    /// can matter, so a short escape costs little on any map.
    ///
    /// # Errors
    /// Those listed for [`Escape`].
    pub fn quickest(&self, start: impl IntoPlace<P>) -> Result<Option<Route<P, D>>> {
        let (map, problem) = self.checked()?;
        let found = problem.quickest(map.locate_open(start.into(), "the start")?)?;
        found.map(|found| map.route(found)).transpose()
    }

    /// The safe route with the greatest [`margin`](Self::margin), and the shortest among those, or
    /// `None`. It costs about a [`departure`](Self::departure).
    ///
    /// # Errors
    /// Those listed for [`Escape`].
    pub fn safest(&self, start: impl IntoPlace<P>) -> Result<Option<Route<P, D>>> {
        let (map, problem) = self.checked()?;
        let found = problem.safest(map.locate_open(start.into(), "the start")?)?;
        found.map(|found| map.route(found)).transpose()
    }

    /// By how much a walker who follows `route` stays ahead of the hazard, and where that is.
    ///
    /// # Errors
    /// Those listed for [`Escape`], and [`InvalidOption`](crate::ErrorKind::InvalidOption) if no
    /// step leads from a place of the route to the next.
    pub fn margin(&self, route: &[P]) -> Result<Margin<P>> {
        let (map, problem) = self.checked()?;
        let margin = problem.margin(&map.locate_all(route, "the route's place")?)?;
        Ok(margin.with_place(|index| map.place(index)))
    }

    /// Where and when the hazard closes the last way out for a walker from `start`: of the places
    /// just beyond the walker's reach that lead on to an exit, the one that it takes last. `None` if
    /// the walker escapes, or if no route leads to an exit at all.
    ///
    /// # Errors
    /// Those listed for [`Escape`].
    pub fn last_way(&self, start: impl IntoPlace<P>) -> Result<Option<Margin<P>>> {
        let (map, problem) = self.checked()?;
        let margin = problem.last_way(map.locate_open(start.into(), "the start")?)?;
        Ok(margin.map(|margin| margin.with_place(|index| map.place(index))))
    }

    /// The time before which one must leave each place, row by row or node by node: an escape
    /// succeeds exactly when its delay is below that of its start, ties aside. It is infinity on
    /// exits and where a route is never touched, −infinity where there is no route, and NaN on walls.
    ///
    /// # Errors
    /// Those listed for [`Escape`].
    pub fn departure(&self) -> Result<Vec<f64>> {
        self.checked()?.1.departure()
    }

    /// When the hazard reaches each place.
    ///
    /// # Errors
    /// Those listed for [`Escape`].
    pub fn hazard_times(&self) -> Result<Distances<P, f64>> {
        let (map, problem) = self.checked()?;
        Ok(Distances::new(map.map.shape(), problem.arrivals()?))
    }

    /// The earliest time at which a walker from `start` can safely stand on each place, the delay
    /// included. A walker stops at an exit.
    ///
    /// # Errors
    /// Those listed for [`Escape`].
    pub fn walker_times(&self, start: impl IntoPlace<P>) -> Result<Distances<P, f64>> {
        let (map, problem) = self.checked()?;
        let times = problem.walker_times(map.locate_open(start.into(), "the start")?)?;
        Ok(Distances::new(map.map.shape(), times))
    }

    fn checked(&self) -> Result<(&TypedMap<P, D>, Problem<'_>)> {
        let map = self.map.as_ref().map_err(Clone::clone)?;
        let exits = map.locate_set(self.exits.list()?, "exit")?;
        let hazards =
            self.hazards.as_ref().map(|hazards| map.locate_all(hazards.list()?, "hazard"));
        Ok((map, Problem::new(&map.map, exits, hazards.transpose()?, &self.options)?))
    }
}

impl<P: fmt::Debug, D> fmt::Debug for Escape<'_, P, D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Escape")
            .field("exits", &self.exits)
            .field("hazards", &self.hazards)
            .finish_non_exhaustive()
    }
}
