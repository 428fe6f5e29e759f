//! Names on tags beside their points. `web/basemap.js` places them by the same rule.

use super::canvas::{Canvas, Position};
use super::text::Pen;
use crate::colour::{self, Rgb};

// In pixels, before zooming.
const TEXT_SIZE: f32 = 15.0;
const TAG_HEIGHT: f32 = 18.0;
const WIDEST_TEXT: f32 = 170.0;
const PADDING: f32 = 4.0;

/// The top left and bottom right corners of a rectangle.
pub(super) type Bounds = (Position, Position);

pub(super) struct Tags {
    /// The map, which no tag leaves.
    pub(super) within: Bounds,
    /// What no tag may hide: the marks, and the tags so far.
    pub(super) taken: Vec<Bounds>,
    /// From a point to its tag.
    pub(super) gap: f32,
    pub(super) zoom: f32,
}

impl Tags {
    /// Writes `text` right of a point, or else left of it, above or below, if there is room.
    pub(super) fn write(&mut self, canvas: &mut Canvas, (x, y): Position, text: &str, fill: Rgb) {
        let pen = Pen { size: TEXT_SIZE * self.zoom, colour: fill.legible_text() };
        let text = pen.shorten(text, WIDEST_TEXT * self.zoom);
        let (width, height) =
            (pen.width(&text) + 2.0 * PADDING * self.zoom, TAG_HEIGHT * self.zoom);
        let centred = (x - width / 2.0).min(self.within.1.0 - width).max(self.within.0.0);
        let corners = [
            (x + self.gap, y - height / 2.0),
            (x - self.gap - width, y - height / 2.0),
            (centred, y - self.gap - height),
            (centred, y + self.gap),
        ];
        let mut places = corners.into_iter().map(|(x, y)| ((x, y), (x + width, y + height)));
        let Some((from, to)) = places.find(|&place| self.is_free(place)) else { return };
        canvas.rectangle(from, to, fill);
        canvas.frame(from, to, self.zoom.round(), colour::TEXT);
        pen.write(canvas, (from.0 + PADDING * self.zoom, from.1 + height / 2.0), &text);
        self.taken.push((from, to));
    }

    fn is_free(&self, (from, to): Bounds) -> bool {
        let (first, last) = self.within;
        let is_inside = from.0 >= first.0 && from.1 >= first.1 && to.0 <= last.0 && to.1 <= last.1;
        let overlaps = |&(a, b): &Bounds| from.0 < b.0 && a.0 < to.0 && from.1 < b.1 && a.1 < to.1;
        is_inside && !self.taken.iter().any(overlaps)
    }
}
