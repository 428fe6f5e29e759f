//! Lower bounds on the cost between cells, which steer a search towards its goals.
//!
//! An estimate is a norm of the way from one cell to the other, scaled until no move costs less
//! than its own estimate. By the triangle inequality, no route does either.

use std::f64::consts::SQRT_2;

use crate::Shape;
use crate::geometry::Offset;
use crate::grid::neighbours::Neighbours;
use crate::weighted::bidirectional::Ends;

/// Above this many goals, the estimate is to the box that holds them all.
const FEW_GOALS: usize = 4;

/// The weights of a way's longest, middle and shortest axis.
#[derive(Clone, Copy)]
struct Norm([f64; 3]);

impl Norm {
    const MANHATTAN: Self = Self([1.0, 1.0, 1.0]);
    const CHEBYSHEV: Self = Self([1.0, 0.0, 0.0]);
    const OCTILE: Self = Self([1.0, SQRT_2 - 1.0, 1.732_050_807_568_877_2 - SQRT_2]);

    /// Each of `way` is 0 or more.
    #[inline(always)]
    fn of(self, [layers, rows, cols]: [i64; 3]) -> f64 {
        let (longest, shortest) = (layers.max(rows).max(cols), layers.min(rows).min(cols));
        let middle = layers + rows + cols - longest - shortest;
        self.0[0] * longest as f64 + self.0[1] * middle as f64 + self.0[2] * shortest as f64
    }

    /// The greatest multiple of this norm that no move undercuts, where no cell costs under `least`.
    fn scaled_to(self, neighbours: &Neighbours, least: f64, is_whole: bool) -> Self {
        let moves = neighbours.moves.iter();
        let scales = moves.map(|by| least * by.length / self.of(by.offset.parts().map(i64::abs)));
        let scale = scales.fold(f64::INFINITY, f64::min);
        const ROUNDING_MARGIN: f64 = (1 << 20) as f64;
        Self(self.0.map(|weight| match scale {
            // With no move, or costs near the end of the range, estimates would overflow.
            _ if !(scale * 1e12).is_finite() => 0.0,
            _ if is_whole && scale < ROUNDING_MARGIN => (scale * weight).floor(),
            _ => scale * weight * (1.0 - 1.0 / ROUNDING_MARGIN),
        }))
    }
}

/// Some cells' least and greatest layer, row and column.
#[derive(Clone, Copy)]
struct Bounds {
    low: [i64; 3],
    high: [i64; 3],
}

impl Bounds {
    fn at(position: [i64; 3]) -> Self {
        Self { low: position, high: position }
    }

    fn join(self, other: Self) -> Self {
        let low = [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis]));
        Self { low, high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])) }
    }

    #[inline(always)]
    fn way_from(&self, at: [i64; 3]) -> [i64; 3] {
        let gap = |axis: usize| (self.low[axis] - at[axis]).max(at[axis] - self.high[axis]).max(0);
        [gap(0), gap(1), gap(2)]
    }
}

/// The cells of a map from which some move leaves it: a slab along each side.
#[derive(Default)]
pub(crate) struct Edge(Vec<Bounds>);

impl Edge {
    pub(crate) fn new(shape: Shape, offsets: &[Offset]) -> Self {
        let last = [shape.layers(), shape.rows(), shape.cols()].map(|side| side as i64 - 1);
        let mut slabs = Vec::new();
        for axis in 0..3 {
            let reach =
                |sign: i64| offsets.iter().map(|by| sign * by.parts()[axis]).fold(0, i64::max);
            let [mut before, mut after] = [Bounds { low: [0; 3], high: last }; 2];
            (before.high[axis], after.low[axis]) = (reach(-1) - 1, last[axis] + 1 - reach(1));
            slabs.extend(
                [before, after].into_iter().filter(|slab| slab.low[axis] <= slab.high[axis]),
            );
        }
        Self(slabs)
    }

    #[inline(always)]
    pub(crate) fn holds(&self, neighbours: &Neighbours, cell: u32) -> bool {
        self.0.iter().any(|slab| slab.way_from(neighbours.position(cell as usize)) == [0; 3])
    }
}

/// A lower bound on the cost between any cell and the nearest of some targets, in either direction.
pub(crate) struct Estimate<'a> {
    neighbours: &'a Neighbours,
    norm: Norm,
    targets: Vec<Bounds>,
}

impl<'a> Estimate<'a> {
    /// If every step `is_whole`, so is the estimate.
    pub(crate) fn new(
        neighbours: &'a Neighbours,
        least_cost: f64,
        is_whole: bool,
        targets: &[u32],
    ) -> Self {
        let typical_way = [i64::from(neighbours.shape.is_3d()), 2, 3];
        let norm = [Norm::MANHATTAN, Norm::CHEBYSHEV, Norm::OCTILE]
            .map(|norm| norm.scaled_to(neighbours, least_cost, is_whole))
            .into_iter()
            .max_by(|one, other| one.of(typical_way).total_cmp(&other.of(typical_way)))
            .unwrap_or(Norm::MANHATTAN);
        let targets = targets.iter().map(|&cell| Bounds::at(neighbours.position(cell as usize)));
        let targets = match targets.len() <= FEW_GOALS {
            true => targets.collect(),
            false => targets.reduce(Bounds::join).into_iter().collect(),
        };
        Self { neighbours, norm, targets }
    }

    /// With the cells of `edge` as targets too.
    pub(crate) fn or_to(mut self, edge: &Edge) -> Self {
        self.targets.extend(&edge.0);
        self
    }

    /// 0 if there is no target.
    #[inline(always)]
    pub(crate) fn of(&self, cell: u32) -> f64 {
        self.at(self.neighbours.position(cell as usize))
    }

    #[inline(always)]
    fn at(&self, position: [i64; 3]) -> f64 {
        let nearer = |least: f64, estimate: f64| if estimate < least { estimate } else { least };
        self.targets
            .iter()
            .map(|target| self.norm.of(target.way_from(position)))
            .reduce(nearer)
            .unwrap_or(0.0)
    }
}

/// The potential of a search from both ends: half the estimate to the goals, less half the estimate
/// from the start. If every step `is_whole`, so is the potential.
pub(crate) fn potential<'a>(
    neighbours: &'a Neighbours,
    least_cost: f64,
    is_whole: bool,
    ends: Ends,
) -> impl Fn(u32) -> f64 + use<'a> {
    let to_goals = Estimate::new(neighbours, least_cost, is_whole, ends.goals);
    let start = Bounds::at(neighbours.position(ends.start as usize));
    #[inline(always)]
    move |cell| {
        let at = neighbours.position(cell as usize);
        let twice = to_goals.at(at) - to_goals.norm.of(start.way_from(at));
        if is_whole { (twice as i64 >> 1) as f64 } else { twice * 0.5 }
    }
}
