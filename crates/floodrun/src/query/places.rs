//! Places as arguments: one or many.

use std::fmt::{Debug, Display};

use crate::runtime::memory;
use crate::{Cell, Coordinates, Error, ErrorKind, Result, Shape};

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
    #[inline]
    fn from_index(index: usize, shape: Shape) -> Self {
        shape.cell_at(index)
    }
}

impl Place for usize {}
impl sealed::Sealed for usize {
    fn index_in(self, shape: Shape) -> Option<usize> {
        (self < shape.len()).then_some(self)
    }
    #[inline]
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
                let list = memory::reserved(places.len()).ok();
                Self(list.map(|mut list: Vec<$place>| {
                    list.extend(places.iter().map(|&place| <$place>::from(place)));
                    list
                }))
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
