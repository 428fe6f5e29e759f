//! Breaks, jumps and keys, by a breadth-first search over every state, dominated or not.

use std::collections::{HashSet, VecDeque};

use floodrun::{Abilities, Moves};

use crate::grid::PlainGrid;

/// A walker's abilities on a map. Cells are indices.
#[derive(Debug, Clone)]
pub struct Quest {
    /// The map.
    pub map: PlainGrid,
    /// How many moves may end on a wall.
    pub breaks: u32,
    /// How many moves may be knight's leaps.
    pub jumps: u32,
    /// For each kind of key, its keys and its doors.
    pub kinds: Vec<(Vec<usize>, Vec<usize>)>,
}

/// A cell, the breaks and jumps left, and one bit for each kind of key held.
type State = (usize, u32, u32, u64);

impl Quest {
    /// The same abilities, for the engine.
    pub fn abilities(&self) -> Abilities {
        let abilities = Abilities::new().breaks(self.breaks).jumps(self.jumps);
        self.kinds.iter().fold(abilities, |abilities, (keys, doors)| {
            abilities.key(self.map.cells(keys), self.map.cells(doors))
        })
    }

    /// The fewest moves from `start` to one of `goals`.
    pub fn length(&self, start: usize, goals: &[usize]) -> Option<u32> {
        let (first, successors) = (self.first(start), self.successors());
        let (mut seen, mut queue) = (HashSet::from([first]), VecDeque::from([(first, 0)]));
        while let Some((state, length)) = queue.pop_front() {
            if goals.contains(&state.0) {
                return Some(length);
            }
            let unseen = successors(state).into_iter().filter(|&next| seen.insert(next));
            queue.extend(unseen.map(|next| (next, length + 1)));
        }
        None
    }

    /// Panics unless the walker can take `route`.
    pub fn assert_walkable(&self, route: &[usize]) {
        let successors = self.successors();
        route[1..].iter().fold(self.first(route[0]), |state, &cell| {
            // Ordinary moves are listed first, so no jump is wasted.
            let next = successors(state).into_iter().find(|next| next.0 == cell);
            next.unwrap_or_else(|| panic!("no move from {state:?} to {cell} in {self:?}"))
        });
    }

    fn first(&self, start: usize) -> State {
        (start, self.breaks, self.jumps, self.keys_and_locks(start).0)
    }

    fn keys_and_locks(&self, cell: usize) -> (u64, u64) {
        self.kinds.iter().zip(0..).fold((0, 0), |(here, locks), ((keys, doors), bit)| {
            let [is_key, is_door] = [keys, doors].map(|cells| u64::from(cells.contains(&cell)));
            (here | is_key << bit, locks | is_door << bit)
        })
    }

    fn successors(&self) -> impl Fn(State) -> Vec<State> {
        let leaps = PlainGrid::new(self.map.shape, Vec::new(), Moves::Knight).offsets;
        let steps = self.map.offsets.iter().map(|&step| (step, 0));
        let moves: Vec<_> = steps.chain(leaps.into_iter().map(|leap| (leap, 1))).collect();
        move |(cell, breaks, jumps, held)| {
            let take = |&(offset, jump): &([i64; 3], u32)| {
                let jumps = jumps.checked_sub(jump)?;
                let to = self.map.step(cell, offset)?;
                let breaks = breaks.checked_sub(u32::from(!self.map.open[to]))?;
                let (keys, locks) = self.keys_and_locks(to);
                (locks & !held == 0).then_some((to, breaks, jumps, held | keys))
            };
            moves.iter().filter_map(take).collect()
        }
    }
}
