//! The grid of the result, and how each layer lies against it.

use floodrun_geo::{
    CellSize, Overlay, ground_cell_size, same_system, two_known_datums, warp_command,
};

use super::layer::{Layer, Notes, Role};
use crate::{Crs, Georef, Result};

/// The grid of the result.
pub struct Frame {
    name: String,
    /// Rows and columns.
    pub shape: (usize, usize),
    /// Made up from the given cell size if the raster has none.
    pub georef: Georef,
    /// Whether the raster has georeferencing of its own.
    pub is_placed: bool,
    /// In metres on the ground.
    pub cell_size: CellSize,
}

impl Frame {
    /// The grid of the first layer.
    pub(super) fn new(
        layers: &[Layer],
        given_size: Option<(f64, f64)>,
        notes: Notes,
    ) -> Result<Self> {
        let base = &layers[0];
        let crs = common_system(layers, notes)?;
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
            Some((width, height)) => CellSize::new(width, height),
            None => ground_cell_size(&georef, base.shape, &base.shell_word()).map_err(|error| {
                base.refusal(format_args!(
                    "{error}, or give the cells' size in metres with --cell-size"
                ))
            })?,
        };
        match (is_placed, given_size, crs) {
            (true, Some(_), _) => {
                base.note(notes, "--cell-size is used in place of its own cell size")
            }
            (true, None, None) => {
                base.note(notes, "it names no coordinate system; its units are taken as metres")
            }
            (true, None, Some(crs)) if cell_size.is_unchecked => base.note(
                notes,
                format_args!(
                    "the projection of {crs} is not known; it is taken to be true to scale"
                ),
            ),
            _ => {}
        }
        Ok(Self { name: base.name.clone(), shape: base.shape, georef, is_placed, cell_size })
    }

    pub(super) fn len(&self) -> usize {
        self.shape.0 * self.shape.1
    }

    /// `value(cell, index)` for every cell, row by row.
    ///
    /// # Errors
    /// The system refuses the memory.
    pub fn map<T>(&self, mut value: impl FnMut((usize, usize), usize) -> T) -> Result<Vec<T>> {
        let (mut values, (rows, cols)) = (Vec::new(), self.shape);
        values.try_reserve_exact(self.len())?;
        for row in 0..rows {
            values.extend((0..cols).map(|col| value((row, col), row * cols + col)));
        }
        Ok(values)
    }

    pub(super) fn overlay(&self, layer: &Layer, notes: Notes) -> Result<Overlay> {
        if let Some(georef) = layer.georef.as_ref().filter(|_| self.is_placed) {
            return Ok(Overlay::new((georef, layer.shape), (&self.georef, self.shape)));
        }
        let ((rows, cols), (frame_rows, frame_cols)) = (layer.shape, self.shape);
        if layer.shape != self.shape {
            return Err(layer.refusal(format_args!(
                "it is {rows} × {cols} and {} is {frame_rows} × {frame_cols}; unless both are \
                 georeferenced, they must be the same size",
                self.name
            )));
        }
        if self.is_placed {
            let base = &self.name;
            layer.note(
                notes,
                format_args!("it has no georeferencing, and is taken to lie on {base}"),
            );
        }
        Ok(Overlay::aligned(self.shape))
    }
}

/// The one coordinate system of all the layers that name any.
fn common_system<'a>(layers: &'a [Layer], notes: Notes) -> Result<Option<&'a Crs>> {
    let Some((first, system)) = layers.iter().find_map(|layer| Some((layer, layer.crs()?))) else {
        return Ok(None);
    };
    for (layer, georef) in layers.iter().filter_map(|layer| Some((layer, layer.georef.as_ref()?))) {
        let (row, col) = (layer.shape.0 - 1, layer.shape.1 - 1);
        let samples = [(row / 2, col / 2), (0, 0), (0, col), (row, 0), (row, col)];
        let name = &first.name;
        match georef.crs() {
            None => layer.note(notes, format_args!("it names no coordinate system; that of {name} is assumed")),
            Some(own) if !same_system(own, system, &samples.map(|cell| georef.centre(cell))) => {
                return Err(layer.refusal(format_args!(
                    "its coordinate system is {own}, but that of {name} is {system}; run {}",
                    warp_onto(layer, first, system)
                )));
            }
            Some(own) if two_known_datums(own, system) => layer.note(
                notes,
                format_args!("{own} is taken for the {system} of {name}; their datums may differ by a metre or two"),
            ),
            Some(_) => {}
        }
    }
    Ok(Some(system))
}

/// The command that brings `layer` into the `system` of `first`.
fn warp_onto(layer: &Layer, first: &Layer, system: &Crs) -> String {
    let target = match system.epsg() {
        Some(code) => format!("EPSG:{code}"),
        None => format!("\"$(gdalsrsinfo -o wkt {})\"", first.shell_word()),
    };
    let method = match layer.role {
        Role::Elevation => "bilinear",
        Role::Population => "sum",
        Role::Friction | Role::Safe | Role::Arrival => "near",
    };
    warp_command(&format!("-t_srs {target} -r {method}"), &layer.shell_word(), "warped.tif")
}
