//! The back end for x86-64 CPUs with AVX2, where a block is one register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Block, Plane, SIDE};

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: only `Cpu` can name this type, and it does so after it has found AVX2.
        // These intrinsics work on registers alone.
        unsafe { $intrinsics }
    };
}

impl Avx2 {
    #[inline(always)]
    pub(super) fn pack_flags(flags: &[u8; 64]) -> u64 {
        let [low, high]: [__m256i; 2] = bytemuck::cast(*flags);
        let [low, high] = avx2!([_mm256_movemask_epi8(low), _mm256_movemask_epi8(high)]);
        u64::from(high as u32) << 32 | u64::from(low as u32)
    }

    #[inline(always)]
    pub(super) fn pick(values: &[u32; 8], positions: &[u32; 8], kept: u8) -> [u32; 8] {
        let [values, positions, bits]: [__m256i; 3] =
            bytemuck::cast([*values, *positions, [1, 2, 4, 8, 16, 32, 64, 128]]);
        let kept = avx2!(_mm256_and_si256(_mm256_set1_epi32(kept.into()), bits));
        let picked = avx2!(_mm256_permutevar8x32_epi32(values, positions));
        bytemuck::cast(avx2!(_mm256_and_si256(picked, _mm256_cmpeq_epi32(kept, bits))))
    }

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
    fn down<const BY: i32>(self) -> Self {
        Self(match BY {
            1 => avx2!(_mm256_alignr_epi8::<14>(self.0, self.raised())),
            2 => avx2!(_mm256_alignr_epi8::<12>(self.0, self.raised())),
            4 => avx2!(_mm256_alignr_epi8::<8>(self.0, self.raised())),
            _ => self.raised(),
        })
    }
    #[inline(always)]
    fn up<const BY: i32>(self) -> Self {
        Self(match BY {
            1 => avx2!(_mm256_alignr_epi8::<2>(self.lowered(), self.0)),
            2 => avx2!(_mm256_alignr_epi8::<4>(self.lowered(), self.0)),
            4 => avx2!(_mm256_alignr_epi8::<8>(self.lowered(), self.0)),
            _ => self.lowered(),
        })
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
        let [numbers, dropped]: [[__m128i; 2]; 2] = bytemuck::cast([self.0, Self::columns(!kept)]);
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
