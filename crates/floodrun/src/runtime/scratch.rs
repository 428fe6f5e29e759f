//! Working memory kept between queries, so that a short query costs only what it touches.

use std::sync::Mutex;

use crate::Result;

/// Idle searchers. A query borrows one; threads that ask at the same time each get their own.
pub(crate) struct ScratchPool<T>(Mutex<Vec<T>>);

impl<T> Default for ScratchPool<T> {
    fn default() -> Self {
        Self(Mutex::new(Vec::new()))
    }
}

impl<T> ScratchPool<T> {
    /// Runs `query` on an idle searcher, or on a new one from `create`.
    ///
    /// A query that succeeds must leave the searcher ready for the next. After an error it is dropped.
    pub(crate) fn with<R>(
        &self,
        create: impl FnOnce() -> Result<T>,
        query: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        // Never wait for the lock: in a child of `fork` its holder may no longer exist.
        let idle = self.0.try_lock().ok().and_then(|mut idle| idle.pop());
        let mut searcher = match idle {
            Some(searcher) => searcher,
            None => create()?,
        };
        let answer = query(&mut searcher)?;
        if let Ok(mut idle) = self.0.try_lock() {
            idle.push(searcher);
        }
        Ok(answer)
    }
}
