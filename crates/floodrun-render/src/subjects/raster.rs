//! A plain raster of numbers, as a heat map or in classes.

use std::collections::BTreeSet;

use floodrun::Shape;

use crate::picture::{Bar, Ink, Key, Palette, Sample};
use crate::{Picture, Result, colour, number};

/// More classes than this could not be told apart; later ones share the last colour.
const MOST_CLASSES: usize = 64;

/// How the values of a raster turn into colours. NaN is always a wall.
#[derive(Debug, Clone)]
pub struct Scale {
    kind: Kind,
    apart: Vec<(f64, String, Tone)>,
    wall: String,
}

#[derive(Debug, Clone)]
enum Kind {
    Continuous { quantity: String, unit: String },
    Classes(Vec<(f64, String)>),
    Labels { noun: String },
}

/// What a value that is set apart from the scale means for the reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// Nothing to worry about, as in "never at risk": a quiet off-white.
    Harmless,
    /// Neither: a light mauve.
    Neutral,
    /// The worst, as in "no way out": red. It wins where cells share a pixel.
    Alarming,
}

impl Scale {
    /// A heat map from the least finite value to the greatest, with a bar in the legend.
    pub fn continuous(quantity: &str, unit: &str) -> Self {
        Self::new(Kind::Continuous { quantity: quantity.into(), unit: unit.into() })
    }

    /// Classes in ascending order, each with its greatest value and its label: `(1.22, "1.22 m/s")`.
    pub fn classes(classes: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self::new(Kind::Classes(classes.into_iter().collect()))
    }

    /// Whole numbers from 1 that name things in no order: "basin" gives "basin 1", "basin 2", ...
    pub fn labels(noun: &str) -> Self {
        Self::new(Kind::Labels { noun: noun.into() })
    }

    fn new(kind: Kind) -> Self {
        Self { kind, apart: Vec::new(), wall: "wall".into() }
    }

    /// Takes cells that hold exactly `value`, which may be infinite, out of the scale. They get a
    /// colour of their own, and a key even if there are none.
    #[must_use]
    pub fn apart(mut self, value: f64, label: &str, tone: Tone) -> Self {
        self.apart.push((value, label.into(), tone));
        self
    }

    /// What the legend calls cells that hold NaN.
    #[must_use]
    pub fn walls_called(mut self, label: &str) -> Self {
        self.wall = label.into();
        self
    }
}

impl Picture {
    /// A still picture of a raster, where `value_at` gives each cell's value by its index, row by
    /// row. It takes one byte a cell.
    ///
    /// ```
    /// use floodrun_render::{Picture, Scale, Tone};
    ///
    /// let latest = [f64::INFINITY, 950.0, 1200.0, f64::NAN];
    /// let scale = Scale::continuous("Latest departure", "s")
    ///     .apart(f64::INFINITY, "never at risk", Tone::Harmless)
    ///     .apart(f64::NEG_INFINITY, "no way out", Tone::Alarming);
    /// let picture = Picture::raster("When to leave", (2, 2), |index| latest[index], &scale)?;
    /// assert!(picture.png()?.starts_with(b"\x89PNG"));
    /// # Ok::<(), floodrun_render::Error>(())
    /// ```
    ///
    /// # Errors
    /// Running out of memory.
    pub fn raster(
        title: &str,
        shape: impl Into<Shape>,
        value_at: impl Fn(usize) -> f64,
        scale: &Scale,
    ) -> Result<Self> {
        let shape = shape.into();
        let values = || (0..shape.len()).map(&value_at);
        let apart = |value: f64| scale.apart.iter().find(|special| special.0 == value);
        let on_scale = values().filter(|&value| value.is_finite() && apart(value).is_none());

        let mut palette = Palette::new();
        let harmless = palette.add(colour::HARMLESS, '-');
        let Colouring { ink_of, bar, mut keys } = scale.kind.colouring(&mut palette, on_scale);
        let (neutral, alarming) =
            (palette.add(colour::NEUTRAL, '='), palette.add(colour::ROUTE, 'x'));
        let ink_of_tone = |tone: Tone| match tone {
            Tone::Harmless => harmless,
            Tone::Neutral => neutral,
            Tone::Alarming => alarming,
        };
        let key = |(_, label, tone): &(f64, String, Tone)| {
            Key::new(Sample::Fill(ink_of_tone(*tone)), label)
        };
        keys.extend(scale.apart.iter().map(key));

        let ground = values().map(|value| match apart(value) {
            Some(&(_, _, tone)) => ink_of_tone(tone),
            None if value.is_nan() => Ink::WALL,
            None if value.is_infinite() => Ink::FLOOR,
            None => ink_of(value),
        });
        let mut picture = Self { bar, keys, ..Self::new(title, shape, palette, ground)? };
        picture.key_ground(Ink::FLOOR, "off the scale");
        picture.key_ground(Ink::WALL, &scale.wall);
        Ok(picture)
    }
}

struct Colouring<'a> {
    ink_of: Box<dyn Fn(f64) -> Ink + 'a>,
    bar: Option<Bar>,
    keys: Vec<Key>,
}

impl Kind {
    fn colouring(&self, palette: &mut Palette, values: impl Iterator<Item = f64>) -> Colouring<'_> {
        match self {
            Self::Continuous { quantity, unit } => {
                let (ramp, range) = (palette.add_heat(), number::finite_range(values));
                let bar = range.map(|range| Bar::new(quantity, unit, ramp, range));
                let ink_of = move |value| ramp.at(number::share(value, range.unwrap_or_default()));
                Colouring { ink_of: Box::new(ink_of), bar, keys: Vec::new() }
            }
            Self::Classes(classes) => {
                let len = classes.len().clamp(1, MOST_CLASSES);
                let ramp = palette.add_ramp(len as u8, colour::heat, b"0123456789");
                let ink = move |class: usize| Ink(ramp.first.0 + class.min(len - 1) as u8);
                let key = |(class, (_, label)): (usize, &(f64, String))| {
                    Key::new(Sample::Fill(ink(class)), label)
                };
                let ink_of = move |value: f64| {
                    classes.iter().position(|&(most, _)| value <= most).map_or(Ink::FLOOR, ink)
                };
                let keys = classes.iter().enumerate().map(key).collect();
                Colouring { ink_of: Box::new(ink_of), bar: None, keys }
            }
            Self::Labels { noun } => {
                let inks = palette.add_categories();
                let ink =
                    move |label: i64| inks[(label - 1).rem_euclid(inks.len() as i64) as usize];
                // Keys go to the lowest labels; once colours repeat, more would not help.
                let mut lowest = BTreeSet::new();
                for label in values {
                    if lowest.insert(label as i64) && lowest.len() > inks.len() + 1 {
                        lowest.pop_last();
                    }
                }
                let more = if lowest.len() > inks.len() { ", …" } else { "" };
                let key = |&label: &i64| {
                    Key::new(Sample::Fill(ink(label)), &format!("{noun} {label}{more}"))
                };
                let keys = lowest.iter().take(inks.len()).map(key).collect();
                Colouring { ink_of: Box::new(move |value| ink(value as i64)), bar: None, keys }
            }
        }
    }
}
