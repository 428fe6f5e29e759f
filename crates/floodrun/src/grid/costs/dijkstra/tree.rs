//! Which source each cell belongs to, worked out from finished labels.
//!
//! A step is tight when it offers exactly the label that its cell holds. Each source in turn claims
//! the unclaimed cells that tight steps lead to, so a tie goes to the earliest source, free steps
//! make no loops, and the result does not depend on the order in which the labels were found.

use std::collections::VecDeque;

use super::square::List;
use super::{BATCH, Rule, Square};
use crate::results::NONE;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::{Distance, Result};

pub(crate) struct Claims<'a, R: Rule> {
    rule: &'a R,
    labels: &'a [R::Label],
    /// [`NONE`] where unclaimed.
    pub(crate) owners: Vec<u32>,
    /// The cell that each was claimed from, unless it is left empty.
    pub(crate) parents: Vec<u32>,
    /// Depth first stays in cache, but would wander about on free cells.
    breadth_first: bool,
    waiting: VecDeque<u32>,
    square: Option<Square<'a>>,
    /// Where the tight steps of a batch go to, and come from.
    steps: [Vec<u32>; 2],
    ticker: Ticker,
    /// The work of one cell.
    weight: usize,
}

impl<'a, R: Rule> Claims<'a, R> {
    pub(crate) fn new(rule: &'a R, labels: &'a [R::Label], free_steps: bool) -> Result<Self> {
        let parents = memory::filled(labels.len(), NONE)?;
        Ok(Self { parents, breadth_first: free_steps, ..Self::without_parents(rule, labels)? })
    }

    pub(crate) fn without_parents(rule: &'a R, labels: &'a [R::Label]) -> Result<Self> {
        let len = labels.len();
        let (owners, parents) = (memory::filled(len, NONE)?, Vec::new());
        let room = BATCH * rule.lattice().moves.len() + 8;
        let (square, steps) = (rule.square(), [memory::zeroed(room)?, memory::zeroed(room)?]);
        let (waiting, (ticker, weight)) = (VecDeque::new(), rule.lattice().ticker());
        Ok(Self {
            rule,
            labels,
            owners,
            parents,
            breadth_first: false,
            waiting,
            square,
            steps,
            ticker,
            weight,
        })
    }

    /// Gives `owner` the cell `source` and all that it leads to, unless it is taken.
    pub(crate) fn claim(&mut self, source: u32, owner: u32) -> Result<()> {
        if self.owners[source as usize] != NONE {
            return Ok(());
        }
        self.owners[source as usize] = owner;
        if self.rule.lattice().is_line() {
            return self.claim_along_line(source as usize, owner);
        }
        self.waiting.push_back(source);
        let Self { rule, labels, square, owners, parents, waiting, steps: [to, from], .. } = self;
        let mut batch = [0; BATCH];
        while !waiting.is_empty() {
            let batch = &mut batch[..waiting.len().min(BATCH)];
            let take = if self.breadth_first { VecDeque::pop_front } else { VecDeque::pop_back };
            batch.fill_with(|| take(waiting).unwrap_or(source));

            // Both ways list the same steps in the same order, so routes do not depend on the CPU.
            let mut to = List { cells: to, len: 0 };
            let mut rest = &*batch;
            while !rest.is_empty() {
                if let Some(square) = square {
                    let done = square.tight(bytemuck::cast_slice(labels), rest, (&mut to, from));
                    rest = &rest[done..];
                }
                let Some((&cell, later)) = rest.split_first() else { break };
                list_tight(*rule, labels, cell, (&mut to, from));
                rest = later;
            }

            waiting.try_reserve(to.len).map_err(|_| memory::refused::<u32>(waiting.len()))?;
            for (&to, &from) in to.as_slice().iter().zip(from.iter()) {
                if owners[to as usize] == NONE {
                    owners[to as usize] = owner;
                    if let Some(parent) = parents.get_mut(to as usize) {
                        *parent = from;
                    }
                    waiting.push_back(to);
                }
            }
            self.ticker.tick(batch.len() * self.weight)?;
        }
        Ok(())
    }

    fn claim_along_line(&mut self, source: usize, owner: u32) -> Result<()> {
        let (rule, labels) = (self.rule, self.labels);
        let (owners, parents) = (self.owners.as_mut_slice(), self.parents.as_mut_slice());
        for by in &rule.lattice().moves {
            let (mut from, mut to) = (source, source.wrapping_add_signed(by.delta));
            while owners.get(to) == Some(&NONE)
                && labels[to] < R::Label::UNREACHABLE
                && labels[to] == rule.step(rule.origin(from), labels[from], by, to)
            {
                owners[to] = owner;
                if let Some(parent) = parents.get_mut(to) {
                    *parent = from as u32;
                }
                (from, to) = (to, to.wrapping_add_signed(by.delta));
                self.ticker.tick(1)?;
            }
        }
        Ok(())
    }
}

/// Adds the tight steps from `cell` to the lists of where they go `to`, and where `from`.
#[inline(always)]
fn list_tight<R: Rule>(
    rule: &R,
    labels: &[R::Label],
    cell: u32,
    (to, from): (&mut List, &mut [u32]),
) {
    let (lattice, origin, label) =
        (rule.lattice(), rule.origin(cell as usize), labels[cell as usize]);
    let (output, mut len) = (&mut *to.cells, to.len);
    lattice.each_move(
        cell as usize,
        #[inline(always)]
        |by, next| {
            let offer = rule.step(origin, label, by, next);
            let mut tight = (offer == labels[next]) & (offer < R::Label::UNREACHABLE);
            if lattice.minds_corners() {
                tight = tight && !lattice.cuts_corner(cell as usize, by);
            }
            (output[len], from[len]) = (next as u32, cell);
            len += usize::from(tight);
        },
    );
    to.len = len;
}
