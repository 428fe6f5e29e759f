//! Working memory kept between queries, so that a short query costs only what it touches.

use std::any::Any;
use std::sync::Mutex;

use crate::Result;

/// For each thread that has searched a map, the working memory of each kernel that it used.
#[derive(Default)]
pub(crate) struct Scratch(Mutex<Vec<Vec<Box<dyn Any + Send>>>>);

impl Scratch {
    /// Runs `query` on the `T` that an earlier query left, or on a new one from `create`. A query
    /// that succeeds must leave it ready for the next. After an error it is dropped.
    pub(crate) fn with<T: Any + Send, R>(
        &self,
        create: impl FnOnce() -> Result<T>,
        query: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        // Never wait for the lock: in a child of `fork` its holder may no longer exist.
        let mut kept = self.0.try_lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default();
        let answer = match kept.iter_mut().find_map(|memory| memory.downcast_mut()) {
            Some(memory) => query(memory)?,
            None => {
                let mut memory = Box::new(create()?);
                query(&mut memory).inspect(|_| kept.push(memory))?
            }
        };
        if let Ok(mut idle) = self.0.try_lock() {
            idle.push(kept);
        }
        Ok(answer)
    }
}
