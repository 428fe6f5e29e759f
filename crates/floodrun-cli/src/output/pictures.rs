//! An answer as a picture, and the files of `-o` that hold one.

use std::io::Write;
use std::path::Path;

use floodrun::{Graph, Grid, Query};
use floodrun_formats::Document;
use floodrun_render::{EscapePlaces, Marking, Picture};

use super::files::{refusal, save};
use super::{Answer, EscapeDetails, Found, PathDetails};
use crate::failure::{Failure, Result};
use crate::number::Number;

pub(super) const NO_LAYOUT: &str =
    "a graph has no layout to draw; write it for Graphviz with -o FILE.dot";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Png,
    Gif,
    Html,
    Dot,
}

impl Format {
    /// The kind of picture that the extension of `path` names, if any.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            "html" | "htm" => Some(Self::Html),
            "dot" | "gv" => Some(Self::Dot),
            _ => None,
        }
    }

    /// An error unless a result on `document` can be drawn this way.
    pub(super) fn check(self, path: &Path, document: &Document) -> Result {
        match (self == Self::Dot, document.graph().is_some()) {
            (false, true) => Err(refusal(path, NO_LAYOUT)),
            (true, false) => Err(refusal(path, NOT_A_GRAPH)),
            _ => Ok(()),
        }
    }

    pub(crate) fn write(self, path: &Path, picture: &Picture) -> Result {
        let bytes = match self {
            Self::Png => picture.png(),
            Self::Gif => picture.gif(),
            Self::Html => picture.html().map(String::into_bytes),
            Self::Dot => return Err(refusal(path, NOT_A_GRAPH)),
        };
        let bytes = bytes.map_err(|error| refusal(path, error))?;
        save(path, |file| file.write_all(&bytes))
    }
}

const NOT_A_GRAPH: &str = "Graphviz draws graphs; for a map, write a .png, a .gif or an .html";

/// `is_moving` says whether any format will animate the picture.
pub(super) fn of_grid<D: Number>(answer: &Answer<Grid<D>>, is_moving: bool) -> Result<Picture> {
    let Answer { document, space: grid, starts, goals, hazards, .. } = *answer;
    let picture = match &answer.found {
        &Found::Escape(_, EscapeDetails { escape, edge, safest, .. }) => {
            let places = EscapePlaces { start: starts[0], exits: goals, edge, hazards };
            Picture::any_escape(grid, escape, places, safest)?
        }
        Found::Departure(latest) => Picture::departure(grid.shape(), latest, goals, hazards)?,
        Found::Path(Some(route), PathDetails { reached, corners, avoided })
            if *reached == Some(false) || corners.is_some() || !avoided.is_empty() =>
        {
            Picture::path_with_state(grid, starts[0], goals, Some(route))?.detoured(
                avoided,
                corners.as_deref(),
                *reached != Some(false),
            )
        }
        Found::Path(None, PathDetails { avoided, .. }) if !avoided.is_empty() => {
            Picture::path_with_state(grid, starts[0], goals, None)?.detoured(avoided, None, true)
        }
        Found::Path(route, _) if answer.query == Query::PathWith => {
            let (mut keys, mut doors) = (Vec::new(), Vec::new());
            for (door, key) in answer.legend.iter().flat_map(|legend| legend.doors()) {
                for (cells, letter) in [(&mut doors, Some(door)), (&mut keys, key)] {
                    let Some(letter) = letter else { continue };
                    let found = document.find(&letter.to_string())?;
                    cells.extend(found.into_iter().map(|cell| (cell, letter)));
                }
            }
            Picture::path_with_state(grid, starts[0], goals, route.as_ref())?
                .with_keys(&keys, &doors)
        }
        // A still does not show the front, which would cost a search of the whole map.
        Found::Path(Some(route), _) if !is_moving => {
            Picture::path_with_state(grid, starts[0], goals, Some(route))?
        }
        Found::Path(route, _) => Picture::path(grid, starts[0], goals, route.as_ref())?,
        Found::Distances(distances) => Picture::distances(grid, distances, starts)?,
        Found::Field(field) => Picture::distances(grid, field.distances(), starts)?,
        Found::Regions(regions) => Picture::regions(regions)?,
    };
    // Pictures get passed on, and the folders that a file lay in are nobody else's business.
    Ok(match Path::new(document.name()).file_name().and_then(|name| name.to_str()) {
        Some(name) if name != crate::input::STDIN => picture.of(name),
        _ => picture,
    })
}

pub(super) fn write_dot<D: Number>(path: &Path, answer: &Answer<Graph<D>>) -> Result {
    let marking = match &answer.found {
        Found::Departure(_) => {
            return Err(refusal(path, "departures have no drawing; write .csv or .json"));
        }
        Found::Escape(..) | Found::Path(..) => Marking::Route {
            start: answer.starts[0],
            goals: answer.goals,
            nodes: answer.found.places(),
        },
        Found::Distances(distances) => Marking::Distances(distances),
        Found::Field(field) => Marking::Distances(field.distances()),
        Found::Regions(regions) => Marking::Regions(regions),
    };
    let names = answer.document.names();
    let name = |node| names.and_then(|names| names.get(node)).unwrap_or_default().into_owned();
    save(path, |file| floodrun_render::dot(file, answer.space, marking, name))
}

impl From<floodrun_render::Error> for Failure {
    fn from(error: floodrun_render::Error) -> Self {
        Self::usage(error)
    }
}
