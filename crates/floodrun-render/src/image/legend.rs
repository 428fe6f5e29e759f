//! The legend under a map: a bar for its scale, then keys that flow like words.

use super::canvas::{Canvas, Position};
use super::symbols;
use super::text::Pen;
use crate::picture::{Bar, Key, Sample, Symbol};
use crate::{Picture, colour};

// In pixels, before zooming.
const BAR_HEIGHT: f32 = 72.0;
const BAR_WIDTH: f32 = 520.0;
const ROW_HEIGHT: f32 = 28.0;
const SAMPLE_WIDTH: f32 = 18.0;
const LINE_WIDTH: f32 = 32.0;
const SAMPLE_GAP: f32 = 8.0;
const KEY_GAP: f32 = 22.0;

pub(super) struct Legend<'a> {
    picture: &'a Picture,
    /// Each with its left end and its middle, from the legend's top left.
    keys: Vec<(&'a Key, Position)>,
    width: f32,
    pub(super) height: f32,
    zoom: f32,
    pen: Pen,
}

impl<'a> Legend<'a> {
    pub(super) fn new(picture: &'a Picture, is_moving: bool, width: f32, zoom: f32) -> Self {
        let pen = Pen { size: 16.0 * zoom, colour: colour::QUIET_TEXT };
        let mut height = if picture.bar.is_some() { BAR_HEIGHT * zoom } else { 0.0 };
        let (mut keys, mut x) = (Vec::new(), f32::INFINITY);
        for key in picture.keys_for(is_moving) {
            let key_width = (sample_width(key.sample) + SAMPLE_GAP) * zoom + pen.width(&key.label);
            if x + key_width > width {
                (x, height) = (0.0, height + ROW_HEIGHT * zoom);
            }
            keys.push((key, (x, height - ROW_HEIGHT * zoom / 2.0)));
            x += key_width + KEY_GAP * zoom;
        }
        Self { picture, keys, width, height, zoom, pen }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, (left, top): Position) {
        if let Some(bar) = &self.picture.bar {
            self.draw_bar(canvas, bar, (left, top));
        }
        for &(key, (x, y)) in &self.keys {
            let (x, y) = ((left + x).round(), (top + y).round());
            self.draw_sample(canvas, key.sample, (x, y));
            let indent = (sample_width(key.sample) + SAMPLE_GAP) * self.zoom;
            self.pen.write(canvas, (x + indent, y), &key.label);
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, bar: &Bar, (left, top): Position) {
        let down = |pixels: f32| (top + pixels * self.zoom).round();
        let width = self.width.min(BAR_WIDTH * self.zoom).round();
        self.pen.write(canvas, (left, down(12.0)), &bar.label);
        for x in (0..width as u16).map(f32::from) {
            let colour = self.picture.palette.colour(bar.ink(x / width));
            canvas.rectangle((left + x, down(26.0)), (left + x + 1.0, down(42.0)), colour);
        }
        let (pen, stroke) = (Pen { size: 14.0 * self.zoom, ..self.pen }, self.zoom.round());
        let mut free_from = 0.0;
        for (share, value) in bar.graduations() {
            let (x, half) = (left + share * (width - stroke), pen.width(&value) / 2.0);
            canvas.rectangle((x, down(42.0)), (x + stroke, down(47.0)), pen.colour);
            let start = (x - half).min(left + self.width - 2.0 * half).max(left);
            if start >= free_from {
                pen.write(canvas, (start, down(57.0)), &value);
                free_from = start + 2.0 * half + pen.size / 2.0;
            }
        }
    }

    fn draw_sample(&self, canvas: &mut Canvas, sample: Sample, (x, y): Position) {
        let (width, half) = (sample_width(sample) * self.zoom, 8.0 * self.zoom);
        let (from, to) = ((x + 1.0, y - half), (x + 1.0 + 2.0 * half, y + half));
        match sample {
            Sample::Fill(ink) => {
                canvas.rectangle(from, to, self.picture.palette.colour(ink));
                if self.picture.palette.colour(ink).distance(colour::PAPER) < 3000 {
                    canvas.frame(from, to, 1.0, colour::OUTLINE);
                }
            }
            Sample::Mark(Symbol::Cut) => canvas.rectangle(from, to, Symbol::Cut.colour()),
            Sample::Mark(symbol) => symbols::mark(canvas, symbol, (x + width / 2.0, y), half),
            Sample::Line | Sample::Dashes => {
                let step = [(x + 2.0 * self.zoom, y), (x + width - 2.0 * self.zoom, y)];
                symbols::route(canvas, &[step], 3.2 * self.zoom, sample == Sample::Dashes);
            }
            Sample::Edge => {
                let inset = (3.0 * self.zoom).round();
                let (from, to) = ((from.0 + inset, from.1 + inset), (to.0 - inset, to.1 - inset));
                canvas.frame(from, to, inset, colour::GOAL);
            }
        }
    }
}

fn sample_width(sample: Sample) -> f32 {
    if matches!(sample, Sample::Line | Sample::Dashes) { LINE_WIDTH } else { SAMPLE_WIDTH }
}
