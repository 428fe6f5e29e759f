//! What a search found, as the writers and pictures take it.

use floodrun::{Cell, Distances, Field, Grid, Query, Regions, Route};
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
    pub(crate) found: Found<'a, S::Place, S::Distance>,
    /// `--route` or `--sort`. Both change only what is printed.
    pub(crate) detailed: bool,
    /// The question had coordinates in it, so the printed answer has them too.
    pub(crate) has_points: bool,
}

pub(crate) enum Found<'a, P, D> {
    Escape(Option<Route<P, D>>, Escape<'a>),
    Path(Option<Route<P, D>>),
    Distances(Distances<P, D>),
    /// `distances --nearest`.
    Field(Field<P, D>),
    Regions(Regions<P>),
}

/// The rest of an escape's question, for its picture.
pub(crate) struct Escape<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) edge: bool,
    pub(crate) hazards: &'a [Cell],
}
