//! Every colour in every picture.
//!
//! Things that must be told apart differ in lightness, or lie on the blue-to-amber axis that
//! red-green colour blindness keeps. Marks differ in shape too.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Rgb(pub(crate) [u8; 3]);

pub(crate) const PAPER: Rgb = Rgb::hex(0xffffff);
pub(crate) const TEXT: Rgb = Rgb::hex(0x161b26);
pub(crate) const QUIET_TEXT: Rgb = Rgb::hex(0x434b5a);
pub(crate) const OUTLINE: Rgb = Rgb::hex(0xb4b8c0);
/// The lines of a graph.
pub(crate) const EDGE: Rgb = Rgb::hex(0x8a909c);
pub(crate) const WALL: Rgb = Rgb::hex(0x222834);
pub(crate) const FLOOR: Rgb = Rgb::hex(0xf2f1ed);
pub(crate) const ROUTE: Rgb = Rgb::hex(0xd5341b);
pub(crate) const GOAL: Rgb = Rgb::hex(0x009e73);

/// From the first tick to the last.
pub(crate) const WALKER: [Rgb; 2] = [Rgb::hex(0xf7b545), Rgb::hex(0xfde3a0)];
pub(crate) const WALKER_FRONT: Rgb = Rgb::hex(0xe07b00);
pub(crate) const HAZARD: [Rgb; 2] = [Rgb::hex(0x1c57a8), Rgb::hex(0x4f9be3)];
pub(crate) const HAZARD_FRONT: Rgb = Rgb::hex(0x45c8ff);
pub(crate) const HAZARD_SOURCE: Rgb = Rgb::hex(0x0b2f6b);
/// Where the walker could pass before the hazard came.
pub(crate) const OVERTAKEN: Rgb = Rgb::hex(0xa3c4e6);
/// From the cheapest cell to the dearest.
pub(crate) const COST: [Rgb; 2] = [FLOOR, Rgb::hex(0x6d8199)];

pub(crate) const KEY: Rgb = Rgb::hex(0xf0e442);
pub(crate) const DOOR: Rgb = Rgb::hex(0x56b4e9);

/// Classes set apart from the heat scale.
pub(crate) const HARMLESS: Rgb = Rgb::hex(0xf2f1ed);
pub(crate) const NEUTRAL: Rgb = Rgb::hex(0xd9a3d0);

/// Okabe and Ito's colours for colour-blind readers, with grey for their black.
pub(crate) const CATEGORIES: [Rgb; 8] = [
    Rgb::hex(0x56b4e9),
    Rgb::hex(0xe69f00),
    Rgb::hex(0x009e73),
    Rgb::hex(0xf0e442),
    Rgb::hex(0x0072b2),
    Rgb::hex(0xd55e00),
    Rgb::hex(0xcc79a7),
    Rgb::hex(0xe4e4e4),
];

/// Viridis from light (0) to dark (1), stopping short of the shades that look like a wall.
pub(crate) fn heat(share: f32) -> Rgb {
    Rgb(colorous::VIRIDIS.eval_continuous(f64::from(1.0 - 0.84 * share)).into_array())
}

/// The colour that lies `share` of the way between two.
pub(crate) fn between([from, to]: [Rgb; 2]) -> impl Fn(f32) -> Rgb {
    move |share| from.mix(to, (share * 255.0) as u8)
}

impl Rgb {
    const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self([red, green, blue])
    }

    /// This colour under a coat of `other`, whose `opacity` is out of 255.
    #[inline]
    pub(crate) fn mix(self, other: Self, opacity: u8) -> Self {
        let (over, under) = (u16::from(opacity), u16::from(255 - opacity));
        let channel = |i: usize| u16::from(self.0[i]) * under + u16::from(other.0[i]) * over;
        Self([0, 1, 2].map(|i| ((channel(i) + 127) / 255) as u8))
    }

    /// Dark or light, whichever can be read on this colour.
    pub(crate) fn legible_text(self) -> Self {
        let [red, green, blue] = self.0.map(u32::from);
        if 3 * red + 6 * green + blue > 1300 { TEXT } else { PAPER }
    }

    /// A squared distance, for picking the nearest of a few colours.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.0.iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
