//! The states that a search has met, numbered in order, each with the state that it came from.
//!
//! A slot of the table holds half a hash beside a state's number. So a probe looks at a state only
//! when it is almost surely the right one, and the table grows without hashing anything again.

use std::hash::{BuildHasher, Hash};

use foldhash::quality::RandomState;

use crate::budget::Budget;
use crate::results::NONE;
use crate::{Error, ErrorKind, MAX_PLACES, Result, memory};

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

const EMPTY: Slot = Slot { hash: 0, number: NONE };

pub(super) struct Visited<S> {
    states: Vec<S>,
    parents: Vec<u32>,
    /// A power of two in length, and at most half full.
    slots: Vec<Slot>,
    hasher: RandomState,
    heap_bytes: usize,
    pub(super) budget: Budget,
}

impl<S: Eq + Hash> Visited<S> {
    /// `start` is number 0. Each state is taken to own `heap_bytes` beyond its own size.
    pub(super) fn new(start: S, budget: Budget, heap_bytes: usize) -> Result<Self> {
        let (states, parents, hasher) = (Vec::new(), Vec::new(), RandomState::default());
        let mut visited =
            Self { states, parents, slots: vec![EMPTY; 32], hasher, heap_bytes, budget };
        visited.insert(start, NONE)?;
        Ok(visited)
    }

    pub(super) fn len(&self) -> u32 {
        self.states.len() as u32
    }

    pub(super) fn state(&self, number: u32) -> &S {
        &self.states[number as usize]
    }

    pub(super) fn set_parent(&mut self, number: u32, parent: u32) {
        self.parents[number as usize] = parent;
    }

    /// The number of `state`, and whether it is new. Only a new state takes `parent`.
    #[inline(always)]
    pub(super) fn insert(&mut self, state: S, parent: u32) -> Result<(u32, bool)> {
        let hash = self.hasher.hash_one(&state) as u32;
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while self.slots[at].number != NONE {
            let slot = self.slots[at];
            if slot.hash == hash && *self.state(slot.number) == state {
                return Ok((slot.number, false));
            }
            at = (at + 1) & mask;
        }
        let number = self.len();
        self.budget.spend(1, self.heap_bytes)?;
        self.budget.grow(&mut self.states, 1)?;
        self.budget.grow(&mut self.parents, 1)?;
        self.states.push(state);
        self.parents.push(parent);
        self.slots[at] = Slot { hash, number };
        if self.states.len() > mask / 2 {
            self.double()?;
        }
        Ok((number, true))
    }

    #[cold]
    fn double(&mut self) -> Result<()> {
        if self.states.len() > MAX_PLACES {
            let message = format!("the search has more than the limit of {MAX_PLACES} states");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        self.budget.spend(self.slots.len(), size_of::<Slot>())?;
        let mut slots = memory::filled(self.slots.len() * 2, EMPTY)?;
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|slot| slot.number != NONE) {
            let mut at = slot.hash as usize & mask;
            while slots[at].number != NONE {
                at = (at + 1) & mask;
            }
            slots[at] = slot;
        }
        self.slots = slots;
        Ok(())
    }

    /// The states from the start to number `last`.
    pub(super) fn into_route(self, last: u32) -> Vec<S> {
        let Self { mut states, parents, .. } = self;
        let parent = |&at: &u32| Some(parents[at as usize]).filter(|&parent| parent != NONE);
        let backwards = std::iter::successors(Some(last), parent);
        // Taken from the highest number down, no removal disturbs a state still to be taken.
        let mut order: Vec<(u32, usize)> = backwards.zip(0..).collect();
        order.sort_unstable();
        let taken = order.iter().rev().map(|&(at, left)| (left, states.swap_remove(at as usize)));
        let mut route: Vec<(usize, S)> = taken.collect();
        route.sort_unstable_by_key(|&(left, _)| std::cmp::Reverse(left));
        route.into_iter().map(|(_, state)| state).collect()
    }
}
