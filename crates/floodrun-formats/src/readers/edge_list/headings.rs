//! Which column is which, by the names in a header.

use crate::error::quoted;
use crate::text::{Record, numerals, tidy_name};
use crate::{Error, ReadOptions, Result};

/// Names for an edge's two ends that no graph is likely to give its nodes.
const SURE_ENDS: [(&str, &str); 5] = [
    ("source src", "target tgt dst dest destination"),
    ("from", "to"),
    ("origin orig", "destination dest"),
    ("node1 vertex1 id1", "node2 vertex2 id2"),
    ("nodea", "nodeb"),
];
/// Names that may be a header, or a first edge.
const LIKELY_ENDS: [(&str, &str); 5] =
    [("start", "end"), ("u", "v"), ("tail", "head"), ("parent", "child"), ("source", "sink")];
const WEIGHTS: &str = "weight cost distance length weights costs distances lengths w wt dist len";
const UNITS: &str = "m km cm mm mi ft s min h meters metres miles feet usd eur";
/// Words that say nothing about a column, as in `FromNodeId`.
const FILLERS: &str = "node vertex id name label edge";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The lower-case words of `Distance (km)`, `source_id` or `FromNodeId`, up to any bracket.
fn words(heading: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for symbol in heading.chars().take_while(|symbol| !matches!(symbol, '(' | '[')) {
        if symbol.is_alphanumeric() {
            if !before.is_alphanumeric() || (before.is_lowercase() && symbol.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(symbol.to_lowercase()));
        }
        before = symbol;
    }
    words
}

/// Whether a heading is one of `names`, in any case and with any fillers.
fn is_named(heading: &str, names: &str) -> bool {
    let joined = words(heading).concat();
    let is_filler = |rest: &str| {
        FILLERS.split(' ').fold(rest.to_owned(), |rest, f| rest.replace(f, "")).is_empty()
    };
    names.split(' ').any(|name| {
        joined.split_once(name).is_some_and(|(before, after)| is_filler(before) && is_filler(after))
    })
}

fn is_weight(heading: &str) -> bool {
    let mut words = words(heading);
    words.retain(|word| word != "edge" && word != "in");
    match &words[..] {
        [word] => is_in(WEIGHTS, word),
        [word, unit] => is_in(WEIGHTS, word) && is_in(UNITS, unit),
        _ => false,
    }
}

fn find(header: &Record, test: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
    (0..header.fields.len().min(header.width)).filter(move |&column| test(header.get(column)))
}

fn ends(header: &Record, pairs: &[(&str, &str)]) -> Option<(usize, usize)> {
    let exact = |names: &str| find(header, |heading| is_named(heading, names)).next();
    // As in `origin_airport` and `destination_airport`.
    let prefixed = |names: &str| {
        let is_prefixed = |heading: &str| words(heading).first().is_some_and(|w| is_in(names, w));
        Some(find(header, is_prefixed).collect::<Vec<_>>())
            .filter(|found| found.len() == 1)
            .map(|found| found[0])
    };
    let by = |column: &dyn Fn(&str) -> Option<usize>| {
        pairs.iter().find_map(|(from, to)| column(from).zip(column(to)))
    };
    by(&exact).or_else(|| by(&prefixed))
}

fn asked_weight(header: &Record, options: &ReadOptions) -> Option<usize> {
    let name = tidy_name(options.weight.as_ref()?.trim());
    let alike = |heading: &str| heading.to_lowercase() == name.to_lowercase();
    find(header, |heading| heading == name).next().or_else(|| find(header, alike).next())
}

/// Whether a record is a header by its names alone.
pub(super) fn is_sure(record: &Record, options: &ReadOptions) -> bool {
    if !record.values().any(|value| value.contains(char::is_alphabetic)) {
        return false;
    }
    let is_text = || record.width >= 3 && !record.values().any(numerals::is_numeral);
    let has_weight = || find(record, is_weight).any(|column| record.get(column).len() > 1);
    let is_edge = record.width == 3 && numerals::is_numeral(record.get(2));
    (ends(record, &SURE_ENDS).is_some() && !is_edge)
        || (is_text() && (has_weight() || asked_weight(record, options).is_some()))
}

pub(super) fn is_likely(record: &Record) -> bool {
    ends(record, &LIKELY_ENDS).is_some() && !record.values().any(numerals::is_numeral)
}

pub(super) fn names_ends(record: &Record) -> bool {
    ends(record, &SURE_ENDS).is_some() || is_likely(record)
}

/// Where a record's parts stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Columns {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) weight: Option<usize>,
    /// Gephi's column of `Directed` and `Undirected`.
    pub(super) direction: Option<usize>,
    pub(super) width: usize,
}

impl Columns {
    /// `margin` counts the empty columns at the left.
    pub(super) fn unheaded(margin: usize, width: usize, options: &ReadOptions) -> Result<Self> {
        if let Some(name) = &options.weight {
            return Err(Error::option(format!(
                "no column is headed {}, as the file has no header; if it has, pass --header yes",
                quoted(name)
            )));
        }
        let weight = (width > margin + 2 && !options.unweighted).then_some(margin + 2);
        Ok(Self {
            from: margin,
            to: margin + 1,
            weight,
            direction: None,
            width: width.max(margin + 2),
        })
    }

    pub(super) fn headed(header: &Record, first: &Record, options: &ReadOptions) -> Result<Self> {
        let at_header = |error: Error| error.at((header.line.number, 1));
        let list = |columns: &mut dyn Iterator<Item = usize>| {
            columns.map(|column| quoted(header.get(column))).collect::<Vec<_>>().join(", ")
        };
        let mut weights: Vec<usize> = match &options.weight {
            None => find(header, is_weight).collect(),
            Some(name) => vec![asked_weight(header, options).ok_or_else(|| {
                let (name, known) = (quoted(name), list(&mut find(header, |h| !h.is_empty())));
                at_header(Error::option(format!("no column is headed {name}; there are {known}")))
            })?],
        };
        let mut others: Vec<usize> =
            find(header, |heading| !heading.is_empty()).filter(|c| !weights.contains(c)).collect();
        if others.len() > 2 && is_named(header.get(others[0]), "id index edge key no") {
            others.remove(0);
        }
        let named = ends(header, &SURE_ENDS).or_else(|| ends(header, &LIKELY_ENDS));
        let Some((from, to)) = named.or(others.first().copied().zip(others.get(1).copied())) else {
            return Err(at_header(Error::invalid("an edge needs two columns for its ends")));
        };
        weights.retain(|&column| column != from && column != to && !options.unweighted);
        if weights.len() > 1 {
            return Err(at_header(Error::ambiguous(format!(
                "each of {} could be the weight; choose with --weight NAME, or pass --unweighted",
                list(&mut weights.into_iter())
            ))));
        }
        let direction = find(header, |heading| heading.eq_ignore_ascii_case("type"))
            .find(|&column| super::direction(first.get(column)).is_some());
        Ok(Self { from, to, weight: weights.first().copied(), direction, width: header.width })
    }
}
