//! The back end for any CPU, in plain 64-bit words.

use super::{Block, Plane, SIDE};

/// Four rows to a word, the first in the lowest bits.
#[derive(Clone, Copy)]
pub(super) struct Portable([u64; 4]);

impl Portable {
    const EACH_ROW: u64 = 0x0001_0001_0001_0001;

    #[inline(always)]
    pub(super) fn pack_flags(flags: &[u8; 64]) -> u64 {
        // Byte k keeps only bit k, and the product adds all eight bytes up in its top byte.
        flags.as_chunks::<8>().0.iter().rfold(0, |word, bytes| {
            let spread = u64::from_le_bytes(*bytes) & 0x8040_2010_0804_0201;
            word << 8 | spread.wrapping_mul(0x0101_0101_0101_0101) >> 56
        })
    }

    #[inline(always)]
    pub(super) fn pick(values: &[u32; 8], positions: &[u32; 8], kept: u8) -> [u32; 8] {
        std::array::from_fn(|at| values[positions[at] as usize % 8] * u32::from(kept >> at & 1))
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl Block for Portable {
    #[inline(always)]
    fn load(plane: &Plane) -> Self {
        Self(bytemuck::cast::<Plane, [u64; 4]>(plane.map(u16::to_le)).map(u64::from_le))
    }
    #[inline(always)]
    fn plane(self) -> Plane {
        bytemuck::cast::<[u64; 4], Plane>(self.0.map(u64::to_le)).map(u16::from_le)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }
    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }
    #[inline(always)]
    fn right<const BY: i32>(self) -> Self {
        Self(self.0.map(|word| (word & (Self::EACH_ROW * (0xFFFF >> BY))) << BY))
    }
    #[inline(always)]
    fn left<const BY: i32>(self) -> Self {
        Self(self.0.map(|word| (word >> BY) & (Self::EACH_ROW * (0xFFFF >> BY))))
    }
    #[inline(always)]
    fn down<const BY: i32>(self) -> Self {
        let [a, b, c, _] = self.0;
        match BY {
            8 => Self([0, 0, a, b]),
            4 => Self([0, a, b, c]),
            _ => self
                .zip(Self([0, a, b, c]), |word, above| word << (16 * BY) | above >> (64 - 16 * BY)),
        }
    }
    #[inline(always)]
    fn up<const BY: i32>(self) -> Self {
        let [_, b, c, d] = self.0;
        match BY {
            8 => Self([c, d, 0, 0]),
            4 => Self([b, c, d, 0]),
            _ => self
                .zip(Self([b, c, d, 0]), |word, below| word >> (16 * BY) | below << (64 - 16 * BY)),
        }
    }
    #[inline(always)]
    fn spill_down(self) -> Self {
        Self([self.0[3] >> 48, 0, 0, 0])
    }
    #[inline(always)]
    fn spill_up(self) -> Self {
        Self([0, 0, 0, self.0[0] << 48])
    }
    #[inline(always)]
    fn append_bits(self, row: u16) -> Self {
        // The product puts bit k of a nibble at 16k.
        let spread = |nibble: u16| (u64::from(nibble & 15) * 0x2000_4000_8001) & Self::EACH_ROW;
        self.right::<1>().or(Self([0, 4, 8, 12].map(|first| spread(row >> first))))
    }
    #[inline(always)]
    fn widen(self, base: u32, kept: u16) -> [u32; SIDE] {
        let numbers = self.plane();
        std::array::from_fn(|col| {
            (base + u32::from(numbers[col])) | u32::from(kept >> col & 1).wrapping_sub(1)
        })
    }
}
