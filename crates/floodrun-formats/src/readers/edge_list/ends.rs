//! A check of the columns taken as an edge's ends, where no heading says which they are.

use std::collections::HashSet;

use super::headings::{self, Columns};
use super::rows::visit_rows;
use crate::error::quoted;
use crate::readers::Context;
use crate::text::{Line, Record, Table};
use crate::{Error, Result};

/// This many rows and columns are enough to see which columns share their values.
const ROWS: usize = 10_000;
const COLUMNS: usize = 8;

/// A node stands at the start of one edge and at the end of another. So if the columns taken share
/// no value, and two others share many, those are likelier to be the ends.
pub(super) fn check_guessed_ends<'a>(
    table: &Table<'a>,
    (header, first): (&Record, Line<'a>),
    columns: Columns,
    context: &mut Context,
) -> Result<()> {
    let is_candidate =
        |&column: &usize| !header.get(column).is_empty() && Some(column) != columns.weight;
    let candidates: Vec<_> = (0..header.fields.len()).filter(is_candidate).take(COLUMNS).collect();
    if context.options.ends.is_some() || headings::names_ends(header) || candidates.len() <= 2 {
        return Ok(());
    }
    let [from, to] = [columns.from, columns.to].map(|column| quoted(header.get(column)));
    context
        .note(format!("the edges run from column {from} to column {to}; --ends A,B picks others"));
    if headings::named_ends(header).is_some() {
        return Ok(());
    }
    let (mut values, mut rows) = (vec![HashSet::new(); header.fields.len()], 0);
    visit_rows(table, (header, first), |record| {
        for &column in candidates.iter().filter(|&&column| !record.get(column).is_empty()) {
            values[column].insert(record.get(column).to_owned());
        }
        rows += 1;
        rows < ROWS
    })?;
    let shared = |one: usize, other: usize| values[one].intersection(&values[other]).count();
    let share_many = |&(one, other): &(usize, usize)| {
        let most = values[one].len().max(values[other].len());
        most > 1 && shared(one, other) * 3 >= most
    };
    let mut pairs = candidates.iter().zip(&candidates[1..]).map(|(&one, &other)| (one, other));
    match pairs.find(share_many).filter(|_| shared(columns.from, columns.to) == 0) {
        Some((one, other)) => {
            let [one, other] = [one, other].map(|column| quoted(header.get(column)));
            let message = format!(
                "the ends may be {from} and {to}, or {one} and {other}; name them with --ends A,B"
            );
            Err(Error::ambiguous(message).at((header.line.number, 1)))
        }
        None => Ok(()),
    }
}
