//! A map of numbers, and the rules that make it walls or costs.

use std::mem::discriminant;

use floodrun::{Cell, CostRule, Grid, Moves, Shape};

use super::Origin;
use crate::error::quoted;
use crate::message::{Hint, message};
use crate::{AnyGrid, Error, ErrorKind, ReadOptions, Result};

/// Numbers in two or three dimensions, row by row.
pub(crate) struct Raster {
    pub(crate) shape: Shape,
    pub(crate) samples: Samples,
    /// The value that marks a cell with no data. NaN always does.
    pub(crate) nodata: Option<f64>,
    /// What the file calls the unit of the numbers.
    pub(crate) unit: Option<String>,
    pub(crate) origin: Origin,
}

/// A raster's values, in a type no wider than they need.
pub(crate) enum Samples {
    U8(Vec<u8>),
    I32(Vec<i32>),
    I64(Vec<i64>),
    F32(Vec<f32>),
    F64(Vec<f64>),
}

/// Runs `$body` with `$values` bound to the samples, whatever their type.
macro_rules! with_samples {
    ($samples:expr, $values:ident => $body:expr) => {
        match $samples {
            Samples::U8($values) => $body,
            Samples::I32($values) => $body,
            Samples::I64($values) => $body,
            Samples::F32($values) => $body,
            Samples::F64($values) => $body,
        }
    };
}

trait Sample: Copy + PartialOrd + Default + std::fmt::Display {
    const IS_INTEGER: bool;
    /// The sample that a file means by `value`, if this type has one.
    fn from_f64(value: f64) -> Option<Self>;
    fn to_f64(self) -> f64;
    fn to_i64(self) -> i64;

    /// NaN and infinity are walls in every map.
    fn is_void(self) -> bool {
        !Self::IS_INTEGER && (self.to_f64().is_nan() || self.to_f64() == f64::INFINITY)
    }
}

macro_rules! sample {
    ($($type:ty: $is_integer:expr),*) => {$(
        impl Sample for $type {
            const IS_INTEGER: bool = $is_integer;
            fn from_f64(value: f64) -> Option<Self> {
                (!Self::IS_INTEGER || value as Self as f64 == value).then_some(value as Self)
            }
            fn to_f64(self) -> f64 {
                self as f64
            }
            fn to_i64(self) -> i64 {
                self as i64
            }
        }
    )*};
}

sample!(u8: true, i32: true, i64: true, f32: false, f64: false);

impl Raster {
    /// `samples` must fill `shape`.
    pub(crate) fn new(shape: impl Into<Shape>, samples: Samples, nodata: Option<f64>) -> Self {
        Self { shape: shape.into(), samples, nodata, unit: None, origin: Origin::default() }
    }

    /// The raster of `change(index, value)`, in floats. NaN is nodata, in and out.
    pub(crate) fn remapped(&self, change: impl Fn(usize, f64) -> f64) -> Result<Self> {
        let mut values = Vec::new();
        values.try_reserve_exact(self.shape.len())?;
        values.extend((0..self.shape.len()).map(|index| change(index, self.value(index))));
        Ok(Self { unit: self.unit.clone(), ..Self::new(self.shape, Samples::F64(values), None) })
    }

    /// The 3-D raster whose layers are these, of which there is one at least, all of one shape.
    pub(crate) fn stacked(mut layers: Vec<Self>) -> Result<Self> {
        let kind = |layer: &Self| (discriminant(&layer.samples), layer.nodata.map(f64::to_bits));
        if layers.iter().any(|layer| kind(layer) != kind(&layers[0])) {
            for layer in &mut layers {
                *layer = layer.remapped(|_, value| value)?;
            }
        }
        let (count, mut whole) = (layers.len(), layers.remove(0));
        with_samples!(&mut whole.samples, all => all.try_reserve_exact((count - 1) * whole.shape.len()))?;
        for layer in layers {
            match (&mut whole.samples, layer.samples) {
                (Samples::U8(all), Samples::U8(more)) => all.extend(more),
                (Samples::I32(all), Samples::I32(more)) => all.extend(more),
                (Samples::I64(all), Samples::I64(more)) => all.extend(more),
                (Samples::F32(all), Samples::F32(more)) => all.extend(more),
                (Samples::F64(all), Samples::F64(more)) => all.extend(more),
                _ => unreachable!("the layers have one type"),
            }
        }
        Ok(Self { shape: (count, whole.shape.rows(), whole.shape.cols()).into(), ..whole })
    }

    /// The number at `index`, or NaN for nodata.
    #[inline]
    pub(crate) fn value(&self, index: usize) -> f64 {
        with_samples!(&self.samples, values => match values[index] {
            value if Some(value) == self.nodata.and_then(Sample::from_f64) => f64::NAN,
            value => value.to_f64(),
        })
    }

    pub(crate) fn find(&self, value: &str) -> Result<Vec<Cell>> {
        with_samples!(&self.samples, values => {
            let mut cells = Vec::new();
            let wanted = named_value(value)?;
            for (index, _) in values.iter().enumerate().filter(|&(_, &v)| Some(v) == wanted) {
                cells.try_reserve(1)?;
                cells.push(self.shape.cell_at(index));
            }
            Ok(cells)
        })
    }

    /// Whether the numbers say what is wall with no option's help.
    pub(crate) fn is_plain(&self) -> bool {
        with_samples!(&self.samples, values => self.stray(values).is_none())
    }

    /// The grid of walls and open cells, with moves `4`.
    pub(crate) fn mask(&self, options: &ReadOptions) -> Result<Grid> {
        with_samples!(&self.samples, values => self.mask_of(values, options))
    }

    pub(crate) fn costs(&self, rule: CostRule, options: &ReadOptions) -> Result<AnyGrid> {
        with_samples!(&self.samples, values => self.costs_of(values, rule, options))
    }

    /// Nodata and the walls that the options name.
    fn walls<T: Sample + std::str::FromStr>(&self, options: &ReadOptions) -> Result<Vec<T>> {
        let mut walls: Vec<T> = self.nodata.and_then(T::from_f64).into_iter().collect();
        for wall in &options.walls {
            walls.extend(named_value::<T>(wall)?);
        }
        Ok(walls)
    }

    fn mask_of<T: Sample + std::str::FromStr>(
        &self,
        values: &[T],
        options: &ReadOptions,
    ) -> Result<Grid> {
        let mut walls = self.walls::<T>(options)?;
        if options.walls.is_empty() {
            if let Some(index) = self.stray(values) {
                let (cell, value) = (self.shape.cell_at(index), values[index]);
                let message = message!(
                    "cell {} holds {}, so the map is more than 0 and one positive value; \
                     name the walls with {}, or make the numbers costs with {}",
                    cell,
                    value,
                    Hint::literal("wall", "VALUE"),
                    Hint::words("costs", &["enter", "mean"])
                );
                return Err(self.locate(Error::ambiguous(message), Some(cell)));
            }
            walls.push(T::default());
        }
        Ok(match walls[..] {
            [a] => Grid::from_slice(self.shape, values, |v| (v != a) & !v.is_void()),
            [a, b] => Grid::from_slice(self.shape, values, |v| (v != a) & (v != b) & !v.is_void()),
            _ => Grid::from_slice(self.shape, values, |v| !walls.contains(&v) && !v.is_void()),
        }?)
    }

    /// The first value that is neither a wall, 0, nor the map's one positive value.
    fn stray<T: Sample>(&self, values: &[T]) -> Option<usize> {
        const BLOCK: usize = 1024;
        let zero = T::default();
        let nodata = self.nodata.and_then(T::from_f64).unwrap_or(zero);
        let is_open = |v: T| (v != zero) & (v != nodata) & !v.is_void();
        let first = values.iter().position(|&v| is_open(v))?;
        let open = values[first];
        if open < zero {
            return Some(first);
        }
        let is_stray = |v: T| is_open(v) & (v != open);
        let has_one = |block: &[T]| block.iter().fold(false, |any, &v| any | is_stray(v));
        let start = values.chunks(BLOCK).position(has_one)? * BLOCK;
        values[start..].iter().position(|&v| is_stray(v)).map(|offset| start + offset)
    }

    fn costs_of<T: Sample + std::str::FromStr>(
        &self,
        values: &[T],
        rule: CostRule,
        options: &ReadOptions,
    ) -> Result<AnyGrid> {
        let walls = self.walls::<T>(options)?;
        let moves = options.moves.clone().unwrap_or_default();
        let costs = values.iter().map(|&value| (!walls.contains(&value)).then_some(value));
        let grid = if T::IS_INTEGER && rule == CostRule::Enter && moves != Moves::Octile {
            if size_of::<T>() == 8 && costs.clone().flatten().any(|c| c.to_i64() == i64::MAX) {
                let message = message!(
                    "a cost of {} is too large; pass it to {}",
                    i64::MAX,
                    Hint::any("wall")
                );
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
            let costs = costs.map(|cost| cost.map_or(i64::MAX, T::to_i64));
            Grid::from_costs(self.shape, costs, moves, rule).map(AnyGrid::Integer)
        } else {
            let costs = costs.map(|cost| cost.map_or(f64::INFINITY, T::to_f64));
            Grid::from_costs(self.shape, costs, moves, rule).map(AnyGrid::Real)
        };
        grid.map_err(|error| match error.cell().and_then(|cell| self.shape.index_of(cell)) {
            Some(index) => {
                let message = message!(
                    "{}; if it marks a wall, pass {}",
                    error,
                    Hint::literal("wall", values[index])
                );
                self.locate(Error::invalid(message), error.cell())
            }
            None => error.into(),
        })
    }

    fn locate(&self, error: Error, cell: Option<Cell>) -> Error {
        match cell.and_then(|cell| self.origin.position(cell)) {
            Some(position) => error.at(position),
            None => error,
        }
    }
}

/// The sample that an option names; `None` if no sample of this type has that value.
fn named_value<T: Sample + std::str::FromStr>(text: &str) -> Result<Option<T>> {
    match (text.parse::<T>(), text.parse::<f64>()) {
        (Ok(value), _) => Ok(Some(value)),
        (_, Ok(value)) => Ok(T::from_f64(value)),
        _ => Err(Error::option(format!(
            "{} is not a number, as each cell of this map is",
            quoted(text)
        ))),
    }
}
