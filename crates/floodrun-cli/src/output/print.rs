//! An answer on standard output, as text or as JSON.

use std::io::{self, Write};

use floodrun::{Cell, Route, Shape};
use floodrun_formats::{Document, Names};

use super::{Answer, Found};
use crate::number::Number;
use crate::space::Space;

/// Collects text, and writes it out in large pieces.
pub(crate) struct Printer<'a> {
    text: Vec<u8>,
    output: &'a mut dyn Write,
    document: &'a Document,
    json: bool,
}

/// A cell or node, as it is printed.
pub(crate) trait Shown: Copy {
    fn show(self, printer: &mut Printer);
}

impl Shown for Cell {
    fn show(self, printer: &mut Printer) {
        printer.push_json("[");
        if self.is_3d() {
            printer.push_value(self.layer() as u32);
            printer.push(",");
        }
        printer.push_value(self.row() as u32);
        printer.push(",");
        printer.push_value(self.col() as u32);
        printer.push_json("]");
    }
}

/// In JSON a name is always a string, as it must be where it is a key.
impl Shown for usize {
    fn show(self, printer: &mut Printer) {
        let Some(names) = printer.document.names() else { return };
        if let Some(number) = names.number(self) {
            printer.push_json("\"");
            printer.push_value(number as i64);
            return printer.push_json("\"");
        }
        let name = names.get(self).unwrap_or_default();
        if printer.json {
            serde_json::to_writer(&mut printer.text, &name).expect("a vector takes any bytes");
        } else if name.contains(char::is_control) {
            // A tab or a line end would break the columns, and an escape would reach the terminal.
            printer.push(&name.escape_debug().to_string());
        } else {
            printer.push(&name);
        }
    }
}

pub(super) fn answer<S: Space<Place: Shown>>(answer: &Answer<S>, json: bool) -> io::Result<()> {
    answer_to(&mut io::stdout().lock(), answer, json)
}

pub(super) fn answer_to<S: Space<Place: Shown>>(
    output: &mut dyn Write,
    answer: &Answer<S>,
    json: bool,
) -> io::Result<()> {
    let mut printer = Printer { text: Vec::new(), output, document: answer.document, json };
    match &answer.found {
        Found::Escape(route, _) => printer.route("time", "KAKTUS", route, answer.detailed)?,
        Found::Path(route) => printer.route("length", S::Distance::NONE, route, answer.detailed)?,
        Found::Distances(all) => printer.distances(all.as_slice(), None, answer.starts)?,
        Found::Field(field) => {
            let (distances, nearest) = (field.distances().as_slice(), field.nearest_slice());
            printer.distances(distances, Some(nearest), answer.starts)?;
        }
        Found::Regions(regions) if answer.detailed => printer.regions(&regions.sorted_sizes())?,
        Found::Regions(regions) => printer.regions(regions.sizes())?,
    }
    printer.push_json("}\n");
    printer.flush()
}

impl Printer<'_> {
    #[inline]
    fn push(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn push_json(&mut self, text: &str) {
        if self.json {
            self.push(text);
        }
    }

    #[inline]
    fn push_value<D: Number>(&mut self, value: D) {
        match value == D::UNREACHABLE {
            true if self.json => self.push("null"),
            true => self.push(D::NONE),
            false => value.push_to(&mut self.text),
        }
    }

    #[inline]
    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.text.len() < 1 << 16 { Ok(()) } else { self.flush() }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.write_all(&self.text)?;
        self.text.clear();
        self.output.flush()
    }

    /// A JSON array, or one item a line.
    fn list<T: Copy>(&mut self, items: &[T], show: impl Fn(T, &mut Self)) -> io::Result<()> {
        self.push_json("[");
        for (index, &item) in items.iter().enumerate() {
            self.push_json(if index > 0 { ", " } else { "" });
            show(item, self);
            self.push(if self.json { "" } else { "\n" });
            self.flush_if_full()?;
        }
        self.push_json("]");
        Ok(())
    }

    fn route<P: Shown, D: Number>(
        &mut self,
        key: &str,
        none: &str,
        route: &Option<Route<P, D>>,
        with_places: bool,
    ) -> io::Result<()> {
        self.push_json(&format!("{{\"{key}\": "));
        match route {
            Some(route) => self.push_value(route.length()),
            None => self.push(if self.json { "null" } else { none }),
        }
        self.push(if self.json { ", \"route\": " } else { "\n" });
        let shown = route.as_ref().filter(|_| with_places || self.json);
        self.list(shown.map_or(&[], Route::places), P::show)
    }

    fn regions(&mut self, sizes: &[u32]) -> io::Result<()> {
        self.push_json("{\"count\": ");
        self.push_value(sizes.len() as u32);
        self.push(if self.json { ", \"sizes\": " } else { "\n" });
        self.list(sizes, |size, printer| printer.push_value(size))
    }

    fn distances<D: Number, P: Shown>(
        &mut self,
        distances: &[D],
        nearest: Option<&[u32]>,
        sources: &[P],
    ) -> io::Result<()> {
        self.push_json("{\"distances\": ");
        if let Some(shape) = self.document.shape() {
            self.grid(shape, distances)?;
            let Some(nearest) = nearest else { return Ok(()) };
            self.push(if self.json { ", \"nearest\": " } else { "\n" });
            self.grid(shape, nearest)?;
            self.push_json(", \"sources\": ");
            return self.list(if self.json { sources } else { &[] }, P::show);
        }
        let distance = |node: usize, printer: &mut Self| printer.push_value(distances[node]);
        let Some(nearest) = nearest else { return self.nodes(distance) };
        let source = |node: usize, printer: &mut Self| match sources.get(nearest[node] as usize) {
            Some(source) => source.show(printer),
            None => printer.push_json("null"),
        };
        if self.json {
            self.nodes(distance)?;
            self.push(", \"nearest\": ");
            return self.nodes(source);
        }
        self.nodes(|node, printer| {
            distance(node, printer);
            printer.push("\t");
            source(node, printer);
        })
    }

    /// A JSON object keyed by node, or one line a node.
    fn nodes(&mut self, value: impl Fn(usize, &mut Self)) -> io::Result<()> {
        self.push_json("{");
        for node in 0..self.document.names().map_or(0, Names::len) {
            self.push_json(if node > 0 { ", " } else { "" });
            node.show(self);
            self.push(if self.json { ": " } else { "\t" });
            value(node, self);
            self.push(if self.json { "" } else { "\n" });
            self.flush_if_full()?;
        }
        self.push_json("}");
        Ok(())
    }

    /// Nested JSON arrays, or rows of numbers with an empty line between layers.
    fn grid<D: Number>(&mut self, shape: Shape, values: &[D]) -> io::Result<()> {
        let (between_cells, between_layers) = if self.json { (b',', ", ") } else { (b' ', "\n") };
        let mut rest = values;
        self.push_json(if shape.is_3d() { "[" } else { "" });
        for layer in 0..shape.layers() {
            self.push(if layer > 0 { between_layers } else { "" });
            self.push_json("[");
            for row in 0..shape.rows() {
                self.push_json(if row > 0 { ", [" } else { "[" });
                for &value in rest.split_off(..shape.cols()).unwrap_or_default() {
                    self.flush_if_full()?;
                    self.push_value(value);
                    self.text.push(between_cells);
                }
                self.text.pop_if(|last| *last == between_cells);
                self.push(if self.json { "]" } else { "\n" });
                self.flush_if_full()?;
            }
            self.push_json("]");
        }
        self.push_json(if shape.is_3d() { "]" } else { "" });
        Ok(())
    }
}
