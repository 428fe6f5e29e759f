//! The arithmetic that weighted searches need.

use crate::Distance;

/// A distance while a search works on it. It is never NaN.
pub(super) trait Key: Distance {
    /// The sum of two that are not negative, or `UNREACHABLE` if the type cannot hold it.
    fn plus(self, weight: Self) -> Self;
    /// The least value above this one; `UNREACHABLE` stays.
    fn just_above(self) -> Self;
    /// For a value that is not negative, bits that sort as the value does.
    fn rank(self) -> u64;
    fn from_rank(rank: u64) -> Self;
    fn from_whole(value: u32) -> Self;
    /// The nearest float.
    fn roughly(self) -> f64;
    /// The value, if it is a whole number that fits.
    fn whole(self) -> Option<u32> {
        let whole = self.roughly() as u32;
        (Self::from_whole(whole) == self).then_some(whole)
    }
    /// The value divided by 2 to the power of `shift`, rounded down. It never falls as values rise.
    fn bucket(self, shift: i32) -> u64;
}

macro_rules! integer_key {
    ($($type:ty),*) => {$(
        impl Key for $type {
            #[inline(always)]
            fn plus(self, weight: Self) -> Self {
                // Neither is negative, so the unsigned sum is exact.
                (self as u64 + weight as u64).min(Self::MAX as u64) as Self
            }
            fn just_above(self) -> Self {
                self.saturating_add(1)
            }
            #[inline(always)]
            fn rank(self) -> u64 {
                self as u64
            }
            #[inline(always)]
            fn from_rank(rank: u64) -> Self {
                rank as Self
            }
            #[inline(always)]
            fn from_whole(value: u32) -> Self {
                value.into()
            }
            fn roughly(self) -> f64 {
                self as f64
            }
            #[inline(always)]
            fn bucket(self, shift: i32) -> u64 {
                self as u64 >> shift
            }
        }
    )*};
}

integer_key!(u32, i64);

impl Key for f64 {
    #[inline(always)]
    fn plus(self, weight: Self) -> Self {
        self + weight
    }
    fn just_above(self) -> Self {
        self.next_up()
    }
    #[inline(always)]
    fn rank(self) -> u64 {
        self.abs().to_bits()
    }
    #[inline(always)]
    fn from_rank(rank: u64) -> Self {
        Self::from_bits(rank)
    }
    #[inline(always)]
    fn from_whole(value: u32) -> Self {
        value.into()
    }
    fn roughly(self) -> f64 {
        self
    }
    #[inline(always)]
    fn bucket(self, shift: i32) -> u64 {
        let scale = Self::from_bits(((1023 - shift) as u64) << 52);
        (self * scale) as i64 as u64
    }
}

/// A weight as it is stored, for a search whose distances are `K`.
pub(super) trait Stored<K>: Copy + Sync {
    fn widened(self) -> K;
    fn as_bytes(_weights: &[Self]) -> Option<&[u8]> {
        None
    }
}

impl<K: Key> Stored<K> for u8 {
    #[inline(always)]
    fn widened(self) -> K {
        K::from_whole(self.into())
    }
    fn as_bytes(weights: &[u8]) -> Option<&[u8]> {
        Some(weights)
    }
}

impl<K: Key> Stored<K> for K {
    #[inline(always)]
    fn widened(self) -> K {
        self
    }
}
