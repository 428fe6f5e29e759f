//! The steps of someone on foot, and the seconds that each takes.

use super::site::{MeasuredMoves, Site};
use crate::Result;
use crate::grid::costs::{VectorSteps, mean_of_four};
use crate::hazard::band::Band;
use crate::hazard::passing::Passing;
use crate::simd::{CellValues, Cpu, StepRule};
use crate::weighted::{BucketWidth, Entry, Labels, Network, Offers, Reversible};

/// A [`Site`] as a network, for one walking speed and one direction of search.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    site: &'a Site<'a>,
    speed: f64,
    /// Whether steps lead to where the walker comes from.
    is_backwards: bool,
    moves: &'a MeasuredMoves,
    vectors: Option<VectorSteps<'a>>,
    /// The hazard's times, if the search will read them.
    arrival: Option<Band<'a>>,
}

impl<'a> Walk<'a> {
    pub(super) fn forwards(site: &'a Site<'a>, speed: f64) -> Self {
        Self::new(site, speed, false)
    }

    pub(super) fn backwards(site: &'a Site<'a>, speed: f64) -> Self {
        Self::new(site, speed, true)
    }

    fn new(site: &'a Site<'a>, speed: f64, is_backwards: bool) -> Self {
        let (plan, moves) =
            (site.plan, if is_backwards { &site.backwards } else { &site.forwards });
        let costs = plan.friction.map_or(CellValues::Ones, |friction| friction.values());
        let minds_corners = moves.neighbours.minds_corners();
        let rule = StepRule { costs, share: 0.5, speed, minds_corners };
        let vectors = VectorSteps::new(Cpu::best(), &moves.neighbours, rule)
            .filter(|_| plan.elevation.is_none() && plan.row_widths.is_none());
        Self { site, speed, is_backwards, moves, vectors, arrival: None }
    }

    /// For labels that are times on the hazard's clock, or backwards their negatives.
    pub(super) fn minding_hazard(self) -> impl Reversible<Label = f64> {
        let deadline = move |cell, _| self.site.deadline(cell);
        Passing {
            network: Self { arrival: self.site.plan.arrival, ..self },
            passed: self.site.passed(),
            deadline,
            is_backwards: self.is_backwards,
        }
    }

    /// [`Network::steps`], to only the cells that are `wanted`.
    #[inline(always)]
    fn steps_to(&self, from: usize, wanted: impl Fn(u32) -> bool, mut visit: impl FnMut(u32, f64)) {
        let (plan, neighbours) = (self.site.plan, &self.moves.neighbours);
        let friction = |cell| plan.friction.map_or(1.0, |friction| friction.get(cell));
        let (left, length_of) = (friction(from), self.moves.lengths_from(from));
        neighbours.each_move(
            from,
            #[inline(always)]
            |by, to| {
                if !wanted(to as u32) || neighbours.cuts_corner(&self.site.board.open, from, by) {
                    return;
                }
                let length = length_of(by);
                let mean = match neighbours.crossed(from, by) {
                    Some([one, other]) => mean_of_four([from, one, other, to].map(friction)),
                    None => left * 0.5 + friction(to) * 0.5,
                };
                let mut time = mean * length / self.speed;
                if let Some(elevation) = plan.elevation {
                    let rise = elevation.get(to) - elevation.get(from);
                    if rise.abs() > self.site.steepest * length {
                        return;
                    }
                    time *= hiking_factor(if self.is_backwards { -rise } else { rise } / length);
                }
                visit(to as u32, time);
            },
        );
    }
}

/// How many times longer a step of `slope` takes than a level one: Tobler's hiking function.
#[inline(always)]
fn hiking_factor(slope: f64) -> f64 {
    (3.5 * ((slope + 0.05).abs() - 0.05)).exp()
}

impl Reversible for Walk<'_> {
    fn reversed(&self) -> Self {
        Self { arrival: self.arrival, ..Self::new(self.site, self.speed, !self.is_backwards) }
    }
}

impl Network for Walk<'_> {
    type Label = f64;

    fn len(&self) -> usize {
        self.site.board.shape.len()
    }
    fn bucket_width(&self) -> BucketWidth {
        BucketWidth::at_most(self.site.cheap_step / self.speed, false)
    }
    fn has_free_steps(&self) -> bool {
        self.site.plan.friction.is_some()
    }
    #[inline(always)]
    fn degree(&self, _: u32) -> usize {
        self.moves.neighbours.moves.len()
    }
    #[inline(always)]
    fn steps(&self, place: u32, visit: impl FnMut(u32, f64)) {
        self.steps_to(place as usize, |_| true, visit);
    }
    #[inline(always)]
    fn prefetch(&self, place: u32, labels: &Labels<f64>) {
        let (plan, cells) = (self.site.plan, self.moves.neighbours.column_through(place as usize));
        cells.iter().for_each(|&cell| labels.prefetch(cell));
        for band in [&plan.friction, &plan.elevation, &self.arrival] {
            band.inspect(|band| cells.iter().for_each(|&cell| band.values().prefetch(cell)));
        }
    }
    fn list_offers(
        &self,
        waiting: &[Entry<f64>],
        labels: &Labels<f64>,
        offers: &mut Offers<f64>,
    ) -> Result<usize> {
        if let Some(vectors) = &self.vectors {
            return vectors.list_offers(self, waiting, labels, offers);
        }
        // A slope is slow to price, so the cells that no step from here can improve are skipped.
        offers.list_batch(self, waiting, labels, |offers, from| {
            offers.append(self.degree(from.place), |offered, cells| {
                let mut count = 0;
                let may_improve = |to| labels.get(to) > from.label;
                self.steps_to(from.place as usize, may_improve, |to, time| {
                    (offered[count], cells[count]) = (self.extend(from, time, to), to);
                    count += usize::from(offered[count] < labels.get(to));
                });
                count
            })
        })
    }
}
