//! Dijkstra's algorithm and A* over states that a closure lists.
//!
//! A state is expanded again whenever a shorter way to it turns up, so a heuristic need not be
//! consistent. It is enough that it never overestimates.

use std::hash::Hash;

use super::visited::{Visited, WORK_A_STEP, hash_of};
use crate::runtime::watch::Ticker;
use crate::weighted::Heap;
use crate::{Error, ErrorKind, Route, Weight};

/// A sum that overflows is `UNREACHABLE`. Such states are still explored, after all the others, since
/// only a goal among them is an error.
pub(super) fn run<S: Eq + Hash, W: Weight, I: IntoIterator<Item = (S, W)>, E: From<Error>>(
    mut visited: Visited<S>,
    mut successors: impl FnMut(&S) -> Result<I, E>,
    mut heuristic: Option<impl FnMut(&S) -> Result<W, E>>,
    mut is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<Option<Route<S, W>>, E> {
    let (mut distances, mut heap) = (vec![W::ZERO], Heap::default());
    // Each state's estimate, if there is a heuristic. The start is expanded first whatever its own.
    let mut estimates = vec![W::ZERO];
    let estimate =
        |estimates: &[W], number: u32| *estimates.get(number as usize).unwrap_or(&W::ZERO);
    heap.push(W::ZERO.rank(), 0, 0)?;
    let mut ticker = Ticker::new(usize::MAX);
    while let Some((rank, number)) = heap.pop() {
        let distance = distances[number as usize];
        if rank > distance.plus(estimate(&estimates, number)).rank() {
            continue;
        }
        if is_goal(visited.state(number))? {
            if distance == W::UNREACHABLE {
                let kind = std::any::type_name::<W>();
                let message = format!("the length of the shortest route overflows {kind}");
                return Err(Error::new(ErrorKind::Overflow, message).into());
            }
            return Ok(Some(Route::new(distance, visited.into_route(number))));
        }
        for (next, weight) in successors(visited.state(number))? {
            ticker.tick(WORK_A_STEP)?;
            if !is_step(weight)? {
                continue;
            }
            let sum = distance.plus(weight);
            let (next, is_new) = visited.insert(hash_of(&next), next, number)?;
            if is_new {
                visited.budget.grow(&mut distances, 1)?;
                distances.push(sum);
                if let Some(heuristic) = &mut heuristic {
                    visited.budget.grow(&mut estimates, 1)?;
                    estimates.push(checked_estimate(heuristic(visited.state(next))?)?);
                }
            } else if sum < distances[next as usize] {
                distances[next as usize] = sum;
                visited.set_parent(next, number);
            } else {
                continue;
            }
            let left = estimate(&estimates, next);
            if is_step(left)? {
                // Among equal totals, the state that seems nearest to a goal goes first.
                heap.reserve_within(&mut visited.budget)?;
                heap.push(sum.plus(left).rank(), (left.to_f64() as f32).to_bits(), next)?;
            }
        }
    }
    Ok(None)
}

/// No route is shorter than 0, and a goal must not seem to be.
fn checked_estimate<W: Weight>(estimate: W) -> crate::Result<W> {
    match estimate.partial_cmp(&W::ZERO) {
        Some(order) => Ok(if order.is_gt() { estimate } else { W::ZERO }),
        None => Err(Error::new(ErrorKind::InvalidWeight, "the heuristic gave NaN")),
    }
}

/// An infinite weight says that there is no step.
#[inline(always)]
fn is_step<W: Weight>(weight: W) -> crate::Result<bool> {
    if weight.partial_cmp(&W::ZERO).is_none_or(std::cmp::Ordering::is_lt) {
        let message = format!("a step weighs {weight}; the weights of a search are 0 or more");
        return Err(Error::new(ErrorKind::InvalidWeight, message));
    }
    Ok(W::IS_INTEGER || weight < W::UNREACHABLE)
}
