//! The versions of a map that is edited in place.
//!
//! A result keeps the map that it came from, for its picture. If it kept the engine's grid, the next
//! edit would have to copy that. So an edit hands the grid on to a new version, and leaves the old
//! one only a way to undo it. The old map is put together again if it is ever asked for.

use std::sync::{Arc, Mutex, MutexGuard};

use floodrun::Result;

/// After this many edits in a row that an old result still needs, the map is copied once. That
/// bounds the memory which one result can hold on to.
const LONGEST_CHAIN: usize = 1000;

pub(crate) type Undo<T> = Arc<dyn Fn(&mut T) -> Result<()> + Send + Sync>;

pub(crate) struct Version<T>(Arc<Mutex<State<T>>>);

enum State<T> {
    /// `older` is how many versions may depend on this one.
    Whole {
        map: T,
        older: usize,
    },
    Superseded {
        by: Version<T>,
        undo: Undo<T>,
    },
}

impl<T: Clone> Version<T> {
    pub(crate) fn new(map: T) -> Self {
        Self(Arc::new(Mutex::new(State::Whole { map, older: 0 })))
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.0.lock().expect("an edit does not panic")
    }

    pub(crate) fn map(&self) -> Result<T> {
        let (mut at, mut undos) = (Self(Arc::clone(&self.0)), Vec::new());
        let mut map = loop {
            let next = match &*at.state() {
                State::Whole { map, .. } => break map.clone(),
                State::Superseded { by, undo } => {
                    undos.push(Arc::clone(undo));
                    Self(Arc::clone(&by.0))
                }
            };
            at = next;
        };
        if !undos.is_empty() {
            undos.iter().rev().try_for_each(|undo| undo(&mut map))?;
            *self.state() = State::Whole { map: map.clone(), older: LONGEST_CHAIN };
        }
        Ok(map)
    }

    /// The version that `edit` makes of this one. Without an `undo`, the map is copied.
    pub(crate) fn edited(
        &self,
        edit: impl FnOnce(&mut T) -> Result<()>,
        undo: Option<Undo<T>>,
    ) -> Result<Self> {
        let (is_needed, mut state) = (Arc::strong_count(&self.0) > 1, self.state());
        if let (State::Whole { map, older }, Some(undo)) = (&mut *state, undo)
            && !(is_needed && *older >= LONGEST_CHAIN)
        {
            edit(map)?;
            let older = if is_needed { *older + 1 } else { 1 };
            let next = Arc::new(Mutex::new(State::Whole { map: map.clone(), older }));
            *state = State::Superseded { by: Self(Arc::clone(&next)), undo };
            return Ok(Self(next));
        }
        drop(state);
        let mut copy = self.map()?;
        edit(&mut copy).map(|()| Self::new(copy))
    }
}
