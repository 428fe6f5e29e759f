//! Plain text and CSV, which have no signature: a map of characters, a map of numbers, or edges?

use super::{Context, characters, edge_list, numbers};
use crate::model::{Content, Raster};
use crate::text::numerals::Numeral;
use crate::text::{Line, Record, Table, numerals, signs};
use crate::{DecimalMark, Error, ErrorKind, Format, Result};

const EDGE_EXTENSIONS: [&str; 6] = ["e", "edges", "edgelist", "el", "wel", "ncol"];
const MAP_EXTENSIONS: [&str; 3] = ["map", "grid", "maze"];

enum Kind {
    Characters,
    Numbers,
    Edges,
    /// A map of numbers that had to be read to be recognised.
    Read(Raster),
}

pub(crate) fn read(text: String, context: &mut Context) -> Result<Content> {
    let format = context.options.format;
    let table = Table::new(&text);
    match kind(&table, format, context)? {
        Kind::Edges => return edge_list::read(&table, context),
        Kind::Read(raster) => return Ok(Content::Raster(raster)),
        Kind::Numbers => {
            let notes = context.notes.len();
            match numbers::read(&table, context) {
                Err(error)
                    if format != Some(Format::Numbers) && is_at_symbol(&error, &table, context) =>
                {
                    context.notes.truncate(notes);
                }
                result => return result.map(Content::Raster),
            }
        }
        Kind::Characters => {}
    }
    characters::read(text, context)
}

/// Whether what stopped a map of digits is a symbol such as `S`, so that it is one of characters.
fn is_at_symbol(error: &Error, table: &Table, context: &Context) -> bool {
    let field = error.position().and_then(|(line, column)| {
        let line = table.text.lines().nth(line - 1)?;
        let rest = &line[line.char_indices().nth(column - 1)?.0..];
        rest.trim_start_matches('"').split(signs::is_separator).next()?.parse::<char>().ok()
    });
    let is_single = |record: &Record| record.values().all(|value| value.chars().count() == 1);
    table.mostly(is_single)
        && field.is_some_and(|symbol| !symbol.is_ascii_digit() && is_known(symbol, context))
}

/// Whether a symbol has a meaning on a map, by default or from the options.
fn is_known(symbol: char, context: &Context) -> bool {
    let mut named = context.options.named();
    signs::ALPHABET.contains(symbol) || named.any(|value| value.chars().eq([symbol]))
}

fn kind(table: &Table, format: Option<Format>, context: &mut Context) -> Result<Kind> {
    let options = context.options;
    match format {
        Some(Format::Edges) => return Ok(Kind::Edges),
        Some(Format::Characters) => return Ok(Kind::Characters),
        _ if options.keys || is_walled(table) => return Ok(Kind::Characters),
        None | Some(Format::Csv) if edge_list::announces_itself(table, options) => {
            return Ok(Kind::Edges);
        }
        _ if table.width <= 1 => return Ok(one_column(table, context)),
        Some(Format::Numbers) => return Ok(Kind::Numbers),
        _ => {}
    }

    let is_node = |place: &str| table.head.iter().any(|r| r.get(0) == place || r.get(1) == place);
    let names_cell = options.places.iter().any(|place| signs::is_cell(place) && !is_node(place));
    let wants_map = format == Some(Format::Map) || options.map_flag().is_some() || names_cell;
    let wants_graph = options.graph_flag().is_some() || (!wants_map && !options.places.is_empty());
    let labels = usize::from(numbers::corner_header(table).is_some());
    let is_numeric =
        |record: &Record| record.values().take(record.width).skip(labels).all(numerals::is_numeral);
    if !table.mostly(is_numeric) {
        return Ok(of_symbols(table, format, (wants_map, wants_graph), context));
    }
    let is_named_edges = EDGE_EXTENSIONS.contains(&context.extension.as_str());
    Ok(match (table.width > 3 || labels == 1, wants_map, wants_graph) {
        _ if format == Some(Format::Map) => Kind::Numbers,
        (false, true, true) => return Err(doubt("the options call for both a map and a graph")),
        (_, false, _) if is_named_edges => Kind::Edges,
        (true, ..) | (_, true, _) => Kind::Numbers,
        (_, _, true) if options.graph_flag().is_some() => Kind::Edges,
        (_, _, names_node) => narrow_numbers(table, names_node, context)?,
    })
}

/// Whether lines that start with `#` are rows of a map, and not comments.
fn is_walled(table: &Table) -> bool {
    let is_wall = |line: &&Line| {
        let symbols = line.text.chars().take(256).filter(|&symbol| !signs::is_separator(symbol));
        let known = symbols.clone().filter(|&symbol| signs::ALPHABET.contains(symbol)).count();
        line.text.trim_ascii_start().starts_with('#') && known * 4 >= symbols.count() * 3
    };
    let mut walls = table.comments.iter().filter(is_wall);
    let Some(last) = table.head.last() else {
        return walls.next().is_some() || table.comments.len() < 2;
    };
    let width = |line: &Line| line.text.trim_ascii().chars().count();
    let is_beside = |wall: &Line| {
        let is_row = |record: &Record| {
            record.line.number.abs_diff(wall.number) <= 2
                && width(&record.line) == width(wall)
                && !record.values().all(numerals::is_numeral)
        };
        table.head.iter().any(is_row)
    };
    let below = walls.clone().filter(|wall| wall.number > last.line.number && width(wall) > 1);
    let is_preamble = table.head.len() <= 4 && below.clone().count() >= table.head.len().min(2);
    (is_preamble
        && below
            .clone()
            .any(|wall| wall.text.chars().any(|c| !"# ".contains(c)) || below.clone().count() > 1))
        || walls.any(is_beside)
        || (signs::size(last.line.text).is_some() && table.head.len() == 1 && below.count() == 1)
}

/// One field a line is a row of symbols or digits, unless the fields can only be whole numbers.
fn one_column(table: &Table, context: &Context) -> Kind {
    let tail = || table.tail().iter().map(|record| record.get(0));
    let is_csv = ["csv", "tsv"].contains(&context.extension.as_str());
    let is_even = tail().all(|value| value.len() == table.tail()[0].get(0).len());
    let is_numeric = tail().count() > 0 && tail().all(numerals::is_numeral);
    let is_column = match tail().all(signs::is_digits) {
        true => !is_even && is_csv,
        false => context.options.costs.is_some() || !is_even || tail().any(|v| v.starts_with('-')),
    };
    if is_numeric && is_column { Kind::Numbers } else { Kind::Characters }
}

/// Fields that are not all numbers are cells of a map, or names of nodes.
fn of_symbols(
    table: &Table,
    format: Option<Format>,
    (wants_map, wants_graph): (bool, bool),
    context: &mut Context,
) -> Kind {
    let is_drawn = |record: &Record| {
        record.values().take(record.width).any(|value| signs::is_drawing(value) && value != "-")
            && !record
                .values()
                .take(2)
                .all(|value| signs::is_word(value) && !signs::is_drawing(value))
    };
    let all = |test: &dyn Fn(&str) -> bool| table.mostly(|record| record.values().all(test));
    let is_single = all(&|value| value.chars().count() == 1);
    let is_valid_map = table.head.iter().skip_while(|record| is_above_map(record)).all(|record| {
        record.values().flat_map(str::chars).all(|symbol| signs::ALPHABET.contains(symbol))
    }) && !table.head.iter().all(is_above_map);
    let is_any_drawn = table.head.iter().any(|record| {
        record.values().take(2).any(|value| value.chars().all(|symbol| ".#*".contains(symbol)))
    });
    let is_no_weight = table.head.iter().all(|record| !numerals::is_numeral(record.get(2)))
        && table.width == 3
        && all(&|value| value.chars().all(|symbol| is_known(symbol, context)));
    let is_map = format == Some(Format::Map)
        || table.mostly(is_drawn)
        || table.head.iter().filter(|record| is_drawn(record)).count() * 2 > table.head.len()
        || (is_single && is_no_weight && context.options.graph_flag().is_none())
        || (is_single && (wants_map || table.width > 3 || is_any_drawn))
        || (wants_map && all(&|value| value.chars().all(|symbol| is_known(symbol, context))))
        || (is_valid_map && !(wants_graph && is_single));
    if is_map {
        return Kind::Characters;
    } else if wants_map && context.options.costs.is_some() && table.width > 3 {
        return Kind::Numbers;
    } else if is_valid_map {
        context.note(ALSO_A_MAP);
    }
    Kind::Edges
}

fn is_above_map(record: &Record) -> bool {
    let is_foreign = |value: &str| value.chars().any(|symbol| !signs::ALPHABET.contains(symbol));
    signs::size(record.line.text).is_some()
        || record.values().any(|value| signs::is_word(value) && is_foreign(value))
}

const ALSO_A_MAP: &str =
    "read as an edge list, since a node is named; for a map, pass --format map";

/// Two or three columns of numbers are edges, unless they are a valid map and no node is named.
fn narrow_numbers(table: &Table, names_node: bool, context: &mut Context) -> Result<Kind> {
    let mut values: Vec<&str> = table.tail().iter().skip(1).flat_map(Record::values).collect();
    values.sort_unstable();
    values.dedup();
    let notes = context.notes.len();
    let map = (values.len() <= 4).then(|| numbers::read(table, context).ok()).flatten();
    let Some(map) = map.filter(Raster::is_plain) else {
        context.notes.truncate(notes);
        // Nodes may have any name, but ones like these are likelier to be walls or costs.
        let is_odd = |name: &str| match numerals::parse(name, DecimalMark::Point) {
            Ok(Numeral::Whole(value)) => value < 0,
            Ok(Numeral::Real(value)) => value < 0.0 || value.fract() != 0.0,
            _ => false,
        };
        let mut ends = table.head.iter().flat_map(|record| record.values().take(2));
        return match ends.find(|name| is_odd(name)) {
            Some(name) => Err(doubt(&format!(
                "'{name}' may be a node, or a cell of a map that needs --wall or --costs"
            ))),
            None => Ok(Kind::Edges),
        };
    };
    if names_node {
        context.notes.truncate(notes);
        // Two rows over nodes 0 and 1 are all that an edge list needs.
        if map.shape.rows() > 2 {
            context.note(ALSO_A_MAP);
        }
        return Ok(Kind::Edges);
    }
    // As edges, a map has two nodes. Nobody lists a loop or the same edge twice among those.
    let rows = &table.head;
    let is_plausible = rows.len() == map.shape.rows()
        && rows.iter().all(|row| row.get(0) != row.get(1))
        && rows
            .iter()
            .enumerate()
            .all(|(at, row)| rows[..at].iter().all(|r| r.get(0) != row.get(0)));
    if is_plausible && !MAP_EXTENSIONS.contains(&context.extension.as_str()) {
        return Err(doubt("this is both a valid map and a valid edge list"));
    }
    Ok(Kind::Read(map))
}

fn doubt(cause: &str) -> Error {
    Error::new(ErrorKind::Ambiguous, format!("{cause}; pass --format map or --format edges"))
}
