//! Inks: a byte for each cell, that stands for a colour and for a character.

use crate::colour::{self, Rgb};

/// A place in a [`Palette`]. Where cells share a pixel, the latest ink added wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ink(pub(crate) u8);

impl Ink {
    /// Between the layers of a 3-D map.
    pub(crate) const PAPER: Self = Self(0);
    pub(crate) const WALL: Self = Self(1);
    pub(crate) const FLOOR: Self = Self(2);

    pub(crate) fn bare(is_open: bool) -> Self {
        if is_open { Self::FLOOR } else { Self::WALL }
    }
}

/// Consecutive inks that shade from one colour to another.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Ramp {
    pub(crate) first: Ink,
    pub(crate) len: u8,
}

impl Ramp {
    /// The ink that stands for them all.
    pub(crate) fn middle(self) -> Ink {
        self.at(0.5)
    }

    /// The ink `share` of the way along.
    #[inline]
    pub(crate) fn at(self, share: f32) -> Ink {
        Ink(self.first.0 + ((share * f32::from(self.len)) as u8).min(self.len - 1))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Palette {
    swatches: Vec<(Rgb, char)>,
}

impl Palette {
    pub(crate) fn new() -> Self {
        Self { swatches: vec![(colour::PAPER, ' '), (colour::WALL, '#'), (colour::FLOOR, '.')] }
    }

    pub(crate) fn add(&mut self, colour: Rgb, glyph: char) -> Ink {
        let ink = u8::try_from(self.swatches.len()).expect("no subject needs over 256 inks");
        self.swatches.push((colour, glyph));
        Ink(ink)
    }

    /// `len` inks, with `glyphs` shared out evenly among them.
    pub(crate) fn add_ramp(&mut self, len: u8, shade: impl Fn(f32) -> Rgb, glyphs: &[u8]) -> Ramp {
        let first = Ink(self.swatches.len() as u8);
        for step in 0..len {
            let glyph = glyphs[usize::from(step) * glyphs.len() / usize::from(len)];
            self.add(shade(f32::from(step) / f32::from((len - 1).max(1))), glyph.into());
        }
        Ramp { first, len }
    }

    /// The scale of heat maps, which reads as tenths in plain text.
    pub(crate) fn add_heat(&mut self) -> Ramp {
        self.add_ramp(160, colour::heat, b"0123456789")
    }

    /// One ink for each colour, which reads as a letter in plain text.
    pub(crate) fn add_categories<const N: usize>(&mut self, colours: [Rgb; N]) -> [Ink; N] {
        std::array::from_fn(|i| self.add(colours[i], char::from(b'a' + i as u8)))
    }

    #[inline]
    pub(crate) fn colour(&self, ink: Ink) -> Rgb {
        self.swatches[usize::from(ink.0)].0
    }

    pub(crate) fn glyph(&self, ink: Ink) -> char {
        self.swatches[usize::from(ink.0)].1
    }

    pub(crate) fn inks(&self) -> impl Iterator<Item = Ink> {
        (0..=u8::MAX).take(self.swatches.len()).map(Ink)
    }
}
