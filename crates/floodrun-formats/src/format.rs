//! The formats that are read, and their names.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A way to read a file, for when its content and extension leave doubt.
///
/// It parses from, and prints as, the name that the command and Python take.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A map of characters or of numbers, as text, CSV or JSON.
    Map,
    /// A map of characters, where digits are symbols too.
    Characters,
    /// A map of numbers.
    Numbers,
    /// Fields set apart by commas, semicolons or tabs: a map or a list of edges.
    Csv,
    /// JSON: a map, adjacency lists, a list of edges, or lists of nodes and links.
    Json,
    /// A list of edges, as text, CSV or JSON.
    Edges,
    /// JSON adjacency lists.
    Adjacency,
    /// A DIMACS graph.
    Dimacs,
    /// A sparse matrix in Matrix Market form.
    MatrixMarket,
    /// A NumPy array.
    Npy,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// A PNG, BMP, GIF, JPEG, PGM or PBM picture.
    Picture,
    /// The YAML of a ROS map.
    Ros,
    /// An Esri ASCII grid.
    EsriAscii,
    /// A GeoTIFF, or a plain TIFF.
    GeoTiff,
    /// A graph in GraphML.
    GraphMl,
}

/// Each format's name, then the others that it answers to.
const NAMES: &[(Format, &[&str])] = &[
    (Format::Map, &["map", "grid"]),
    (Format::Characters, &["characters", "chars"]),
    (Format::Numbers, &["numbers", "digits"]),
    (Format::Csv, &["csv", "tsv"]),
    (Format::Json, &["json"]),
    (Format::Edges, &["edges", "edge-list", "edgelist", "snap"]),
    (Format::Adjacency, &["adjacency"]),
    (Format::Dimacs, &["dimacs", "gr"]),
    (Format::MatrixMarket, &["mtx", "matrix-market", "matrixmarket"]),
    (Format::Npy, &["npy", "numpy"]),
    (Format::MovingAi, &["movingai", "moving-ai"]),
    (Format::Picture, &["picture", "image", "png", "bmp", "gif", "jpeg", "jpg", "pgm", "pbm"]),
    (Format::Ros, &["ros", "yaml"]),
    (Format::EsriAscii, &["asc", "esri", "esri-ascii"]),
    (Format::GeoTiff, &["geotiff", "tiff", "tif"]),
    (Format::GraphMl, &["graphml"]),
];

impl Format {
    /// Every format.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|&(format, _)| format)
    }

    /// The name that the command and Python take.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(format, _)| *format == self).map_or("", |(_, names)| names[0])
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let answers = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        NAMES.iter().find(|(_, names)| answers(names)).map(|&(format, _)| format).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(Self::name).collect();
            Error::option(format!("unknown format '{name}'; choose from {}", known.join(", ")))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
