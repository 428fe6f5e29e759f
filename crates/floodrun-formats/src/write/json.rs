//! JSON, written as it is made. The command's `--json` and every JSON file come through here.

use std::io::{self, Write};
use std::ops::Range;

use floodrun::{Cell, Distance, Shape};

use super::values::{Number, write_joined};
use super::{Output, Subject, Values, coordinates};
use crate::Names;

/// One object, with the figures and lists first and the result last.
pub(super) fn write(out: &mut impl Write, output: &Output) -> io::Result<()> {
    let mut object = JsonObject::begin(&mut *out)?;
    object.extras(output)?;
    match output.subject {
        Subject::Cells(shape, values) => object.by_cell(shape, values),
        Subject::Nodes(names, values) => object.by_node(names, values),
        Subject::Route(_, cells) => object.cells("route", cells),
        Subject::NodeRoute(names, nodes) => object.nodes("route", names, nodes),
    }?;
    object.end()?;
    out.write_all(b"\n")
}

/// An object that is being written. Each method adds one member.
pub struct JsonObject<W> {
    out: W,
    is_empty: bool,
}

impl<W: Write> JsonObject<W> {
    /// Opens the object.
    pub fn begin(mut out: W) -> io::Result<Self> {
        out.write_all(b"{")?;
        Ok(Self { out, is_empty: true })
    }

    /// Closes the object.
    pub fn end(mut self) -> io::Result<()> {
        self.out.write_all(b"}")
    }

    /// A number, or `null`.
    pub fn figure<D: Distance>(&mut self, name: &str, value: Option<D>) -> io::Result<()> {
        number(self.key(name)?, Number::of(value))
    }

    /// `true` or `false`.
    pub fn flag(&mut self, name: &str, value: bool) -> io::Result<()> {
        write!(self.key(name)?, "{value}")
    }

    /// An array of numbers.
    pub fn list(&mut self, values: Values) -> io::Result<()> {
        array(self.key(values.name)?, 0..values.len(), |out, index| number(out, values.get(index)))
    }

    /// An array of cells, each as its coordinates.
    pub fn cells(&mut self, name: &str, cells: &[Cell]) -> io::Result<()> {
        array(self.key(name)?, cells, |out, &cell| {
            row(out, coordinates(cell).map(|at| Number::Integer(at as i64)))
        })
    }

    /// An array of nodes, each as its name.
    pub fn nodes(&mut self, name: &str, names: &Names, nodes: &[usize]) -> io::Result<()> {
        array(self.key(name)?, nodes, |out, &node| node_name(out, names, node))
    }

    /// A number for each cell, in nested arrays.
    pub fn by_cell(&mut self, shape: Shape, values: Values) -> io::Result<()> {
        let nth = |index: usize, len: usize| -> Range<usize> { index * len..(index + 1) * len };
        let rows = |out: &mut W, layer: usize| {
            array(out, nth(layer, shape.rows()), |out, at| {
                row(out, nth(at, shape.cols()).map(|index| values.get(index)))
            })
        };
        let out = self.key(values.name)?;
        if shape.is_3d() { array(out, 0..shape.layers(), rows) } else { rows(out, 0) }
    }

    /// A value for each node, in an object whose keys are the nodes' names.
    pub fn by_node(&mut self, names: &Names, values: Values) -> io::Result<()> {
        let out = self.key(values.name)?;
        out.write_all(b"{")?;
        write_joined(out, 0..names.len(), b", ", |out, node| {
            node_name(out, names, node)?;
            out.write_all(b": ")?;
            match values.get(node) {
                Number::Integer(other) if values.are_nodes => node_name(out, names, other as usize),
                value => number(out, value),
            }
        })?;
        out.write_all(b"}")
    }

    /// The figures and lists of `output`.
    pub(super) fn extras(&mut self, output: &Output) -> io::Result<()> {
        output.figures.iter().try_for_each(|&(name, value)| number(self.key(name)?, value))?;
        output.lists.iter().try_for_each(|&values| self.list(values))
    }

    fn key(&mut self, name: &str) -> io::Result<&mut W> {
        if !std::mem::take(&mut self.is_empty) {
            self.out.write_all(b", ")?;
        }
        string(&mut self.out, name)?;
        self.out.write_all(b": ")?;
        Ok(&mut self.out)
    }
}

pub(super) fn array<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    write_joined(out, items, b", ", write)?;
    out.write_all(b"]")
}

/// An array of numbers with no spaces, since such arrays make up most of a large file.
#[inline]
pub(super) fn row(out: &mut impl Write, numbers: impl Iterator<Item = Number>) -> io::Result<()> {
    out.write_all(b"[")?;
    write_joined(out, numbers, b",", number)?;
    out.write_all(b"]")
}

pub(super) fn string(out: &mut impl Write, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}

/// A name is always a string, as it must be where it is a key.
#[inline]
fn node_name(out: &mut impl Write, names: &Names, node: usize) -> io::Result<()> {
    match names.number(node) {
        Some(number) => string(out, itoa::Buffer::new().format(number)),
        None => string(out, &names.get(node).unwrap_or_default()),
    }
}

/// JSON has no infinities, so they are the strings that `float` and `Number` turn back into them.
#[inline]
fn number(out: &mut impl Write, number: Number) -> io::Result<()> {
    match number {
        Number::Real(f64::INFINITY) => string(out, "Infinity"),
        Number::Real(f64::NEG_INFINITY) => string(out, "-Infinity"),
        Number::Real(value) if value.is_nan() => out.write_all(b"null"),
        _ => number.write(out, "null"),
    }
}
