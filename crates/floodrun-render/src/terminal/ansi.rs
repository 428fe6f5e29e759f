//! Colour in a terminal.

use std::fmt::{Display, Write};

use anstyle::{Color, Reset, RgbColor};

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
                        self.set(self.colour(front).render_fg());
                    }
                    if self.current.map(|(_, back)| back) != Some(back) {
                        self.set(self.colour(back).render_bg());
                    }
                }
                None => self.set(Reset),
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

    fn set(&mut self, code: impl Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{code}");
    }

    /// The nearest that the terminal has.
    fn colour(&self, Rgb([red, green, blue]): Rgb) -> Color {
        let exact = RgbColor(red, green, blue);
        match self.colours {
            Colours::True => exact.into(),
            _ => anstyle_lossy::rgb_to_xterm(exact).into(),
        }
    }
}

/// The characters that `text` takes in a terminal, its colour codes aside.
pub(super) fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(|part| part.chars().count()).sum()
}
