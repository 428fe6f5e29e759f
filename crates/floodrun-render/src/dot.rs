//! A graph and a result on it, in Graphviz's language. Graphviz does the layout.

use std::collections::HashMap;
use std::fmt::Write;

use floodrun::{Direction, Distances, Graph, Regions};

use crate::colour::{self, Rgb};
use crate::{Measure, number};

/// What to mark on a graph.
#[derive(Debug, Clone, Copy)]
pub enum Marking<'a, D> {
    /// The answer of a path query.
    Route {
        /// Where the search began.
        start: usize,
        /// Where it could end.
        goals: &'a [usize],
        /// The nodes of the route; none if there is no route.
        nodes: &'a [usize],
    },
    /// Each node shows its distance, on a heat scale.
    Distances(&'a Distances<usize, D>),
    /// Each node shows its region, in that region's colour.
    Regions(&'a Regions<usize>),
}

/// `graph` as a `.dot` file. `name` gives each node's label, in which any text is safe.
///
/// ```
/// use floodrun::{Direction, Graph};
/// use floodrun_render::{Marking, dot};
///
/// let graph = Graph::from_edges(3, [(0, 1), (1, 2)], Direction::Undirected)?;
/// let text = dot(&graph, Marking::Regions(&graph.regions()?), |node| node.to_string());
/// assert!(text.contains("n0 -- n1"));
/// # Ok::<(), floodrun::Error>(())
/// ```
pub fn dot<D: Measure>(
    graph: &Graph<D>,
    marking: Marking<'_, D>,
    name: impl Fn(usize) -> String,
) -> String {
    let is_directed = graph.direction() == Direction::Directed;
    let (kind, link) = if is_directed { ("digraph", "->") } else { ("graph", "--") };
    let mut text = format!(
        "{kind} floodrun {{\n  graph [overlap=false, outputorder=edgesfirst, rankdir=LR]\n  \
         node [style=filled, fontname=Helvetica, color=\"{0}\"]\n  \
         edge [fontname=Helvetica, fontsize=11, color=\"{0}\"]\n",
        colour::EDGE
    );

    // Writing to a string cannot fail.
    for (node, look) in looks(graph.node_count(), marking).into_iter().enumerate() {
        let Look { fill, note, is_end } = look;
        let note = note.map(|note| format!("\\n{note}")).unwrap_or_default();
        let ring = if is_end { ", peripheries=2" } else { "" };
        let (label, ink) = (quoted(&name(node)), fill.legible_text());
        let _ = writeln!(
            text,
            "  n{node} [label=\"{label}{note}\", fillcolor=\"{fill}\", fontcolor=\"{ink}\"{ring}]"
        );
    }

    let taken = edges_taken(graph, marking);
    for (edge, (from, to, weight)) in graph.edges().enumerate() {
        let mut attributes = Vec::new();
        if D::UNIT.is_empty() {
            attributes.push(format!("label=\"{}\"", number::length(weight)));
        }
        if taken.binary_search(&edge).is_ok() {
            attributes.push(format!("color=\"{}\", penwidth=3", colour::ROUTE));
        }
        let attributes = attributes.join(", ");
        let list = if attributes.is_empty() { attributes } else { format!(" [{attributes}]") };
        let _ = writeln!(text, "  n{from} {link} n{to}{list}");
    }
    text + "}\n"
}

#[derive(Clone)]
struct Look {
    fill: Rgb,
    /// A second line for the label.
    note: Option<String>,
    is_end: bool,
}

fn looks<D: Measure>(node_count: usize, marking: Marking<'_, D>) -> Vec<Look> {
    let mut looks = vec![Look { fill: colour::FLOOR, note: None, is_end: false }; node_count];
    match marking {
        Marking::Route { start, goals, nodes } => {
            nodes.iter().for_each(|&node| looks[node].fill = colour::WALKER[1]);
            let end = |fill, note: &str| Look { fill, note: Some(note.into()), is_end: true };
            goals.iter().for_each(|&goal| looks[goal] = end(colour::GOAL, "goal"));
            looks[start] = end(colour::WALKER[0], "start");
        }
        Marking::Distances(distances) => {
            let range = number::finite_range(distances.iter().flatten().map(D::to_f64));
            for (look, distance) in looks.iter_mut().zip(distances.iter()) {
                look.note = Some(distance.map_or("not reached".into(), number::length));
                if let Some((distance, range)) = distance.zip(range) {
                    look.fill = colour::heat(number::share(distance.to_f64(), range));
                }
            }
        }
        Marking::Regions(regions) => {
            for (look, &label) in looks.iter_mut().zip(regions.labels()) {
                look.fill = colour::CATEGORIES[(label as usize - 1) % colour::CATEGORIES.len()];
                look.note = Some(format!("region {label}"));
            }
        }
    }
    looks
}

/// The edges of the route, by their place in [`Graph::edges`], sorted. Of parallel edges, the
/// route takes the cheapest.
fn edges_taken<D: Measure>(graph: &Graph<D>, marking: Marking<'_, D>) -> Vec<usize> {
    let Marking::Route { nodes, .. } = marking else { return Vec::new() };
    let is_directed = graph.direction() == Direction::Directed;
    let ends =
        |from: usize, to: usize| if is_directed || from < to { (from, to) } else { (to, from) };
    let mut cheapest: HashMap<_, Option<(usize, D)>> =
        nodes.windows(2).map(|step| (ends(step[0], step[1]), None)).collect();
    for (edge, (from, to, weight)) in graph.edges().enumerate() {
        if let Some(best) = cheapest.get_mut(&ends(from, to))
            && best.is_none_or(|(_, least)| weight < least)
        {
            *best = Some((edge, weight));
        }
    }
    let mut taken: Vec<usize> = cheapest.into_values().flatten().map(|(edge, _)| edge).collect();
    taken.sort_unstable();
    taken
}

/// Graphviz reads backslash escapes and HTML entities in a label.
fn quoted(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    text.replace(char::is_control, " ")
}
