//! Which source each cell belongs to, worked out from finished labels.
//!
//! A step is tight when it offers exactly the label that its cell holds. Each source in turn claims
//! the unclaimed cells that tight steps lead to, so a tie goes to the earliest source, free steps
//! make no loops, and the result does not depend on the order in which the labels were found.

use super::Rule;
use crate::results::NONE;
use crate::watch::Ticker;
use crate::{Distance, Result, memory};

pub(crate) struct Claims<'a, R: Rule> {
    rule: &'a R,
    labels: &'a [R::Label],
    /// [`NONE`] where unclaimed.
    pub(crate) owners: Vec<u32>,
    /// The cell that each was claimed from, unless it is left empty.
    pub(crate) parents: Vec<u32>,
    front: Vec<u32>,
    next: Vec<u32>,
    ticker: Ticker,
}

impl<'a, R: Rule> Claims<'a, R> {
    pub(crate) fn new(rule: &'a R, labels: &'a [R::Label]) -> Result<Self> {
        let parents = memory::filled(labels.len(), NONE)?;
        Ok(Self { parents, ..Self::without_parents(rule, labels)? })
    }

    pub(crate) fn without_parents(rule: &'a R, labels: &'a [R::Label]) -> Result<Self> {
        let len = labels.len();
        let (owners, parents) = (memory::filled(len, NONE)?, Vec::new());
        let (front, next) = (Vec::new(), Vec::new());
        Ok(Self { rule, labels, owners, parents, front, next, ticker: Ticker::new(len) })
    }

    /// Gives `owner` the cell `source` and all that it leads to, unless it is taken.
    pub(crate) fn claim(&mut self, source: u32, owner: u32) -> Result<()> {
        let Self { rule, labels, owners, parents, front, next, ticker } = self;
        if owners[source as usize] != NONE {
            return Ok(());
        }
        owners[source as usize] = owner;
        front.push(source);
        while !front.is_empty() {
            for &cell in front.iter() {
                memory::grow(next, rule.lattice().moves.len())?;
                let (origin, label) = (rule.origin(cell as usize), labels[cell as usize]);
                rule.lattice().each_move(cell as usize, |by, to| {
                    let tight = rule.step(origin, label, by, to) == labels[to];
                    if tight & (owners[to] == NONE) & (labels[to] != R::Label::UNREACHABLE) {
                        owners[to] = owner;
                        if let Some(parent) = parents.get_mut(to) {
                            *parent = cell;
                        }
                        next.push(to as u32);
                    }
                });
                ticker.tick(1)?;
            }
            front.clear();
            std::mem::swap(front, next);
        }
        Ok(())
    }
}
