//! One input raster, and how it lies against the grid of the result.

use std::fmt::Display;
use std::path::Path;

use floodrun::Moves;
use floodrun_formats::{Crs, Georef, Numbers, ReadOptions};
use floodrun_geo::{CellSize, Overlay, ground_cell_size, same_system};

use super::args::{Args, Role};
use crate::failure::{Failure, Result, note};
use crate::input;

pub(super) struct Layer {
    pub(super) role: Role,
    pub(super) name: String,
    pub(super) shape: (usize, usize),
    pub(super) georef: Option<Georef>,
    pub(super) numbers: Numbers,
}

/// The grid of the result.
pub(super) struct Frame {
    name: String,
    pub(super) shape: (usize, usize),
    /// Made up from `--cell-size` if the raster has none.
    pub(super) georef: Georef,
    pub(super) is_placed: bool,
    pub(super) cell_size: CellSize,
}

impl Layer {
    pub(super) fn read(role: Role, path: &Path, args: &Args) -> Result<Self> {
        // Naming the moves says that this is a map, however few columns it has.
        let mut options = ReadOptions::new().moves(Moves::Eight);
        if let Some(&(_, band)) = args.band.iter().rfind(|choice| choice.0 == role) {
            options = options.band(band);
        }
        let document = input::read(Some(path), &options)?;
        let (name, georef) = (document.name().to_owned(), document.georef().cloned());
        let Some(shape) = document.shape().filter(|shape| !shape.is_3d() && !shape.is_empty())
        else {
            return Err(Failure::input(
                &name,
                None,
                format_args!("a 2-D raster is needed, but this is {document}"),
            ));
        };
        let (shape, numbers) = ((shape.rows(), shape.cols()), document.into_numbers()?);
        Ok(Self { role, name, shape, georef, numbers })
    }

    pub(super) fn crs(&self) -> Option<&Crs> {
        self.georef.as_ref()?.crs()
    }

    /// The number at `index`, or NaN.
    #[inline]
    pub(super) fn value(&self, index: usize) -> f64 {
        self.numbers.get(index).unwrap_or(f64::NAN)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        (0..self.shape.0 * self.shape.1).filter_map(|index| self.numbers.get(index))
    }

    pub(super) fn refusal(&self, cause: impl Display) -> Failure {
        Failure::input(&self.name, None, cause)
    }

    pub(super) fn note(&self, remark: impl Display) {
        note(format_args!("{}: {remark}", self.name));
    }

    pub(super) fn overlay(&self, frame: &Frame) -> Result<Overlay> {
        if let Some(georef) = self.georef.as_ref().filter(|_| frame.is_placed) {
            return Ok(Overlay::new((georef, self.shape), (&frame.georef, frame.shape)));
        }
        let ((rows, cols), (frame_rows, frame_cols)) = (self.shape, frame.shape);
        if self.shape != frame.shape {
            return Err(self.refusal(format_args!(
                "it is {rows} × {cols} and {} is {frame_rows} × {frame_cols}; unless both are \
                 georeferenced, they must be the same size",
                frame.name
            )));
        }
        if frame.is_placed {
            self.note(format_args!(
                "it has no georeferencing, and is taken to lie on {}",
                frame.name
            ));
        }
        Ok(Overlay::aligned(self.shape))
    }
}

impl Frame {
    /// The grid of the first layer.
    pub(super) fn new(layers: &[Layer], given_size: Option<(f64, f64)>) -> Result<Self> {
        let base = &layers[0];
        let crs = common_system(layers)?;
        let transform = match (&base.georef, given_size) {
            (Some(georef), _) => georef.transform(),
            (None, Some((width, height))) => {
                [0.0, width, 0.0, base.shape.0 as f64 * height, 0.0, -height]
            }
            (None, None) => {
                return Err(base.refusal("it has no georeferencing; give the size of its cells in metres with --cell-size"));
            }
        };
        let is_placed = base.georef.is_some();
        let georef = Georef::new(transform, crs.filter(|_| is_placed).cloned())
            .map_err(|error| base.refusal(error))?;
        let cell_size = match given_size {
            Some((width, height)) => CellSize { width, height, row_widths: None },
            None => {
                ground_cell_size(&georef, base.shape, &shell_word(&base.name)).map_err(|error| {
                    base.refusal(format_args!(
                        "{error}, or give the cells' size in metres with --cell-size"
                    ))
                })?
            }
        };
        match (is_placed, given_size, crs) {
            (true, Some(_), _) => base.note("--cell-size is used in place of its own cell size"),
            (true, None, None) => {
                base.note("it names no coordinate system; its units are taken as metres")
            }
            _ => {}
        }
        Ok(Self { name: base.name.clone(), shape: base.shape, georef, is_placed, cell_size })
    }

    pub(super) fn len(&self) -> usize {
        self.shape.0 * self.shape.1
    }

    /// `value(cell, index)` for every cell, row by row.
    pub(super) fn map<T>(
        &self,
        mut value: impl FnMut((usize, usize), usize) -> T,
    ) -> Result<Vec<T>> {
        let (mut values, (rows, cols)) = (Vec::new(), self.shape);
        values.try_reserve_exact(self.len()).map_err(|_| Failure::usage("out of memory"))?;
        for row in 0..rows {
            values.extend((0..cols).map(|col| value((row, col), row * cols + col)));
        }
        Ok(values)
    }
}

/// The one coordinate system of all the layers that name any.
fn common_system(layers: &[Layer]) -> Result<Option<&Crs>> {
    let Some((first, system)) = layers.iter().find_map(|layer| Some((layer, layer.crs()?))) else {
        return Ok(None);
    };
    for layer in layers.iter().filter(|layer| layer.georef.is_some()) {
        match layer.crs() {
            None => layer.note(format_args!(
                "it names no coordinate system; that of {} is assumed",
                first.name
            )),
            Some(own) if !same_system(own, system) => {
                let target = match system.epsg() {
                    Some(code) => format!("EPSG:{code}"),
                    None => format!("\"$(gdalsrsinfo -o wkt {})\"", shell_word(&first.name)),
                };
                let method = match layer.role {
                    Role::Elevation => "bilinear",
                    Role::Population => "sum",
                    Role::Friction | Role::Safe | Role::Arrival => "near",
                };
                return Err(layer.refusal(format_args!(
                    "its coordinate system is {own}, but that of {} is {system}; run \
                     `gdalwarp -t_srs {target} -r {method} {} warped.tif`",
                    first.name,
                    shell_word(&layer.name)
                )));
            }
            Some(_) => {}
        }
    }
    Ok(Some(system))
}

/// A file's name as one word of a suggested command, which a user may well paste.
fn shell_word(name: &str) -> String {
    let is_plain = name.chars().all(|symbol| symbol.is_alphanumeric() || "._-/:".contains(symbol));
    let folder = if name.starts_with('-') { "./" } else { "" };
    if is_plain {
        format!("{folder}{name}")
    } else {
        format!("'{folder}{}'", name.replace('\'', r"'\''"))
    }
}
