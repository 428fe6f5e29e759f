//! Searches on a network whose places must each be passed before a deadline.
//!
//! To reach a place sooner never hurts. So the quickest safe route comes from Dijkstra's algorithm,
//! in which a step that arrives too late is no step.
//!
//! The latest time to leave a place is the least of its own deadline, and the best that a step
//! allows: the next place's latest time, less the step's cost. With the sign turned, a step adds its
//! cost, and the sum is raised to −deadline if it is less. That never lowers a label, so Dijkstra's
//! algorithm is exact here too, run backwards from the exits.
//!
//! The greatest margin is the latest departure less the delay. The safest route is the quickest one
//! that still gets through when every deadline is brought forward by that much.

use crate::Result;
use crate::weighted::bidirectional::Found;
use crate::weighted::{
    BucketWidth, Dijkstra, Entry, Labels, Network, Offers, Reversible, SearchMemory, Seed,
    same_places, trace,
};

/// How a place leads to safety.
pub(super) enum WayOut {
    None,
    /// It is an exit, and has no deadline.
    Here,
    /// One more step, of this cost, leaves the map.
    Step(f64),
}

/// By how much every deadline can be brought forward, so that only the safest routes still get
/// through. Someone who could leave at `latest` leaves at `delay`, and walks for about `duration`.
pub(super) fn greatest_reserve(latest: f64, delay: f64, duration: f64) -> f64 {
    // The search back added the same steps in another order, so it rounded differently.
    let rounding = 1e-11 * (latest.abs() + delay.abs() + duration);
    if latest == f64::INFINITY { latest } else { latest - delay - rounding.max(f64::MIN_POSITIVE) }
}

/// The quickest route to safety from `start`, or `None`. `in_time` says whether a place may be
/// entered with a label, and must allow any lower label too. `estimate` is a lower bound on the
/// rest of the way, as A* needs. The search leaves its labels in `memory`.
pub(super) fn quickest_route(
    network: &impl Reversible<Label = f64>,
    estimate: impl Fn(u32) -> f64,
    memory: &mut SearchMemory<f64>,
    start: Entry<f64>,
    way_out: impl Fn(u32) -> WayOut,
    in_time: impl Fn(Entry<f64>) -> bool,
) -> Result<Option<Found<f64>>> {
    let (mut length, mut last) = (f64::INFINITY, start);
    let mut admit = |entry: Entry<f64>, length: &mut f64| {
        let (total, goes_on) = match way_out(entry.place) {
            WayOut::Here => (entry.label, false),
            _ if !in_time(entry) => return false,
            WayOut::Step(cost) => (entry.label + cost, true),
            WayOut::None => return true,
        };
        if total < *length {
            (*length, last) = (total, entry);
        }
        goes_on
    };
    let seed = admit(start, &mut length).then_some(Seed { index: start.place, start: start.label });
    let mut search = Dijkstra::start(network, estimate, memory, seed)?.depth_first();
    while search.least_key()?.is_some_and(|least| least < length) {
        search.advance(|entry| Ok(admit(entry, &mut length)))?;
    }
    if length == f64::INFINITY {
        return Ok(None);
    }
    // Exits hold no labels, so no route is traced through one.
    let label = |place| if place == last.place { last.label } else { memory.labels.get(place) };
    let places = trace::by_labels(network, label, |place| place == start.place, last.place)?;
    Ok(Some(Found { length, places }))
}

/// A `network` of steps that run backwards, whose labels are latest departures with the sign turned.
#[derive(Clone, Copy)]
pub(super) struct Departures<N, F> {
    pub(super) network: N,
    /// A place's deadline; infinity or NaN if it has none.
    pub(super) deadline: F,
}

impl<N, F: Fn(u32) -> f64> Departures<N, F> {
    #[inline(always)]
    fn raised(&self, offer: f64, place: u32) -> f64 {
        // A NaN on either side leaves the offer: no deadline, or no step.
        let floor = -(self.deadline)(place);
        if floor > offer { floor } else { offer }
    }
}

impl<N: Network<Label = f64>, F: Fn(u32) -> f64> Network for Departures<N, F> {
    type Label = f64;

    same_places!();

    fn bucket_width(&self) -> BucketWidth {
        self.network.bucket_width().for_fractions()
    }
    fn has_free_steps(&self) -> bool {
        true
    }
    #[inline(always)]
    fn steps(&self, place: u32, visit: impl FnMut(u32, f64)) {
        self.network.steps(place, visit);
    }
    #[inline(always)]
    fn extend(&self, from: Entry<f64>, cost: f64, to: u32) -> f64 {
        self.raised(self.network.extend(from, cost, to), to)
    }
    #[inline(always)]
    fn list_offers(
        &self,
        waiting: &[Entry<f64>],
        labels: &Labels<f64>,
        offers: &mut Offers<f64>,
    ) -> Result<usize> {
        let count = self.network.list_offers(waiting, labels, offers)?;
        offers.revise(|offer, place| self.raised(offer, place));
        Ok(count)
    }
}
