//! 16 × 16 cells in one register, and the shifts that move them a step.
#![allow(unsafe_code)]

use crate::simd::Cpu;

/// The cells on a side of a tile.
pub(super) const SIDE: usize = 16;

/// One bit for each cell of a tile: bit `col` of entry `row`.
pub(super) type Plane = [u16; SIDE];

/// A [`Plane`] being worked on.
pub(super) trait Block: Copy {
    fn load(plane: &Plane) -> Self;
    fn plane(self) -> Plane;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// Each row shifted towards higher columns.
    fn right<const BY: i32>(self) -> Self;
    fn left<const BY: i32>(self) -> Self;
    fn down(self) -> Self;
    fn up(self) -> Self;
    /// The last row as a first row: what a step down carries into the tile below.
    fn spill_down(self) -> Self;
    fn spill_up(self) -> Self;

    // From here on a block is one row of 16-bit numbers.

    /// Doubles each number and adds the bit of `row` that belongs to its column.
    fn append_bits(self, row: u16) -> Self;
    /// `base` plus each number, or `u32::MAX` in the columns that `kept` does not have.
    fn widen(self, base: u32, kept: u16) -> [u32; SIDE];
}

/// Code written once for every kind of [`Block`]. `run` must be `#[inline(always)]`.
pub(super) trait Kernel {
    type Output;
    fn run<B: Block>(self) -> Self::Output;
}

#[inline(always)]
pub(super) fn dispatch<K: Kernel>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        return cpu.run(
            #[inline(always)]
            |_| kernel.run::<avx2::Avx2>(),
        );
    }
    let _ = cpu;
    kernel.run::<Portable>()
}

/// Four rows to a word, the first in the lowest bits.
#[derive(Clone, Copy)]
struct Portable([u64; 4]);

impl Portable {
    const EACH_ROW: u64 = 0x0001_0001_0001_0001;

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
    fn down(self) -> Self {
        let [a, b, c, _] = self.0;
        self.zip(Self([0, a, b, c]), |word, above| word << 16 | above >> 48)
    }
    #[inline(always)]
    fn up(self) -> Self {
        let [_, b, c, d] = self.0;
        self.zip(Self([b, c, d, 0]), |word, below| word >> 16 | below << 48)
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

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Block, Plane, SIDE};

    #[derive(Clone, Copy)]
    pub(super) struct Avx2(__m256i);

    macro_rules! avx2 {
        ($intrinsics:expr) => {
            // SAFETY: only `dispatch` can name this type, and it has found AVX2 first. These
            // intrinsics work on registers alone.
            unsafe { $intrinsics }
        };
    }

    impl Avx2 {
        /// All ones in the columns that `row` has, and zeros in the others.
        #[inline(always)]
        fn columns(row: u16) -> __m256i {
            const BITS: Plane =
                [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
            let bits = Self::load(&BITS).0;
            avx2!(_mm256_cmpeq_epi16(_mm256_and_si256(_mm256_set1_epi16(row as i16), bits), bits))
        }
        /// The upper half moved into the lower, with zeros above.
        #[inline(always)]
        fn lowered(self) -> __m256i {
            avx2!(_mm256_permute2x128_si256::<0x81>(self.0, self.0))
        }
        /// The lower half moved into the upper, with zeros below.
        #[inline(always)]
        fn raised(self) -> __m256i {
            avx2!(_mm256_permute2x128_si256::<0x08>(self.0, self.0))
        }
    }

    impl Block for Avx2 {
        #[inline(always)]
        fn load(plane: &Plane) -> Self {
            Self(bytemuck::cast(*plane))
        }
        #[inline(always)]
        fn plane(self) -> Plane {
            bytemuck::cast(self.0)
        }
        #[inline(always)]
        fn or(self, other: Self) -> Self {
            Self(avx2!(_mm256_or_si256(self.0, other.0)))
        }
        #[inline(always)]
        fn and(self, other: Self) -> Self {
            Self(avx2!(_mm256_and_si256(self.0, other.0)))
        }
        #[inline(always)]
        fn without(self, other: Self) -> Self {
            Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
        }
        #[inline(always)]
        fn xor(self, other: Self) -> Self {
            Self(avx2!(_mm256_xor_si256(self.0, other.0)))
        }
        #[inline(always)]
        fn is_empty(self) -> bool {
            avx2!(_mm256_testz_si256(self.0, self.0)) == 1
        }
        #[inline(always)]
        fn right<const BY: i32>(self) -> Self {
            Self(avx2!(_mm256_slli_epi16::<BY>(self.0)))
        }
        #[inline(always)]
        fn left<const BY: i32>(self) -> Self {
            Self(avx2!(_mm256_srli_epi16::<BY>(self.0)))
        }
        #[inline(always)]
        fn down(self) -> Self {
            Self(avx2!(_mm256_alignr_epi8::<14>(self.0, self.raised())))
        }
        #[inline(always)]
        fn up(self) -> Self {
            Self(avx2!(_mm256_alignr_epi8::<2>(self.lowered(), self.0)))
        }
        #[inline(always)]
        fn spill_down(self) -> Self {
            Self(avx2!(_mm256_srli_si256::<14>(self.lowered())))
        }
        #[inline(always)]
        fn spill_up(self) -> Self {
            Self(avx2!(_mm256_slli_si256::<14>(self.raised())))
        }
        #[inline(always)]
        fn append_bits(self, row: u16) -> Self {
            Self(avx2!(_mm256_sub_epi16(_mm256_add_epi16(self.0, self.0), Self::columns(row))))
        }
        #[inline(always)]
        fn widen(self, base: u32, kept: u16) -> [u32; SIDE] {
            let [numbers, dropped]: [[__m128i; 2]; 2] =
                bytemuck::cast([self.0, Self::columns(!kept)]);
            let mut halves = [self.0; 2];
            for half in 0..2 {
                halves[half] = avx2!(_mm256_or_si256(
                    _mm256_add_epi32(
                        _mm256_cvtepu16_epi32(numbers[half]),
                        _mm256_set1_epi32(base as i32)
                    ),
                    _mm256_cvtepi16_epi32(dropped[half]),
                ));
            }
            bytemuck::cast(halves)
        }
    }
}
