//! An escape once it is checked, and the searches that answer it. See `deadline` for why they work.

use super::arrival::{Hazard, LazyArrival};
use super::exits::{hazard_on_exit, no_exit};
use super::margin::Margin;
use super::ticks::Checked;
use crate::grid::costs::Edge;
use crate::hazard::band::Band;
use crate::hazard::deadline::{Departures, WayOut, greatest_reserve, quickest_route};
use crate::hazard::passing::{Passed, Passing};
use crate::map::Map;
use crate::runtime::memory;
use crate::weighted::bidirectional::Found;
use crate::weighted::{
    Dijkstra, Entry, Filtered, Labels, Network, Number, Reversible, SearchMemory, Seed,
};
use crate::{Error, ErrorKind, Result};

/// Among floats, a time this near to an arrival, relative to it, is a tie.
const TIE: f64 = 1e-9;

/// What describes an escape, its places aside.
#[derive(Clone)]
pub(super) struct Options<'a> {
    /// Whether the walker's distances are integers.
    pub(super) is_integer: bool,
    pub(super) edge: bool,
    pub(super) speed: f64,
    pub(super) terrain: Option<Result<Map>>,
    pub(super) arrival: Option<Band<'a>>,
    pub(super) delay: f64,
}

impl Options<'_> {
    pub(super) fn new(is_integer: bool) -> Self {
        Self { is_integer, edge: false, speed: 1.0, terrain: None, arrival: None, delay: 0.0 }
    }

    /// Checks them against the walker's `map`, and gives the map that the hazard spreads over.
    fn check<'m>(&'m self, map: &'m Map, has_sources: bool) -> Result<&'m Map> {
        let Self { speed, delay, .. } = *self;
        let invalid = |message: String| Err(Error::new(ErrorKind::InvalidOption, message));
        if !(speed > 0.0 && speed.is_finite()) {
            return invalid(format!(
                "the hazard's speed is {speed}; it must be finite and above 0"
            ));
        }
        if !(delay >= 0.0 && delay.is_finite()) {
            return invalid(format!("the delay is {delay}; it must be finite and 0 or more"));
        }
        if !has_sources && (speed != 1.0 || self.terrain.is_some()) {
            let option = if speed == 1.0 { "terrain" } else { "speed" };
            return invalid(format!(
                "the hazard's {option} is given, but no hazard to spread from"
            ));
        }
        let size = |map: &Map| match map {
            Map::Grid(_) => format!("{} cells", map.shape()),
            Map::Graph(_) => format!("{} nodes", map.len()),
        };
        let mismatch = |what: String| {
            Err(Error::new(
                ErrorKind::ShapeMismatch,
                format!("{what}, but the map has {}", size(map)),
            ))
        };
        let terrain =
            self.terrain.as_ref().map_or(Ok(map), Result::as_ref).map_err(Clone::clone)?;
        match self.arrival.map(Band::len) {
            _ if terrain.shape() != map.shape() => {
                mismatch(format!("the hazard's terrain has {}", size(terrain)))
            }
            Some(len) if len != map.len() => mismatch(format!("the arrival has {len} values")),
            _ => Ok(terrain),
        }
    }
}

pub(super) struct Problem<'a> {
    map: &'a Map,
    terrain: &'a Map,
    options: &'a Options<'a>,
    /// Sorted and distinct. Some may be walls to the walker.
    exits: Vec<u32>,
    edge: Edge,
    sources: Vec<u32>,
    /// Whether the walker's times are whole numbers.
    is_exact: bool,
}

/// The working memory of the two searches, which a map keeps between escapes.
struct WalkerMemory(SearchMemory<f64>);
struct HazardMemory(SearchMemory<f64>);

impl<'a> Problem<'a> {
    pub(super) fn new(
        map: &'a Map,
        exits: Vec<u32>,
        sources: Option<Vec<u32>>,
        options: &'a Options<'a>,
    ) -> Result<Self> {
        let terrain = options.check(map, sources.is_some())?;
        if exits.is_empty() && !options.edge {
            return Err(no_exit());
        }
        let sources = sources.unwrap_or_default();
        for &source in &sources {
            if exits.binary_search(&terrain.expect_open(source, "hazard")?).is_ok() {
                return Err(map.error_at(source, ErrorKind::HazardOnExit, hazard_on_exit));
            }
        }
        let edge = map
            .grid()
            .filter(|_| options.edge)
            .map(|grid| Edge::new(grid.board.shape, &grid.board.offsets));
        let is_exact = options.is_integer && options.delay.fract() == 0.0;
        Ok(Self { map, terrain, options, exits, edge: edge.unwrap_or_default(), sources, is_exact })
    }

    pub(super) fn quickest(&self, start: u32) -> Result<Option<Found<f64>>> {
        let Options { edge, speed, delay, terrain, arrival, .. } = self.options;
        if let Some(grid) = self.map.grid().filter(|grid| grid.counts_steps())
            && terrain.is_none()
            && arrival.is_none()
        {
            let (exits, hazards) =
                (self.open_exits()?, memory::collected(self.sources.iter().copied())?);
            let Some(route) = Checked { start, exits, edge: *edge, hazards }.way_out(
                &grid.board,
                *speed,
                *delay,
            )?
            else {
                return Ok(None);
            };
            let places = memory::try_collected(
                route.places().iter().map(|&cell| grid.board.locate(cell, "cell")),
            )?;
            return Ok(Some(Found { length: route.length().into(), places }));
        }
        self.with_arrival(start, |arrival| {
            self.walk(start, &|place, distance| self.allowed(arrival.by(place, delay + distance)))
        })
    }

    pub(super) fn safest(&self, start: u32) -> Result<Option<Found<f64>>> {
        let Some(quickest) = self.quickest(start)? else { return Ok(None) };
        let (arrivals, delay) = (self.arrivals()?, self.options.delay);
        // Only departures as late as the quickest route allows can matter.
        let latest = -self.negated_departures(&arrivals, -delay)?[start as usize];
        let reserve = greatest_reserve(latest, delay, quickest.length);
        let safest = self.walk(start, &|place, _| {
            let arrival = arrivals[place as usize];
            // `min` passes over the NaN of an infinite reserve where the hazard never comes.
            self.allowed(arrival).min(arrival - delay - reserve)
        })?;
        Ok(safest.or(Some(quickest)))
    }

    pub(super) fn margin(&self, route: &[u32]) -> Result<Margin<u32>> {
        let Some(&start) = route.first() else { return Ok(Margin::UNTOUCHED) };
        self.with_arrival(start, |arrival| {
            self.margin_by(route, |place, time| arrival.by(place, time))
        })
    }

    pub(super) fn last_way(&self, start: u32) -> Result<Option<Margin<u32>>> {
        if self.quickest(start)?.is_some() {
            return Ok(None);
        }
        let (arrivals, times) = (self.arrivals()?, self.walker_times(start)?);
        let is_reached = |place: u32| times[place as usize] < f64::INFINITY;
        let beyond =
            Filtered { network: self.map.network().reversed(), allows: |_, _, to| !is_reached(to) };
        let mut memory = SearchMemory::new(Labels::for_result(self.map.len())?);
        let seeds = self.last_places().map(|index| Seed { index, start: 0.0 });
        Dijkstra::start(&beyond, |_| 0.0, &mut memory, seeds)?.run(f64::INFINITY)?;
        let leads_out = |place: u32| memory.labels.get(place) < f64::INFINITY;

        let mut last: Option<Margin<u32>> = None;
        let mut consider = |place: u32, time: f64| {
            let arrival = arrivals[place as usize];
            let closing = Margin { time: arrival - time, tightest: Some(place), arrival };
            last = last
                .filter(|last| (last.arrival, last.time) >= (arrival, closing.time))
                .or(Some(closing));
        };
        if leads_out(start) {
            consider(start, self.options.delay);
        }
        let network = self.map.network();
        for from in (0..self.map.len() as u32).filter(|&place| is_reached(place)) {
            network.steps(from, |to, cost| {
                if cost < f64::INFINITY && leads_out(to) {
                    let passed = self.passed().between(from, to).chain([to]);
                    let first = passed.min_by_key(|&place| arrivals[place as usize].rank());
                    consider(first.unwrap_or(to), times[from as usize] + cost);
                }
            });
        }
        Ok(last)
    }

    pub(super) fn departure(&self) -> Result<Vec<f64>> {
        let mut latest = self.negated_departures(&self.arrivals()?, f64::INFINITY)?;
        for (place, label) in (0..).zip(&mut latest) {
            // A subtraction, so that no result is −0.
            *label = if self.map.is_open(place) { 0.0 - *label } else { f64::NAN };
        }
        Ok(latest)
    }

    /// When the hazard reaches each place; infinity for never.
    pub(super) fn arrivals(&self) -> Result<Vec<f64>> {
        let (network, hazard) = (self.terrain.network(), self.hazard());
        let mut memory = SearchMemory::new(Labels::for_result(self.map.len())?);
        hazard.spread(&network, |_| 0.0, &mut memory)?.run(f64::INFINITY)?;
        let mut times = memory.labels.into_vec(f64::INFINITY);
        (0..).zip(&mut times).for_each(|(place, time)| *time = hazard.arrival(place, *time));
        Ok(times)
    }

    pub(super) fn walker_times(&self, start: u32) -> Result<Vec<f64>> {
        let arrivals = self.arrivals()?;
        let allowed = |place: u32, _| self.allowed(arrivals[place as usize]);
        let mut at_exits = memory::filled(self.exits.len(), f64::INFINITY)?;
        let mut admit = |Entry { label, place }: Entry<f64>| match self.exits.binary_search(&place)
        {
            Ok(exit) => {
                at_exits[exit] = at_exits[exit].min(label);
                false
            }
            Err(_) => label < allowed(place, label),
        };
        let seed =
            admit(Entry { label: 0.0, place: start }).then_some(Seed { index: start, start: 0.0 });
        let (network, mut memory) =
            (self.passing(&allowed), SearchMemory::new(Labels::for_result(self.map.len())?));
        let mut search = Dijkstra::start(&network, |_| 0.0, &mut memory, seed)?;
        while search.least_key()?.is_some() {
            search.advance(|entry| Ok(admit(entry)))?;
        }
        let mut times = memory.labels.into_vec(f64::INFINITY);
        self.exits.iter().zip(at_exits).for_each(|(&exit, time)| times[exit as usize] = time);
        times.iter_mut().for_each(|time| *time += self.options.delay);
        Ok(times)
    }

    fn hazard(&self) -> Hazard<'_> {
        let Options { speed, arrival: given, .. } = *self.options;
        Hazard { sources: &self.sources, speed, given, exits: &self.exits }
    }

    fn open_exits(&self) -> Result<Vec<u32>> {
        memory::collected(self.exits.iter().copied().filter(|&exit| self.map.is_open(exit)))
    }

    /// The walker's distance to a place with this `arrival` must be below this.
    #[inline(always)]
    fn allowed(&self, arrival: f64) -> f64 {
        let is_exact = self.is_exact && arrival == arrival as i64 as f64;
        let share = if is_exact { 1.0 } else { 1.0 - TIE.copysign(arrival) };
        arrival * share - self.options.delay
    }

    #[inline(always)]
    fn way_out(&self, place: u32) -> WayOut {
        match self.map.grid() {
            _ if self.exits.binary_search(&place).is_ok() => WayOut::Here,
            Some(grid) if self.edge.holds(grid.neighbours(), place) => {
                WayOut::Step(grid.cost_of_leaving(place))
            }
            _ => WayOut::None,
        }
    }

    fn passed(&self) -> Passed<'_> {
        self.map
            .grid()
            .map_or_else(Passed::default, |grid| Passed::new(&grid.board.moves, grid.neighbours()))
    }

    fn passing<'s>(&'s self, deadline: Deadline<'s>) -> impl Reversible<Label = f64> {
        Passing {
            network: self.map.network(),
            passed: self.passed(),
            deadline,
            is_backwards: false,
        }
    }

    /// Lends `query` the hazard's arrival, which is quickest to learn near `start`.
    fn with_arrival<R>(
        &self,
        start: u32,
        query: impl FnOnce(&LazyArrival) -> Result<R>,
    ) -> Result<R> {
        let (network, potential) =
            (self.terrain.network(), self.terrain.estimate(&[start], &Edge::default()));
        let create = || Ok(HazardMemory(SearchMemory::new(Labels::untouched(self.map.len())?)));
        self.terrain.scratch().with(create, |HazardMemory(memory)| {
            let arrival = LazyArrival::new(self.hazard(), &network, &potential, memory)?;
            let answer = query(&arrival);
            arrival.finish()?;
            memory.clear();
            answer
        })
    }

    /// The shortest route out on which the distance to each place is below what is `allowed` there.
    fn walk(&self, start: u32, allowed: Deadline) -> Result<Option<Found<f64>>> {
        let estimate = self.map.estimate(&self.open_exits()?, &self.edge);
        let create = || Ok(WalkerMemory(SearchMemory::new(Labels::untouched(self.map.len())?)));
        self.map.scratch().with(create, |WalkerMemory(memory)| {
            let found = quickest_route(
                &self.passing(allowed),
                estimate,
                memory,
                Entry { label: 0.0, place: start },
                |place| self.way_out(place),
                |Entry { label, place }| label < allowed(place, label),
            );
            memory.clear();
            found
        })
    }

    /// The open places where a way out can end.
    fn last_places(&self) -> impl Iterator<Item = u32> {
        let candidates = 0..if self.options.edge { self.map.len() as u32 } else { 0 };
        let on_edge = candidates.filter(|&place| matches!(self.way_out(place), WayOut::Step(_)));
        on_edge.chain(self.exits.iter().copied()).filter(|&place| self.map.is_open(place))
    }

    /// The latest departures with their sign turned, up to an inclusive `limit`.
    fn negated_departures(&self, arrivals: &[f64], limit: f64) -> Result<Vec<f64>> {
        let deadline = |place: u32| arrivals[place as usize];
        let passing = |place, _| deadline(place);
        let network = Departures { network: self.passing(&passing).reversed(), deadline };
        // An exit has no deadline, and on the edge only the place's own counts.
        let seeds = self.last_places();
        let mut memory = SearchMemory::new(Labels::for_result(self.map.len())?);
        Dijkstra::start(
            &network,
            |_| 0.0,
            &mut memory,
            seeds.map(|index| Seed { index, start: -deadline(index) }),
        )?
        .run(limit)?;
        Ok(memory.labels.into_vec(limit))
    }

    /// `arrival` answers as [`LazyArrival::by`] does.
    fn margin_by(&self, route: &[u32], arrival: impl Fn(u32, f64) -> f64) -> Result<Margin<u32>> {
        let (network, mut distances) = (self.map.network(), memory::filled(route.len(), 0.0)?);
        for (at, pair) in route.windows(2).enumerate() {
            distances[at + 1] =
                network.offer(Entry { label: distances[at], place: pair[0] }, pair[1]);
            if distances[at + 1] == f64::INFINITY {
                let message =
                    |name| format!("no step leads to {name} from the place before it in the route");
                return Err(self.map.error_at(pair[1], ErrorKind::InvalidOption, message));
            }
        }
        let mut least = Margin::UNTOUCHED;
        for (place, at) in self.passed().along(route) {
            // An arrival matters only if it could lower the margin found so far.
            let arrival = arrival(place, self.options.delay + distances[at] + least.time);
            let time = arrival - self.options.delay - distances[at];
            if time < least.time {
                least = Margin { time, tightest: Some(place), arrival };
            }
        }
        Ok(least)
    }
}

/// See [`Passing::deadline`].
type Deadline<'a> = &'a dyn Fn(u32, f64) -> f64;
