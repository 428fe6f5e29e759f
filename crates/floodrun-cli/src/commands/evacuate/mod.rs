//! `floodrun evacuate`.

mod args;
mod map;
mod report;

use std::path::Path;
use std::time::Instant;

pub(crate) use args::Args;
use args::MapKind;
use floodrun::{Cell, EvacuationRoute};
use floodrun_formats::internal::{OutputExt, OutputFormat};
use floodrun_formats::layers::Frame;
use floodrun_formats::{Output, Values};
use floodrun_render::Picture;
use map::Map;
use report::Report;

use crate::failure::{Failure, Result, note, tell};
use crate::output::{files, pictures, screen};
use crate::progress::with_bar;

impl Args {
    pub(crate) fn run(self) -> Result {
        self.check()?;
        let layers = self.layers()?;
        let start = self.start(&layers.frame)?;
        let is_drawn =
            self.show || self.files.iter().any(|path| pictures::Format::of(path).is_some());
        let began = Instant::now();

        let mut report = Report::new(&self, &layers);
        let search = |start| with_bar("route", || self.evacuation(&layers).route(start));
        let route = start.map(search).transpose()?.flatten();
        let wants_map = start.is_none() || self.result.is_some();
        let map = match (wants_map, is_drawn) {
            (true, _) => Some(Map::new(self.kind(), &self, &layers, &mut report)?),
            // The route needs a map under it, but no summary was asked for.
            (false, true) => {
                Some(Map::new(self.kind(), &self, &layers, &mut Report::new(&self, &layers))?)
            }
            (false, false) => None,
        };
        if let Some(start) = start {
            report.add_route(start, route.as_ref());
        }
        if self.explain {
            explain(&layers.frame, began);
        }

        let picture = map
            .as_ref()
            .filter(|_| is_drawn)
            .map(|map| map.picture(&self, &layers, &report))
            .transpose()?;
        let picture = picture
            .map(|picture| with_route(picture, start, route.as_ref()))
            .transpose()?
            .map(|picture| picture.captioned(&report.caption));
        for path in &self.files {
            match (pictures::Format::of(path).zip(picture.as_ref()), &map) {
                (Some((format, picture)), _) => format.write(path, picture)?,
                (None, Some(map)) if wants_map && !is_geojson(path) => {
                    let output = Output::cells(layers.frame.shape, map.values());
                    files::write(&output.georef(Some(&layers.frame.georef)), path)?;
                }
                (None, _) => write_route(path, &layers.frame, route.as_ref())?,
            }
        }
        report.print()?;
        picture.filter(|_| self.show).map_or(Ok(()), |picture| screen::show(&picture))
    }

    fn kind(&self) -> MapKind {
        self.result.unwrap_or(if self.arrival.is_some() {
            MapKind::Departure
        } else {
            MapKind::Travel
        })
    }

    /// Refuses what makes no sense, before any raster is read.
    fn check(&self) -> Result {
        let needs_arrival = match self.kind() {
            _ if self.is_safe_where_dry() => Some("--safe dry"),
            MapKind::Departure => Some("--result departure"),
            MapKind::Speed => Some("--result speed"),
            MapKind::Travel | MapKind::Basin => None,
        };
        if let Some(option) = needs_arrival.filter(|_| self.arrival.is_none()) {
            return Err(Failure::usage(format_args!("{option} needs --arrival")));
        }
        if !self.speeds.is_empty() && self.kind() != MapKind::Speed {
            note("--speeds is only for --result speed; this result uses --speed");
        }
        if self.band.iter().any(|(role, _)| self.rasters().all(|(given, _)| given != *role)) {
            return Err(Failure::usage("--band names a raster that is not given"));
        }
        for path in &self.files {
            match pictures::Format::of(path) {
                Some(pictures::Format::Dot) => {
                    return Err(files::refusal(path, "Graphviz draws no rasters; write a .png"));
                }
                Some(_) => {}
                None => drop(files::format(path)?),
            }
            if is_geojson(path) && self.from.is_none() && self.from_xy.is_none() {
                return Err(files::refusal(
                    path,
                    "GeoJSON holds a route; give its start with --from or --from-xy",
                ));
            }
            files::check_destination(path, self.rasters().map(|(_, input)| input))?;
        }
        Ok(())
    }

    fn start(&self, frame: &Frame) -> Result<Option<Cell>> {
        let Some((x, y)) = self.from_xy else { return Ok(self.from.map(Cell::from)) };
        if !frame.is_placed {
            return Err(Failure::usage(
                "--from-xy needs a georeferenced raster; use --from ROW,COL",
            ));
        }
        let cell = frame.georef.cell_at((x, y), frame.shape).ok_or_else(|| {
            let (first, last) = (
                frame.georef.centre((0, 0)),
                frame.georef.centre((frame.shape.0 - 1, frame.shape.1 - 1)),
            );
            Failure::usage(format_args!(
                "--from-xy {x},{y} is outside the map, whose cells run from {},{} to {},{}",
                first.0 as f32, first.1 as f32, last.0 as f32, last.1 as f32
            ))
        })?;
        Ok(Some(cell.into()))
    }
}

fn is_geojson(path: &Path) -> bool {
    OutputFormat::of(path) == Some(OutputFormat::GeoJson)
}

fn explain(frame: &Frame, began: Instant) {
    let ((rows, cols), size) = (frame.shape, &frame.cell_size);
    tell(format_args!(
        "Dijkstra's algorithm, since steps differ in time, on {rows} × {cols} cells {:.3} m wide and {:.3} m high; {:.1?}",
        size.width,
        size.height,
        began.elapsed()
    ));
}

fn with_route(
    picture: Picture,
    start: Option<Cell>,
    route: Option<&EvacuationRoute>,
) -> Result<Picture> {
    let Some(route) = route else { return Ok(picture.with_mark("start", start.as_slice())) };
    let tightest = route.tightest();
    Ok(picture.with_route(route.places())?.with_mark("tightest margin", tightest.as_slice()))
}

fn write_route(path: &Path, frame: &Frame, route: Option<&EvacuationRoute>) -> Result {
    let (places, times) = route.map_or((&[][..], &[][..]), |route| (route.places(), route.times()));
    let centre = |cell: &Cell| frame.georef.centre((cell.row(), cell.col()));
    let (xs, ys): (Vec<f64>, Vec<f64>) = places.iter().map(centre).unzip();
    let tightest = route.and_then(EvacuationRoute::tightest).as_ref().map(centre);
    let mut output = Output::route(frame.shape, places)
        .georef(Some(&frame.georef))
        .figure("duration", route.map(EvacuationRoute::duration))
        .figure("length", route.map(EvacuationRoute::length))
        .figure("margin", route.map(EvacuationRoute::margin))
        .figure("tightest_x", tightest.map(|(x, _)| x))
        .figure("tightest_y", tightest.map(|(_, y)| y));
    if !is_geojson(path) {
        output =
            output.list(Values::measures(&xs).named("x")).list(Values::measures(&ys).named("y"));
    }
    files::write(&output.list(Values::measures(times).named("times")), path)
}
