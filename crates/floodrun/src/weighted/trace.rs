//! Routes from what a search leaves behind: either each place's parent, or only its label.

use std::collections::hash_map::{Entry, HashMap};

use foldhash::fast::FixedState;

use super::{NONE, Network, Reversible};
use crate::Result;
use crate::runtime::memory;

/// The places from the one whose parent is [`NONE`] down to `end`.
pub(crate) fn by_parents(end: u32, parent: impl Fn(u32) -> u32) -> Result<Vec<u32>> {
    let up = |&place: &u32| Some(parent(place)).filter(|&parent| parent != NONE);
    let mut places = memory::collected(std::iter::successors(Some(end), up))?;
    places.reverse();
    Ok(places)
}

/// The places from a start to `end`, along steps that account for the labels of a search.
///
/// Every labelled place but a start got its label by some step, and labels only fall, so that step
/// still offers no more than the place holds. Following such steps back therefore ends at a start.
pub(crate) fn by_labels<N: Reversible>(
    network: &N,
    label: impl Fn(u32) -> N::Label,
    is_start: impl Fn(u32) -> bool,
    end: u32,
) -> Result<Vec<u32>> {
    let causes = Causes { network, reversed: network.reversed(), label };
    let (mut route, mut at) = (vec![end], end);
    while !is_start(at) {
        let (held, mut lower) = ((causes.label)(at), NONE);
        causes.each(at, |from, before| {
            lower = std::hint::select_unpredictable(before < held, from, lower);
        });
        match lower {
            NONE => causes.cross_plateau(&is_start, &mut route)?,
            _ => memory::push(&mut route, lower)?,
        }
        at = route[route.len() - 1];
    }
    route.reverse();
    Ok(route)
}

/// [`by_labels`], for the finished `distances` from one `source`.
pub(crate) fn by_distances<N: Reversible>(
    network: &N,
    distances: &[N::Label],
    source: u32,
    end: u32,
) -> Result<Vec<u32>> {
    by_labels(network, |place| distances[place as usize], |place| place == source, end)
}

struct Causes<'a, N, F> {
    network: &'a N,
    reversed: N,
    label: F,
}

impl<N: Network, F: Fn(u32) -> N::Label> Causes<'_, N, F> {
    /// Visits each place, with its label, from which a step offers `place` no more than it holds.
    #[inline(always)]
    fn each(&self, place: u32, mut visit: impl FnMut(u32, N::Label)) {
        let held = (self.label)(place);
        self.reversed.steps(place, |from, cost| {
            let before = (self.label)(from);
            if before <= held
                && self.network.extend(super::Entry { label: before, place: from }, cost, place)
                    <= held
            {
                visit(from, before);
            }
        });
    }

    /// Free steps can lead in circles, so a stretch of equal labels is crossed breadth first. This
    /// extends `route` to a start, or to a place with a lower label.
    fn cross_plateau(&self, is_start: impl Fn(u32) -> bool, route: &mut Vec<u32>) -> Result<()> {
        let entrance = route[route.len() - 1];
        let level = (self.label)(entrance);
        let mut found_from = HashMap::with_hasher(FixedState::default());
        found_from.insert(entrance, NONE);
        let (mut queue, mut head, mut exit) = (vec![entrance], 0, NONE);
        while exit == NONE {
            let (place, degree) = (queue[head], self.reversed.degree(queue[head]));
            found_from.try_reserve(degree).map_err(|_| memory::refused::<u64>(queue.len()))?;
            memory::grow(&mut queue, degree)?;
            self.each(place, |from, before| {
                if let Entry::Vacant(unseen) = found_from.entry(from) {
                    unseen.insert(place);
                    queue.push(from);
                    if exit == NONE && (before < level || is_start(from)) {
                        exit = from;
                    }
                }
            });
            head += 1;
        }
        let crossing = by_parents(exit, |place| found_from[&place])?;
        memory::grow(route, crossing.len())?;
        route.extend(&crossing[1..]);
        Ok(())
    }
}
