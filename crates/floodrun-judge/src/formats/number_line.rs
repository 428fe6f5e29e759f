//! Two positions on a number line.

use std::ops::Range;

use fastrand::Rng;

use super::format::{Extent, Format, HardCase};
use crate::error::Result;
use crate::reader::Reader;
use crate::shape::InputShape;

pub(crate) struct NumberLine {
    /// The greatest legal position.
    pub(crate) end: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Positions {
    pub(crate) from: usize,
    pub(crate) to: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// Halving keeps the pattern of doublings that a failure may need.
    Halves,
    Both,
    From,
    To,
}

/// Positions up to this many times the span are drawn.
const POSITIONS_A_SPAN: usize = 8;

impl Format for NumberLine {
    type Case = Positions;
    type Part = Part;
    const PARTS: &'static [Part] = &[Part::Halves, Part::Both, Part::From, Part::To];

    fn describe(&self) -> String {
        format!("A line `N K`, each 0 to {}.", self.end)
    }

    fn read(&self, reader: &mut Reader) -> Result<Positions> {
        let header = reader.header("N K")?;
        let [from, to] = ["N", "K"].map(|name| header.get(name).unwrap_or(0));
        Ok(Positions { from, to })
    }

    fn write(&self, case: &Positions, text: &mut String) {
        *text += &format!("{} {}\n", case.from, case.to);
    }

    fn is_legal(&self, case: &Positions) -> bool {
        case.from.max(case.to) <= self.end
    }

    fn size(&self, case: &Positions) -> usize {
        case.from + case.to
    }

    /// A plain solution may sweep the whole line, however small the input.
    fn work(&self, _: &Positions) -> usize {
        2 * self.end
    }

    fn span(&self, case: &Positions) -> usize {
        case.from.max(case.to).div_ceil(POSITIONS_A_SPAN)
    }

    fn random(&self, span: usize, random: &mut Rng) -> Positions {
        let most = self.end.min(span * POSITIONS_A_SPAN);
        let to = random.usize(..=most);
        // Only a start below the goal makes doubling worth a thought.
        let from = match random.u8(..4) {
            0 => random.usize(..=most),
            1 => random.usize(..=to.min(9)),
            _ => random.usize(..=to),
        };
        Positions { from, to }
    }

    fn widest_span(&self) -> usize {
        self.end / POSITIONS_A_SPAN
    }

    fn hardest(&self, span: usize, _: &mut Rng) -> Vec<HardCase<Positions>> {
        let end = self.end.min(span * POSITIONS_A_SPAN);
        let ends = [(0, end), (end, end), (end / 2, end - 1), (end * 3 / 4, end), (end, 0)];
        let shape = |to| if to == 0 { InputShape::LongestRoute } else { InputShape::FarApart };
        ends.map(|(from, to)| (shape(to), Positions { from, to })).into()
    }

    fn extent(&self, &Positions { from, to }: &Positions, part: Part) -> Extent {
        match part {
            Part::Halves => Extent::Choices(usize::from(from + to > 0)),
            Part::Both => Extent::Amount(from.min(to)),
            Part::From => Extent::Amount(from),
            Part::To => Extent::Amount(to),
        }
    }

    fn without(
        &self,
        &Positions { from, to }: &Positions,
        part: Part,
        range: Range<usize>,
    ) -> Positions {
        let less = range.len();
        match part {
            Part::Halves => Positions { from: from / 2, to: to / 2 },
            Part::Both => Positions { from: from - less, to: to - less },
            Part::From => Positions { from: from - less, to },
            Part::To => Positions { from, to: to - less },
        }
    }
}
