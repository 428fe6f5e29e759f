//! Resampling each layer by the rule that suits what it holds.

use floodrun::Evacuation;
use floodrun_geo::{Overlay, metres_per_map_unit};

use super::frame::Frame;
use super::layer::{Layer, Notes, Role};
use crate::error::quoted;
use crate::{Error, Numbers, Result};

/// What the rasters leave unsaid.
#[derive(Debug, Clone, Default)]
pub struct AlignOptions {
    /// The width and height of a cell in metres, in place of the raster's own.
    pub cell_size: Option<(f64, f64)>,
    /// The cells that the arrival times do not cover are never reached.
    pub uncovered_dry: bool,
    /// The metres in one unit of the heights, in place of the raster's own unit.
    pub height_unit: Option<f64>,
}

/// The rasters of an evacuation, on one grid.
pub struct Layers {
    /// The grid.
    pub frame: Frame,
    friction: Option<Numbers>,
    /// `None` if every cell that stays dry is safe.
    safe: Option<Vec<bool>>,
    arrival: Option<Numbers>,
    elevation: Option<Numbers>,
    population: Option<Numbers>,
    /// Those of the population who live off the grid.
    pub people_outside: f64,
}

impl Layers {
    /// Brings the layers onto the grid of the first in the order of [`Role`]. With no layer of safe
    /// cells, every cell that the hazard never reaches is safe.
    ///
    /// # Errors
    /// There are no layers; their systems differ; the cells have no one size; a layer leaves
    /// walkable cells uncovered, or holds impossible values.
    pub fn align(mut layers: Vec<Layer>, options: &AlignOptions, notes: Notes) -> Result<Self> {
        if layers.is_empty() {
            return Err(Error::option("a raster is needed, to set the grid"));
        }
        layers.sort_by_key(|layer| layer.role);
        let mut aligned = Self {
            frame: Frame::new(&layers, options.cell_size, notes)?,
            friction: None,
            safe: None,
            arrival: None,
            elevation: None,
            population: None,
            people_outside: 0.0,
        };
        for layer in layers {
            let overlay = aligned.frame.overlay(&layer, notes)?;
            match layer.role {
                Role::Friction => aligned.friction = Some(friction(layer, notes)),
                Role::Safe => aligned.safe = Some(aligned.safe_cells(&layer, &overlay)?),
                Role::Arrival => {
                    aligned.arrival = Some(aligned.arrival_times(layer, &overlay, options, notes)?);
                }
                Role::Elevation => {
                    let heights = aligned.heights(layer, &overlay, options, notes)?;
                    aligned.note_holes(&heights, notes);
                    aligned.elevation = Some(heights);
                }
                Role::Population => aligned.population = Some(aligned.people(layer, &overlay)?),
            }
        }
        Ok(aligned)
    }

    /// An evacuation over these layers, to which the caller adds how people walk.
    pub fn evacuation(&self) -> Evacuation<'_> {
        let size = &self.frame.cell_size;
        let mut plan = Evacuation::new(self.frame.shape).cell_size(size.width, size.height);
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

    /// Whether the cell has a friction and a height, as far as those are given.
    #[inline]
    pub fn is_walkable(&self, index: usize) -> bool {
        let layers = self.friction.iter().chain(&self.elevation);
        layers.into_iter().all(|layer| layer.get(index).is_some_and(f64::is_finite))
    }

    /// Whether this is a cell of the layer of safe cells.
    #[inline]
    pub fn is_shelter(&self, index: usize) -> bool {
        self.safe.as_ref().is_some_and(|safe| safe[index]) && self.is_walkable(index)
    }

    /// When the hazard arrives; infinity if it never does.
    #[inline]
    pub fn arrival(&self, index: usize) -> f64 {
        self.arrival.as_ref().and_then(|times| times.get(index)).unwrap_or(f64::INFINITY)
    }

    /// Whether the hazard ever arrives.
    #[inline]
    pub fn is_reached(&self, index: usize) -> bool {
        self.arrival(index) < f64::INFINITY
    }

    /// Without a population, every cell may be.
    #[inline]
    pub fn is_inhabited(&self, index: usize) -> bool {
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

    fn arrival_times(
        &self,
        layer: Layer,
        overlay: &Overlay,
        options: &AlignOptions,
        notes: Notes,
    ) -> Result<Numbers> {
        if let Some(early) = layer.values().find(|&time| time < 0.0) {
            layer.note(
                notes,
                format_args!(
                    "the hazard arrives at {early}; if that means never, declare it as nodata"
                ),
            );
        }
        if overlay.is_aligned() {
            return Ok(layer.numbers);
        }
        let mut gaps = Gaps::default();
        let mut earliest = |cell, index| {
            let time = overlay.least(cell, |source| layer.value(source));
            time.unwrap_or_else(|| {
                gaps.record(cell, self.is_walkable(index) && !options.uncovered_dry)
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

    fn heights(
        &self,
        layer: Layer,
        overlay: &Overlay,
        options: &AlignOptions,
        notes: Notes,
    ) -> Result<Numbers> {
        let in_feet = layer.crs().and_then(metres_per_map_unit).is_some_and(|unit| unit != 1.0);
        let metres = match options.height_unit.or(layer.height_unit()) {
            Some(stated) => stated,
            None if in_feet => {
                return Err(layer.refusal(
                    "its coordinates are not in metres, and it names no unit for its heights; \
                     pass --elevation-unit ft or --elevation-unit m",
                ));
            }
            None => {
                if let Some(unit) = layer.unit.as_deref().map(quoted) {
                    layer.note(notes, format_args!("its unit, {unit}, is not known, so metres are assumed; --elevation-unit names another"));
                }
                1.0
            }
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
    fn note_holes(&self, heights: &Numbers, notes: Notes) {
        let is_hole = |&index: &usize| heights.get(index).is_none() && self.is_walkable(index);
        let holes = (0..self.frame.len()).filter(is_hole).count();
        if holes > 0 {
            notes(format!("--elevation is nodata on {holes} of the cells, which makes them walls"));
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

fn friction(layer: Layer, notes: Notes) -> Numbers {
    if layer.values().any(|friction| friction == 0.0) {
        layer.note(
            notes,
            "a friction of 0 is crossed in no time; if it means a wall, declare 0 as nodata",
        );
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

    fn refuse(self, layer: &Layer, advice: &str) -> Result<()> {
        let Some((row, col)) = self.first else { return Ok(()) };
        let count = self.count;
        Err(layer.refusal(format_args!(
            "it does not cover {count} of the walkable cells, the first at {row},{col}; {advice}"
        )))
    }
}
