//! Reading one raster on the grid of another, in the same coordinate system.
//!
//! Nothing is stored: each answer is worked out from the two transforms, so the caller chooses the
//! type of the result. Values are fetched by their row-by-row index in the source, and NaN is nodata.

use std::ops::Range;

use crate::Georef;

/// A point on a border between cells belongs to the later one, whatever rounding did to it.
const NUDGE: f64 = 1e-6;

/// A source raster laid over a target grid. Shapes are `(rows, cols)`, and cells `(row, col)`.
#[derive(Clone, Debug)]
pub struct Overlay {
    source_shape: (usize, usize),
    target_shape: (usize, usize),
    to_source: Affine,
    to_target: Affine,
    source_is_finer: bool,
}

impl Overlay {
    /// Takes the place and shape of each raster.
    pub fn new(source: (&Georef, (usize, usize)), target: (&Georef, (usize, usize))) -> Self {
        // One raster may count longitudes from −180, and the other from 0.
        let apart = target.0.middle(target.1).0 - source.0.middle(source.1).0;
        let turn = target.0.full_turn().or(source.0.full_turn());
        let moved = source.0.moved(turn.map_or(0.0, |turn| (apart / turn).round() * turn));
        let to_source = Affine::between(target.0, &moved);
        let (height, width) = to_source.cell_span();
        Self {
            source_shape: source.1,
            target_shape: target.1,
            to_source,
            to_target: Affine::between(&moved, target.0),
            source_is_finer: height.max(width) > 1.0 + NUDGE,
        }
    }

    /// Two rasters of one shape that are known to share their cells.
    pub fn aligned(shape: (usize, usize)) -> Self {
        let same = Affine { origin: (0.0, 0.0), down: (1.0, 0.0), across: (0.0, 1.0) };
        Self {
            source_shape: shape,
            target_shape: shape,
            to_source: same,
            to_target: same,
            source_is_finer: false,
        }
    }

    /// Whether the two have the same cells, to a thousandth of one.
    pub fn is_aligned(&self) -> bool {
        let (rows, cols) = (self.target_shape.0 as f64, self.target_shape.1 as f64);
        self.source_shape == self.target_shape
            && [(0.0, 0.0), (rows, 0.0), (0.0, cols)].into_iter().all(|corner| {
                let (row, col) = self.to_source.apply(corner);
                (row - corner.0).abs().max((col - corner.1).abs()) < 1e-3
            })
    }

    /// The least value among the source cell that holds the centre of `cell`, and those whose own
    /// centres fall in `cell`. It is NaN if all are nodata, and `None` if there are none.
    #[inline]
    pub fn least(&self, cell: (usize, usize), value: impl Fn(usize) -> f64) -> Option<f64> {
        let centre = self.to_source.apply(centre_of(cell));
        let mut least = index_at(centre, self.source_shape).map(&value);
        if self.source_is_finer {
            let own_index = Some(cell.0 * self.target_shape.1 + cell.1);
            let (rows, cols) = self.to_source.footprint(cell);
            for row in cells_under(&rows, self.source_shape.0) {
                for col in cells_under(&cols, self.source_shape.1) {
                    let position = self.to_target.apply(centre_of((row, col)));
                    if index_at(position, self.target_shape) == own_index {
                        let found = value(row * self.source_shape.1 + col);
                        least = Some(least.map_or(found, |least| least.min(found)));
                    }
                }
            }
        }
        least
    }

    /// Bilinear interpolation at the centre of `cell`, among the neighbours that have data. It is
    /// NaN if that centre is on nodata, and `None` if it is outside the source.
    #[inline]
    pub fn interpolate(&self, cell: (usize, usize), value: impl Fn(usize) -> f64) -> Option<f64> {
        let (rows, cols) = self.source_shape;
        let centre = self.to_source.apply(centre_of(cell));
        if value(index_at(centre, self.source_shape)?).is_nan() {
            return Some(f64::NAN);
        }
        let (mut sum, mut total_weight) = (0.0, 0.0);
        for (row, row_weight) in either_side(centre.0, rows) {
            for (col, col_weight) in either_side(centre.1, cols) {
                let (found, weight) = (value(row * cols + col), row_weight * col_weight);
                if weight > 0.0 && !found.is_nan() {
                    sum += weight * found;
                    total_weight += weight;
                }
            }
        }
        Some(sum / total_weight)
    }

    /// Shares out each source cell's `amount`, by area, among the target cells under it that are
    /// `preferred`, or among all of them if none is. Calls `receive(target index, share)`, and
    /// returns the amount that lies outside the target, so that the total is kept.
    ///
    /// Where the grids are rotated against each other, a cell's bounding box stands for the cell.
    pub fn share_out(
        &self,
        amount: impl Fn(usize) -> f64,
        preferred: impl Fn(usize) -> bool,
        mut receive: impl FnMut(usize, f64),
    ) -> f64 {
        let (source_rows, source_cols) = self.source_shape;
        let mut outside = 0.0;
        for source in 0..source_rows * source_cols {
            let amount = amount(source);
            if amount == 0.0 || amount.is_nan() {
                continue;
            }
            let (rows, cols) =
                self.to_target.footprint((source / source_cols, source % source_cols));
            let parts = || {
                overlaps(&rows, self.target_shape.0).flat_map(|(row, height)| {
                    overlaps(&cols, self.target_shape.1)
                        .map(move |(col, width)| (row * self.target_shape.1 + col, height * width))
                })
            };
            let area_where = |wanted: &dyn Fn(usize) -> bool| -> f64 {
                parts().filter(|part| wanted(part.0)).map(|part| part.1).sum()
            };
            let (area, preferred_area) = (area_where(&|_| true), area_where(&preferred));
            let covered = area / ((rows.end - rows.start) * (cols.end - cols.start));
            let inside = if covered > 1.0 - 1e-4 { amount } else { amount * covered };
            outside += amount - inside;
            for (target, part) in parts() {
                if preferred_area == 0.0 {
                    receive(target, inside * (part / area));
                } else if preferred(target) {
                    receive(target, inside * (part / preferred_area));
                }
            }
        }
        outside
    }
}

/// From positions `(row, col)` in one grid to positions in another.
#[derive(Clone, Copy, Debug)]
struct Affine {
    origin: (f64, f64),
    down: (f64, f64),
    across: (f64, f64),
}

impl Affine {
    fn between(from: &Georef, to: &Georef) -> Self {
        let t = from.transform();
        Self {
            origin: to.position(t[0], t[3]),
            down: to.shift(t[2], t[5]),
            across: to.shift(t[1], t[4]),
        }
    }

    #[inline]
    fn apply(&self, (row, col): (f64, f64)) -> (f64, f64) {
        (
            self.origin.0 + row * self.down.0 + col * self.across.0,
            self.origin.1 + row * self.down.1 + col * self.across.1,
        )
    }

    /// The height and width of the box round one cell, in the other grid.
    fn cell_span(&self) -> (f64, f64) {
        (self.down.0.abs() + self.across.0.abs(), self.down.1.abs() + self.across.1.abs())
    }

    fn footprint(&self, cell: (usize, usize)) -> (Range<f64>, Range<f64>) {
        let ((row, col), (height, width)) = (self.apply(centre_of(cell)), self.cell_span());
        (row - height / 2.0..row + height / 2.0, col - width / 2.0..col + width / 2.0)
    }
}

#[inline]
fn centre_of((row, col): (usize, usize)) -> (f64, f64) {
    (row as f64 + 0.5, col as f64 + 0.5)
}

#[inline]
fn index_at((row, col): (f64, f64), (rows, cols): (usize, usize)) -> Option<usize> {
    let (row, col) = (row + NUDGE, col + NUDGE);
    let inside = (0.0..rows as f64).contains(&row) && (0.0..cols as f64).contains(&col);
    inside.then(|| row as usize * cols + col as usize)
}

/// The cells of one axis that `span` covers by more than rounding.
fn cells_under(span: &Range<f64>, count: usize) -> Range<usize> {
    (span.start + NUDGE) as usize..((span.end - NUDGE).ceil() as usize).min(count)
}

fn overlaps(span: &Range<f64>, count: usize) -> impl Iterator<Item = (usize, f64)> {
    cells_under(span, count)
        .map(|cell| (cell, span.end.min(cell as f64 + 1.0) - span.start.max(cell as f64)))
}

/// The two cells whose centres enclose `position`, with their weights. The outermost half cell is flat.
#[inline]
fn either_side(position: f64, count: usize) -> [(usize, f64); 2] {
    let along = (position - 0.5).clamp(0.0, (count - 1) as f64);
    let (before, past) = (along as usize, along.fract());
    [(before, 1.0 - past), ((before + 1).min(count - 1), past)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn upright(cell: f64) -> Georef {
        Georef::new([425855.9737, cell, 0.0, 5096331.505, 0.0, -cell], None).unwrap()
    }

    /// Any size and place near the origin; half of them south-up, and a third rotated.
    fn random_grid(random: &mut fastrand::Rng) -> (Georef, (usize, usize)) {
        let (width, height) = (0.5 + 4.0 * random.f64(), 0.5 + 4.0 * random.f64());
        let height = if random.bool() { height } else { -height };
        let (sin, cos) = if random.u8(..3) == 0 { random.f64().sin_cos() } else { (0.0, 1.0) };
        let (x, y) = (5.0 * random.f64(), 5.0 * random.f64() - 5.0 * height);
        let transform = [x, width * cos, -height * sin, y, width * sin, height * cos];
        (Georef::new(transform, None).unwrap(), (random.usize(1..12), random.usize(1..12)))
    }

    fn cells((rows, cols): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        (0..rows * cols).map(move |index| (index / cols, index % cols))
    }

    #[test]
    fn least_agrees_with_asking_every_pair_of_cells() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let ((source, from), (target, onto)) =
                (random_grid(&mut random), random_grid(&mut random));
            let values: Vec<f64> = cells(from).map(|_| random.f64()).collect();
            let overlay = Overlay::new((&source, from), (&target, onto));
            for cell in cells(onto) {
                let wanted = (cells(from).zip(&values))
                    .filter(|&(other, _)| {
                        source.cell_at(target.centre(cell), from) == Some(other)
                            || target.cell_at(source.centre(other), onto) == Some(cell)
                    })
                    .map(|(_, &value)| value)
                    .reduce(f64::min);
                assert_eq!(overlay.least(cell, |index| values[index]), wanted);
            }
        }
    }

    #[test]
    fn nodata_gives_way_to_any_value_in_the_same_cell() {
        let overlay = Overlay::new((&upright(5.0), (2, 4)), (&upright(10.0), (1, 3)));
        let nan = f64::NAN;
        let values = [7.0, nan, nan, nan, nan, nan, nan, nan];
        let least = |col| overlay.least((0, col), |index| values[index]);
        assert_eq!(least(0), Some(7.0));
        assert!(least(1).unwrap().is_nan());
        assert_eq!(least(2), None);
    }

    #[test]
    fn interpolation_keeps_a_slope_and_does_not_spread_nodata() {
        let overlay = Overlay::new((&upright(10.0), (1, 3)), (&upright(5.0), (1, 7)));
        let values = [0.0, 8.0, f64::NAN];
        let found: Vec<_> =
            (0..7).map(|col| overlay.interpolate((0, col), |i| values[i])).collect();
        assert_eq!(found[..4], [Some(0.0), Some(2.0), Some(6.0), Some(8.0)]);
        assert!(found[4].unwrap().is_nan() && found[6].is_none());
    }

    #[test]
    fn sharing_out_keeps_the_total() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let ((source, from), (target, onto)) =
                (random_grid(&mut random), random_grid(&mut random));
            let mut inside = 0.0;
            let outside = Overlay::new((&source, from), (&target, onto)).share_out(
                |_| 3.0,
                |index| index % 3 == 0,
                |_, share| inside += share,
            );
            assert!((inside + outside - 3.0 * (from.0 * from.1) as f64).abs() < 1e-9);
        }
    }

    #[test]
    fn shares_go_to_preferred_cells_where_there_are_any() {
        let overlay = Overlay::new((&upright(10.0), (1, 3)), (&upright(5.0), (2, 5)));
        let mut shares = [0.0; 10];
        let outside = overlay.share_out(|_| 8.0, |index| index == 1, |i, share| shares[i] += share);
        assert_eq!(shares, [0.0, 8.0, 2.0, 2.0, 2.0, 0.0, 0.0, 2.0, 2.0, 2.0]);
        assert_eq!(outside, 4.0);
    }
}
