//! Columns that say which way each edge runs, as those of GMNS, OSMnx, pgRouting and Gephi do.

use super::headings::Columns;
use super::rows::visit_rows;
use crate::Result;
use crate::error::quoted;
use crate::message::{Hint, message};
use crate::model::Way;
use crate::readers::Context;
use crate::readers::vocabulary::{Question, is_closure, is_in, is_restriction, unclear_way};
use crate::text::{Line, Record, Table};

/// Parts of the words for "directed" and "undirected" in other languages.
const FOREIGN_STEMS: &str = "gericht dirig direcion diretto diretta orient irányít skierow yönl \
    řízen směrov riktad suunn κατευθυν ориент направл орієнт спрямов 有向 无向 無向 방향 유향 무향 موجه";

/// A column that gives each edge's direction, and the meaning of each value in it.
pub(super) struct WayColumn {
    column: usize,
    meanings: Vec<(String, Way)>,
}

impl WayColumn {
    pub(super) fn way(&self, record: &Record) -> Way {
        let value = record.get(self.column);
        self.meanings.iter().find(|(known, _)| known == value).map_or(Way::Both, |&(_, way)| way)
    }
}

/// A value of a column, with its first position.
type Value = (String, (usize, usize));
/// A column's distinct values.
type Values = Vec<Value>;

/// The column that gives the edges' direction. Any other that might have gets a note.
pub(super) fn way_column<'a>(
    table: &Table<'a>,
    (header, first): (&Record, Line<'a>),
    columns: Columns,
    context: &mut Context,
) -> Result<Option<WayColumn>> {
    let others = || (0..header.fields.len()).filter(|&column| !columns.uses(column));
    let mut asked: Vec<_> =
        others().filter_map(|column| Some((Question::of(header.get(column))?, column))).collect();
    asked.sort_unstable();
    let mut found = None;
    for (question, column) in asked.into_iter().filter(|_| context.options.directed.is_none()) {
        let values = values(table, (header, first), column)?;
        let heading = header.get(column);
        match meanings(question, &values) {
            Ok(meanings) => {
                found = Some((question, WayColumn { column, meanings }));
                break;
            }
            // The costs of the two ways say all that is needed.
            Err(_) if columns.costs.is_some() => {}
            Err((value, position)) if is_about_direction(question, &values, header, columns) => {
                return Err(unclear_way(heading, value).at(*position));
            }
            Err(_) if question == Question::Type && is_gephi(header, columns) => {
                context.note(message!(
                    "'Type' gives no direction, so the edges are two-way; {} changes that",
                    Hint::DIRECTED
                ));
            }
            Err(_) => {}
        }
    }
    if let Some((Question::Direction, WayColumn { column, .. })) = found {
        let heading = quoted(header.get(column));
        context.note(message!(
            "column {} gives each edge's direction; {} ignores it",
            heading,
            Hint::UNDIRECTED
        ));
    }
    let is_settled = found.is_some() || columns.costs.is_some();
    for heading in others().map(|column| header.get(column)).filter(|name| is_restriction(name)) {
        // Tables often say the same thing twice, as with `oneway` beside `reverse_cost`.
        if !is_settled || is_closure(heading) {
            context.note(format!("column {} is not used", quoted(heading)));
        }
    }
    Ok(found.map(|(_, column)| column))
}

/// The values of a column, up to more than any column of directions has.
fn values<'a>(table: &Table<'a>, top: (&Record, Line<'a>), column: usize) -> Result<Values> {
    const MOST: usize = 64;
    let mut values = Values::new();
    visit_rows(table, top, |record| {
        if values.iter().all(|(known, _)| known != record.get(column)) {
            values.push((record.get(column).into(), record.position(column)));
        }
        values.len() < MOST
    })?;
    if values.len() == MOST {
        values.push(("…".into(), values[MOST - 1].1));
    }
    Ok(values)
}

/// What each value means, or the first whose meaning is unclear.
fn meanings(question: Question, values: &Values) -> Result<Vec<(String, Way)>, &Value> {
    let holds = |words: &str| values.iter().any(|(value, _)| is_in(words, value));
    // Road data writes B for both ways, F or FT along the line, T or TF against it, N for neither.
    let is_lettered =
        matches!(question, Question::IsOneWay | Question::Direction) && holds("B FT TF");
    let meaning = |value: &str| match value {
        "B" | "" if is_lettered => Some(Way::Both),
        "F" if is_lettered => Some(Way::Forward),
        "T" if is_lettered => Some(Way::Backward),
        "N" if is_lettered => Some(Way::Neither),
        _ => question.answer(value),
    };
    values.iter().map(|found| Ok((found.0.clone(), meaning(&found.0).ok_or(found)?))).collect()
}

fn is_gephi(header: &Record, columns: Columns) -> bool {
    (header.get(columns.from), header.get(columns.to)) == ("Source", "Target")
}

/// Whether a column that is not understood surely holds directions.
fn is_about_direction(
    question: Question,
    values: &Values,
    header: &Record,
    columns: Columns,
) -> bool {
    let is_direction = |value: &str| {
        let value = value.to_lowercase();
        is_in("directed undirected", &value)
            || (values.len() <= 3 && FOREIGN_STEMS.split(' ').any(|stem| value.contains(stem)))
    };
    // Gephi exports these headings in every language, and translates the values.
    let is_export = header.values().take(5).eq(["Source", "Target", "Type", "Id", "Label"]);
    question.is_sure()
        || values.iter().any(|(value, _)| is_direction(value))
        || (question == Question::Type && is_gephi(header, columns) && is_export)
}
