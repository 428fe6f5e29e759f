//! What makes a raster a map of a place: roads, the hazard's area, names, a scale and coordinates.

use floodrun::Cell;

use super::{Ink, Key, Picture, Point, Sample, Symbol};
use crate::colour::{self, Rgb};
use crate::{Result, number};

/// The bits of [`Basemap::cover`].
pub(crate) const ROAD: u8 = 1;
pub(crate) const HAZARD: u8 = 2;

#[derive(Debug, Clone, Default)]
pub(crate) struct Basemap {
    /// For each point, whether it is a road and whether the hazard reaches it. Empty if neither
    /// was given.
    pub(crate) cover: Vec<u8>,
    /// Only roads can be walked. The rest is then drawn as pale land, where a floor plan has walls.
    pub(crate) is_network: bool,
    /// The width and height of a cell in metres.
    pub(crate) cell_size: Option<(f64, f64)>,
    /// From columns and rows to coordinates, in GDAL's order.
    pub(crate) transform: Option<[f64; 6]>,
    /// Where there is no room for all, the first are written.
    pub(crate) names: Vec<Name>,
}

/// Text on a tag beside a point.
#[derive(Debug, Clone)]
pub(crate) struct Name {
    pub(crate) point: Point,
    pub(crate) text: String,
    pub(crate) colour: Rgb,
}

impl Basemap {
    /// Cells are drawn square, so where they are not, a scale bar holds in one direction only.
    pub(crate) fn scale_suffix(&self) -> &'static str {
        let is_square = |(width, height): (f64, f64)| (width / height - 1.0).abs() < 0.03;
        if self.cell_size.is_none_or(is_square) { "" } else { " across" }
    }

    /// The longest round distance within `cells` across: its length in cells, and its text.
    /// `web/basemap.js` follows the same rule.
    pub(crate) fn scale_bar(&self, cells: f64) -> Option<(f64, String)> {
        let (cell_width, _) = self.cell_size?;
        let most = cells * cell_width;
        let power = 10f64.powf(most.log10().floor());
        let metres = [5.0, 2.0, 1.0].map(|n| n * power).into_iter().find(|&it| it <= most)?;
        let (amount, unit) = if metres < 1000.0 { (metres, "m") } else { (metres / 1000.0, "km") };
        let text = format!("{} {unit}{}", number::rounded(amount, 3), self.scale_suffix());
        metres.is_normal().then_some((metres / cell_width, text))
    }
}

impl Picture {
    /// Adds a scale bar, for cells of this width and height in metres.
    #[must_use]
    pub fn with_scale_bar(mut self, cell_size: (f64, f64)) -> Self {
        self.basemap.cell_size = Some(cell_size);
        self
    }

    /// Lets the page read out coordinates. The transform is in GDAL's order.
    #[must_use]
    pub fn with_coordinates(mut self, transform: [f64; 6]) -> Self {
        self.basemap.transform = Some(transform);
        self
    }

    /// Shades and outlines the cells that a hazard reaches, which are given by index.
    ///
    /// # Errors
    /// Running out of memory.
    pub fn with_hazard(mut self, label: &str, reaches: impl Fn(usize) -> bool) -> Result<Self> {
        if self.cover(HAZARD, reaches)? {
            self.keys.push(Key::new(Sample::Hazard, label));
        }
        Ok(self)
    }

    /// Draws the open cells among those given as roads: with a dark edge, and wide enough to show
    /// their colour at any size.
    ///
    /// # Errors
    /// Running out of memory.
    pub fn with_roads(mut self, is_road: impl Fn(usize) -> bool) -> Result<Self> {
        if self.cover(ROAD, is_road)? {
            let mut is_network = true;
            for (cover, &ink) in self.basemap.cover.iter_mut().zip(&self.ground) {
                if ink <= Ink::WALL {
                    *cover &= !ROAD;
                } else {
                    is_network &= *cover & ROAD != 0;
                }
            }
            self.basemap.is_network = is_network;
            if !is_network {
                self.keys.push(Key::new(Sample::Road, "road"));
            }
        }
        Ok(self)
    }

    /// Marks the place where things are worst, with `label` in the legend.
    #[must_use]
    pub fn with_worst(mut self, label: &str, cell: Cell) -> Self {
        self.mark(Symbol::Worst, label, [cell]);
        self
    }

    /// Writes `text` beside a cell, on a tag of some colour.
    pub(crate) fn name(&mut self, cell: Cell, text: &str, colour: Rgb) {
        if self.sheet.shape.index_of(cell).is_some() {
            let point = self.sheet.point(cell);
            self.basemap.names.push(Name { point, text: text.into(), colour });
        }
    }

    /// The colour of an ink in an image or a page.
    pub(crate) fn fill(&self, ink: Ink) -> Rgb {
        let is_land = ink == Ink::WALL && self.basemap.is_network;
        if is_land { colour::LAND } else { self.palette.colour(ink) }
    }

    /// Sets `bit` on the cells that `holds` picks, and says whether there were any.
    fn cover(&mut self, bit: u8, holds: impl Fn(usize) -> bool) -> Result<bool> {
        let bits = (0..self.sheet.shape.len()).map(|index| if holds(index) { bit } else { 0 });
        let mut cover = self.sheet.lay_out(bits, 0)?;
        let is_used = cover.contains(&bit);
        if is_used {
            cover.iter_mut().zip(&self.basemap.cover).for_each(|(new, old)| *new |= old);
            self.basemap.cover = cover;
        }
        Ok(is_used)
    }
}
