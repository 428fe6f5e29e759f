//! Dijkstra's algorithm over states that a closure lists.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use super::WORK_A_STEP;
use super::visited::{Visited, hash_of};
use crate::runtime::watch::Ticker;
use crate::{Error, ErrorKind, Route, Weight};

/// A sum that its type cannot hold. Such states are still explored, after all the others, since
/// only a goal among them is an error.
const TOO_FAR: u64 = u64::MAX;

pub(super) fn run<S: Eq + Hash, W: Weight, I: IntoIterator<Item = (S, W)>, E: From<Error>>(
    mut visited: Visited<S>,
    mut successors: impl FnMut(&S) -> Result<I, E>,
    mut is_goal: impl FnMut(&S) -> Result<bool, E>,
) -> Result<Option<Route<S, W>>, E> {
    // The bits of a distance that is not negative sort as the distance does, in either type.
    let mut distances = vec![0_u64];
    // A distance above a state's number: one comparison orders both.
    let mut heap = BinaryHeap::from([Reverse(0_u128)]);
    let mut ticker = Ticker::new(usize::MAX);
    while let Some(Reverse(entry)) = heap.pop() {
        let (distance, number) = ((entry >> 64) as u64, entry as u32);
        if distance > distances[number as usize] {
            continue;
        }
        if is_goal(visited.state(number))? {
            if distance == TOO_FAR {
                let kind = std::any::type_name::<W>();
                let message = format!("the length of the shortest route overflows {kind}");
                return Err(Error::new(ErrorKind::Overflow, message).into());
            }
            return Ok(Some(Route::new(bytemuck::cast(distance), visited.into_route(number))));
        }
        for (next, weight) in successors(visited.state(number))? {
            ticker.tick(WORK_A_STEP)?;
            let Some(sum) = extended(distance, weight)? else { continue };
            match visited.insert(hash_of(&next), next, number)? {
                (next, true) => {
                    visited.budget.grow(&mut distances, 1)?;
                    distances.push(sum);
                    push(&mut heap, sum, next, &mut visited)?;
                }
                (next, false) if sum < distances[next as usize] => {
                    distances[next as usize] = sum;
                    visited.set_parent(next, number);
                    push(&mut heap, sum, next, &mut visited)?;
                }
                _ => {}
            }
        }
    }
    Ok(None)
}

#[inline(always)]
fn push<S>(
    heap: &mut BinaryHeap<Reverse<u128>>,
    distance: u64,
    number: u32,
    visited: &mut Visited<S>,
) -> crate::Result<()> {
    if heap.len() == heap.capacity() {
        let mut entries = std::mem::take(heap).into_vec();
        visited.budget.grow(&mut entries, 1)?;
        *heap = entries.into();
    }
    heap.push(Reverse(u128::from(distance) << 64 | u128::from(number)));
    Ok(())
}

/// The bits of `distance + weight`; `None` where an infinite weight says that there is no step.
#[inline(always)]
fn extended<W: Weight>(distance: u64, weight: W) -> crate::Result<Option<u64>> {
    let is_float = std::any::TypeId::of::<W>() == std::any::TypeId::of::<f64>();
    if weight.partial_cmp(&W::ZERO).is_none_or(std::cmp::Ordering::is_lt) {
        let message = format!("a step weighs {weight}; the weights of a search are 0 or more");
        return Err(Error::new(ErrorKind::InvalidWeight, message));
    }
    let sum = match is_float {
        true if weight == W::UNREACHABLE => return Ok(None),
        _ if distance == TOO_FAR => TOO_FAR,
        true => (f64::from_bits(distance) + bytemuck::cast::<W, f64>(weight)).to_bits(),
        false => distance + bytemuck::cast::<W, u64>(weight),
    };
    Ok(Some(if sum < bytemuck::cast(W::UNREACHABLE) { sum } else { TOO_FAR }))
}
