//! The four maps of `--result`: each one's search, values and picture.

use floodrun::{Evacuation, EvacuationSummary};
use floodrun_formats::Values;
use floodrun_formats::layers::Layers;
use floodrun_render::{EvacuationMap, Picture, Scenario};

use super::args::{Args, MapKind};
use super::report::Report;
use crate::failure::Result;
use crate::output::pictures::Format;
use crate::progress::with_bar;

pub(super) enum Map {
    Travel(Vec<f64>),
    Basin(Vec<u32>),
    Departure(Vec<f64>),
    /// With the cells from which one can leave at any time.
    Speed(Vec<f64>, Vec<bool>),
}

impl Map {
    /// Also fills in the report. Each search's result is dropped before the next, to bound memory.
    pub(super) fn new(
        kind: MapKind,
        args: &Args,
        layers: &Layers,
        report: &mut Report,
    ) -> Result<Self> {
        let plan = &args.evacuation(layers);
        if args.arrival.is_some() {
            let departure = with_bar("departure", || plan.departure())?;
            report.add_summary(&plan.summary(&departure)?, &departure);
            match kind {
                MapKind::Departure => return Ok(Self::Departure(departure)),
                MapKind::Speed => {
                    let carefree =
                        layers.frame.map(|_, index| departure[index] == f64::INFINITY)?;
                    drop(departure);
                    let needed = needed_speed(plan, args)?;
                    report.add_speeds(&by_class(plan, args, layers, &needed)?);
                    return Ok(Self::Speed(needed, carefree));
                }
                MapKind::Travel | MapKind::Basin => {}
            }
        }
        let travel = with_bar("travel", || plan.travel())?;
        report.add_travel(&travel);
        if kind == MapKind::Travel {
            return Ok(Self::Travel(travel));
        }
        drop(travel);
        Ok(Self::Basin(with_bar("basins", || plan.basin())?))
    }

    pub(super) fn values(&self) -> Values<'_> {
        match self {
            Self::Travel(times) => Values::measures(times).named("travel"),
            Self::Basin(labels) => Values::labels(labels).named("basin"),
            Self::Departure(times) => Values::measures(times).named("departure"),
            Self::Speed(speeds, _) => Values::measures(speeds).named("speed"),
        }
    }

    pub(super) fn picture(&self, args: &Args, layers: &Layers, report: &Report) -> Result<Picture> {
        let classes = &args.speed_classes();
        let map = match self {
            Self::Travel(times) => EvacuationMap::Travel(times),
            Self::Basin(labels) => EvacuationMap::Basin(labels),
            Self::Departure(times) => EvacuationMap::Departure(times),
            Self::Speed(needed, never_at_risk) => {
                EvacuationMap::Speed { needed, classes, never_at_risk }
            }
        };
        let frame = &layers.frame;
        let arrival = |index| layers.arrival(index);
        let scenario = Scenario {
            shape: frame.shape,
            cell_size: (frame.cell_size.width, frame.cell_size.height),
            transform: frame.is_placed.then(|| frame.georef.transform()),
            time_unit: (args.time_unit.symbol(), args.time_unit.seconds()),
            is_walkable: &|index| layers.is_walkable(index),
            is_safe: &|index| layers.is_shelter(index),
            is_road: None,
            arrival: args.arrival.is_some().then_some(&arrival),
            shelters: &[],
            worst: report.worst.as_ref().map(|(cell, label)| (*cell, label.as_str())),
            is_for_page: args.files.iter().any(|path| Format::of(path) == Some(Format::Html)),
        };
        Ok(Picture::evacuation(map, &scenario)?)
    }
}

/// In m/s, exactly as the classes were given, whatever the unit of time.
fn needed_speed(plan: &Evacuation, args: &Args) -> Result<Vec<f64>> {
    let classes = args.speed_classes();
    let scaled: Vec<f64> = classes.iter().map(|speed| speed * args.time_unit.seconds()).collect();
    let mut speeds = with_bar("speeds", || plan.needed_speed(&scaled))?;
    for speed in &mut speeds {
        *speed =
            scaled.iter().position(|class| class == speed).map_or(*speed, |class| classes[class]);
    }
    Ok(speeds)
}

/// For each class, a summary in which whoever needs no more speed is in time.
fn by_class(
    plan: &Evacuation,
    args: &Args,
    layers: &Layers,
    needed: &[f64],
) -> Result<Vec<(f64, EvacuationSummary)>> {
    let summary = |speed: f64| {
        let deadline =
            |index: usize| if needed[index] <= speed { f64::INFINITY } else { f64::NEG_INFINITY };
        Ok((speed, plan.summary(&layers.frame.map(|_, index| deadline(index))?)?))
    };
    args.speed_classes().into_iter().map(summary).collect()
}
