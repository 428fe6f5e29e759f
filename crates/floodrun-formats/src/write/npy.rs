//! NumPy's `.npy`, version 1.0.

use std::io::{self, Write};

use super::{Output, Subject, Values, coordinates};
use crate::{Error, Result};

pub(super) fn write(out: &mut impl Write, output: &Output) -> Result<()> {
    match output.subject {
        Subject::Cells(shape, values) => {
            let sizes = [shape.layers(), shape.rows(), shape.cols()];
            array(out, &sizes[usize::from(!shape.is_3d())..], values)
        }
        Subject::Nodes(names, values) => array(out, &[names.len()], values),
        Subject::Route(shape, cells) => {
            header(out, "i4", &[cells.len(), if shape.is_3d() { 3 } else { 2 }])?;
            let mut flat = cells.iter().flat_map(|&cell| coordinates(cell));
            Ok(flat.try_for_each(|at| out.write_all(&(at as i32).to_ne_bytes()))?)
        }
        Subject::NodeRoute(names, nodes) => {
            header(out, "i8", &[nodes.len()])?;
            nodes.iter().try_for_each(|&node| match names.number(node) {
                Some(number) => Ok(out.write_all(&number.to_ne_bytes())?),
                None => Err(Error::option("the nodes' names are no numbers; write .csv or .json")),
            })
        }
    }
}

fn array(out: &mut impl Write, sizes: &[usize], values: Values) -> Result<()> {
    header(out, if values.is_int32() { "i4" } else { "f8" }, sizes)?;
    Ok(values.write_binary(out, 0..values.len())?)
}

fn header(out: &mut impl Write, number_type: &str, sizes: &[usize]) -> io::Result<()> {
    const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
    const ALIGNMENT: usize = 64;
    let order = if cfg!(target_endian = "big") { '>' } else { '<' };
    let shape: String = sizes.iter().map(|size| format!("{size},")).collect();
    let text = format!(
        "{{'descr': '{order}{number_type}', 'fortran_order': False, 'shape': ({shape}), }}"
    );
    let before = MAGIC_AND_VERSION.len() + size_of::<u16>();
    let length = (before + text.len() + 1).next_multiple_of(ALIGNMENT) - before;
    out.write_all(MAGIC_AND_VERSION)?;
    out.write_all(&(length as u16).to_le_bytes())?;
    writeln!(out, "{text:0$}", length - 1)
}
