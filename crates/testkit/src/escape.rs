//! Escape, simulated tick by tick exactly as the rule is worded.

use fastrand::Rng;

use crate::grid::PlainGrid;

/// A walker, exits and hazard cells on a map.
#[derive(Debug, Clone)]
pub struct Escape {
    /// The map.
    pub map: PlainGrid,
    /// Where the walker starts.
    pub start: usize,
    /// The exits; one on a wall cannot be reached.
    pub exits: Vec<usize>,
    /// Whether a move off the map escapes.
    pub edge: bool,
    /// The cells that the hazard holds at first.
    pub hazards: Vec<usize>,
    /// The hazard's steps in a tick.
    pub hazard_speed: f64,
    /// The ticks that pass before the walker starts.
    pub delay: f64,
}

/// What a simulation saw.
#[derive(Debug, Clone)]
pub struct Course {
    /// The tick of the first escape.
    pub time: Option<u32>,
    /// The first tick at which the walker can stand on each cell.
    pub walker: Vec<Option<u32>>,
    /// The hazard's steps to each cell.
    pub hazard: Vec<Option<u32>>,
}

impl Escape {
    /// Random places on `map`: few exits and hazard cells or many, with the edge or without.
    pub fn random(random: &mut Rng, map: PlainGrid) -> Self {
        let cells = |random: &mut Rng, least: usize| -> Vec<usize> {
            let most = [1, 1, 2, 4, 16, 60][random.usize(..6)];
            (0..random.usize(least..=most)).map(|_| map.random_open(random)).collect()
        };
        let edge = random.u8(..4) == 0;
        let mut exits = cells(random, usize::from(!edge));
        let mut hazards = cells(random, 0);
        if random.u8(..8) == 0 {
            exits.push(random.usize(..map.open.len()));
        }
        hazards.retain(|hazard| !exits.contains(hazard));
        Self {
            start: map.random_open(random),
            map,
            exits,
            edge,
            hazards,
            hazard_speed: 1.0,
            delay: 0.0,
        }
    }

    /// Runs until nothing changes. The walker is on every cell it could be on, and must move.
    pub fn simulate(&self) -> Course {
        let cells = self.map.open.len();
        let mut is_exit = vec![false; cells];
        self.exits.iter().for_each(|&exit| is_exit[exit] = true);
        let mut course =
            Course { time: None, walker: vec![None; cells], hazard: vec![None; cells] };
        let (mut water, mut walkers) = (self.hazards.clone(), vec![self.start]);
        let mut steps = 0;
        while !water.is_empty() {
            water.retain(|&cell| !is_exit[cell] && first_visit(&mut course.hazard[cell], steps));
            water = water.iter().flat_map(|&cell| self.map.neighbours(cell)).collect();
            steps += 1;
        }
        let mut tick = 0;
        while !walkers.is_empty() {
            // Coming back to a cell later never helps: the hazard only grows.
            walkers.retain(|&cell| {
                self.is_safe(course.hazard[cell], tick)
                    && first_visit(&mut course.walker[cell], tick)
            });
            let escapes = walkers.iter().filter_map(|&cell| match is_exit[cell] {
                true => Some(tick),
                false => self.leaves_from(cell).then_some(tick + 1),
            });
            course.time = escapes.chain(course.time).min();
            walkers.retain(|&cell| !is_exit[cell]);
            walkers = walkers.iter().flat_map(|&cell| self.map.neighbours(cell)).collect();
            tick += 1;
        }
        course
    }

    fn is_safe(&self, hazard_steps: Option<u32>, tick: u32) -> bool {
        let arrival = hazard_steps.map(|steps| f64::from(steps) / self.hazard_speed);
        arrival.is_none_or(|arrival| arrival - (self.delay + f64::from(tick)) > 1e-9 * arrival)
    }

    fn leaves_from(&self, cell: usize) -> bool {
        self.edge && self.map.offsets.iter().any(|&offset| self.map.step(cell, offset).is_none())
    }

    /// Panics unless `found`, a time and a route, is as quick as the simulation's and safe.
    pub fn assert_answer(&self, found: Option<(u32, Vec<usize>)>) {
        let course = self.simulate();
        assert_eq!(found.as_ref().map(|(time, _)| *time), course.time, "{self:?}");
        let Some((time, route)) = found else { return };
        assert_eq!(route[0], self.start);
        self.map.assert_walkable(&route);
        for (&cell, tick) in route.iter().zip(0..) {
            assert!(self.is_safe(course.hazard[cell], tick), "caught at tick {tick}");
        }
        let (&last, before) = route.split_last().expect("a route has a cell");
        assert!(!before.iter().any(|cell| self.exits.contains(cell)), "passes an exit");
        if self.exits.contains(&last) {
            assert_eq!(before.len(), time as usize);
        } else {
            assert!(self.leaves_from(last), "ends at no exit");
            assert_eq!(route.len(), time as usize);
        }
    }
}

fn first_visit(visited: &mut Option<u32>, tick: u32) -> bool {
    let first = visited.is_none();
    visited.get_or_insert(tick);
    first
}
