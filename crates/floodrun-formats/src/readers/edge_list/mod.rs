//! Edge lists: one edge a line, as plain text or CSV, with numbered or named nodes.

mod attributes;
mod declared;
mod ends;
pub(super) mod headings;
mod layout;
mod missing;
mod plain;
mod rows;
mod ways;

use declared::{commented_direction, declared_edges, refuse_doubtful_size, sized};
use headings::Columns;
use layout::Layout;
use missing::MissingEnds;
use plain::PlainLines;

use super::Context;
use super::attributed::at_edge;
use crate::message::{Hint, message};
use crate::model::{Content, Edges, Way};
use crate::text::numerals::{self, Numeral};
use crate::text::{Line, Record, Separator, Table, signs};
use crate::{DecimalMark, Error, ReadOptions, Result};

/// Whether column names or comments say that a table holds edges.
pub(crate) fn announces_itself(table: &Table, options: &ReadOptions) -> bool {
    options.ends.is_some()
        || attributes::end_every_row(table)
        || layout::sure_header(table, options).is_some()
        || commented_direction(table).is_some()
        || (table.width > 3
            && layout::commented_header(table, &mut Context::new(options, None, "")).is_some())
}

pub(crate) fn read(table: &Table, context: &mut Context) -> Result<Content> {
    let options = context.options;
    let attribute = attributes::weight_key(table, context)?;
    let has_attributes = attributes::end_every_row(table);
    // The weight that is asked for may be an attribute, and then no column is headed so.
    let by_column = ReadOptions {
        weight: options.weight.clone().filter(|_| attribute.is_none()),
        header: if has_attributes { Some(false) } else { options.header },
        ..options.clone()
    };
    let mut of_columns = Context::new(&by_column, None, "");
    let mut layout = layout::layout(table, &mut of_columns)?;
    match has_attributes {
        true => layout.columns = Columns::unheaded(0, 2, &by_column)?,
        false => context.notes.append(&mut of_columns.notes),
    }
    let mut reader = Reader {
        table,
        layout: &layout,
        options,
        attribute: attribute.filter(|_| layout.columns.weight.is_none()),
        mark: DecimalMark::Point,
        edges: Edges::default(),
        missing: MissingEnds::default(),
        has_remarks: has_attributes || !table.is_delimited(),
        total: None,
    };
    match layout.first {
        Some(first) => reader.read(first)?,
        None if layout.size.is_some() => {}
        None => return Err(Error::invalid("the file holds no edge")),
    }
    let Reader { mut edges, missing, total, .. } = reader;
    if let Some(line) = total {
        context.note(format!("line {line} is taken as a row of totals, and no edge"));
    }
    edges.lists_ways_back = layout.lists_ways_back;
    edges.unify_numbers()?;
    missing.finish(&edges, context)?;
    if declared::is_bipartite(table) && edges.split_sides()? {
        context.note(
            "the graph is bipartite, so node 1 of the first column is L1, and of the second, R1",
        );
    }
    let has_ways = layout.ways.is_some() || layout.columns.costs.is_some();
    let commented = commented_direction(table);
    if options.directed.or(commented).is_none()
        && !has_ways
        && let Some(line) = declared::mention_of_direction(table)
    {
        context.note(message!(
            "read as undirected, whatever line {} means; {} changes that",
            line,
            Hint::DIRECTED
        ));
    }
    let directed = commented.unwrap_or(false);
    if let Some(line) = layout.size {
        return sized(edges, line, directed, context);
    }
    if options.header.is_none() {
        match declared_edges(table) {
            // Some of SNAP's counts take each undirected edge twice.
            Some((line, count))
                if count > edges.len() as u64 && count != edges.len() as u64 * 2 =>
            {
                let message = message!(
                    "this comment declares {} edges, but the file holds {}; \
                     if it is not cut short, pass {}",
                    count,
                    edges.len(),
                    Hint::NO_HEADER
                );
                return Err(Error::invalid(message).at((line, 1)));
            }
            Some(_) => {}
            // A file with column names or SNAP's comments is no contest's.
            None if layout.header.is_none() && commented.is_none() => {
                refuse_doubtful_size(&edges, layout.first, options)?
            }
            None => {}
        }
    }
    edges.finish(directed, options)
}

struct Reader<'a> {
    table: &'a Table<'a>,
    layout: &'a Layout<'a>,
    options: &'a ReadOptions,
    /// The key of the weight among each line's attributes.
    attribute: Option<String>,
    mark: DecimalMark,
    edges: Edges,
    missing: MissingEnds,
    /// A comment or attributes may follow an edge's fields.
    has_remarks: bool,
    /// The line of a row of totals.
    total: Option<usize>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, first: Line<'a>) -> Result<()> {
        let (table, columns) = (self.table, self.layout.columns);
        let costs = columns.costs.into_iter().flatten();
        for column in columns.weight.into_iter().chain(costs) {
            if self.mark == DecimalMark::Point {
                self.mark = table.decimal_mark(first, Some(column), self.options)?;
            }
        }
        let width = 2 + usize::from(columns.weight.is_some());
        let plain =
            Columns { from: 0, to: 1, weight: columns.weight.map(|_| 2), costs: None, width };
        let is_plain =
            columns == plain && self.mark == DecimalMark::Point && self.attribute.is_none();

        let mut above = table.comments.iter().filter(|line| line.number < first.number);
        above.try_for_each(|&line| self.check_comment(line))?;
        let lines = PlainLines { separator: table.separator, weighted: columns.weight.is_some() };
        if is_plain && let Some(edges) = lines.read_in_parallel(&table.text[first.start..]) {
            self.edges = edges;
            return Ok(());
        }
        let (mut records, mut record) = (table.records(first), Record::new(first));
        while let Some(line) = records.next() {
            if is_plain && self.edges.is_numbered() && lines.read_one(line.text, &mut self.edges)? {
                continue;
            }
            if signs::comment(line.text).is_some() {
                self.check_comment(line)?;
                continue;
            }
            records.split(line, &mut record)?;
            if self.has_remarks {
                record.drop_remark();
            }
            if self.layout.header.is_some() && rows::is_total(table, &record) {
                self.total = Some(line.number);
                continue;
            }
            // Files that were joined end to end repeat their header.
            if record.width > 0 && self.layout.header.is_none_or(|header| header.text != line.text)
            {
                self.edge(&record)?;
            }
        }
        Ok(())
    }

    fn edge(&mut self, record: &Record) -> Result<()> {
        let Columns { from, to, weight, costs, width } = self.layout.columns;
        let line = record.line;
        let is_last = line.start + line.text.len() == self.table.text.len();
        // Columns that are not used may be left out, unless that is where the file was cut.
        let needed = from.max(to).max(weight.unwrap_or(0)) + 1;
        let needed = if is_last || !self.table.is_delimited() && !self.options.unweighted {
            width
        } else {
            needed
        };
        let is_wide = record.width > width
            && !(self.options.unweighted
                && record.width == 3
                && numerals::is_numeral(record.get(2)));
        if is_wide || record.fields.len().max(record.width) < needed {
            return Err(self.misshapen(record));
        }
        self.missing.check(record, from, to)?;
        self.missing.check(record, to, from)?;
        let way = self.layout.ways.as_ref().map(|ways| ways.way(record));
        let Some([there, back]) = costs else { return self.push(record, way, weight) };
        let way = way.unwrap_or(Way::Both);
        let weight_back = if weight == Some(there) { Some(back) } else { weight };
        for (one_way, cost, weight) in
            [(Way::Forward, there, weight), (Way::Backward, back, weight_back)]
        {
            let is_open = [one_way, Way::Both].contains(&way) && self.is_open(record, cost)?;
            self.push(
                record,
                Some(if is_open { one_way } else { Way::Neither }),
                weight.filter(|_| is_open),
            )?;
        }
        Ok(())
    }

    /// Adds a record's edge, with the weight in `column` or among its attributes.
    #[inline]
    fn push(&mut self, record: &Record, way: Option<Way>, column: Option<usize>) -> Result<()> {
        let ends = (record.get(self.layout.columns.from), record.get(self.layout.columns.to));
        let located = |error| at_edge(error, ends).at(record.position(column.unwrap_or(2)));
        let weight = match (column, &self.attribute) {
            (Some(column), _) => Some(self.number(record, column)?),
            (_, Some(key)) => Some(attributes::weight(record.line.text, key).map_err(located)?),
            _ => None,
        };
        if let Some(way) = way {
            return self.edges.push_way(ends, way, weight).map_err(located);
        }
        self.edges.push_end(ends.0)?;
        self.edges.push_end(ends.1)?;
        weight.map_or(Ok(()), |weight| self.edges.push_weight(weight)).map_err(located)
    }

    #[inline]
    fn number(&self, record: &Record, column: usize) -> Result<Numeral> {
        match record.get(column) {
            "" => Ok(Numeral::Missing),
            text => numerals::parse(text, self.mark)
                .or_else(|_| numerals::parse(attributes::unwrapped(text), self.mark))
                .map_err(|error| self.not_a_weight(error, record).at(record.position(column))),
        }
    }

    /// Whether the cost in `column` leaves its way open, as in pgRouting.
    fn is_open(&self, record: &Record, column: usize) -> Result<bool> {
        match self.number(record, column)? {
            Numeral::Whole(cost) => Ok(cost >= 0),
            Numeral::Real(cost) => Ok(cost >= 0.0),
            Numeral::Infinite => Ok(false),
            Numeral::Missing => {
                let message = "this cost is missing; give a number, or -1 for no edge that way";
                Err(Error::invalid(message).at(record.position(column)))
            }
        }
    }

    #[cold]
    fn not_a_weight(&self, error: Error, record: &Record) -> Error {
        let is_first = self.layout.first.is_some_and(|first| first.number == record.line.number);
        match self.layout.header {
            _ if record.values().skip(2).all(numerals::is_numeral) => error,
            None if is_first => error.advising(message!(
                "if this line is a header, pass {}; to ignore the column, {}",
                Hint::HEADER,
                Hint::UNWEIGHTED
            )),
            _ => error.advising(message!("correct it, or pass {}", Hint::UNWEIGHTED)),
        }
    }

    #[cold]
    fn misshapen(&self, record: &Record) -> Error {
        let (found, width) = (record.width, self.layout.columns.width);
        let advice = match self.table.separator {
            _ if found < width => "complete the line, or remove it",
            Separator::Spaces => "put a name that has spaces in quotes",
            Separator::Byte(_) => "put a field that holds the separator in quotes",
        };
        let fields = if found == 1 { "field" } else { "fields" };
        Error::invalid(format!(
            "this line has {found} {fields}, but an edge here has {width}; {advice}"
        ))
        .at(record.position(found.min(width)))
    }

    /// In CSV, `#rust,#go` may be a comment or an edge between hashtags.
    fn check_comment(&self, line: Line) -> Result<()> {
        let Separator::Byte(separator) = self.table.separator else { return Ok(()) };
        let mut fields = line.text.split(char::from(separator));
        let name = fields.next().unwrap_or_default();
        let is_tag = name.get(1..).is_some_and(|tag| tag.starts_with(char::is_alphanumeric));
        let is_above =
            self.layout.header.or(self.layout.first).is_some_and(|top| line.number < top.number);
        let is_names = is_above
            && !self.table.holds_after(line, name)
            && !fields
                .clone()
                .any(|field| numerals::is_numeral(field) || self.table.holds_after(line, field));
        let is_numbered = separator == b'\t' && signs::is_digits(name.get(1..).unwrap_or_default());
        if is_tag && !is_names && !is_numbered && fields.count() + 1 == self.layout.columns.width {
            let message = "this may be a comment or an edge; \
                           put a space after the mark of a comment, or the name in quotes";
            return Err(Error::ambiguous(message).at((line.number, 1)));
        }
        Ok(())
    }
}
