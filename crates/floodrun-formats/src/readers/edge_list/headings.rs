//! Which column is which, by the names in a header.

use crate::error::quoted;
use crate::message::{Hint, message};
use crate::readers::vocabulary::{Question, asked_ends, is_in, is_weight, words};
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
/// Names that say which columns are the ends, in a line that is known to be a header.
const OTHER_ENDS: [(&str, &str); 9] = [
    ("a", "b"),
    ("i", "j"),
    ("f", "t"),
    ("n1 v1", "n2 v2"),
    ("init", "term"),
    ("fromno fromnodeno", "tono tonodeno"),
    ("von", "nach"),
    ("upstream", "downstream"),
    ("u start tail", "v end head"),
];
/// Headings of a column that tells the edges apart.
const EDGE_IDS: &str = "id index edge key no link arc segment fid gid objectid osmid";
/// Words that tell the cost of the way there from that of the way back.
const THERE_AND_BACK: [(&str, &str); 3] =
    [(" forward fwd", "reverse rev backward back bwd"), ("ab", "ba"), ("ft", "tf")];
/// Words that say nothing about a column, as in `FromNodeId`.
const FILLERS: &str = "node vertex id name label edge";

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

/// Whether a heading is that of an end, with or without its partner.
pub(super) fn is_one_end(heading: &str) -> bool {
    SURE_ENDS.iter().any(|(from, to)| is_named(heading, from) || is_named(heading, to))
}

/// The columns of the ends, if the header's names say which they are.
pub(crate) fn named_ends(header: &Record) -> Option<(usize, usize)> {
    let other = || {
        let column = |names: &str| find(header, |heading| is_named(heading, names)).next();
        OTHER_ENDS.iter().find_map(|(from, to)| column(from).zip(column(to)))
    };
    ends(header, &SURE_ENDS).or_else(|| ends(header, &LIKELY_ENDS)).or_else(other)
}

/// The column that `name` gives by its number from 1.
fn numbered(name: &str, width: usize) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < width.min(Record::KEPT))
}

/// The column that holds the cost of the way back, as `reverse_cost` does for `cost`.
fn way_back(header: &Record, there: usize) -> Option<usize> {
    let split = |column: usize, marks: &str| {
        let (marked, rest): (Vec<_>, Vec<_>) =
            words(header.get(column)).into_iter().partition(|word| is_in(marks, word));
        is_in(marks, &marked.concat()).then_some(rest)
    };
    let joined = |column: usize| words(header.get(column)).concat();
    let is_back = |column: usize| {
        let is_pair = |&(forth, back): &(&str, &str)| {
            split(there, forth).is_some_and(|name| Some(name) == split(column, back))
        };
        THERE_AND_BACK.iter().any(is_pair)
            || ["r", "rev", "reverse"]
                .iter()
                .any(|mark| joined(column) == format!("{mark}{}", joined(there)))
    };
    (0..header.fields.len()).find(|&column| column != there && is_back(column))
}

fn asked_weight(header: &Record, options: &ReadOptions) -> Option<usize> {
    headed(header, options.weight.as_ref()?)
}

fn headed(header: &Record, name: &str) -> Option<usize> {
    let name = tidy_name(name.trim());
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
    let has_way = || record.values().skip(2).filter_map(Question::of).any(Question::is_sure);
    let has_asked = |ends: &[String; 2]| {
        ends.iter().all(|name| !numerals::is_numeral(name) && headed(record, name).is_some())
    };
    (ends(record, &SURE_ENDS).is_some() && !is_edge)
        || options.ends.as_ref().is_some_and(has_asked)
        || (is_text() && has_way() && (record.width > 3 || named_ends(record).is_some()))
        || (is_text()
            && is_named(record.get(0), "link arc segment")
            && named_ends(record).is_some())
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
    /// The costs of the way there and of the way back. Below 0, there is no edge that way.
    pub(super) costs: Option<[usize; 2]>,
    pub(super) width: usize,
}

impl Columns {
    pub(super) fn uses(self, column: usize) -> bool {
        let mut used = [self.from, self.to].into_iter().chain(self.weight);
        used.any(|used| used == column) || self.costs.is_some_and(|costs| costs.contains(&column))
    }

    /// `margin` counts the empty columns at the left.
    pub(super) fn unheaded(margin: usize, width: usize, options: &ReadOptions) -> Result<Self> {
        if let Some(name) = &options.weight {
            return Err(Error::option(message!(
                "no column is headed {}, as the file has no header; if it has, pass {}",
                quoted(name),
                Hint::HEADER
            )));
        }
        let column = |name: &str| {
            numbered(name, width).ok_or_else(|| {
                Error::option(message!("no line is a header with the column {}; without one, {} takes numbers from 1 to {}", quoted(name), Hint::any("ends"), width))
            })
        };
        let (from, to) = match asked_ends(options)? {
            Some([from, to]) => (column(from)?, column(to)?),
            None => (margin, margin + 1),
        };
        let next = from.max(to) + 1;
        let weight = (width > next && !options.unweighted).then_some(next);
        Ok(Self { from, to, weight, costs: None, width: width.max(next) })
    }

    pub(super) fn headed(header: &Record, options: &ReadOptions) -> Result<Self> {
        let at_header = |error: Error| error.at((header.line.number, 1));
        let list = |columns: &mut dyn Iterator<Item = usize>| {
            columns.map(|column| quoted(header.get(column))).collect::<Vec<_>>().join(", ")
        };
        let absent = |name: &str| {
            let (name, known) = (quoted(name), list(&mut find(header, |h| !h.is_empty())));
            at_header(Error::option(format!("no column is headed {name}; there are {known}")))
        };
        let mut weights: Vec<usize> = match &options.weight {
            None => find(header, is_weight).collect(),
            Some(name) => vec![asked_weight(header, options).ok_or_else(|| absent(name))?],
        };
        let mut others: Vec<usize> =
            find(header, |heading| !heading.is_empty()).filter(|c| !weights.contains(c)).collect();
        if others.len() > 2 && is_named(header.get(others[0]), EDGE_IDS) {
            others.remove(0);
        }
        let column = |name: &str| {
            headed(header, name)
                .or_else(|| numbered(name, header.width))
                .ok_or_else(|| absent(name))
        };
        let named = match asked_ends(options)? {
            Some([from, to]) => Some((column(from)?, column(to)?)),
            None => named_ends(header),
        };
        let Some((from, to)) = named.or(others.first().copied().zip(others.get(1).copied())) else {
            return Err(at_header(Error::invalid("an edge needs two columns for its ends")));
        };
        weights.retain(|&column| column != from && column != to && !options.unweighted);
        if weights.len() > 1 {
            return Err(at_header(Error::ambiguous(message!(
                "each of {} could be the weight; choose with {}, or pass {}",
                list(&mut weights.into_iter()),
                Hint::literal("weight", "NAME"),
                Hint::UNWEIGHTED
            ))));
        }
        // Whatever the weight is, pgRouting's two costs say which ways are open.
        let weight = weights.first().copied();
        let mut candidates = weight.into_iter().chain(find(header, is_weight));
        let costs = candidates.find_map(|there| Some([there, way_back(header, there)?]));
        Ok(Self { from, to, weight, costs, width: header.width })
    }
}
