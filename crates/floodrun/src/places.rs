//! Places as arguments: one or many, and the sources of a distance field.

use std::fmt::{Debug, Display};

use crate::{Cell, Coordinates, Distance, Error, ErrorKind, Result, Shape, memory};

pub(crate) mod sealed {
    use crate::Shape;

    pub trait Argument {}
    impl<P: super::Place> Argument for P {}
    impl Argument for (usize, usize) {}
    impl Argument for (usize, usize, usize) {}

    /// Results of grids and graphs share their code: a graph's shape is one row of nodes.
    pub trait Sealed: Sized {
        fn index_in(self, shape: Shape) -> Option<usize>;
        fn from_index(index: usize, shape: Shape) -> Self;
    }
}

/// A [`Cell`] of a grid, or a node (`usize`) of a graph. The trait is sealed.
pub trait Place: sealed::Sealed + Copy + Eq + Debug + Display + Send + Sync {}

impl Place for Cell {}
impl sealed::Sealed for Cell {
    fn index_in(self, shape: Shape) -> Option<usize> {
        shape.index_of(self)
    }
    fn from_index(index: usize, shape: Shape) -> Self {
        shape.cell_at(index)
    }
}

impl Place for usize {}
impl sealed::Sealed for usize {
    fn index_in(self, shape: Shape) -> Option<usize> {
        (self < shape.len()).then_some(self)
    }
    fn from_index(index: usize, _: Shape) -> Self {
        index
    }
}

/// One place, as results take it: a [`Cell`] or its tuple, or a node. The trait is sealed.
// Not plain `Into<P>`, under which the literal in `distances.get(3)` would have no type.
pub trait IntoPlace<P>: Into<P> + sealed::Argument {}

impl<P: Place> IntoPlace<P> for P {}
impl IntoPlace<Cell> for (usize, usize) {}
impl IntoPlace<Cell> for (usize, usize, usize) {}

/// Any number of places. Calls take `impl Into<Places<_>>`: pass one place; an array, slice or
/// `Vec` of them; or `None`. Any iterator of places can be collected into it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Places<P>(
    /// `None` if there was no memory for them. A conversion cannot fail, so their first use does.
    Option<Vec<P>>,
);

impl<P: Place> Places<P> {
    pub(crate) fn list(&self) -> Result<&[P]> {
        let refused = || Error::new(ErrorKind::OutOfMemory, "out of memory for so many places");
        self.0.as_deref().ok_or_else(refused)
    }

    pub(crate) fn and(self, others: Self) -> Self {
        let both = self.0.zip(others.0);
        Self(both.and_then(|(own, others)| memory::collected(own.into_iter().chain(others)).ok()))
    }
}

impl<P: Place, T: Into<P>> FromIterator<T> for Places<P> {
    fn from_iter<I: IntoIterator<Item = T>>(places: I) -> Self {
        Self(memory::collected(places.into_iter().map(Into::into)).ok())
    }
}

impl<P: Place> From<Option<P>> for Places<P> {
    fn from(place: Option<P>) -> Self {
        Self(Some(place.into_iter().collect()))
    }
}

impl<P: Place> From<Vec<P>> for Places<P> {
    fn from(places: Vec<P>) -> Self {
        Self(Some(places))
    }
}

impl<C: Coordinates> From<Vec<C>> for Places<Cell> {
    fn from(cells: Vec<C>) -> Self {
        cells.into_iter().collect()
    }
}

macro_rules! places_from {
    ($($item:ty => $place:ty),*) => {$(
        impl From<$item> for Places<$place> {
            fn from(place: $item) -> Self {
                Self(Some(vec![place.into()]))
            }
        }
        impl<const N: usize> From<[$item; N]> for Places<$place> {
            fn from(places: [$item; N]) -> Self {
                places.into_iter().collect()
            }
        }
        impl From<&[$item]> for Places<$place> {
            fn from(places: &[$item]) -> Self {
                places.iter().copied().collect()
            }
        }
        impl From<&Vec<$item>> for Places<$place> {
            fn from(places: &Vec<$item>) -> Self {
                places.as_slice().into()
            }
        }
    )*};
}

places_from!(usize => usize, Cell => Cell, (usize, usize) => Cell, (usize, usize, usize) => Cell);

/// Where a distance field starts, and how far it goes.
///
/// Anything that makes [`Places`] makes `Sources`; build one by hand only for the options.
///
/// ```
/// use floodrun::{Grid, Sources};
///
/// let grid = Grid::from_rows(["......."])?;
/// let sources = Sources::new([(0, 0), (0, 6)]).starts([0, 2]).limit(2);
/// let steps: Vec<_> = grid.distances(sources)?.iter().collect();
/// assert_eq!(steps, [Some(0), Some(1), Some(2), None, None, None, Some(2)]);
/// # Ok::<(), floodrun::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Sources<P, D> {
    places: Places<P>,
    starts: Option<Vec<D>>,
    limit: D,
}

impl<P: Place, D: Distance> Sources<P, D> {
    /// Sources at distance 0, with no limit. Repeats are fine; with none, nothing is reached.
    pub fn new(places: impl Into<Places<P>>) -> Self {
        Self { places: places.into(), starts: None, limit: D::UNREACHABLE }
    }

    /// Gives each source, in order, the distance that it starts with. None may be negative.
    #[must_use]
    pub fn starts(mut self, starts: impl IntoIterator<Item = D>) -> Self {
        self.starts = Some(starts.into_iter().collect());
        self
    }

    /// Stops the search at `limit`, inclusive. Whatever lies beyond reads as unreachable.
    #[must_use]
    pub fn limit(mut self, limit: D) -> Self {
        self.limit = limit;
        self
    }

    /// Checks the options, and turns each place into an index with `locate`.
    pub(crate) fn resolve(self, locate: impl Fn(P) -> Result<u32>) -> Result<Seeds<D>> {
        let invalid = |message: String| Err(Error::new(ErrorKind::InvalidOption, message));
        if self.limit.partial_cmp(&D::ZERO).is_none() {
            return invalid("the limit is NaN".into());
        }
        let (places, starts) = (self.places.list()?, self.starts.as_deref());
        if let Some(starts) = starts.filter(|starts| starts.len() != places.len()) {
            let (given, count) = (starts.len(), places.len());
            return invalid(format!("{given} starting distances for {count} sources"));
        }
        let mut seeds = memory::reserved(places.len())?;
        for (position, &place) in places.iter().enumerate() {
            let start = starts.map_or(D::ZERO, |starts| starts[position]);
            if !(D::ZERO..D::UNREACHABLE).contains(&start) {
                return invalid(format!(
                    "source {place} starts at {start}; a starting distance is finite and not negative"
                ));
            }
            seeds.push(Seed { index: locate(place)?, start });
        }
        Ok(Seeds { seeds, limit: self.limit })
    }
}

impl<P: Place, D: Distance, T: Into<Places<P>>> From<T> for Sources<P, D> {
    fn from(places: T) -> Self {
        Self::new(places)
    }
}

/// Checked sources, in the caller's order. Some may start beyond the limit, which may be negative.
#[derive(Debug, Clone)]
pub(crate) struct Seeds<D> {
    pub(crate) seeds: Vec<Seed<D>>,
    /// Inclusive; `D::UNREACHABLE` when there is none.
    pub(crate) limit: D,
}

impl<D> Seeds<D> {
    /// The same places for a count of steps, all starting at 0.
    pub(crate) fn counting(&self, limit: u32) -> Result<Seeds<u32>> {
        let seeds = self.seeds.iter().map(|seed| Seed { index: seed.index, start: 0 });
        Ok(Seeds { seeds: memory::collected(seeds)?, limit })
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Seed<D> {
    pub(crate) index: u32,
    pub(crate) start: D,
}
