//! The input rasters, brought onto one grid.

use floodrun::Evacuation;
use floodrun_formats::Numbers;
use floodrun_geo::{Overlay, metres_per_height_unit, metres_per_map_unit};

use super::args::{Args, HeightUnit, Role};
use super::layer::{Frame, Layer};
use crate::failure::{Result, note};

pub(super) struct Town {
    pub(super) frame: Frame,
    friction: Option<Numbers>,
    /// `None` for `--safe dry`.
    safe: Option<Vec<bool>>,
    arrival: Option<Numbers>,
    elevation: Option<Numbers>,
    population: Option<Numbers>,
    /// Those of `--population` who live off the grid.
    pub(super) people_outside: f64,
}

impl Town {
    /// There must be a raster among `args` that sets the grid.
    pub(super) fn read(args: &Args) -> Result<Self> {
        let layers = args.rasters().map(|(role, path)| Layer::read(role, path, args));
        let layers = layers.collect::<Result<Vec<_>>>()?;
        let mut town = Self {
            frame: Frame::new(&layers, args.cell_size)?,
            friction: None,
            safe: None,
            arrival: None,
            elevation: None,
            population: None,
            people_outside: 0.0,
        };
        for layer in layers {
            let overlay = layer.overlay(&town.frame)?;
            match layer.role {
                Role::Friction => town.friction = Some(friction(layer)),
                Role::Safe => town.safe = Some(town.safe_cells(&layer, &overlay)?),
                Role::Arrival => town.arrival = Some(town.arrival_times(layer, &overlay, args)?),
                Role::Elevation => {
                    let heights = town.heights(layer, &overlay, args)?;
                    town.note_holes(&heights);
                    town.elevation = Some(heights);
                }
                Role::Population => town.population = Some(town.people(layer, &overlay)?),
            }
        }
        Ok(town)
    }

    /// Times stay in the user's unit throughout, so the speed is in metres for each such unit.
    pub(super) fn evacuation(&self, args: &Args) -> Evacuation<'_> {
        let size = &self.frame.cell_size;
        let mut plan = Evacuation::new(self.frame.shape)
            .moves(args.moves.into())
            .speed(args.speed * args.time_unit.seconds())
            .delay(args.delay)
            .cell_size(size.width, size.height);
        plan = match &self.safe {
            Some(safe) => plan.safe(safe),
            None => plan.safe_where_dry(),
        };
        plan = size.row_widths.iter().fold(plan, |plan, widths| plan.row_widths(widths));
        plan = self.friction.iter().fold(plan, Evacuation::friction);
        plan = self.arrival.iter().fold(plan, Evacuation::arrival);
        plan = self.elevation.iter().fold(plan, Evacuation::elevation);
        self.population.iter().fold(plan, Evacuation::population)
    }

    #[inline]
    pub(super) fn is_walkable(&self, index: usize) -> bool {
        let layers = self.friction.iter().chain(&self.elevation);
        layers.into_iter().all(|layer| layer.get(index).is_some_and(f64::is_finite))
    }

    /// Whether this is a cell of the `--safe` raster.
    #[inline]
    pub(super) fn is_shelter(&self, index: usize) -> bool {
        self.safe.as_ref().is_some_and(|safe| safe[index]) && self.is_walkable(index)
    }

    #[inline]
    pub(super) fn is_reached(&self, index: usize) -> bool {
        self.arrival
            .as_ref()
            .and_then(|times| times.get(index))
            .is_some_and(|time| time < f64::INFINITY)
    }

    /// Without a population, every cell may be.
    #[inline]
    pub(super) fn is_inhabited(&self, index: usize) -> bool {
        self.population
            .as_ref()
            .is_none_or(|people| people.get(index).is_some_and(|count| count > 0.0))
    }

    /// A cell is safe if any of the source cells in it is, so that no small shelter is lost.
    fn safe_cells(&self, layer: &Layer, overlay: &Overlay) -> Result<Vec<bool>> {
        let is_safe = |index| layer.numbers.get(index).is_some_and(|value| value != 0.0);
        if overlay.is_aligned() {
            return self.frame.map(|_, index| is_safe(index));
        }
        let danger = |index| if is_safe(index) { 0.0 } else { 1.0 };
        self.frame.map(|cell, _| overlay.least(cell, danger) == Some(0.0))
    }

    fn arrival_times(&self, layer: Layer, overlay: &Overlay, args: &Args) -> Result<Numbers> {
        if let Some(early) = layer.values().find(|&time| time < 0.0) {
            layer.note(format_args!(
                "the hazard arrives at {early}; if that means never, declare it as nodata"
            ));
        }
        if overlay.is_aligned() {
            return Ok(layer.numbers);
        }
        let mut gaps = Gaps::default();
        let mut earliest = |cell, index| {
            let time = overlay.least(cell, |source| layer.value(source));
            time.unwrap_or_else(|| {
                gaps.record(cell, self.is_walkable(index) && !args.uncovered_dry)
            })
        };
        // Where it loses nothing, single precision halves the memory.
        let times = if layer.values().all(|time| f64::from(time as f32) == time) {
            self.frame.map(|cell, index| earliest(cell, index) as f32)?.into()
        } else {
            self.frame.map(earliest)?.into()
        };
        gaps.refuse(&layer, "if the hazard never reaches them, pass --uncovered-dry")?;
        Ok(times)
    }

    fn heights(&self, layer: Layer, overlay: &Overlay, args: &Args) -> Result<Numbers> {
        let in_feet = layer.crs().and_then(metres_per_map_unit).is_some_and(|unit| unit != 1.0);
        let metres = match (args.elevation_unit, layer.crs().and_then(metres_per_height_unit)) {
            (Some(HeightUnit::Ft), _) => 0.3048,
            (None, Some(stated)) => stated,
            (None, None) if in_feet => {
                return Err(layer.refusal(
                    "its coordinates are not in metres, and it names no unit for its heights; \
                     pass --elevation-unit ft or --elevation-unit m",
                ));
            }
            _ => 1.0,
        };
        if overlay.is_aligned() && metres == 1.0 {
            return Ok(layer.numbers);
        }
        let mut gaps = Gaps::default();
        let heights = self.frame.map(|cell, index| {
            let height = overlay.interpolate(cell, |source| layer.value(source));
            metres * height.unwrap_or_else(|| gaps.record(cell, self.is_walkable(index)))
        })?;
        gaps.refuse(&layer, "use heights that cover the whole map")?;
        Ok(heights.into())
    }

    /// Terrain models often leave out water, and with it the bridges.
    fn note_holes(&self, heights: &Numbers) {
        let is_hole = |&index: &usize| heights.get(index).is_none() && self.is_walkable(index);
        let holes = (0..self.frame.len()).filter(is_hole).count();
        if holes > 0 {
            note(format_args!(
                "--elevation is nodata on {holes} of the cells, which makes them walls"
            ));
        }
    }

    /// People go to the walkable cells under theirs, since a census cell is wider than a street.
    fn people(&mut self, layer: Layer, overlay: &Overlay) -> Result<Numbers> {
        if let Some(count) = layer.values().find(|count| !(0.0..f64::INFINITY).contains(count)) {
            return Err(layer.refusal(format_args!(
                "a cell holds {count} people; if that means nobody, declare it as nodata"
            )));
        }
        if overlay.is_aligned() {
            return Ok(layer.numbers);
        }
        let mut people = self.frame.map(|_, _| 0.0)?;
        self.people_outside = overlay.share_out(
            |source| layer.value(source),
            |index| self.is_walkable(index),
            |index, share| people[index] += share,
        );
        Ok(people.into())
    }
}

fn friction(layer: Layer) -> Numbers {
    if layer.values().any(|friction| friction == 0.0) {
        layer
            .note("a friction of 0 is crossed in no time; if it means a wall, declare 0 as nodata");
    }
    layer.numbers
}

/// The walkable cells that a raster does not cover.
#[derive(Default)]
struct Gaps {
    count: usize,
    first: Option<(usize, usize)>,
}

impl Gaps {
    /// Gives the value of an uncovered cell: nodata.
    fn record(&mut self, cell: (usize, usize), matters: bool) -> f64 {
        if matters {
            self.count += 1;
            self.first.get_or_insert(cell);
        }
        f64::NAN
    }

    fn refuse(self, layer: &Layer, advice: &str) -> Result {
        let Some((row, col)) = self.first else { return Ok(()) };
        let count = self.count;
        Err(layer.refusal(format_args!(
            "it does not cover {count} of the walkable cells, the first at {row},{col}; {advice}"
        )))
    }
}
