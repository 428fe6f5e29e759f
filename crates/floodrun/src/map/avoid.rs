//! Routes that keep off some places, and routes that end as near to a goal as they can.

use super::{Map, TypedMap};
use crate::grid::costs::Edge;
use crate::grid::{Change, squared_distances};
use crate::runtime::memory;
use crate::weighted::Filtered;
use crate::weighted::bidirectional::{Bidirectional, Ends, Found};
use crate::{Abilities, Cell, Distance, Graph, Grid, Place, Places, Result, Route};

/// Up to this many cells, to copy a grid's walls takes less time than its quicker searches save.
const QUICK_TO_COPY: usize = 1 << 22;

impl<D: Distance> Grid<D> {
    /// [`path`](Self::path), with the cells of `avoid` as walls unless they are its start or a goal.
    ///
    /// ```
    /// let yard = floodrun::Grid::from_rows(["...", "..."])?;
    /// assert_eq!(yard.path_avoiding((0, 0), (0, 2), (0, 1))?.map(|route| route.length()), Some(4));
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`path`](Self::path); a cell to avoid that is outside the map.
    pub fn path_avoiding(
        &self,
        start: impl Into<Cell>,
        goals: impl Into<Places<Cell>>,
        avoid: impl Into<Places<Cell>>,
    ) -> Result<Option<Route<Cell, D>>> {
        let (start, goals, avoid) = (start.into(), goals.into(), avoid.into());
        if avoid.list()?.is_empty() {
            return self.path(start, goals);
        }
        let map = TypedMap::of_grid(self);
        let has_costs = self.has_costs();
        if !has_costs && map.map.len() <= QUICK_TO_COPY || !map.suits_floats() {
            return self.avoiding(start, &goals, &avoid)?.path(start, goals);
        }
        map.path_avoiding(start, &goals, &avoid)
    }

    /// [`path_avoiding`](Self::path_avoiding), except where no goal can be reached. The route then
    /// ends on the reachable cell that is nearest to a goal in a straight line, and the shorter walk
    /// breaks a tie. That takes time linear in the size of the map. It is `None` only with no goal.
    ///
    /// ```
    /// let yard = floodrun::Grid::from_rows(["..#."])?;
    /// let route = yard.path_to_closest((0, 0), (0, 3), None)?.expect("there is a goal");
    /// assert_eq!(route.places(), [(0, 0), (0, 1)]);
    /// # Ok::<(), floodrun::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`path_avoiding`](Self::path_avoiding).
    pub fn path_to_closest(
        &self,
        start: impl Into<Cell>,
        goals: impl Into<Places<Cell>>,
        avoid: impl Into<Places<Cell>>,
    ) -> Result<Option<Route<Cell, D>>> {
        let (start, goals, avoid) = (start.into(), goals.into(), avoid.into());
        let (targets, shape) = (goals.list()?, self.shape());
        let found = self.path_avoiding(start, targets, avoid.list()?)?;
        if found.is_some() || targets.is_empty() {
            return Ok(found);
        }
        let grid = self.avoiding(start, &goals, &avoid)?;
        let walks = grid.distances(start)?.into_vec();
        let targets = targets.iter().filter_map(|&goal| shape.index_of(goal));
        let gaps = squared_distances(shape, targets)?;
        let reachable = (0..shape.len()).filter(|&cell| walks[cell] < D::UNREACHABLE);
        let closest = reachable.min_by_key(|&cell| (gaps[cell], walks[cell].rank()));
        grid.path(start, closest.map(|cell| shape.cell_at(cell)))
    }

    /// A copy with walls on the cells of `avoid` that are not the start or a goal.
    fn avoiding(&self, start: Cell, goals: &Places<Cell>, avoid: &Places<Cell>) -> Result<Self> {
        let walls = TypedMap::of_grid(self).avoidance(start, goals, avoid)?.walls;
        let mut grid = self.clone();
        if !walls.is_empty() {
            grid.edit(&memory::collected(walls.into_iter().map(Change::wall))?)?;
        }
        Ok(grid)
    }
}

impl Grid {
    /// [`path_with`](Self::path_with), with the cells of `avoid` as walls unless they are its start or
    /// a goal. It copies the walls first.
    ///
    /// # Errors
    /// Those of [`path_with`](Self::path_with); a cell to avoid that is outside the map.
    pub fn path_with_avoiding(
        &self,
        start: impl Into<Cell>,
        goals: impl Into<Places<Cell>>,
        abilities: &Abilities,
        avoid: impl Into<Places<Cell>>,
    ) -> Result<Option<Route<Cell>>> {
        let (start, goals) = (start.into(), goals.into());
        self.avoiding(start, &goals, &avoid.into())?.path_with(start, goals, abilities)
    }
}

impl<D: Distance> Graph<D> {
    /// [`path`](Self::path), through no node of `avoid` unless it is the start or a goal.
    ///
    /// # Errors
    /// Those of [`path`](Self::path); a node to avoid that the graph does not have.
    pub fn path_avoiding(
        &self,
        start: usize,
        goals: impl Into<Places<usize>>,
        avoid: impl Into<Places<usize>>,
    ) -> Result<Option<Route<usize, D>>> {
        let (goals, avoid) = (goals.into(), avoid.into());
        if avoid.list()?.is_empty() {
            return self.path(start, goals);
        }
        if let Some(map) =
            TypedMap::of_graph(self, "this search").ok().filter(TypedMap::suits_floats)
        {
            return map.path_avoiding(start, &goals, &avoid);
        }
        let mut is_wall = memory::filled(self.node_count(), false)?;
        for &node in avoid.list()? {
            is_wall[self.locate(node, AVOIDED)? as usize] = node != start;
        }
        for &goal in goals.list()? {
            is_wall[self.locate(goal, "goal")? as usize] = false;
        }
        self.with_edges(&|from, to| (!is_wall[from] && !is_wall[to]).then_some((from, to)))?
            .path(start, goals)
    }
}

const AVOIDED: &str = "the place to avoid";

/// The places of a query, checked. The lists are sorted and distinct.
struct Avoidance {
    start: u32,
    goals: Vec<u32>,
    walls: Vec<u32>,
}

impl<P: Place, D: Distance> TypedMap<P, D> {
    fn avoidance(&self, start: P, goals: &Places<P>, avoid: &Places<P>) -> Result<Avoidance> {
        let start = self.locate_open(start, "the start")?;
        let (mut goals, mut walls) =
            (self.locate_set(goals.list()?, "goal")?, self.locate_set(avoid.list()?, AVOIDED)?);
        goals.retain(|&goal| self.map.is_open(goal));
        walls.retain(|wall| *wall != start && goals.binary_search(wall).is_err());
        Ok(Avoidance { start, goals, walls })
    }

    fn path_avoiding(
        &self,
        start: P,
        goals: &Places<P>,
        avoid: &Places<P>,
    ) -> Result<Option<Route<P, D>>> {
        let found = self.avoidance(start, goals, avoid)?.search(&self.map)?;
        found.map(|found| self.route(found)).transpose()
    }
}

impl Avoidance {
    fn search(&self, map: &Map) -> Result<Option<Found<f64>>> {
        let Self { start, ref goals, ref walls } = *self;
        let is_clear = |place: u32| walls.binary_search(&place).is_err();
        let allows = |from: u32, _, to: u32| {
            let brushed = map
                .grid()
                .into_iter()
                .flat_map(|grid| grid.neighbours().brushed_between(from as usize, to as usize));
            is_clear(to) && brushed.into_iter().all(|cell| is_clear(cell as u32))
        };
        let network = Filtered { network: map.network(), allows };
        let [ahead, behind] =
            [&goals[..], &[start]].map(|targets| map.estimate(targets, &Edge::default()));
        let is_whole = map.steps().sum_exactly();
        let potential = |place| {
            let half = (ahead(place) - behind(place)) / 2.0;
            if map.steps().are_whole { half.floor() } else { half }
        };
        let search = |search: &mut Bidirectional<f64>| {
            search.route(&network, Ends { start, goals }, potential, !is_whole)
        };
        map.scratch().with(|| Bidirectional::new(map.len()), search)
    }
}
