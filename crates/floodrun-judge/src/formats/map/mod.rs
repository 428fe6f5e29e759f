//! A header, then rows of symbols.

mod generate;
mod read;
mod shrink;

use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use super::board::{Board, FLOOR, GOAL, START, WALL};
use super::{Extent, Format, bounds_in_words, header_in_words, header_text};
use crate::Result;
use crate::reader::Reader;
use shrink::Part;

pub(crate) struct Map {
    /// Of `R` rows, `C` columns, `N` both, `H` layers, and `K`.
    pub(crate) header: &'static str,
    /// Whether spaces set the cells apart.
    pub(crate) spaced: bool,
    /// Each symbol as the judge writes it, and what it is on a [`Board`].
    pub(crate) symbols: &'static [(&'static str, u8)],
    pub(crate) sides: RangeInclusive<usize>,
    pub(crate) layers: RangeInclusive<usize>,
    pub(crate) budget: RangeInclusive<usize>,
    /// What a cell becomes when shrinking takes it away.
    pub(crate) blank: u8,
    pub(crate) promise: Promise,
}

/// What the problem promises of its maps. Where a start or a goal has a symbol there is exactly
/// one, unless the promise says otherwise.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Promise {
    Nothing,
    OneGoalOrMore,
    /// Not every cell is a wall.
    AnOpenCell,
    /// The top left and bottom right cells are open.
    OpenCorners,
    /// They are open, and a route joins them.
    JoinedCorners,
}

impl Map {
    /// `R C`, then packed rows, with no promise.
    pub(crate) const fn new(
        sides: RangeInclusive<usize>,
        symbols: &'static [(&'static str, u8)],
    ) -> Self {
        Self {
            header: "R C",
            spaced: false,
            symbols,
            sides,
            layers: 1..=1,
            budget: 0..=0,
            blank: FLOOR,
            promise: Promise::Nothing,
        }
    }

    /// How the judge writes `meaning`.
    pub(crate) fn symbol(&self, meaning: u8) -> Option<&'static str> {
        self.symbols.iter().find(|symbol| symbol.1 == meaning).map(|symbol| symbol.0)
    }

    fn is_square(&self) -> bool {
        self.header == "N"
    }

    fn has_open_corners(&self) -> bool {
        matches!(self.promise, Promise::OpenCorners | Promise::JoinedCorners)
    }

    /// The start and the goal, if they have symbols.
    fn landmarks(&self) -> impl Iterator<Item = u8> {
        [START, GOAL].into_iter().filter(|&mark| self.symbol(mark).is_some())
    }

    /// What makes `board` meaningless at any size, with the cell at fault if there is one.
    fn flaw(&self, board: &Board) -> Option<(Option<usize>, String)> {
        for mark in self.landmarks() {
            let (symbol, found) = (self.symbol(mark)?, board.find(mark));
            let role = if mark == START { "start" } else { "goal" };
            let may_repeat = mark == GOAL && self.promise == Promise::OneGoalOrMore;
            if found.is_empty() {
                return Some((None, format!("the map has no {role}, '{symbol}'")));
            } else if found.len() > 1 && !may_repeat {
                return Some((
                    Some(found[1]),
                    format!("a second {role}, '{symbol}'; there is one"),
                ));
            }
        }
        let corners = [(0, "top left"), (board.cells.len() - 1, "bottom right")];
        let walled = corners.into_iter().find(|&(index, _)| board.cells[index] == WALL);
        if let Some((index, name)) = walled.filter(|_| self.has_open_corners()) {
            let open = self.symbol(FLOOR)?;
            return Some((Some(index), format!("the {name} cell must be open, '{open}'")));
        }
        if self.promise == Promise::JoinedCorners
            && board.grid().ok()?.path((0, 0), board.corner()).ok()?.is_none()
        {
            return Some((
                None,
                "no route joins the corners, though the problem promises one".into(),
            ));
        }
        None
    }
}

impl Format for Map {
    type Case = Board;
    type Part = Part;
    const PARTS: &'static [Part] = &Part::ALL;

    fn describe(&self) -> String {
        let sides = bounds_in_words(&self.sides);
        let (mut text, rows) = (header_in_words(self.header), "R rows of C");
        let (bounds, mut rows) = match self.is_square() {
            true => (format!(", the side of a square map, {sides}"), "N rows of N".to_owned()),
            false => (format!(", with C columns and R rows, each {sides}"), rows.to_owned()),
        };
        text += &bounds;
        if self.header.contains('H') {
            text += &format!(", and H layers, {}", bounds_in_words(&self.layers));
            rows = format!("H blocks of {rows}");
        }
        if self.header.contains('K') {
            text += &format!("; K is {}", bounds_in_words(&self.budget));
        }
        let spacing = if self.spaced { "set apart by spaces" } else { "with no spaces" };
        format!("{text}. Then {rows} cells, {spacing}.")
    }

    fn read(&self, reader: &mut Reader) -> Result<Board> {
        read::read(self, reader)
    }

    fn write(&self, board: &Board, text: &mut String) {
        *text += &header_text(self.header, |name| match name {
            "H" => board.sides[0],
            "C" => board.cols(),
            "K" => board.budget,
            _ => board.rows(),
        });
        for row in board.cells.chunks(board.cols()) {
            for (col, &cell) in row.iter().enumerate() {
                *text += if self.spaced && col > 0 { " " } else { "" };
                *text += self.symbol(cell).expect("a board holds only its problem's symbols");
            }
            text.push('\n');
        }
    }

    /// Rows in the alphabet of [`Board`] between `/`, layers between `|`, and any `K` before `:`.
    /// Walls pad the map to the smallest legal size, and `K` is brought within its bounds.
    fn sketch(&self, sketch: &str) -> Board {
        let (budget, layers) = sketch.split_once(':').unwrap_or(("0", sketch));
        let budget = budget.parse::<usize>().expect("sketches are well formed");
        let layers: Vec<Vec<&str>> = layers.split('|').map(|it| it.split('/').collect()).collect();
        let mut sides = [layers[0].len(), layers[0][0].len()].map(|it| it.max(*self.sides.start()));
        if self.is_square() {
            sides = [sides[0].max(sides[1]); 2];
        }
        let budget = budget.clamp(*self.budget.start(), *self.budget.end());
        Board::from_fn([layers.len(), sides[0], sides[1]], budget, |[layer, row, col]| {
            layers[layer].get(row).and_then(|row| row.as_bytes().get(col)).map_or(WALL, |&it| it)
        })
    }

    fn is_legal(&self, board: &Board) -> bool {
        let [layers, rows, cols] = board.sides;
        self.layers.contains(&layers)
            && self.sides.contains(&rows)
            && self.sides.contains(&cols)
            && (rows == cols || !self.is_square())
            && self.budget.contains(&board.budget)
            && (self.promise != Promise::AnOpenCell || board.cells.iter().any(|&it| it != WALL))
            && self.flaw(board).is_none()
    }

    fn size(&self, board: &Board) -> usize {
        board.cells.len()
    }

    fn work(&self, board: &Board) -> usize {
        let doors = (b'A'..=b'F').filter(|door| board.cells.contains(door)).count();
        (board.cells.len() * (board.budget + 1)) << doors
    }

    fn span(&self, board: &Board) -> usize {
        board.rows().max(board.cols())
    }

    fn random(&self, span: usize, random: &mut Rng) -> Board {
        generate::random(self, span, random)
    }

    fn widest_span(&self) -> usize {
        *self.sides.end()
    }

    fn hardest(&self, span: usize, random: &mut Rng) -> Vec<Board> {
        generate::hardest(self, span, random)
    }

    fn extent(&self, board: &Board, part: Part) -> Extent {
        shrink::extent(self, board, part)
    }

    fn without(&self, board: &Board, part: Part, range: Range<usize>) -> Board {
        shrink::without(self, board, part, range)
    }
}
