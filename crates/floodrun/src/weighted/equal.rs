//! Maps whose steps all weigh the same: breadth-first search counts the steps, and this prices them.

use super::{Distance, NONE, Seed, Seeds, Tree};
use crate::Result;
use crate::runtime::memory;

/// The weight of every step, which is above 0.
#[derive(Clone, Copy)]
pub(crate) struct EqualWeights<D>(D);

impl<D: Distance> EqualWeights<D> {
    /// `None` unless the lightest step and the heaviest weigh the same, above 0.
    pub(crate) fn of(least: D, most: D) -> Option<Self> {
        (least == most && least > D::ZERO).then_some(Self(least))
    }

    /// The length of a route of so many steps; `UNREACHABLE` if it overflows.
    pub(crate) fn length(self, steps: usize) -> D {
        self.lengths().nth(steps).unwrap_or(D::UNREACHABLE)
    }

    /// The tree that `count` finds for the same sources in steps, priced. A distance that overflows
    /// is left `UNREACHABLE`. All of the sources must start at 0.
    pub(crate) fn tree(
        self,
        sources: &Seeds<D>,
        count: impl FnOnce(&Seeds<u32>) -> Result<Tree<u32>>,
    ) -> Result<Tree<D>> {
        let seeds = sources.seeds.iter().map(|seed| Seed { index: seed.index, start: 0 });
        // The limit in steps is generous, since float sums round. The exact one is applied below.
        let steps = sources.limit.to_f64() / self.0.to_f64() * 1.001 + 1.0;
        let limit = if sources.limit == D::UNREACHABLE { NONE } else { steps as u32 };
        let Tree { distances: counts, nearest, trail } =
            count(&Seeds { seeds: memory::collected(seeds)?, limit })?;

        // Shifted by one, so that an unreached place wraps round to the first price.
        let levels = counts.iter().fold(0, |most, count| count.wrapping_add(1).max(most)) as usize;
        let prices = [D::UNREACHABLE].into_iter().chain(self.lengths().take(levels));
        let prices = memory::collected(prices)?;
        let mut distances = memory::reserved(counts.len())?;
        distances.extend(counts.iter().map(|count| prices[count.wrapping_add(1) as usize]));
        let mut tree = Tree { distances, nearest, trail };
        if sources.limit < D::UNREACHABLE {
            tree.cut_at(sources.limit);
        }
        Ok(tree)
    }

    /// The lengths of 0, 1, 2… steps. They are added up one by one, as a route's steps are, since
    /// a product of floats rounds differently.
    fn lengths(self) -> impl Iterator<Item = D> {
        std::iter::successors(Some(D::ZERO), move |length| Some(length.plus(self.0)))
    }
}
