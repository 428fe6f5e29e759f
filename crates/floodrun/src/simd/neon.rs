//! The back end for 64-bit Arm CPUs, where a block is two registers of eight rows.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{Block, Plane, SIDE};

#[derive(Clone, Copy)]
pub(super) struct Neon([uint16x8_t; 2]);

macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this file is compiled only for targets that have NEON.
        // These intrinsics work on registers alone.
        unsafe { $intrinsics }
    };
}

/// Applies an intrinsic to each half of one block, or of two.
macro_rules! each_half {
    ($intrinsic:expr, $($block:expr),+) => {
        Neon([neon!($intrinsic($($block.0[0]),+)), neon!($intrinsic($($block.0[1]),+))])
    };
}

impl Neon {
    #[inline(always)]
    pub(super) fn pack_flags(flags: &[u8; 64]) -> u64 {
        // Byte k of each eight keeps only bit k. Three rounds of adding pairs then gather them.
        let bits: uint8x16_t = cast([0x8040_2010_0804_0201_u64; 2]);
        let [a, b, c, d] =
            cast::<_, [uint8x16_t; 4]>(*flags).map(|flags| neon!(vandq_u8(flags, bits)));
        let fours = neon!(vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d)));
        cast::<_, [u64; 2]>(neon!(vpaddq_u8(fours, fours)))[0]
    }

    #[inline(always)]
    pub(super) fn pick(values: &[u32; 8], positions: &[u32; 8], kept: u8) -> [u32; 8] {
        let [[low, high], positions, bits]: [[uint32x4_t; 2]; 3] =
            cast([*values, *positions, [1, 2, 4, 8, 16, 32, 64, 128]]);
        let table = uint8x16x2_t(cast(low), cast(high));
        cast([0, 1].map(|half| {
            let bytes = neon!(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), positions[half], 0x0404_0404));
            neon!(vandq_u32(
                cast(vqtbl2q_u8(table, cast(bytes))),
                vtstq_u32(vdupq_n_u32(kept.into()), bits[half])
            ))
        }))
    }

    /// All ones in the columns that `row` has, and zeros in the others.
    #[inline(always)]
    fn columns(row: u16) -> Self {
        const BITS: Plane =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        each_half!(vtstq_u16, Self::load(&[row; SIDE]), Self::load(&BITS))
    }
    /// The upper half moved into the lower, with zeros above.
    #[inline(always)]
    fn lowered(self) -> Self {
        Self([self.0[1], cast([0_u16; 8])])
    }
    /// The lower half moved into the upper, with zeros below.
    #[inline(always)]
    fn raised(self) -> Self {
        Self([cast([0_u16; 8]), self.0[0]])
    }
}

impl Block for Neon {
    #[inline(always)]
    fn load(plane: &Plane) -> Self {
        Self(cast(*plane))
    }
    #[inline(always)]
    fn plane(self) -> Plane {
        cast(self.0)
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each_half!(vorrq_u16, self, other)
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each_half!(vandq_u16, self, other)
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each_half!(vbicq_u16, self, other)
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        each_half!(veorq_u16, self, other)
    }
    #[inline(always)]
    fn is_empty(self) -> bool {
        neon!(vmaxvq_u32(cast(vorrq_u16(self.0[0], self.0[1])))) == 0
    }
    #[inline(always)]
    fn right<const BY: i32>(self) -> Self {
        each_half!(vshlq_n_u16::<BY>, self)
    }
    #[inline(always)]
    fn left<const BY: i32>(self) -> Self {
        each_half!(vshrq_n_u16::<BY>, self)
    }
    #[inline(always)]
    fn down<const BY: i32>(self) -> Self {
        match BY {
            1 => each_half!(vextq_u16::<7>, self.raised(), self),
            2 => each_half!(vextq_u16::<6>, self.raised(), self),
            4 => each_half!(vextq_u16::<4>, self.raised(), self),
            _ => self.raised(),
        }
    }
    #[inline(always)]
    fn up<const BY: i32>(self) -> Self {
        match BY {
            1 => each_half!(vextq_u16::<1>, self, self.lowered()),
            2 => each_half!(vextq_u16::<2>, self, self.lowered()),
            4 => each_half!(vextq_u16::<4>, self, self.lowered()),
            _ => self.lowered(),
        }
    }
    #[inline(always)]
    fn spill_down(self) -> Self {
        each_half!(vextq_u16::<7>, self.lowered(), Self::load(&[0; SIDE]))
    }
    #[inline(always)]
    fn spill_up(self) -> Self {
        each_half!(vextq_u16::<1>, Self::load(&[0; SIDE]), self.raised())
    }
    #[inline(always)]
    fn append_bits(self, row: u16) -> Self {
        each_half!(vsubq_u16, self.right::<1>(), Self::columns(row))
    }
    #[inline(always)]
    fn widen(self, base: u32, kept: u16) -> [u32; SIDE] {
        let [numbers, dropped]: [[uint16x4_t; 4]; 2] = cast([self.0, Self::columns(!kept).0]);
        cast([0, 1, 2, 3].map(|at| {
            neon!(vorrq_u32(
                vaddw_u16(vdupq_n_u32(base), numbers[at]),
                cast(vmovl_s16(cast(dropped[at])))
            ))
        }))
    }
}
