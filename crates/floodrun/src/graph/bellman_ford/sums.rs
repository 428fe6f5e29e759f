//! Sums of weights of either sign, wide enough that no cycle is missed or imagined.

use bytemuck::Pod;

use crate::Distance;

/// A weight that may be negative.
pub(in crate::graph) trait Summand:
    Distance + std::ops::Add<Output = Self>
{
    /// The length of a route so far.
    type Sum: Pod;

    fn alone(self) -> Self::Sum;
    /// `None` if the sum runs off the upper end of the range.
    fn added_to(self, sum: Self::Sum) -> Option<Self::Sum>;
    fn is_less(a: Self::Sum, b: Self::Sum) -> bool;
    /// Whether two sums give the same distance.
    fn is_same(a: Self::Sum, b: Self::Sum) -> bool;
    /// The distance, or whether it is too high, rather than too low, for the type.
    fn narrowed(sum: Self::Sum) -> Result<Self, bool>;
    /// Whether the true total is below zero.
    fn total_is_negative(weights: impl Iterator<Item = Self>) -> bool;
}

impl Summand for i64 {
    /// Fewer than 2³¹ weights, so it cannot overflow.
    type Sum = i128;

    fn alone(self) -> i128 {
        self.into()
    }
    #[inline(always)]
    fn added_to(self, sum: i128) -> Option<i128> {
        Some(sum + i128::from(self))
    }
    #[inline(always)]
    fn is_less(a: i128, b: i128) -> bool {
        a < b
    }
    fn is_same(a: i128, b: i128) -> bool {
        a == b
    }
    fn narrowed(sum: i128) -> Result<Self, bool> {
        Self::try_from(sum).ok().filter(|&distance| distance < Self::MAX).ok_or(sum > 0)
    }
    fn total_is_negative(weights: impl Iterator<Item = Self>) -> bool {
        weights.map(i128::from).sum::<i128>() < 0
    }
}

impl Summand for f64 {
    /// The plain float sum, which is the distance, and what its roundings lost.
    type Sum = [f64; 2];

    fn alone(self) -> [f64; 2] {
        [self + 0.0, 0.0]
    }
    #[inline(always)]
    fn added_to(self, [sum, lost]: [f64; 2]) -> Option<[f64; 2]> {
        let [sum, error] = two_sum(sum, self);
        (sum < Self::INFINITY).then_some([sum, lost + error])
    }
    #[inline(always)]
    fn is_less([a, a_lost]: [f64; 2], [b, b_lost]: [f64; 2]) -> bool {
        a - b < b_lost - a_lost || a == Self::NEG_INFINITY
    }
    fn is_same(a: [f64; 2], b: [f64; 2]) -> bool {
        a[0] == b[0]
    }
    fn narrowed([sum, _]: [f64; 2]) -> Result<Self, bool> {
        if sum.is_finite() { Ok(sum) } else { Err(false) }
    }
    /// Keeps the total as parts that do not overlap (Shewchuk, 1997); the largest has its sign.
    fn total_is_negative(weights: impl Iterator<Item = Self>) -> bool {
        let mut parts: Vec<f64> = Vec::new();
        for mut carried in weights {
            parts.retain_mut(|part| {
                [carried, *part] = two_sum(carried, *part);
                *part != 0.0
            });
            parts.extend((carried != 0.0).then_some(carried));
        }
        parts.last().is_some_and(|&largest| largest < 0.0)
    }
}

/// The rounded sum, and exactly what the rounding lost.
#[inline(always)]
fn two_sum(a: f64, b: f64) -> [f64; 2] {
    let sum = a + b;
    let b_kept = sum - a;
    [sum, (a - (sum - b_kept)) + (b - b_kept)]
}
