//! JSON graphs whose nodes have names.

use std::borrow::Cow;

use super::tree::Json;
use crate::error::quoted;
use crate::model::{Content, Edges};
use crate::readers::WEIGHT_KEYS;
use crate::text::numerals::Numeral;
use crate::{Error, ReadOptions, Result};

/// Edges that all have a weight, or that all have none.
struct Graph<'a> {
    edges: Edges,
    is_weighted: Option<bool>,
    options: &'a ReadOptions,
}

impl<'a> Graph<'a> {
    fn new(options: &'a ReadOptions) -> Self {
        Self { edges: Edges::default(), is_weighted: None, options }
    }

    /// `detail` is a weight, or an object that may hold one.
    fn add(&mut self, from: &str, to: &str, detail: Option<&Json>) -> Result<()> {
        self.edges.push_end(from)?;
        self.edges.push_end(to)?;
        if self.options.unweighted {
            return Ok(());
        }
        let weight = match detail {
            Some(Json::Object(attributes)) => self.weight_among(attributes)?,
            other => other,
        };
        if *self.is_weighted.get_or_insert(weight.is_some()) != weight.is_some() {
            return Err(Error::invalid(
                "some edges have a weight and some none; pass --unweighted, or add them",
            ));
        }
        match (weight, &self.options.weight) {
            (Some(Json::Number(weight)), _) => self.edges.push_weight(*weight),
            (Some(_), _) => Err(Error::invalid("a weight must be a number")),
            (None, Some(name)) => Err(Error::option(format!("the edges have no {}", quoted(name)))),
            (None, None) => Ok(()),
        }
    }

    fn weight_among<'j>(&self, attributes: &'j [(String, Json)]) -> Result<Option<&'j Json>> {
        let is_weight = |key: &str| match &self.options.weight {
            Some(name) => key.eq_ignore_ascii_case(name),
            None => WEIGHT_KEYS.iter().any(|name| key.eq_ignore_ascii_case(name)),
        };
        let mut weights = attributes.iter().filter(|(key, _)| is_weight(key));
        match (weights.next(), weights.next()) {
            (Some((first, _)), Some((second, _))) => Err(Error::ambiguous(format!(
                "'{first}' or '{second}' could be the weight; choose with --weight NAME"
            ))),
            (first, _) => Ok(first.map(|(_, value)| value)),
        }
    }

    fn add_list(&mut self, from: &str, list: &Json) -> Result<()> {
        match list {
            Json::Object(entries) => {
                entries.iter().try_for_each(|(to, detail)| self.add(from, to, Some(detail)))
            }
            Json::Array(items) => items.iter().try_for_each(|item| match item {
                Json::Array(pair) if pair.len() == 2 => {
                    self.add(from, &name(&pair[0])?, Some(&pair[1]))
                }
                node => self.add(from, &name(node)?, None),
            }),
            _ => Err(Error::invalid(
                "expected a list of nodes, of [node, weight], or {node: weight}",
            )),
        }
    }
}

fn name(node: &Json) -> Result<Cow<'_, str>> {
    match node {
        Json::Text(text) if !text.is_empty() => Ok(text.into()),
        Json::Number(Numeral::Whole(number)) => Ok(number.to_string().into()),
        _ => Err(Error::invalid("a node's name must be a string or a whole number")),
    }
}

/// `{"a": ["b"]}`, `{"a": [["b", 2]]}`, `{"a": {"b": 2}}` or `{"a": {"b": {"weight": 2}}}`.
pub(super) fn adjacency(entries: &[(String, Json)], options: &ReadOptions) -> Result<Content> {
    let has = |name: &str| entries.iter().any(|(key, _)| key.eq_ignore_ascii_case(name));
    if (has("nodes") || has("vertices") || has("directed"))
        && (has("edges") || has("links") || has("adjacency"))
    {
        return Err(Error::unsupported(
            "lists of nodes and links are not read; save adjacency lists, as {\"a\": [\"b\"]}, or the edges as CSV",
        ));
    }
    if entries.is_empty() {
        return Err(Error::invalid("the object is empty"));
    }
    let mut graph = Graph::new(options);
    entries.iter().try_for_each(|(node, _)| graph.edges.list(node))?;
    for (from, list) in entries {
        graph
            .add_list(from, list)
            .map_err(|e| e.advising(&format!("see node {}", quoted(from))))?;
    }
    graph.edges.finish(true, options)
}

/// `[["a", "b"], ...]`, with a weight third if there is one.
pub(super) fn edges(items: &[Json], options: &ReadOptions) -> Result<Content> {
    let mut graph = Graph::new(options);
    for (index, item) in items.iter().enumerate() {
        let mut add = || match item {
            Json::Array(edge) if (2..=3).contains(&edge.len()) => {
                graph.add(&name(&edge[0])?, &name(&edge[1])?, edge.get(2))
            }
            _ => Err(Error::invalid("each edge is [from, to] or [from, to, weight]")),
        };
        add().map_err(|error| error.advising(&format!("see edge {index}")))?;
    }
    graph.edges.finish(false, options)
}
