//! A borrowed array of either float type.

use crate::Result;
use crate::simd::{Bits, CellValues, Cpu};

/// One value for each cell, row by row, borrowed from a slice, array or `Vec` of `f32` or `f64`.
/// NaN is nodata.
#[derive(Debug, Clone, Copy)]
pub struct Band<'a>(Values<'a>);

#[derive(Debug, Clone, Copy)]
enum Values<'a> {
    Single(&'a [f32]),
    Double(&'a [f64]),
}

macro_rules! band_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl<'a> From<&'a [$type]> for Band<'a> {
            fn from(values: &'a [$type]) -> Self {
                Self(Values::$variant(values))
            }
        }
        impl<'a, const N: usize> From<&'a [$type; N]> for Band<'a> {
            fn from(values: &'a [$type; N]) -> Self {
                values.as_slice().into()
            }
        }
        impl<'a> From<&'a Vec<$type>> for Band<'a> {
            fn from(values: &'a Vec<$type>) -> Self {
                values.as_slice().into()
            }
        }
    )*};
}

band_from!(f32 => Single, f64 => Double);

impl<'a> Band<'a> {
    #[inline(always)]
    pub(super) fn values(self) -> CellValues<'a> {
        match self.0 {
            Values::Single(values) => CellValues::Single(values),
            Values::Double(values) => CellValues::Double(values),
        }
    }

    pub(super) fn len(self) -> usize {
        match self.0 {
            Values::Single(values) => values.len(),
            Values::Double(values) => values.len(),
        }
    }

    #[inline(always)]
    pub(super) fn get(self, cell: usize) -> f64 {
        match self.0 {
            Values::Single(values) => values[cell].into(),
            Values::Double(values) => values[cell],
        }
    }

    /// The cells whose value passes `test`.
    pub(super) fn mask(self, test: impl Fn(f64) -> bool) -> Result<Bits> {
        match self.0 {
            Values::Single(values) => Bits::pack(Cpu::best(), values, |value| test(value.into())),
            Values::Double(values) => Bits::pack(Cpu::best(), values, test),
        }
    }
}
