//! What GraphML and JSON share: edges that carry named attributes, one of which may be the weight.

use std::collections::HashSet;

use super::Context;
use super::vocabulary::{is_closure, is_restriction, is_weight};
use crate::error::quoted;
use crate::message::{Hint, message};
use crate::model::{Content, Edges, Way};
use crate::text::numerals::{self, Numeral};
use crate::text::tidy_name;
use crate::{DecimalMark, Error, ReadOptions, Result};

/// Past this many, the keys of edges are data and not the names of attributes.
pub(super) const MOST_NAMES: usize = 1024;

/// The attribute that holds the weights, among the `names` that the edges have.
pub(super) fn weight_name<'a>(names: &[&'a str], options: &ReadOptions) -> Result<Option<&'a str>> {
    let list =
        |names: &[&str]| names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    if options.unweighted {
        return Ok(None);
    }
    if let Some(asked) = &options.weight {
        let asked = tidy_name(asked.trim());
        let alike = names.iter().find(|name| name.to_lowercase() == asked.to_lowercase());
        let found = names.iter().find(|&&name| name == asked).or(alike);
        return found.map(|&name| Some(name)).ok_or_else(|| {
            let known = if names.is_empty() { "none".into() } else { list(names) };
            Error::option(format!(
                "no edge has the attribute {}; they have {known}",
                quoted(&asked)
            ))
        });
    }
    let mut weights: Vec<_> = names.iter().copied().filter(|name| is_weight(name)).collect();
    weights.sort_unstable();
    weights.dedup();
    match weights[..] {
        [] | [_] => Ok(weights.pop()),
        _ => Err(Error::ambiguous(message!(
            "each of {} could be the weight; choose with {}, or pass {}",
            list(&weights),
            Hint::literal("weight", "NAME"),
            Hint::UNWEIGHTED
        ))),
    }
}

/// A weight that was saved as text, as OSMnx saves every value.
pub(super) fn weight_of_text(text: &str, options: &ReadOptions) -> Result<Numeral> {
    match text.trim() {
        "" => Ok(Numeral::Missing),
        text => numerals::parse(text, options.decimal.unwrap_or(DecimalMark::Point)),
    }
}

/// Attributes that the reader sets aside, though they could change the answer.
#[derive(Default)]
pub(super) struct Unused {
    seen: HashSet<String>,
    number: Option<String>,
    direction: Option<String>,
    closure: Option<String>,
}

impl Unused {
    /// Keeps the first name of each kind.
    pub(super) fn add(&mut self, name: &str, is_number: bool) {
        // Every edge repeats the same few names, and judging one is slow.
        if self.seen.contains(name) {
            return;
        }
        let kind = match name {
            _ if is_closure(name) => Some(&mut self.closure),
            _ if is_restriction(name) => Some(&mut self.direction),
            "key" | "id" => None,
            _ => is_number.then_some(&mut self.number),
        };
        if let Some(first) = kind {
            first.get_or_insert_with(|| name.into());
        }
        self.seen.extend((self.seen.len() < MOST_NAMES).then(|| name.into()));
    }

    /// Where each direction is listed as an edge of its own, nothing is left for `oneway` to say.
    pub(super) fn forget_direction(&mut self) {
        self.direction = None;
    }

    pub(super) fn note(self, is_weighted: bool, context: &mut Context) {
        if let Some(name) = self.number.filter(|_| !is_weighted && !context.options.unweighted) {
            let name = quoted(&name);
            context.note(message!(
                "every edge counts 1; to weigh them by an attribute, pass {}",
                Hint::literal("weight", &name)
            ));
        }
        for name in self.direction.into_iter().chain(self.closure) {
            context.note(format!("the attribute {} is not used", quoted(&name)));
        }
    }
}

/// A graph whose nodes and edges are listed apart.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) edges: Edges,
    pub(super) unused: Unused,
    /// The attribute that holds the weights.
    pub(super) weight: Option<String>,
    /// How many edges lack that attribute.
    unweighed: usize,
}

impl Listing {
    /// An edge with no weight of its own weighs 1, as in NetworkX and Gephi.
    pub(super) fn add(
        &mut self,
        (from, to): (&str, &str),
        way: Way,
        weight: Option<Result<Numeral>>,
    ) -> Result<()> {
        self.unweighed += usize::from(self.weight.is_some() && weight.is_none());
        let weight = self.weight.as_ref().map(|_| weight.unwrap_or(Ok(Numeral::Whole(1))));
        let added =
            weight.transpose().and_then(|weight| self.edges.push_way((from, to), way, weight));
        added.map_err(|error| at_edge(error, (from, to)))
    }

    pub(super) fn finish(mut self, directed: bool, context: &mut Context) -> Result<Content> {
        if let Some(name) = self.weight.as_ref().filter(|_| self.unweighed > 0) {
            let (name, count, all) = (quoted(name), self.unweighed, self.edges.len());
            context.note(format!("an edge with no {name} weighs 1: that is {count} of {all}"));
        }
        if directed {
            self.unused.forget_direction();
        }
        self.unused.note(self.weight.is_some(), context);
        self.edges.finish(directed, context.options)
    }
}

/// Names the edge that an error is about.
#[cold]
pub(super) fn at_edge(error: Error, (from, to): (&str, &str)) -> Error {
    error.advising(format!("see the edge from {} to {}", quoted(from), quoted(to)))
}
