//! The cells that a point, a line or an area touches, as under GDAL's "all touched".
//!
//! A segment is cut into one piece for each row, and each piece takes a run of columns. Pieces that
//! meet share a column, so a line's cells touch side to side: a road can be walked with any moves,
//! and nothing slips diagonally through a barrier. An area is its outline and the cells whose
//! centres it holds. The work is in proportion to the rows crossed, however far a shape runs off
//! the grid.

use std::ops::Range;

use crate::Georef;
use crate::geometry::{Part, Point};

/// An area takes no cell that it enters by less than this share of its side.
const GRAZE: f64 = 1e-6;

/// `(row, col)`, with fractions.
type Position = (f64, f64);

/// Calls `visit` with runs of the indices of the cells that `part` touches, on a grid of
/// `(rows, cols)`. A cell may come more than once.
pub fn rasterise(
    part: &Part,
    georef: &Georef,
    (rows, cols): (usize, usize),
    mut visit: impl FnMut(Range<usize>),
) {
    let position = |&(x, y): &Point| georef.position(x, y);
    let mut run = |row: usize, span: Range<usize>| {
        if !span.is_empty() {
            visit(row * cols + span.start..row * cols + span.end);
        }
    };
    let mut segment = |from: Position, to: Position, margin: f64| {
        let (top, bottom) = if from.0 <= to.0 { (from, to) } else { (to, from) };
        for row in cells_between(top.0, bottom.0, margin, rows) {
            let enters = if top.0 >= row as f64 { top.1 } else { col_at(top, bottom, row as f64) };
            let next = row as f64 + 1.0;
            let leaves = if bottom.0 <= next { bottom.1 } else { col_at(top, bottom, next) };
            run(row, cells_between(enters.min(leaves), enters.max(leaves), margin, cols));
        }
    };
    match part {
        Part::Point(point) => segment(position(point), position(point), 0.0),
        Part::Line(points) => {
            let ends = points.iter().zip(points.iter().skip(usize::from(points.len() > 1)));
            ends.for_each(|(from, to)| segment(position(from), position(to), 0.0));
        }
        Part::Area(rings) => {
            let mut crossings = Vec::new();
            for (from, to) in
                rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
            {
                let (from, to) = (position(from), position(to));
                segment(from, to, GRAZE);
                for row in centres_between(from.0.min(to.0), from.0.max(to.0), rows) {
                    crossings.push((row, col_at(from, to, row as f64 + 0.5)));
                }
            }
            crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            for &[(row, enters), (_, leaves)] in crossings.as_chunks().0 {
                run(row, centres_between(enters, leaves, cols));
            }
        }
    }
}

fn col_at(from: Position, to: Position, row: f64) -> f64 {
    from.1 + (to.1 - from.1) * ((row - from.0) / (to.0 - from.0))
}

/// The cells of one axis that the span enters by `margin` or more. A border belongs to the later.
fn cells_between(low: f64, high: f64, margin: f64, count: usize) -> Range<usize> {
    (low + margin) as usize..(((high - margin).floor() + 1.0) as usize).min(count)
}

/// The cells of one axis whose centres lie in `low..high`.
fn centres_between(low: f64, high: f64, count: usize) -> Range<usize> {
    (low - 0.5).ceil() as usize..((high - 0.5).ceil() as usize).min(count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(part: Part) -> String {
        let georef = Georef::new([0.0, 1.0, 0.0, 0.0, 0.0, 1.0], None).unwrap();
        let mut cells = [b'.'; 25];
        rasterise(&part, &georef, (5, 5), |run| cells[run].fill(b'#'));
        Vec::from_iter(cells.chunks(5).map(String::from_utf8_lossy)).join(" ")
    }

    fn square(low: f64, high: f64) -> Vec<Point> {
        vec![(low, low), (high, low), (high, high), (low, high)]
    }

    #[test]
    fn a_line_through_corners_leaves_no_diagonal_gap() {
        let line = Part::Line(vec![(0.5, 0.5), (2.5, 2.5)]);
        assert_eq!(drawn(line), "##... .##.. ..#.. ..... .....");
    }

    #[test]
    fn an_area_along_the_borders_takes_only_its_own_cells() {
        let yard = Part::Area(vec![square(1.0, 4.0), square(2.0, 3.0)]);
        assert_eq!(drawn(yard), "..... .###. .#.#. .###. .....");
    }

    #[test]
    fn a_shape_may_run_far_off_the_grid() {
        assert_eq!(drawn(Part::Area(vec![square(-1e15, 1e15)])), ["#####"; 5].join(" "));
        let line = Part::Line(vec![(1.5, -1e15), (1.5, 1e15)]);
        assert_eq!(drawn(line), [".#..."; 5].join(" "));
        assert_eq!(drawn(Part::Point((-0.5, 2.0))), ["....."; 5].join(" "));
    }
}
