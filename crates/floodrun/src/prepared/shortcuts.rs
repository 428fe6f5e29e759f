//! What the shortcuts of a hierarchy stand for, and the way back from them to places.

use std::ops::Range;

use crate::Result;
use crate::runtime::memory;

/// The pieces of longer shortcuts than this keep their places in a list, ready to be copied.
const MOST_LISTED_ARCS: u32 = 64;

/// A shortcut's number, and in the lowest bit whether it is read backwards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Via(u32);

impl Via {
    /// An arc of the graph itself.
    pub(super) const DIRECT: Self = Self(u32::MAX - 1);

    pub(super) fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn is_backwards(self) -> bool {
        self.0 & 1 == 1
    }

    fn number(self) -> usize {
        self.0 as usize / 2
    }
}

#[derive(Clone)]
struct Shortcut {
    halves: [Via; 2],
    middle: u32,
    arc_count: u32,
    /// Where the places between its ends are listed; empty if they are not.
    listed: Range<u32>,
}

/// Adds the places that an arc of the graph passes between its two ends.
pub(super) type Fill<'a> = &'a dyn Fn(u32, u32, &mut Vec<u32>) -> Result<()>;

/// A link of a hierarchy, between two places.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) from: u32,
    pub(super) via: Via,
    pub(super) to: u32,
}

#[derive(Default)]
pub(super) struct Shortcuts {
    all: Vec<Shortcut>,
    places: Vec<u32>,
}

impl Shortcuts {
    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    pub(super) fn add(&mut self, first: Via, middle: u32, second: Via) -> Result<Via> {
        let arc_count = self.arc_count(first).saturating_add(self.arc_count(second));
        memory::push(
            &mut self.all,
            Shortcut { halves: [first, second], middle, arc_count, listed: 0..0 },
        )?;
        Ok(Via(2 * (self.all.len() as u32 - 1)))
    }

    pub(super) fn arc_count(&self, via: Via) -> u32 {
        self.all.get(via.number()).map_or(1, |shortcut| shortcut.arc_count)
    }

    fn halves(&self, Leg { from, via, to }: Leg) -> [Leg; 2] {
        let Shortcut { halves: [first, second], middle, .. } = self.all[via.number()];
        let [first, second] = if via.is_backwards() {
            [second.reversed(), first.reversed()]
        } else {
            [first, second]
        };
        [Leg { from, via: first, to: middle }, Leg { from: middle, via: second, to }]
    }

    /// Lists the places of the short halves of `leg` if it is long, while fewer than `most` are listed.
    pub(super) fn list_halves(&mut self, leg: Leg, fill: Fill, most: usize) -> Result<()> {
        if self.arc_count(leg.via) <= MOST_LISTED_ARCS {
            return Ok(());
        }
        let mut places = Vec::new();
        for half @ Leg { from, via, to } in self.halves(leg) {
            if (2..=MOST_LISTED_ARCS).contains(&self.arc_count(via))
                && self.all[via.number()].listed.is_empty()
                && self.places.len() < most
            {
                let forwards = if via.is_backwards() {
                    Leg { from: to, via: via.reversed(), to: from }
                } else {
                    half
                };
                self.unpack(&mut vec![forwards], fill, &mut places)?;
                places.pop();
                let first = self.places.len() as u32;
                memory::grow(&mut self.places, places.len())?;
                self.places.append(&mut places);
                self.all[via.number()].listed = first..self.places.len() as u32;
            }
        }
        Ok(())
    }

    /// Adds to `route` the places after the start of `legs`, which are a stack: the last comes first.
    pub(super) fn unpack(
        &self,
        legs: &mut Vec<Leg>,
        fill: Fill,
        route: &mut Vec<u32>,
    ) -> Result<()> {
        while let Some(mut leg) = legs.pop() {
            loop {
                match self.all.get(leg.via.number()) {
                    None => break fill(leg.from, leg.to, route)?,
                    Some(Shortcut { listed, .. }) if !listed.is_empty() => {
                        let places = &self.places[listed.start as usize..listed.end as usize];
                        memory::grow(route, places.len())?;
                        break match leg.via.is_backwards() {
                            true => route.extend(places.iter().rev()),
                            false => route.extend_from_slice(places),
                        };
                    }
                    Some(_) => {
                        let [first, second] = self.halves(leg);
                        memory::push(legs, second)?;
                        leg = first;
                    }
                }
            }
            memory::push(route, leg.to)?;
        }
        Ok(())
    }
}
