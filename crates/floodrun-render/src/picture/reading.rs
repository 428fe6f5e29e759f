//! A number for each cell, which the page reads out.

use super::{Ink, Picture};
use crate::Result;

#[derive(Debug, Clone)]
pub(crate) struct Reading {
    pub(crate) name: String,
    pub(crate) unit: String,
    /// One for each point of the sheet. What is not finite reads "never".
    pub(crate) values: Vec<f32>,
    /// The values count or number things, so they must keep every digit.
    pub(crate) is_exact: bool,
    /// What is read in place of the values 1, 2, 3, ...
    pub(crate) names: Vec<String>,
    /// What is read in place of the value, on cells of these inks.
    pub(crate) apart: Vec<(Ink, String)>,
}

impl Picture {
    /// Lets the page read out one more measure of every cell, given by its index. It takes four
    /// bytes a cell.
    ///
    /// # Errors
    /// Running out of memory.
    pub fn with_reading(
        mut self,
        name: &str,
        unit: &str,
        value_at: impl Fn(usize) -> f64,
    ) -> Result<Self> {
        self.readings.push(self.reading(name, unit, value_at)?);
        Ok(self)
    }

    pub(crate) fn reading(
        &self,
        name: &str,
        unit: &str,
        value_at: impl Fn(usize) -> f64,
    ) -> Result<Reading> {
        let values = (0..self.sheet.shape.len()).map(|index| value_at(index) as f32);
        Ok(Reading {
            name: name.into(),
            unit: unit.into(),
            values: self.sheet.lay_out(values, f32::NAN)?,
            is_exact: false,
            names: Vec::new(),
            apart: Vec::new(),
        })
    }
}
