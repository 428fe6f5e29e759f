//! The cells from which a move stays on the map, a word at a time.

use std::ops::Range;

use crate::Shape;
use crate::grid::neighbours::Move;

/// Bits that are set where the index, modulo a period, lies in a range.
struct Stripes {
    period: usize,
    set: Range<usize>,
    /// Where the next word starts within the period, and how far each word moves that on.
    phase: usize,
    advance: usize,
    /// The first 128 bits, when the period is shorter than a word.
    pattern: u128,
}

impl Stripes {
    fn new(period: usize, set: Range<usize>, first_word: usize) -> Self {
        let mut pattern = 0;
        if period < 64 {
            let stripe = (1_u128 << set.end) - (1 << set.start);
            (0..128).step_by(period).for_each(|start| pattern |= stripe << start);
        }
        Self { period, set, phase: first_word * 64 % period, advance: 64 % period, pattern }
    }

    #[inline(always)]
    fn next_word(&mut self) -> u64 {
        let (phase, period) = (self.phase, self.period);
        self.phase += self.advance;
        self.phase -= if self.phase >= period { period } else { 0 };
        if period < 64 {
            return (self.pattern >> phase) as u64;
        }
        if self.set.start <= phase && phase + 64 <= self.set.end {
            return u64::MAX;
        }
        let below = |end: usize| ((1_u128 << end.saturating_sub(phase).min(64)) - 1) as u64;
        let stripe = |shift: usize| below(self.set.end + shift) & !below(self.set.start + shift);
        stripe(0) | stripe(period)
    }
}

/// The cells from which a move stays within the columns, and within the rows of its layer.
pub(super) struct Origins {
    cols: Option<Stripes>,
    rows: Option<Stripes>,
}

impl Origins {
    pub(super) fn new(step: &Move, shape: Shape, first_word: usize) -> Self {
        let (rows, cols) = (shape.rows(), shape.cols());
        let [_, from_rows, from_cols] = step.starts(shape);
        let lines = from_rows.start * cols..from_rows.end * cols;
        Self {
            cols: (step.offset.col != 0).then(|| Stripes::new(cols, from_cols, first_word)),
            rows: (step.offset.row != 0 && shape.layers() > 1)
                .then(|| Stripes::new(rows * cols, lines, first_word)),
        }
    }

    #[inline(always)]
    pub(super) fn next_word(&mut self) -> u64 {
        let mut word = u64::MAX;
        if let Some(cols) = &mut self.cols {
            word &= cols.next_word();
        }
        if let Some(rows) = &mut self.rows {
            word &= rows.next_word();
        }
        word
    }
}
