//! What stands above an edge list's first edge: comments, titles, column names or `N M`.

use super::declared::konect_weights;
use super::ends::check_guessed_ends;
use super::headings::{self, Columns};
use super::ways::{WayColumn, way_column};
use crate::error::quoted;
use crate::message::{Hint, message};
use crate::readers::Context;
use crate::readers::preamble::note_title;
use crate::readers::vocabulary::{is_in, is_restriction, words};
use crate::text::{Line, Lines, Record, Records, Separator, Table, numerals, signs};
use crate::{Error, ReadOptions, Result};

/// A header lies no further down than this many records.
const DEEPEST_HEADER: usize = 10;

pub(super) struct Layout<'a> {
    /// The first edge's line, if there is an edge.
    pub(super) first: Option<Line<'a>>,
    pub(super) columns: Columns,
    pub(super) ways: Option<WayColumn>,
    /// The table is OSMnx's, which may list a two-way street once for each way.
    pub(super) lists_ways_back: bool,
    /// The column names.
    pub(super) header: Option<Line<'a>>,
    /// A line `N M` that is surely no edge.
    pub(super) size: Option<Line<'a>>,
}

/// Headings of numbers that are no lengths.
const NO_WEIGHTS: &str = "sign polarity sentiment vote rating timestamp unixts unixtime ts date \
    year type label layer key id";

pub(super) fn sure_header(table: &Table, options: &ReadOptions) -> Option<usize> {
    // A title such as "Flights from A to B" has the words too, but not the width.
    let is_header = |record: &Record| {
        record.width + 1 >= table.width
            && (table.is_delimited() || record.width == table.width)
            && headings::is_sure(record, options)
    };
    let at = table.head.iter().take(DEEPEST_HEADER).position(is_header)?;
    let is_edge = |record: &Record| record.width == table.width && recurs(table, record, options);
    (options.header != Some(false) && !table.head[..at].iter().any(is_edge)).then_some(at)
}

/// Whether one of a record's first two fields is a node further down, or is asked about.
fn recurs(table: &Table, record: &Record, options: &ReadOptions) -> bool {
    let is_node = |name: &str| {
        options.places.iter().any(|place| place == name) || table.holds_after(record.line, name)
    };
    record.values().take(2).filter(|name| !numerals::is_numeral(name)).any(is_node)
}

pub(super) fn layout<'a>(table: &Table<'a>, context: &mut Context) -> Result<Layout<'a>> {
    let (options, head) = (context.options, &table.head[..]);
    let (titles, is_headed) = match sure_header(table, options) {
        Some(at) => (at, true),
        None if options.header == Some(false) => (0, false),
        None => guess(table, context)?,
    };
    head[..titles].iter().for_each(|record| note_title(record.line, context));
    let mut rest = &head[titles..];
    let header = if is_headed { rest.split_off_first() } else { None };
    let is_size = |record: &&Record| {
        signs::size(record.line.text).is_some()
            && !is_headed
            && options.header.unwrap_or(record.width != table.width)
    };
    let size = rest.first().filter(is_size).map(|record| record.line);
    let rest = &rest[usize::from(size.is_some())..];

    let (first, commented) = (rest.first().map(|r| r.line), commented_header(table, context));
    let names = header.or(commented.as_ref());
    let columns = match names {
        Some(names) => Columns::headed(names, options)?,
        None => unheaded(table, rest, context)?,
    };
    let mut ways = None;
    if let Some(top) = names.zip(first) {
        check_guessed_ends(table, top, columns, context)?;
        ways = way_column(table, top, columns, context)?;
        note_unused_numbers(table, top.0, columns, context)?;
    }
    let lists_ways_back =
        names.is_some_and(|names| names.values().any(|n| is_in("key reversed", n)));
    Ok(Layout { first, columns, ways, lists_ways_back, header: header.map(|r| r.line), size })
}

/// The columns of a table with no names for them, whose first rows are `rows`.
fn unheaded(table: &Table, rows: &[Record], context: &mut Context) -> Result<Columns> {
    let empty = |record: &Record| record.fields.iter().take_while(|f| f.1.is_empty()).count();
    let margin = rows.iter().map(empty).min().unwrap_or(0);
    let width = if rows.is_empty() { 2 } else { table.width };
    let mut columns = Columns::unheaded(margin, width, context.options)?;
    match (columns.weight, konect_weights(table).as_deref()) {
        (Some(_), Some(kind @ ("signed" | "multisigned" | "dynamic"))) => {
            columns.weight = None;
            context.note(format!(
                "the third column is no weight in a {kind} network; every edge counts 1"
            ));
        }
        (Some(weight), _) if context.options.ends.is_some() => {
            context.note(message!(
                "column {} is the weight; {} ignores it",
                weight + 1,
                Hint::UNWEIGHTED
            ));
        }
        _ if context.options.ends.is_none() && width > margin + 3 => {
            context.note(message!(
                "the columns after the third are ignored; {} picks other ends",
                Hint::ENDS
            ));
        }
        _ => {}
    }
    Ok(columns)
}

/// Column names in the comment just above the edges, as NumPy and SNAP write them. Without a header
/// a third column is the weight, so they count only if they name one, or say that it is none.
pub(super) fn commented_header<'a>(table: &Table<'a>, context: &mut Context) -> Option<Record<'a>> {
    let options = context.options;
    let first = table.head.first()?.line.number;
    let line = *table.comments.iter().rfind(|line| line.number < first)?;
    let text = signs::comment(line.text)?;
    let start = line.start + (text.as_ptr().addr() - line.text.as_ptr().addr());
    let line = Line { text, start, ..line };
    let split = |separator| {
        let mut record = Record::new(line);
        Records::new(table.text, Lines::new(""), separator).split(line, &mut record).ok()?;
        (record.width == table.width).then_some(record)
    };
    let record = split(table.separator).or_else(|| split(Separator::Spaces))?;
    if options.ends.is_some() {
        return headings::is_sure(&record, options).then_some(record);
    }
    let columns =
        Columns::headed(&record, options).ok().filter(|_| headings::names_ends(&record))?;
    let third = record.get(2);
    let is_no_weight = is_in(NO_WEIGHTS, &words(third).concat()) || is_restriction(third);
    if columns.weight.is_some() || is_no_weight || columns.from.max(columns.to) > 1 {
        return Some(record);
    }
    if !third.is_empty() && !options.unweighted {
        context.note(message!(
            "column {} is the weight; {} ignores it",
            quoted(third),
            Hint::UNWEIGHTED
        ));
    }
    None
}

/// With no telling names: how many records are titles, and whether a header follows them.
fn guess(table: &Table, context: &mut Context) -> Result<(usize, bool)> {
    let (options, head) = (context.options, &table.head[..]);
    let is_numeric: Vec<bool> = (0..table.width.min(Record::KEPT))
        .map(|column| table.mostly(|record| numerals::is_numeral(record.get(column))))
        .collect();
    let is_unlike_edges = |record: &Record| {
        let misfits = |(column, &numeric): (usize, &bool)| {
            numeric && !numerals::is_numeral(record.get(column))
        };
        is_numeric.iter().enumerate().any(misfits)
    };
    let is_text = |record: &Record| !record.values().any(numerals::is_numeral);
    let is_header = |record: &Record| {
        record.width == table.width
            && is_text(record)
            && (is_unlike_edges(record) || headings::is_likely(record))
    };
    let is_title = |record: &Record| {
        let is_odd = record.width != table.width
            || (table.width > 2 && is_unlike_edges(record) && !table.is_delimited());
        signs::is_rule(record.line.text) || (is_odd && record.values().any(signs::is_word))
    };
    let is_above = |record: &&Record| {
        (is_header(record) || is_title(record)) && !recurs(table, record, options)
    };
    let above = head[..head.len().saturating_sub(1)].iter().take_while(is_above).count();
    let is_size = |record: &Record| signs::size(record.line.text).is_some();
    if above > 0 && is_header(&head[above - 1]) && head[above].width == table.width {
        return Ok((above - 1, true));
    }
    let [first, second, ..] = &head[above..] else { return Ok((above, false)) };
    if options.header == Some(true) {
        return Ok((above, !is_size(first)));
    }
    // Over named nodes, unknown column names look just like an edge.
    let is_words = first.values().take(2).any(signs::is_word) && first.width == table.width;
    if is_words && (table.width == 2 || is_text(first)) && !recurs(table, first, options) {
        let (line, text) = (first.line.number, quoted(first.line.text.trim_ascii()));
        let stands_apart = second.line.number > line + 1
            && head.get(above + 2).is_some_and(|third| third.line.number == second.line.number + 1);
        if table.is_delimited() || stands_apart {
            let message =
                message!("{} may be a header or an edge; pass {}", text, Hint::HEADER_OR_NOT);
            return Err(Error::ambiguous(message).at((line, 1)));
        }
        context.note(message!(
            "line {}, {}, is taken as an edge; if it is none, pass {}",
            line,
            text,
            Hint::HEADER
        ));
    }
    Ok((above, false))
}

/// Says so where a column that could have been meant as the weight is not used.
fn note_unused_numbers(
    table: &Table,
    header: &Record,
    columns: Columns,
    context: &mut Context,
) -> Result<()> {
    let names_ends = headings::names_ends(header) || context.options.ends.is_some();
    let is_candidate = |&column: &usize| {
        !columns.uses(column)
            && !header.get(column).is_empty()
            && !is_restriction(header.get(column))
            && table.mostly(|record| numerals::is_numeral(record.get(column)))
    };
    let candidate = (0..header.fields.len()).rfind(is_candidate);
    let Some(column) =
        candidate.filter(|_| columns.weight.is_none() && !context.options.unweighted)
    else {
        return Ok(());
    };
    let name = quoted(header.get(column));
    if !names_ends && !table.is_delimited() && context.options.header.is_none() {
        // Three words may as well be a title, over edges whose third column is their weight.
        let message = message!(
            "is the column under {} the weight? Pass {} or {}",
            name,
            Hint::literal("weight", &name),
            Hint::UNWEIGHTED
        );
        return Err(Error::ambiguous(message).at(header.position(column)));
    }
    context.note(message!(
        "every edge counts 1; to weigh them by a column, pass {}",
        Hint::literal("weight", &name)
    ));
    Ok(())
}
