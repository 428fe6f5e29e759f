//! Which numbers of a map are walls, for files and for Python's arrays alike.

use floodrun::{Grid, Shape};

/// A type of number that a map may hold.
pub trait Sample: Copy + PartialOrd + Default + Send + Sync {
    /// Whether it holds only whole numbers.
    const IS_INTEGER: bool;
    /// The sample that a file means by `value`, if this type has one.
    fn from_f64(value: f64) -> Option<Self>;
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
    /// As `self as i64`.
    fn to_i64(self) -> i64;
}

macro_rules! sample {
    ($is_integer:expr; $($type:ty),*) => {$(
        impl Sample for $type {
            const IS_INTEGER: bool = $is_integer;
            fn from_f64(value: f64) -> Option<Self> {
                (!Self::IS_INTEGER || value as Self as f64 == value).then_some(value as Self)
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline(always)]
            fn to_i64(self) -> i64 {
                self as i64
            }
        }
    )*};
}

sample!(true; u8, u16, u32, u64, i8, i16, i32, i64);
sample!(false; f32, f64);

/// The numbers that are walls: NaN, and those that are added.
pub struct Walls<T>(Vec<T>);

impl<T: Sample> Walls<T> {
    /// The walls of an array, where infinity is a number like any other.
    pub fn of_array() -> Self {
        Self(Vec::new())
    }

    /// The walls of a file, which include infinity and its `nodata`.
    pub(crate) fn of_file(nodata: Option<f64>) -> Self {
        Self(nodata.into_iter().chain([f64::INFINITY]).filter_map(T::from_f64).collect())
    }

    /// Makes `value` a wall.
    pub fn add(&mut self, value: T) {
        self.0.push(value);
    }

    /// Makes 0 a wall, as it is where the user names none.
    ///
    /// # Errors
    /// That leaves more than one value open, or a negative one, so the numbers may as well be
    /// costs. The error is the index of the first such cell.
    pub fn add_zero(&mut self, values: &[T]) -> Result<(), usize> {
        const BLOCK: usize = 1024;
        self.add(T::default());
        let Some(first) = values.iter().position(|&value| !self.holds(value)) else {
            return Ok(());
        };
        let open = values[first];
        if open < T::default() {
            return Err(first);
        }
        // No branch inside a block, so that it is checked many values at a time.
        let [a, b] = [self.0[0], T::default()];
        let is_odd = |v: T| (v != open) & (v != a) & (v != b) & is_number(v);
        let stray = |(block, start): (&[T], usize)| {
            block.iter().fold(false, |any, &v| any | is_odd(v)).then_some(())?;
            Some(start + block.iter().position(|&v| v != open && !self.holds(v))?)
        };
        values.chunks(BLOCK).zip((0..).step_by(BLOCK)).find_map(stray).map_or(Ok(()), Err)
    }

    #[inline]
    pub(crate) fn holds(&self, value: T) -> bool {
        self.0.contains(&value) || !is_number(value)
    }

    /// The grid of `values`, with moves `4`.
    pub fn grid(&self, shape: Shape, values: &[T]) -> floodrun::Result<Grid> {
        // Comparisons with a fixed few run on many cells at once.
        match self.0[..] {
            [a] => Grid::from_slice(shape, values, |v| (v != a) & is_number(v)),
            [a, b] => Grid::from_slice(shape, values, |v| (v != a) & (v != b) & is_number(v)),
            [a, b, c] => {
                Grid::from_slice(shape, values, |v| (v != a) & (v != b) & (v != c) & is_number(v))
            }
            _ => Grid::from_slice(shape, values, |v| !self.holds(v)),
        }
    }
}

#[inline(always)]
fn is_number<T: Sample>(value: T) -> bool {
    value.partial_cmp(&value).is_some()
}
