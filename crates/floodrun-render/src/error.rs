//! Why a picture could not be made.

use std::fmt;

/// The result of every call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture could not be made.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A search that the picture needs failed.
    Search(floodrun::Error),
    /// The system refused the memory.
    OutOfMemory,
    /// The format cannot hold this picture.
    Format(String),
}

impl Error {
    pub(crate) fn format(cause: impl fmt::Display) -> Self {
        Self::Format(cause.to_string())
    }
}

impl From<floodrun::Error> for Error {
    fn from(error: floodrun::Error) -> Self {
        Self::Search(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(error) => error.fmt(f),
            Self::OutOfMemory => f.write_str("there is not enough memory to draw the picture"),
            Self::Format(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

/// An empty vector with room for `len` items, or an error where `Vec` would abort.
pub(crate) fn reserved<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}

/// `vec![value; len]`, or an error where that would abort.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}

/// `items.collect()`, or an error where that would abort.
pub(crate) fn collected<T>(items: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let mut all = reserved(items.size_hint().0)?;
    for item in items {
        push(&mut all, item)?;
    }
    Ok(all)
}

/// `items.push(item)`, or an error where that would abort.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    items.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
    items.push(item);
    Ok(())
}

/// An error unless `bytes` more could be had: for an encoder, which would abort.
pub(crate) fn check_headroom(bytes: usize) -> Result<()> {
    floodrun::internal::check_headroom(bytes).map_err(|_| Error::OutOfMemory)
}
