//! The three number types that a distance can have.

use std::fmt::{Debug, Display};

pub(crate) mod sealed {
    pub trait Sealed: bytemuck::Pod {}
}

/// A type of distance: `u32` for step counts, `i64` or `f64` for weighted distances.
///
/// The trait is sealed.
pub trait Distance: sealed::Sealed + Copy + PartialOrd + Debug + Display + Send + Sync {
    /// The distance from a place to itself.
    const ZERO: Self;
    /// Marks unreached places in slices: `u32::MAX` (−1 when read as `i32`), `i64::MAX`, infinity.
    const UNREACHABLE: Self;
}

/// A type of edge weight or cell cost: `i64` or `f64`.
pub trait Weight: Distance {}

macro_rules! distance {
    ($type:ty, $zero:expr, $unreachable:expr) => {
        impl sealed::Sealed for $type {}
        impl Distance for $type {
            const ZERO: Self = $zero;
            const UNREACHABLE: Self = $unreachable;
        }
    };
}

distance!(u32, 0, u32::MAX);
distance!(i64, 0, i64::MAX);
distance!(f64, 0.0, f64::INFINITY);

impl Weight for i64 {}
impl Weight for f64 {}
