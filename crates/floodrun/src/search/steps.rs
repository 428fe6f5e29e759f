//! Breadth-first search over states that a closure lists.
//!
//! States are numbered as they are met, so their list is the queue. Once it is long, successors wait
//! in a batch while the table fetches their places. They are still taken in the same order.

use std::hash::Hash;

use super::visited::{Visited, WORK_A_STEP, hash_of};
use crate::runtime::watch::Ticker;
use crate::{Error, Route};

const BATCH: usize = 64;

/// A state, with its hash and its parent's number.
type Successor<S> = (u32, S, u32);

/// The start is no goal.
pub(super) fn run<S: Eq + Hash, I: IntoIterator<Item = S>, E: From<Error>>(
    mut visited: Visited<S>,
    successors: impl FnMut(&S) -> Result<I, E>,
    is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<Option<Route<S>>, E> {
    Ok(find_goal(&mut visited, successors, is_goal)?.map(|goal| {
        let states = visited.into_route(goal);
        Route::new(states.len() as u32 - 1, states)
    }))
}

fn find_goal<S: Eq + Hash, I: IntoIterator<Item = S>, E: From<Error>>(
    visited: &mut Visited<S>,
    mut successors: impl FnMut(&S) -> Result<I, E>,
    mut is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<Option<u32>, E> {
    let (mut batch, mut ticker) = (Vec::new(), Ticker::new(usize::MAX));
    let mut number = 0;
    while number < visited.len() {
        let list = match successors(visited.state(number)) {
            Ok(list) => list,
            // A goal in the batch would have ended the search before this call.
            Err(error) => {
                return meet_all(visited, &mut batch, &mut is_goal)?.ok_or(error).map(Some);
            }
        };
        let is_large = visited.is_large();
        for next in list {
            ticker.tick(WORK_A_STEP)?;
            let next = (hash_of(&next), next, number);
            let goal = if is_large {
                batch.push(next);
                if batch.len() < BATCH {
                    continue;
                }
                meet_all(visited, &mut batch, &mut is_goal)?
            } else {
                meet(visited, next, &mut is_goal)?
            };
            if goal.is_some() {
                return Ok(goal);
            }
        }
        number += 1;
        if number == visited.len()
            && let Some(goal) = meet_all(visited, &mut batch, &mut is_goal)?
        {
            return Ok(Some(goal));
        }
    }
    Ok(None)
}

/// Empties the batch, and returns the number of its first goal.
fn meet_all<S: Eq + Hash, E: From<Error>>(
    visited: &mut Visited<S>,
    batch: &mut Vec<Successor<S>>,
    is_goal: &mut impl FnMut(&S) -> Result<bool, E>,
) -> Result<Option<u32>, E> {
    visited.fetch(batch.iter().map(|&(hash, ..)| hash));
    batch.drain(..).find_map(|next| meet(visited, next, is_goal).transpose()).transpose()
}

#[inline(always)]
fn meet<S: Eq + Hash, E: From<Error>>(
    visited: &mut Visited<S>,
    (hash, state, parent): Successor<S>,
    is_goal: &mut impl FnMut(&S) -> Result<bool, E>,
) -> Result<Option<u32>, E> {
    let (number, is_new) = visited.insert(hash, state, parent)?;
    Ok((is_new && is_goal(visited.state(number))?).then_some(number))
}
