//! One input raster, and what it is for.

use std::fmt::Display;

use floodrun_geo::{metres_per, metres_per_height_unit};

use crate::model::Content;
use crate::{Crs, Document, Error, Georef, Numbers, Result};

/// Hears each note, as a whole sentence that names its file.
pub type Notes<'a> = &'a mut dyn FnMut(String);

/// What a raster is for. Of those that are given, the first in this order sets the grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// How slow each cell is.
    Friction,
    /// Its non-zero cells are safe.
    Safe,
    /// When the hazard reaches each cell.
    Arrival,
    /// Heights.
    Elevation,
    /// The people in each cell.
    Population,
}

/// A raster on its own grid.
pub struct Layer {
    pub(super) role: Role,
    pub(super) name: String,
    pub(super) shape: (usize, usize),
    pub(super) georef: Option<Georef>,
    pub(super) numbers: Numbers,
    /// What the file calls the unit of the numbers.
    pub(super) unit: Option<String>,
}

impl Layer {
    /// # Errors
    /// The document is not a 2-D map of numbers.
    pub fn new(role: Role, document: Document) -> Result<Self> {
        let (name, georef) = (document.name().to_owned(), document.georef().cloned());
        let Some(shape) = document.shape().filter(|shape| !shape.is_3d() && !shape.is_empty())
        else {
            let message = format!("a 2-D raster is needed, but this is {document}");
            return Err(Error::invalid(message).in_file(&name));
        };
        let unit = match &document.content {
            Content::Raster(raster) => raster.unit.clone(),
            _ => None,
        };
        let (shape, numbers) = ((shape.rows(), shape.cols()), document.into_numbers()?);
        Ok(Self { role, name, shape, georef, numbers, unit })
    }

    pub(super) fn crs(&self) -> Option<&Crs> {
        self.georef.as_ref()?.crs()
    }

    /// The metres in one unit of the heights, if the band or else the coordinate system names it.
    pub(super) fn height_unit(&self) -> Option<f64> {
        let of_band = self.unit.as_deref().and_then(metres_per);
        of_band.or_else(|| metres_per_height_unit(self.crs()?))
    }

    /// The number at `index`, or NaN.
    #[inline]
    pub(super) fn value(&self, index: usize) -> f64 {
        self.numbers.get(index).unwrap_or(f64::NAN)
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        (0..self.shape.0 * self.shape.1).filter_map(|index| self.numbers.get(index))
    }

    /// The file's name as one word of a suggested command, which a user may well paste.
    pub(super) fn shell_word(&self) -> String {
        let folder = if self.name.starts_with('-') { "./" } else { "" };
        shlex::try_quote(&format!("{folder}{}", self.name)).unwrap_or_default().into_owned()
    }

    pub(super) fn refusal(&self, cause: impl Display) -> Error {
        Error::invalid(cause.to_string()).in_file(&self.name)
    }

    pub(super) fn note(&self, notes: Notes, remark: impl Display) {
        notes(format!("{}: {remark}", self.name));
    }
}
