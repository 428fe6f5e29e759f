//! Kinds of input. Each knows how a case is read, written, generated and made smaller.

pub(crate) mod board;
pub(crate) mod chess;
pub(crate) mod letters;
pub(crate) mod map;
pub(crate) mod network;
pub(crate) mod number_line;

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use crate::Result;
use crate::reader::Reader;
use crate::task::{joined, line};

pub(crate) trait Format: Send + Sync + 'static {
    type Case: Clone + Send + Sync + 'static;
    /// Something that a case can have less of, such as rows or edges.
    type Part: Copy + Send + Sync + 'static;
    /// In the order in which shrinking tries them.
    const PARTS: &'static [Self::Part];

    /// The format in words, with its bounds.
    fn describe(&self) -> String;

    /// Takes any case that makes sense, in bounds or not.
    fn read(&self, reader: &mut Reader) -> Result<Self::Case>;

    fn write(&self, case: &Self::Case, text: &mut String);

    /// A case written in the source code: by default as input, with `/` between lines.
    fn sketch(&self, sketch: &str) -> Self::Case {
        self.read(&mut Reader::new(&sketch.replace('/', "\n"))).expect("sketches are well formed")
    }

    /// Whether the real judge could give this case.
    fn is_legal(&self, case: &Self::Case) -> bool;

    /// Its cells, or its nodes and edges.
    fn size(&self, case: &Self::Case) -> usize;

    /// Roughly how many places a plain solution visits. It sets the default time limit.
    fn work(&self, case: &Self::Case) -> usize {
        self.size(case)
    }

    /// The `span` at which [`random`](Self::random) makes cases as large as this one.
    fn span(&self, case: &Self::Case) -> usize;

    /// A legal case whose side, or number of nodes, is at most about `span`.
    fn random(&self, span: usize, random: &mut Rng) -> Self::Case;

    /// The `span` of the largest legal cases.
    fn widest_span(&self) -> usize;

    /// A few legal cases that fill `span`, or their bounds, each hard in its own way.
    fn hardest(&self, span: usize, random: &mut Rng) -> Vec<Self::Case>;

    fn extent(&self, case: &Self::Case, part: Self::Part) -> Extent;

    /// `case` without that range of `part`. It must be simpler; it need not be legal.
    fn without(&self, case: &Self::Case, part: Self::Part, range: Range<usize>) -> Self::Case;
}

/// How much of a part there is to take away.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    /// Any run of these items can go.
    Items(usize),
    /// A number that can be lowered by up to this much. Only the length of a range matters.
    Amount(usize),
    /// Changes that can only be tried one at a time.
    Choices(usize),
}

/// The counterpart of [`Reader::header`].
fn header_text(layout: &str, value: impl Fn(&str) -> usize) -> String {
    layout.lines().map(|names| line(joined(names.split(' ').map(&value), " "))).collect()
}

fn header_in_words(layout: &str) -> String {
    format!("A line `{}`", layout.replace('\n', "`, then a line `"))
}

fn bounds_in_words<T: std::fmt::Display>(bounds: &RangeInclusive<T>) -> String {
    format!("{} to {}", bounds.start(), bounds.end())
}

/// A number within `bounds` and at most `span`, if that can be; usually in the upper half.
fn up_to(span: usize, bounds: &RangeInclusive<usize>, random: &mut Rng) -> usize {
    let most = span.clamp(*bounds.start(), *bounds.end());
    let least = if random.u8(..5) == 0 { 0 } else { most.div_ceil(2) };
    random.usize(least.max(*bounds.start())..=most)
}

fn one_of<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())]
}
