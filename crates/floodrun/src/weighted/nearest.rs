//! The nearest source of each place and a route to it, worked out from finished distances.
//!
//! A step is tight when it offers exactly the distance that its end has, so the shortest routes are
//! the walks along tight steps. Each source in turn claims the unclaimed places that it reaches that
//! way. The earliest source therefore wins a tie, free steps make no loops, and the result does not
//! depend on the order in which the distances were found.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Distance, Entry, NONE, Network, Seed, Seeds, Tracer, Trail, Tree};
use crate::Result;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;

/// A source's place, and the number that it gives to what it claims.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claimant {
    pub(crate) number: u32,
    pub(crate) place: u32,
}

impl Claimant {
    /// The `sources` that `is_unbeaten` at their own places, numbered as the caller gave them.
    pub(crate) fn unbeaten<D>(
        sources: &Seeds<D>,
        is_unbeaten: impl Fn(&Seed<D>) -> bool,
    ) -> impl Iterator<Item = Self> {
        let unbeaten = sources.seeds.iter().zip(0..).filter(move |(seed, _)| is_unbeaten(seed));
        unbeaten.map(|(seed, number)| Self { number, place: seed.index })
    }
}

/// Who claimed each place, and from where. Both are [`NONE`] where nobody did.
pub(crate) struct Claims {
    pub(crate) nearest: Vec<u32>,
    pub(crate) parents: Vec<u32>,
}

/// Lets `claimants` claim in turn. `list_tight` adds the ends of a place's tight steps to a list.
pub(crate) fn claim(
    len: usize,
    claimants: impl IntoIterator<Item = Claimant>,
    list_tight: impl Fn(u32, &mut Vec<u32>) -> Result<()>,
) -> Result<Claims> {
    let (mut nearest, mut parents) = (memory::filled(len, NONE)?, memory::filled(len, NONE)?);
    let (mut queue, mut ends, mut ticker) = (VecDeque::new(), Vec::new(), Ticker::new(len));
    for Claimant { number, place } in claimants {
        if nearest[place as usize] == NONE {
            nearest[place as usize] = number;
            queue.push_back(place);
        }
        while let Some(from) = queue.pop_front() {
            ends.clear();
            list_tight(from, &mut ends)?;
            queue.try_reserve(ends.len()).map_err(|_| memory::refused::<u32>(queue.len()))?;
            for &to in &ends {
                if nearest[to as usize] == NONE {
                    (nearest[to as usize], parents[to as usize]) = (number, from);
                    queue.push_back(to);
                }
            }
            ticker.tick(1)?;
        }
    }
    Ok(Claims { nearest, parents })
}

/// [`claim`], along the steps of `network`.
pub(crate) fn claim_on<N: Network>(
    network: &N,
    distances: &[N::Label],
    claimants: impl IntoIterator<Item = Claimant>,
) -> Result<Claims> {
    claim(distances.len(), claimants, |from, ends| {
        let (label, degree, mut count) = (distances[from as usize], network.degree(from), 0);
        memory::grow(ends, degree)?;
        ends.resize(degree, 0);
        network.steps(from, |to, cost| {
            let offer = network.extend(Entry { label, place: from }, cost, to);
            ends[count] = to;
            count +=
                usize::from((offer == distances[to as usize]) & (offer < N::Label::UNREACHABLE));
        });
        ends.truncate(count);
        Ok(())
    })
}

/// The tree of `sources`, given their `distances`. `tracer` is the map that `network` views.
pub(crate) fn tree<N: Network>(
    network: &N,
    sources: &Seeds<N::Label>,
    distances: Vec<N::Label>,
    tracer: Arc<dyn Tracer>,
) -> Result<Tree<N::Label>> {
    // Tracing a route over free steps would cost far more than its length.
    if let ([source], false) = (sources.seeds.as_slice(), network.has_free_steps()) {
        return Tree::of_one_source(distances, Trail::Labels { tracer, source: source.index });
    }
    let claimants =
        Claimant::unbeaten(sources, |seed| seed.start == distances[seed.index as usize]);
    let Claims { nearest, parents } = claim_on(network, &distances, claimants)?;
    Ok(Tree { distances, nearest, trail: Trail::Parents(parents) })
}
