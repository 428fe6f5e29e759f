//! The arithmetic that the weighted kernels need from `i64` and `f64`.

use crate::Weight;

pub(crate) trait Amount: Weight {
    const ONE: Self;

    /// The sum, which is never less than `UNREACHABLE` if either part is that or it overflows.
    fn plus(self, other: Self) -> Self;
    /// The cost of a step of `length` between two cells, where the one left has `share` in it.
    /// Integers are only ever charged for the cell entered.
    fn step(left: Self, entered: Self, share: f64, length: f64) -> Self;
    /// An integer that sorts as the amount does.
    fn rank(self) -> u64;
    fn to_f64(self) -> f64;
    /// Exact below 2⁵³.
    fn from_whole(whole: u64) -> Self;
    /// The amount if it is a whole number from 0 to 255; any byte otherwise.
    fn low_byte(self) -> u8;
    /// Swaps `UNREACHABLE` with all zero bits, and is its own inverse.
    fn flipped(self) -> Self;
}

impl Amount for i64 {
    const ONE: Self = 1;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        // Neither is negative, so the unsigned sum cannot wrap.
        (self as u64 + other as u64).min(Self::MAX as u64) as Self
    }
    #[inline(always)]
    fn step(_: Self, entered: Self, _: f64, _: f64) -> Self {
        entered
    }
    #[inline(always)]
    fn rank(self) -> u64 {
        self as u64
    }
    #[inline(always)]
    fn to_f64(self) -> f64 {
        self as f64
    }
    #[inline(always)]
    fn from_whole(whole: u64) -> Self {
        whole as Self
    }
    #[inline(always)]
    fn low_byte(self) -> u8 {
        self as u8
    }
    #[inline(always)]
    fn flipped(self) -> Self {
        self ^ Self::MAX
    }
}

impl Amount for f64 {
    const ONE: Self = 1.0;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn step(left: Self, entered: Self, share: f64, length: f64) -> Self {
        // Halved before they are added, so that two huge costs do not overflow.
        (left * share + entered * (1.0 - share)) * length
    }
    #[inline(always)]
    fn rank(self) -> u64 {
        // Adding zero turns −0 into +0.
        let bits = (self + 0.0).to_bits();
        bits ^ ((bits as i64 >> 63) as u64 | 1 << 63)
    }
    #[inline(always)]
    fn to_f64(self) -> f64 {
        self
    }
    #[inline(always)]
    fn from_whole(whole: u64) -> Self {
        whole as i64 as Self
    }
    #[inline(always)]
    fn low_byte(self) -> u8 {
        // Adding 2⁵² moves the units to the lowest bit; unlike `as`, this vectorises.
        (self + 4_503_599_627_370_496.0).to_bits() as u8
    }
    #[inline(always)]
    fn flipped(self) -> Self {
        Self::from_bits(self.to_bits() ^ Self::INFINITY.to_bits())
    }
}
