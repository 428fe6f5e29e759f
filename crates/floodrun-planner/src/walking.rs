//! How people walk, and the clock that they walk by.

use floodrun::Moves;

/// How people walk.
#[derive(Debug, Clone)]
pub struct Walking {
    /// On level open road, in m/s.
    pub speed: f64,
    /// When they set out, on the hazard's clock.
    pub delay: f64,
    /// The unit of every time, in and out.
    pub time_unit: TimeUnit,
    /// Which cells are one step away.
    pub moves: Moves,
    /// The steepest step that can be walked, in degrees.
    pub max_slope: Option<f64>,
}

/// The unit of a study's times.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeUnit {
    /// `s`
    Second,
    /// `min`
    Minute,
    /// `h`
    Hour,
}

impl TimeUnit {
    /// The unit with this symbol, in any letter case.
    pub fn named(symbol: &str) -> Option<Self> {
        [Self::Second, Self::Minute, Self::Hour]
            .into_iter()
            .find(|unit| unit.symbol().eq_ignore_ascii_case(symbol))
    }

    pub(crate) fn seconds(self) -> f64 {
        [1.0, 60.0, 3600.0][self as usize]
    }

    pub(crate) fn symbol(self) -> &'static str {
        ["s", "min", "h"][self as usize]
    }

    /// A time with its unit, to a second or better.
    pub(crate) fn show(self, time: f64) -> String {
        let digits = format!("{time:.*}", [2, 2, 4][self as usize]);
        format!("{} {}", digits.trim_end_matches('0').trim_end_matches('.'), self.symbol())
    }
}
