//! A square of 16 × 16 bits, and the shifts that move all of them a step at once.
//!
//! ```text
//!            bit 0  1  2 ... 15
//! plane[0]       .  .  .      .       `right` moves each bit to a higher column, and `down` to a
//! plane[1]       .  #  .      #  →    later row. Bits that leave the square are lost, so a
//!   ...                               kernel takes them separately, for the square next to it:
//! plane[15]      .  #  .      .       `left::<15>` is what a step right carries over, and
//!                   ↓                 `spill_down` what a step down does.
//! ```

/// The bits on a side of the square.
pub(crate) const SIDE: usize = 16;

/// The square in memory: bit `col` of entry `row`.
pub(crate) type Plane = [u16; SIDE];

/// A [`Plane`] in registers. Each back end has its own type.
pub(crate) trait Block: Copy {
    fn load(plane: &Plane) -> Self;
    fn plane(self) -> Plane;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    fn right<const BY: i32>(self) -> Self;
    fn left<const BY: i32>(self) -> Self;
    /// `BY` is 1, 2, 4 or 8.
    fn down<const BY: i32>(self) -> Self;
    fn up<const BY: i32>(self) -> Self;
    /// The last row, as the first row of an otherwise empty square.
    fn spill_down(self) -> Self;
    /// The first row, as the last row of an otherwise empty square.
    fn spill_up(self) -> Self;

    #[inline(always)]
    fn full() -> Self {
        Self::load(&[u16::MAX; SIDE])
    }
    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::full())
    }
    #[inline(always)]
    fn add_to(self, plane: &mut Plane) {
        *plane = self.or(Self::load(plane)).plane();
    }

    // The methods below take a block as 16 numbers, one for each column of a single row.

    /// Doubles each number, and adds the bit of `row` that belongs to its column.
    fn append_bits(self, row: u16) -> Self;
    /// `base` plus each number, or `u32::MAX` in the columns that `kept` does not have.
    fn widen(self, base: u32, kept: u16) -> [u32; SIDE];
}

/// Code that is written once for every [`Block`], and run by [`Cpu::dispatch`](super::Cpu::dispatch).
pub(crate) trait Kernel {
    type Output;
    /// Mark this, and all that it calls with a block, `#[inline(always)]`.
    fn run<B: Block>(self) -> Self::Output;
}
