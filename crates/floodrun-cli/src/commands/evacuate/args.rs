//! The options of `floodrun evacuate`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use floodrun::{Evacuation, Moves};
use floodrun_formats::ReadOptions;
use floodrun_formats::layers::{AlignOptions, Layer, Layers, Role};

use crate::failure::{self, note};
use crate::input::{self, MovesArg};

/// How late can one leave, and how fast must one walk, to stay ahead of a flood or fire?
///
/// Takes rasters in any format that floodrun reads, and prints a summary: the area that the hazard
/// reaches, how much of it gets out in time, and the worst place. Maps are written with -o, on the
/// grid of --friction, or else of --safe, or else of --arrival.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  floodrun evacuate --safe shelters.tif --arrival arrival.tif --friction roads.tif --result departure -o leave.tif -o leave.png
  floodrun evacuate --safe dry --arrival arrival.tif --delay 600 --result speed -o speed.png
  floodrun evacuate --safe shelters.tif --arrival arrival.tif --delay 600 --from 297,500 -o route.geojson")]
pub(crate) struct Args {
    /// Where people are safe: a raster's non-zero cells, or `dry` for all that the hazard never reaches
    #[arg(long, value_name = "FILE|dry", help_heading = "Rasters")]
    pub(super) safe: PathBuf,

    /// When the hazard reaches each cell; nodata is never
    #[arg(long, value_name = "FILE", help_heading = "Rasters")]
    pub(super) arrival: Option<PathBuf>,

    /// How slow each cell is: 1 is open road, 1.5 half again as slow, nodata a wall [default: all 1]
    #[arg(long, value_name = "FILE", help_heading = "Rasters")]
    pub(super) friction: Option<PathBuf>,

    /// Heights, which slow each step by Tobler's hiking function; nodata is a wall
    #[arg(long, value_name = "FILE", help_heading = "Rasters")]
    pub(super) elevation: Option<PathBuf>,

    /// The people in each cell, so that the summary counts them
    #[arg(long, value_name = "FILE", requires = "arrival", help_heading = "Rasters")]
    pub(super) population: Option<PathBuf>,

    /// The size of a cell in metres, for rasters that do not say
    #[arg(long, value_name = "W[,H]", value_parser = cell_size, allow_hyphen_values = true, help_heading = "Rasters")]
    pub(super) cell_size: Option<(f64, f64)>,

    /// Take the cells that --arrival does not cover as never reached
    #[arg(long, requires = "arrival", help_heading = "Rasters")]
    pub(super) uncovered_dry: bool,

    /// The unit of the heights [default: the file's own, or metres]
    #[arg(
        long,
        value_name = "UNIT",
        requires = "elevation",
        ignore_case = true,
        help_heading = "Rasters"
    )]
    pub(super) elevation_unit: Option<HeightUnit>,

    /// The band to read of one raster, as in arrival=2; repeat for more [default: 1]
    #[arg(long, value_name = "RASTER=N", value_parser = band, help_heading = "Rasters")]
    pub(super) band: Vec<(Role, usize)>,

    /// Read a 16-bit picture as its numbers, and not as floor and walls
    #[arg(long, help_heading = "Rasters")]
    pub(super) full_depth: bool,

    /// The walking speed on level open road, in m/s
    #[arg(long, value_name = "V", value_parser = positive, default_value_t = Evacuation::DEFAULT_SPEED)]
    #[arg(allow_negative_numbers = true, help_heading = "Walking")]
    pub(super) speed: f64,

    /// The classes of --result speed, in m/s [default: 0.61,1.22,1.83,2.44,3.05,4.48]
    #[arg(long, value_name = "V,V,...", value_parser = positive, value_delimiter = ',')]
    #[arg(allow_hyphen_values = true, help_heading = "Walking")]
    pub(super) speeds: Vec<f64>,

    /// When people set out, on the clock of --arrival
    #[arg(long, value_name = "T", value_parser = finite, default_value_t = 0.0)]
    #[arg(allow_negative_numbers = true, help_heading = "Walking")]
    pub(super) delay: f64,

    /// The unit of every time, in and out
    #[arg(
        long,
        value_name = "UNIT",
        default_value = "s",
        ignore_case = true,
        help_heading = "Walking"
    )]
    pub(super) time_unit: TimeUnit,

    /// Which cells are one step away
    #[arg(long, default_value = "8", ignore_case = true, help_heading = "Walking")]
    pub(super) moves: MovesArg,

    /// The map to make [default: departure, or travel if there is no --arrival]
    #[arg(long, value_name = "KIND", ignore_case = true, help_heading = "Output")]
    pub(super) result: Option<MapKind>,

    /// Find the quickest route from this cell that stays ahead of the hazard
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true, help_heading = "Output")]
    pub(super) from: Option<(usize, usize)>,

    /// As --from, in the rasters' coordinates: easting or longitude first
    #[arg(long, value_name = "X,Y", value_parser = point, conflicts_with = "from")]
    #[arg(allow_hyphen_values = true, help_heading = "Output")]
    pub(super) from_xy: Option<(f64, f64)>,

    /// Print the summary or the route as JSON
    #[arg(long, help_heading = "Output")]
    pub(super) json: bool,

    /// Write the map or the route to FILE: tif, asc, npy, csv, json, geojson, png, gif or html; repeat for more
    #[arg(short = 'o', long = "output", value_name = "FILE", help_heading = "Output")]
    pub(super) files: Vec<PathBuf>,

    /// Draw the map in the terminal, below the summary
    #[arg(long, help_heading = "Output")]
    pub(super) show: bool,

    /// Say on standard error how the grid was measured, and how long the searches took
    #[arg(long, help_heading = "Output")]
    pub(super) explain: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum MapKind {
    /// The time to the nearest safety, hazard aside
    Travel,
    /// Which connected safe area is nearest
    Basin,
    /// The latest time at which one can leave
    Departure,
    /// The slowest of --speeds that gets through after --delay
    Speed,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum TimeUnit {
    S,
    Min,
    H,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum HeightUnit {
    M,
    Ft,
}

impl Args {
    pub(super) fn is_safe_where_dry(&self) -> bool {
        self.safe.as_os_str().eq_ignore_ascii_case("dry")
    }

    /// The rasters that are given, in the order of [`Role`].
    pub(super) fn rasters(&self) -> impl Iterator<Item = (Role, &Path)> {
        [
            (Role::Friction, self.friction.as_deref()),
            (Role::Safe, (!self.is_safe_where_dry()).then_some(self.safe.as_path())),
            (Role::Arrival, self.arrival.as_deref()),
            (Role::Elevation, self.elevation.as_deref()),
            (Role::Population, self.population.as_deref()),
        ]
        .into_iter()
        .filter_map(|(role, path)| Some((role, path?)))
    }

    /// Reads the rasters, and brings them onto one grid.
    pub(super) fn layers(&self) -> failure::Result<Layers> {
        let read = |(role, path)| -> failure::Result<Layer> {
            // Naming the moves says that this is a map, however few columns it has.
            let mut options = ReadOptions::new().moves(Moves::Eight).full_depth(self.full_depth);
            if let Some(&(_, band)) = self.band.iter().rfind(|choice| choice.0 == role) {
                options = options.band(band);
            }
            Ok(Layer::new(role, input::read(Some(path), &options)?)?)
        };
        let layers = self.rasters().map(read).collect::<failure::Result<_>>()?;
        Ok(Layers::align(layers, &self.alignment(), &mut note)?)
    }

    /// Times stay in the user's unit throughout, so the speed is in metres for each such unit.
    pub(super) fn evacuation<'a>(&self, layers: &'a Layers) -> Evacuation<'a> {
        let speed = self.speed * self.time_unit.seconds();
        layers.evacuation().moves(self.moves.into()).speed(speed).delay(self.delay)
    }

    fn alignment(&self) -> AlignOptions {
        let height_unit = self.elevation_unit.map(|unit| match unit {
            HeightUnit::M => 1.0,
            HeightUnit::Ft => 0.3048,
        });
        AlignOptions { cell_size: self.cell_size, uncovered_dry: self.uncovered_dry, height_unit }
    }

    /// In ascending order, in m/s.
    pub(super) fn speed_classes(&self) -> Vec<f64> {
        let given = (!self.speeds.is_empty()).then_some(&self.speeds[..]);
        let mut speeds = given.unwrap_or(Evacuation::SPEED_CLASSES).to_vec();
        speeds.sort_by(f64::total_cmp);
        speeds.dedup();
        speeds
    }
}

impl TimeUnit {
    pub(super) fn seconds(self) -> f64 {
        [1.0, 60.0, 3600.0][self as usize]
    }

    pub(super) fn symbol(self) -> &'static str {
        ["s", "min", "h"][self as usize]
    }

    /// A time with its unit, to a second or better.
    pub(super) fn show(self, time: f64) -> String {
        let digits = format!("{time:.*}", [2, 2, 4][self as usize]);
        format!("{} {}", digits.trim_end_matches('0').trim_end_matches('.'), self.symbol())
    }
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite()).ok_or("not a number")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    Some(finite(text)?).filter(|&number| number > 0.0).ok_or("it must be positive")
}

fn cell_size(text: &str) -> Result<(f64, f64), &'static str> {
    let (width, height) = text.split_once([',', 'x']).unwrap_or((text, text));
    Ok((positive(width)?, positive(height)?))
}

fn point(text: &str) -> Result<(f64, f64), &'static str> {
    let (x, y) = text.split_once(',').ok_or("a point is X,Y")?;
    Ok((finite(x)?, finite(y)?))
}

fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text.split_once(',');
    parts
        .and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()))
        .ok_or("a cell is ROW,COL, counted from 0; for coordinates, use --from-xy")
}

fn band(text: &str) -> Result<(Role, usize), &'static str> {
    let role_of = |name: &str| match name.to_ascii_lowercase().as_str() {
        "friction" => Some(Role::Friction),
        "safe" => Some(Role::Safe),
        "arrival" => Some(Role::Arrival),
        "elevation" => Some(Role::Elevation),
        "population" => Some(Role::Population),
        _ => None,
    };
    let parts = text.split_once('=');
    parts
        .and_then(|(role, band)| role_of(role).zip(band.parse().ok()))
        .map(|(role, band): (_, NonZeroUsize)| (role, band.get()))
        .ok_or("name the raster and its band from 1, as in arrival=2")
}
