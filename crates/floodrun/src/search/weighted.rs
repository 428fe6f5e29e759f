//! Dijkstra's algorithm over states that a closure lists.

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
    mut is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<Option<Route<S, W>>, E> {
    let (mut distances, mut heap) = (vec![W::ZERO], Heap::default());
    heap.push(W::ZERO.rank(), 0, 0)?;
    let mut ticker = Ticker::new(usize::MAX);
    while let Some((rank, number)) = heap.pop() {
        let distance = distances[number as usize];
        if rank > distance.rank() {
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
            } else if sum < distances[next as usize] {
                distances[next as usize] = sum;
                visited.set_parent(next, number);
            } else {
                continue;
            }
            heap.reserve_within(&mut visited.budget)?;
            heap.push(sum.rank(), 0, next)?;
        }
    }
    Ok(None)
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
