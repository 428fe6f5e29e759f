//! Colour in a terminal.

use std::fmt::Write;

use crate::colour::Rgb;

/// What a terminal can show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    /// Plain ASCII, with no escape codes.
    None,
    /// The 256 colours of xterm.
    Indexed,
    /// 24-bit colour.
    True,
}

/// One line of output, which sets a colour only when it changes.
pub(super) struct Line {
    colours: Colours,
    text: String,
    current: Option<(Rgb, Rgb)>,
}

impl Line {
    pub(super) fn new(colours: Colours) -> Self {
        Self { colours, text: String::new(), current: None }
    }

    /// Adds `text` in a pair of colours, front and back, or in the terminal's own.
    pub(super) fn push(&mut self, text: &str, pair: Option<(Rgb, Rgb)>) {
        if self.colours != Colours::None && pair != self.current {
            match pair {
                Some((front, back)) => {
                    if self.current.map(|(front, _)| front) != Some(front) {
                        self.set(38, front);
                    }
                    if self.current.map(|(_, back)| back) != Some(back) {
                        self.set(48, back);
                    }
                }
                None => self.text.push_str("\x1b[0m"),
            }
            self.current = pair;
        }
        self.text.push_str(text);
    }

    pub(super) fn finish(mut self) -> String {
        self.push("", None);
        self.text.truncate(self.text.trim_end().len());
        self.text
    }

    fn set(&mut self, plane: u8, colour: Rgb) {
        let [red, green, blue] = colour.0;
        // Writing to a string cannot fail.
        let _ = match self.colours {
            Colours::True => write!(self.text, "\x1b[{plane};2;{red};{green};{blue}m"),
            _ => write!(self.text, "\x1b[{plane};5;{}m", nearest_indexed(colour)),
        };
    }
}

/// The characters that `text` takes on screen, its colour codes aside.
pub(super) fn width(text: &str) -> usize {
    let mut parts = text.split('\x1b');
    let before_any = parts.next().unwrap_or_default();
    let after_codes = parts.filter_map(|part| Some(part.split_once('m')?.1));
    after_codes.chain([before_any]).map(|part| part.chars().count()).sum()
}

/// The nearest in xterm's 6 × 6 × 6 cube (from 16) or its 24 greys (from 232).
fn nearest_indexed(colour: Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let step = |value: u8| (0..6).min_by_key(|&i| LEVELS[i].abs_diff(value)).unwrap_or(0);
    let [red, green, blue] = colour.0.map(step);
    let in_cube = Rgb([LEVELS[red], LEVELS[green], LEVELS[blue]]);
    let mean = colour.0.iter().map(|&value| usize::from(value)).sum::<usize>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    if Rgb([8 + 10 * grey; 3]).distance(colour) < in_cube.distance(colour) {
        232 + grey
    } else {
        (16 + 36 * red + 6 * green + blue) as u8
    }
}
