//! What the legend explains: marks, fills, lines, and the scale of a heat map.

use super::{Ink, Ramp};
use crate::colour::{self, Rgb};
use crate::number;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symbol {
    Start,
    Goal,
    Hazard,
    /// Where a route leaves or enters a layer.
    Stairs,
    /// A cell that the walker could have stepped on next, had the hazard not been first.
    Cut,
    /// Where the best way is closed.
    Blocked,
    Note,
}

impl Symbol {
    /// Whether `count` such marks just colour their cells. A crowd of shapes would hide the map.
    pub(crate) fn is_plain(self, count: usize) -> bool {
        self == Self::Cut || count > 200
    }

    pub(crate) fn colour(self) -> Rgb {
        match self {
            Self::Start | Self::Blocked | Self::Note => colour::TEXT,
            Self::Goal => colour::GOAL,
            Self::Hazard => colour::HAZARD_SOURCE,
            Self::Stairs | Self::Cut => colour::ROUTE,
        }
    }

    pub(crate) fn glyph(self) -> char {
        match self {
            Self::Start => 'S',
            Self::Goal => 'D',
            Self::Hazard => '*',
            Self::Stairs => '^',
            Self::Cut => 'x',
            Self::Blocked => '!',
            Self::Note => '@',
        }
    }

    /// Whether it belongs to the answer, and so waits for the last frame.
    pub(crate) fn is_verdict(self) -> bool {
        matches!(self, Self::Stairs | Self::Cut | Self::Blocked)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Sample {
    Fill(Ink),
    Mark(Symbol),
    Line,
    Dashes,
    /// The frame round a map whose edge is the exit.
    Edge,
}

#[derive(Debug, Clone)]
pub(crate) struct Key {
    pub(crate) sample: Sample,
    pub(crate) label: String,
    pub(crate) only_when_moving: bool,
}

impl Key {
    pub(crate) fn new(sample: Sample, label: &str) -> Self {
        Self { sample, label: label.into(), only_when_moving: false }
    }
}

/// The scale of a heat map.
#[derive(Debug, Clone)]
pub(crate) struct Bar {
    /// The quantity, with its unit.
    pub(crate) label: String,
    pub(crate) ramp: Ramp,
    pub(crate) range: (f64, f64),
    pub(crate) is_whole: bool,
}

impl Bar {
    pub(crate) fn new(quantity: &str, unit: &str, ramp: Ramp, range: (f64, f64)) -> Self {
        let label = if unit.is_empty() { quantity.into() } else { format!("{quantity} ({unit})") };
        Self { label, ramp, range, is_whole: false }
    }

    /// Round values, each with its share of the way along the bar.
    pub(crate) fn graduations(&self) -> impl Iterator<Item = (f32, String)> {
        let values = number::round_numbers(self.range, self.is_whole).into_iter();
        values.map(|value| (number::share(value, self.range), number::rounded(value, 6)))
    }

    /// The ink `share` of the way along. A bar for a single value has a single ink.
    pub(crate) fn ink(&self, share: f32) -> Ink {
        self.ramp.at(if self.range.0 < self.range.1 { share } else { 0.0 })
    }
}
