//! JSON graphs whose nodes have names.

use std::borrow::Cow;

use super::tree::Json;
use crate::error::quoted;
use crate::message::{Hint, message};
use crate::model::{Content, Edges};
use crate::readers::attributed::{Unused, at_edge, weight_of_text};
use crate::readers::{Context, WEIGHT_KEYS};
use crate::text::numerals::Numeral;
use crate::{Error, ReadOptions, Result};

/// Edges that all have a weight, or that all have none.
struct Graph<'a> {
    edges: Edges,
    is_weighted: Option<bool>,
    unused: Unused,
    options: &'a ReadOptions,
}

impl<'a> Graph<'a> {
    fn new(options: &'a ReadOptions) -> Self {
        Self { edges: Edges::default(), is_weighted: None, unused: Unused::default(), options }
    }

    fn finish(mut self, directed: bool, context: &mut Context) -> Result<Content> {
        // A key is text, so Python's node 2.0 is spelt "2.0" there, and is a number in a list.
        self.edges.unify_numbers()?;
        self.unused.note(self.is_weighted == Some(true), context);
        self.edges.finish(directed, self.options)
    }

    /// `detail` is a weight, an object that may hold one, or a multigraph's object of such objects.
    fn add(&mut self, from: &str, to: &str, detail: Option<&Json>) -> Result<()> {
        let entries = detail.map_or(&[][..], Json::entries);
        let is_edge = |(key, value): &(String, Json)| {
            matches!(value, Json::Object(_)) && !self.is_weight(key)
        };
        if !entries.is_empty() && entries.iter().all(is_edge) {
            return entries.iter().try_for_each(|(_, edge)| self.add_one(from, to, Some(edge)));
        }
        self.add_one(from, to, detail)
    }

    fn add_one(&mut self, from: &str, to: &str, detail: Option<&Json>) -> Result<()> {
        self.edges.push_end(from)?;
        self.edges.push_end(to)?;
        for (key, value) in detail.map_or(&[][..], Json::entries) {
            if !self.is_weight(key) {
                self.unused.add(key, matches!(value, Json::Number(_)));
            }
        }
        self.weigh(detail).map_err(|error| at_edge(error, (from, to)))
    }

    fn weigh(&mut self, detail: Option<&Json>) -> Result<()> {
        if self.options.unweighted {
            return Ok(());
        }
        let weight = match detail {
            Some(Json::Object(attributes)) => self.weight_among(attributes)?,
            other => other,
        };
        if *self.is_weighted.get_or_insert(weight.is_some()) != weight.is_some() {
            return Err(Error::invalid(message!(
                "some edges have a weight and some none; pass {}, or add them",
                Hint::UNWEIGHTED
            )));
        }
        match (weight, &self.options.weight) {
            (Some(weight), _) => self.edges.push_weight(weight_of(weight, self.options)?),
            (None, Some(name)) => Err(Error::option(format!("the edges have no {}", quoted(name)))),
            (None, None) => Ok(()),
        }
    }

    fn is_weight(&self, key: &str) -> bool {
        match &self.options.weight {
            Some(name) => key.eq_ignore_ascii_case(name),
            None => WEIGHT_KEYS.iter().any(|name| key.eq_ignore_ascii_case(name)),
        }
    }

    fn weight_among<'j>(&self, attributes: &'j [(String, Json)]) -> Result<Option<&'j Json>> {
        let mut weights = attributes.iter().filter(|(key, _)| self.is_weight(key));
        match (weights.next(), weights.next()) {
            (Some((first, _)), Some((second, _))) => Err(Error::ambiguous(message!(
                "'{}' or '{}' could be the weight; choose with {}",
                first,
                second,
                Hint::literal("weight", "NAME")
            ))),
            (first, _) => Ok(first.map(|(_, value)| value)),
        }
    }

    fn add_list(&mut self, from: &str, list: &Json) -> Result<()> {
        let at_node = |error: Error| error.advising(format!("see node {}", quoted(from)));
        match list {
            Json::Object(entries) => {
                entries.iter().try_for_each(|(to, detail)| self.add(from, to, Some(detail)))
            }
            Json::Array(items) => items.iter().try_for_each(|item| match item.items() {
                [to, detail] => self.add(from, &name(to).map_err(at_node)?, Some(detail)),
                [] => self.add(from, &name(item).map_err(at_node)?, None),
                _ => Err(at_node(Error::invalid("each entry is a node, or [node, weight]"))),
            }),
            _ => Err(at_node(Error::invalid(
                "expected a list of nodes, of [node, weight], or {node: weight}",
            ))),
        }
    }
}

pub(super) fn weight_of(value: &Json, options: &ReadOptions) -> Result<Numeral> {
    match value {
        Json::Number(weight) => Ok(*weight),
        Json::Text(text) => weight_of_text(text, options),
        _ => Err(Error::invalid("a weight must be a number")),
    }
}

/// A node's name as text. An array is a Python tuple, and is spelt as one: `(0, 1)`.
pub(super) fn name(node: &Json) -> Result<Cow<'_, str>> {
    /// Beyond this, two whole numbers may have been rounded to one float.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    match node {
        Json::Text(text) if !text.is_empty() => Ok(text.into()),
        Json::Number(Numeral::Whole(number)) => Ok(number.to_string().into()),
        Json::Number(Numeral::Real(number)) if number.abs() < EXACT => {
            Ok(number.to_string().into())
        }
        Json::Number(Numeral::Real(_)) => {
            Err(Error::invalid("a node's number is too large to keep exactly; put it in quotes"))
        }
        Json::Array(parts) if !parts.is_empty() => {
            let parts: Vec<_> = parts.iter().map(name).collect::<Result<_>>()?;
            Ok(format!("({})", parts.join(", ")).into())
        }
        Json::Text(_) | Json::Number(_) => Err(Error::invalid("a node has no name")),
        _ => Err(Error::invalid("a node's name must be a string or a number")),
    }
}

/// `{"a": ["b"]}`, `{"a": [["b", 2]]}`, `{"a": {"b": 2}}` or `{"a": {"b": {"weight": 2}}}`.
pub(super) fn adjacency(entries: &[(String, Json)], context: &mut Context) -> Result<Content> {
    if entries.is_empty() {
        return Err(Error::invalid("the object is empty"));
    }
    let mut graph = Graph::new(context.options);
    entries.iter().try_for_each(|(node, _)| graph.edges.list(node))?;
    entries.iter().try_for_each(|(from, list)| graph.add_list(from, list))?;
    graph.unused.forget_direction();
    graph.finish(true, context)
}

/// `[["a", "b"], ...]`, with a weight third if there is one. A multigraph's key may precede it.
pub(super) fn edges(items: &[Json], context: &mut Context) -> Result<Content> {
    let mut graph = Graph::new(context.options);
    for (index, item) in items.iter().enumerate() {
        let at_index = |error: Error| error.advising(format!("see edge {index}"));
        let (from, to, detail) = match item.items() {
            [from, to] => (from, to, None),
            [from, to, detail] | [from, to, _, detail @ Json::Object(_)] => {
                (from, to, Some(detail))
            }
            _ => {
                return Err(at_index(Error::invalid(
                    "each edge is [from, to] or [from, to, weight]",
                )));
            }
        };
        // An array here is likelier to be a `[node, weight]` of adjacency lists than a tuple.
        if !from.items().is_empty() || !to.items().is_empty() {
            return Err(at_index(Error::invalid("a node's name must be a string or a number")));
        }
        graph.add(&name(from).map_err(at_index)?, &name(to).map_err(at_index)?, detail)?;
    }
    graph.finish(false, context)
}
