//! Esri ASCII grids, and the `.prj` that goes beside one.

use std::io::Write;
use std::path::Path;

use floodrun::Shape;

use super::values::{Number, write_joined};
use super::{Values, WholeFile, transform_or_default};
use crate::{Error, Georef, Result};

pub(super) fn write(
    out: &mut impl Write,
    shape: Shape,
    values: Values,
    georef: Option<&Georef>,
) -> Result<()> {
    let [left, width, row_skew, top, col_skew, down] = transform_or_default(georef, shape);
    if row_skew != 0.0 || col_skew != 0.0 || width < 0.0 || down > 0.0 {
        return Err(Error::option("Esri ASCII cannot hold a rotated or flipped grid; write .tif"));
    }
    let (rows, cols) = (shape.rows(), shape.cols());
    let bottom = top + rows as f64 * down;
    write!(out, "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}\n")?;
    if (width + down).abs() <= width * 1e-10 {
        writeln!(out, "cellsize {width}")?;
    } else {
        write!(out, "dx {width}\ndy {}\n", -down)?;
    }
    let nodata = nodata(values);
    writeln!(out, "NODATA_value {nodata}")?;
    if values.get(0) == Number::Real(f64::INFINITY) {
        // GDAL takes a line that starts with a letter for one more line of the header.
        out.write_all(b" ")?;
    }
    for row in 0..rows {
        let indices = row * cols..(row + 1) * cols;
        write_joined(out, indices, b" ", |out, index| values.get(index).write(out, &nodata))?;
        out.write_all(b"\n")?;
    }
    Ok(())
}

/// The customary −9999, with more nines if the values go that low. Its decimal point tells GDAL
/// that the grid is not of 32-bit integers.
fn nodata(values: Values) -> String {
    if values.is_int32() {
        return values.nodata().to_owned();
    }
    let mut lowest = 0f64;
    for index in 0..values.len() {
        match values.get(index) {
            // GDAL keeps infinities only in doubles, and reads doubles only for a nodata beyond `f32`.
            Number::Real(value) if value.is_infinite() => return "-1.0e39".to_owned(),
            Number::Real(value) => lowest = lowest.min(value),
            Number::Integer(value) => lowest = lowest.min(value as f64),
            Number::Missing => {}
        }
    }
    let mut nodata = -9999.0;
    while nodata > lowest - 1.0 {
        nodata = nodata * 10.0 - 9.0;
    }
    format!("{nodata:.1}")
}

pub(super) fn write_projection(grid: &Path, georef: Option<&Georef>) -> Result<()> {
    let path = grid.with_extension("prj");
    let Some(text) = georef.and_then(Georef::crs).and_then(|crs| crs.to_text()) else {
        // It may be a shapefile's, so it is not ours to remove.
        let stale = format!(
            "{} would give it a coordinate system that is not the input's; remove that, or name another file",
            path.display()
        );
        return if path.exists() { Err(Error::option(stale)) } else { Ok(()) };
    };
    let written = WholeFile::create(&path)
        .and_then(|mut file| writeln!(file, "{text}").and_then(|()| file.commit()));
    written.map_err(|error| Error::from(error).in_file(&path.display().to_string()))
}
