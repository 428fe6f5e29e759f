//! Results to files. One file a format.

mod csv;
mod esri;
mod geojson;
mod geotiff;
mod json;
mod npy;
mod values;
mod whole;

use std::path::Path;

use floodrun::{Cell, Distance, Shape};
use values::Number;
pub use values::Values;
pub use whole::WholeFile;

use crate::{Error, Georef, Names, Result};

/// A kind of file that results are written as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(hidden)]
pub enum OutputFormat {
    /// `.csv`
    Csv,
    /// `.tsv`
    Tsv,
    /// `.json`
    Json,
    /// `.npy`
    Npy,
    /// `.asc`, with a `.prj` beside it if the coordinate system is known.
    EsriAscii,
    /// `.tif` or `.tiff`
    GeoTiff,
    /// `.geojson`
    GeoJson,
}

impl OutputFormat {
    /// The format that a path's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        Some(match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "csv" => Self::Csv,
            "tsv" => Self::Tsv,
            "json" => Self::Json,
            "npy" => Self::Npy,
            "asc" => Self::EsriAscii,
            "tif" | "tiff" => Self::GeoTiff,
            "geojson" => Self::GeoJson,
            _ => return None,
        })
    }
}

/// A result to be written: a value for each cell or node, or a route. It borrows what it writes.
///
/// ```no_run
/// use floodrun_formats::{AnyGrid, Output, ReadOptions, Values, read};
///
/// let document = read("roads.tif", &ReadOptions::new())?;
/// let AnyGrid::Steps(grid) = document.grid()? else { unreachable!("no costs were asked for") };
/// let distances = grid.distances((0, 0))?;
/// Output::cells(grid.shape(), Values::distances(distances.as_slice()))
///     .georef(document.georef())
///     .write("steps.tif")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Output<'a> {
    subject: Subject<'a>,
    georef: Option<&'a Georef>,
    figures: Vec<(&'a str, Number)>,
    lists: Vec<Values<'a>>,
}

#[derive(Debug, Clone, Copy)]
enum Subject<'a> {
    Cells(Shape, Values<'a>),
    Nodes(&'a Names, Values<'a>),
    Route(Shape, &'a [Cell]),
    NodeRoute(&'a Names, &'a [usize]),
}

impl<'a> Output<'a> {
    /// A value for each cell of a map, row by row.
    pub fn cells(shape: impl Into<Shape>, values: Values<'a>) -> Self {
        Self::new(Subject::Cells(shape.into(), values))
    }

    /// A value for each node of a graph.
    pub fn nodes(names: &'a Names, values: Values<'a>) -> Self {
        Self::new(Subject::Nodes(names, values))
    }

    /// A route on a map; no places means no route. As a raster, each of its cells holds the number
    /// of moves made so far.
    pub fn route(shape: impl Into<Shape>, places: &'a [Cell]) -> Self {
        Self::new(Subject::Route(shape.into(), places))
    }

    /// A route in a graph; no nodes means no route.
    pub fn node_route(names: &'a Names, nodes: &'a [usize]) -> Self {
        Self::new(Subject::NodeRoute(names, nodes))
    }

    fn new(subject: Subject<'a>) -> Self {
        Self { subject, georef: None, figures: Vec::new(), lists: Vec::new() }
    }

    /// Where the map lies, for the formats that say so.
    pub fn georef(self, georef: Option<&'a Georef>) -> Self {
        Self { georef, ..self }
    }

    /// Adds a named number, such as a route's length, to JSON and GeoJSON.
    #[doc(hidden)]
    pub fn figure<D: Distance>(mut self, name: &'a str, value: Option<D>) -> Self {
        let number = value.map_or(Number::Missing, |value| Values::distances(&[value]).get(0));
        self.figures.push((name, number));
        self
    }

    /// Adds a named list to JSON and GeoJSON. In the CSV of a graph or a route it is one more column,
    /// and must then have a value for each row.
    #[doc(hidden)]
    pub fn list(mut self, values: Values<'a>) -> Self {
        self.lists.push(values);
        self
    }

    /// Writes the file, whole or not at all, in the format that its extension names.
    ///
    /// # Errors
    /// The extension is unknown; the format cannot hold this result; the values do not fit the
    /// shape; the system refuses.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.write_whole(path).map_err(|error| error.in_file(&path.display().to_string()))
    }

    fn write_whole(&self, path: &Path) -> Result<()> {
        let format = OutputFormat::of(path).ok_or_else(|| {
            Error::option("unknown extension; choose csv, tsv, json, npy, asc, tif or geojson")
        })?;
        self.check_lengths(format)?;
        let mut file = WholeFile::create(path)?;
        match format {
            OutputFormat::Csv => csv::write(&mut file, self, b',')?,
            OutputFormat::Tsv => csv::write(&mut file, self, b'\t')?,
            OutputFormat::Json => json::write(&mut file, self)?,
            OutputFormat::Npy => npy::write(&mut file, self)?,
            OutputFormat::GeoJson => geojson::write(&mut file, self)?,
            OutputFormat::GeoTiff => self
                .as_raster(|shape, values| geotiff::write(&mut file, shape, values, self.georef))?,
            OutputFormat::EsriAscii => {
                self.as_raster(|shape, values| esri::write(&mut file, shape, values, self.georef))?;
                esri::write_projection(path, self.georef)?;
            }
        }
        Ok(file.commit()?)
    }

    fn check_lengths(&self, format: OutputFormat) -> Result<()> {
        let is_table = matches!(format, OutputFormat::Csv | OutputFormat::Tsv);
        let beside = |count: usize| !is_table || self.lists.iter().all(|list| list.len() == count);
        let fits = match self.subject {
            Subject::Cells(shape, values) => values.len() == shape.len(),
            Subject::Nodes(names, values) => values.len() == names.len() && beside(names.len()),
            Subject::Route(shape, cells) => {
                beside(cells.len()) && cells.iter().all(|&cell| shape.index_of(cell).is_some())
            }
            Subject::NodeRoute(names, nodes) => {
                beside(nodes.len()) && nodes.iter().all(|&node| node < names.len())
            }
        };
        if fits { Ok(()) } else { Err(Error::option("the result does not fit its map or graph")) }
    }

    fn as_raster(&self, write: impl FnOnce(Shape, Values) -> Result<()>) -> Result<()> {
        let is_flat = |shape: Shape| !shape.is_3d() && !shape.is_empty();
        match self.subject {
            Subject::Cells(shape, values) if is_flat(shape) => write(shape, values),
            Subject::Route(shape, cells) if is_flat(shape) => {
                let mut moves = Vec::new();
                moves.try_reserve_exact(shape.len())?;
                moves.resize(shape.len(), u32::UNREACHABLE);
                for (made, index) in (0..).zip(cells.iter().filter_map(|&c| shape.index_of(c))) {
                    moves[index] = moves[index].min(made);
                }
                write(shape, Values::distances(&moves))
            }
            _ => Err(Error::option("a raster holds only a 2-D map; write .npy, .csv or .json")),
        }
    }
}

/// A cell's two or three coordinates.
fn coordinates(cell: Cell) -> impl Iterator<Item = usize> {
    [cell.layer(), cell.row(), cell.col()].into_iter().skip(usize::from(!cell.is_3d()))
}

/// Where a map with no place of its own is put: cells of size 1, up and right from the origin.
fn transform_or_default(georef: Option<&Georef>, shape: Shape) -> [f64; 6] {
    georef.map_or([0.0, 1.0, 0.0, shape.rows() as f64, 0.0, -1.0], Georef::transform)
}
