//! JSON: one object, with the figures and lists first and the result last.

use std::io::{self, Write};
use std::ops::Range;

use super::values::{Number, write_joined};
use super::{Output, Subject, Values, coordinates};

pub(super) fn write(out: &mut impl Write, output: &Output) -> io::Result<()> {
    out.write_all(b"{")?;
    extras(out, output)?;
    if !output.figures.is_empty() || !output.lists.is_empty() {
        out.write_all(b", ")?;
    }
    match output.subject {
        Subject::Cells(shape, values) => {
            key(out, values.name)?;
            let rows = |out: &mut _, layer: usize| {
                array(out, layer * shape.rows()..(layer + 1) * shape.rows(), |out, row| {
                    numbers(out, values, row * shape.cols()..(row + 1) * shape.cols())
                })
            };
            if shape.is_3d() { array(out, 0..shape.layers(), rows)? } else { rows(out, 0)? }
        }
        Subject::Nodes(names, values) => {
            key(out, values.name)?;
            out.write_all(b"{")?;
            write_joined(out, names.iter().enumerate(), b", ", |out, (node, name)| {
                key(out, &name)?;
                number(out, values.get(node))
            })?;
            out.write_all(b"}")?;
        }
        Subject::Route(_, cells) => {
            key(out, "route")?;
            array(out, cells, |out, &cell| {
                array(out, coordinates(cell), |out, at| write!(out, "{at}"))
            })?;
        }
        Subject::NodeRoute(names, nodes) => {
            key(out, "route")?;
            array(out, nodes, |out, &node| string(out, &names.get(node).unwrap_or_default()))?;
        }
    }
    out.write_all(b"}\n")
}

/// The figures and lists, as members of an object.
pub(super) fn extras(out: &mut impl Write, output: &Output) -> io::Result<()> {
    write_joined(out, &output.figures, b", ", |out, &(name, value)| {
        key(out, name)?;
        number(out, value)
    })?;
    if !output.figures.is_empty() && !output.lists.is_empty() {
        out.write_all(b", ")?;
    }
    write_joined(out, &output.lists, b", ", |out, &list| {
        key(out, list.name)?;
        numbers(out, list, 0..list.len())
    })
}

pub(super) fn array<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    write_joined(out, items, b",", write)?;
    out.write_all(b"]")
}

pub(super) fn string(out: &mut impl Write, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}

fn key(out: &mut impl Write, name: &str) -> io::Result<()> {
    string(out, name)?;
    out.write_all(b": ")
}

fn numbers(out: &mut impl Write, values: Values, range: Range<usize>) -> io::Result<()> {
    array(out, range, |out, index| number(out, values.get(index)))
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
