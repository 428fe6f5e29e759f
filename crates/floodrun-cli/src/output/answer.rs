//! What a search found, as the writers and pictures take it.

use floodrun::{Distances, Escape, Field, Query, Regions, Route};
use floodrun_formats::Document;

use crate::legend::Legend;
use crate::space::Space;

/// A finished search, with all that a writer or a picture may need.
pub(crate) struct Answer<'a, S: Space> {
    /// The file's name, node names and georeference.
    pub(crate) document: &'a Document,
    /// What the symbols of a map of characters mean.
    pub(crate) legend: Option<&'a Legend>,
    pub(crate) query: Query,
    /// The grid or graph.
    pub(crate) space: &'a S,
    /// The start, or the sources in the order that `nearest` counts them.
    pub(crate) starts: &'a [S::Place],
    /// The goals or exits.
    pub(crate) goals: &'a [S::Place],
    pub(crate) hazards: &'a [S::Place],
    pub(crate) found: Found<'a, S::Place, S::Distance>,
    /// `--route` or `--sort`. Both change only what is printed.
    pub(crate) detailed: bool,
    /// The question had coordinates in it, so the printed answer has them too.
    pub(crate) has_points: bool,
}

pub(crate) enum Found<'a, P, D> {
    Escape(Option<Route<P, D>>, EscapeDetails<'a, P, D>),
    /// `escape --departure`.
    Departure(Vec<f64>),
    Path(Option<Route<P, D>>, PathDetails<P>),
    Distances(Distances<P, D>),
    /// `distances --nearest`.
    Field(Field<P, D>),
    Regions(Regions<P>),
}

impl<P, D: Copy> Found<'_, P, D> {
    /// The places of a route that are written out; none if there is no route.
    pub(crate) fn places(&self) -> &[P] {
        match self {
            Self::Path(_, PathDetails { corners: Some(corners), .. }) => corners,
            Self::Escape(Some(route), _) | Self::Path(Some(route), _) => route.places(),
            _ => &[],
        }
    }
}

/// The rest of an escape, for its JSON and its picture.
pub(crate) struct EscapeDetails<'a, P, D> {
    pub(crate) escape: &'a Escape<'a, P, D>,
    pub(crate) edge: bool,
    pub(crate) safest: bool,
    /// Worked out only if it is to be written.
    pub(crate) margin: Option<f64>,
}

/// What the flags of `path` add to a route.
pub(crate) struct PathDetails<P> {
    /// With `--closest`, whether it ends on a goal.
    pub(crate) reached: Option<bool>,
    /// With `--straighten`, the places that are kept.
    pub(crate) corners: Option<Vec<P>>,
    pub(crate) avoided: Vec<P>,
}

impl<P> PathDetails<P> {
    pub(crate) fn avoiding(avoided: Vec<P>) -> Self {
        Self { reached: None, corners: None, avoided }
    }
}
