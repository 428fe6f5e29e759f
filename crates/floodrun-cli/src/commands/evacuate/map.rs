//! The four maps of `--result`: each one's search, values and picture.

use floodrun::{Cell, Evacuation, EvacuationSummary, Shape};
use floodrun_formats::Values;
use floodrun_formats::layers::Layers;
use floodrun_render::{Picture, Scale, Tone};

use super::args::{Args, MapKind};
use super::report::Report;
use crate::failure::Result;
use crate::progress::with_bar;

/// Stand-ins, in a picture, for what is set apart from the scale.
const SHELTER: f64 = f64::MAX;
const NEVER_AT_RISK: f64 = f64::INFINITY;
const NO_WAY_OUT: f64 = f64::NEG_INFINITY;
/// Up to this many safe cells get a symbol each, since one cell of a large map is too small to see.
const MOST_MARKS: usize = 40;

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

    pub(super) fn picture(&self, args: &Args, layers: &Layers) -> Result<Picture> {
        let unit = args.time_unit.symbol();
        let (title, mut scale) = match self {
            Self::Travel(_) => ("Walk to safety", Scale::continuous("Walking time", unit)),
            Self::Basin(_) => ("Which safe area is nearest", Scale::labels("basin")),
            Self::Departure(_) => ("When to leave", Scale::continuous("Latest departure", unit)),
            Self::Speed(..) => {
                let classes =
                    args.speed_classes().into_iter().map(|speed| (speed, format!("{speed} m/s")));
                ("Speed needed", Scale::classes(classes))
            }
        };
        let shape = Shape::from(layers.frame.shape);
        let shelters = (0..shape.len()).filter(|&index| layers.is_shelter(index));
        let marks: Vec<Cell> =
            shelters.take(MOST_MARKS + 1).map(|index| shape.cell_at(index)).collect();
        let fills_shelters = marks.len() > MOST_MARKS;
        if fills_shelters {
            scale = scale.apart(SHELTER, "safe", Tone::Neutral);
        }
        if matches!(self, Self::Departure(_) | Self::Speed(..)) {
            scale = scale.apart(NEVER_AT_RISK, "never at risk", Tone::Harmless);
        }
        let scale =
            scale.apart(NO_WAY_OUT, "no way out", Tone::Alarming).walls_called("not walkable");
        let shown = |index: usize| match self {
            _ if fills_shelters && layers.is_shelter(index) => SHELTER,
            Self::Departure(times) => times[index],
            Self::Speed(_, carefree) if carefree[index] => NEVER_AT_RISK,
            Self::Travel(values) | Self::Speed(values, _) if values[index] == f64::INFINITY => {
                NO_WAY_OUT
            }
            Self::Travel(values) | Self::Speed(values, _) => values[index],
            Self::Basin(labels) if labels[index] > 0 => labels[index].into(),
            Self::Basin(_) if layers.is_walkable(index) => NO_WAY_OUT,
            Self::Basin(_) => f64::NAN,
        };
        let picture = Picture::raster(title, shape, shown, &scale)?;
        Ok(if fills_shelters { picture } else { picture.with_goals("safe", &marks) })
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
            |index: usize| if needed[index] <= speed { NEVER_AT_RISK } else { NO_WAY_OUT };
        Ok((speed, plan.summary(&layers.frame.map(|_, index| deadline(index))?)?))
    };
    args.speed_classes().into_iter().map(summary).collect()
}
