//! Text on a canvas.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

use super::canvas::{Canvas, Position};
use crate::colour::Rgb;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is valid")
});

#[derive(Debug, Clone, Copy)]
pub(super) struct Pen {
    /// The height of a line's letters, in pixels.
    pub(super) size: f32,
    pub(super) colour: Rgb,
}

impl Pen {
    /// The font is a light one: each letter is struck twice, this share of its size apart.
    const WEIGHT: f32 = 0.025;

    pub(super) fn width(self, text: &str) -> f32 {
        self.set(text).last().map_or(0.0, |(_, end)| end)
    }

    /// Writes one line that starts at `x` and has its middle at `y`.
    pub(super) fn write(self, canvas: &mut Canvas, (x, y): Position, text: &str) {
        let baseline = (y + 0.3 * self.size).round();
        for (glyph, _) in self.set(text) {
            for shift in [0.0, Self::WEIGHT * self.size] {
                let position = point(x + glyph.position.x + shift, baseline);
                let Some(outline) = FONT.outline_glyph(Glyph { position, ..glyph }) else { break };
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    let (x, y) = (corner.x + x as f32, corner.y + y as f32);
                    if x >= 0.0 && y >= 0.0 {
                        canvas.blend(x as usize, y as usize, self.colour, cover);
                    }
                });
            }
        }
    }

    pub(super) fn write_centred(self, canvas: &mut Canvas, (x, y): Position, text: &str) {
        self.write(canvas, (x - self.width(text) / 2.0, y), text);
    }

    /// `text`, with its end left out if it is wider than `width`.
    pub(super) fn shorten(self, text: &str, width: f32) -> String {
        if self.width(text) <= width {
            return text.into();
        }
        let room = width - self.width("…");
        let kept = self.set(text).take_while(|&(_, end)| end <= room).count();
        text.chars().take(kept).chain(['…']).collect()
    }

    /// A glyph for each character, placed from 0, and where it ends.
    fn set(self, text: &str) -> impl Iterator<Item = (Glyph, f32)> {
        let font = FONT.as_scaled(self.size);
        text.chars().scan(0.0, move |caret, letter| {
            let mut glyph = font.scaled_glyph(if letter.is_control() { ' ' } else { letter });
            glyph.position.x = *caret;
            *caret += font.h_advance(glyph.id) + Self::WEIGHT * self.size / 2.0;
            Some((glyph, *caret))
        })
    }
}
