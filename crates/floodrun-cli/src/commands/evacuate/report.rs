//! What `floodrun evacuate` prints, built as lines of text and as JSON side by side.

use std::io::{self, Write};

use floodrun::{Cell, EvacuationRoute, EvacuationSummary, Shape, Tally};
use floodrun_formats::layers::Layers;
use serde_json::{Map, Value, json};

use super::args::Args;

pub(super) struct Report<'a> {
    args: &'a Args,
    layers: &'a Layers,
    lines: Vec<String>,
    json: Map<String, Value>,
    /// One sentence for a picture.
    pub(super) caption: String,
    /// The place that a picture marks, and what its legend says of it.
    pub(super) worst: Option<(Cell, String)>,
}

impl<'a> Report<'a> {
    pub(super) fn new(args: &'a Args, layers: &'a Layers) -> Self {
        let mut report = Self {
            args,
            layers,
            lines: Vec::new(),
            json: Map::new(),
            caption: String::new(),
            worst: None,
        };
        report.set("speed", args.speed);
        report.set("delay", args.delay);
        report.set("time_unit", args.time_unit.symbol());
        report
    }

    pub(super) fn add_summary(&mut self, summary: &EvacuationSummary, departure: &[f64]) {
        let (at_risk, in_time) = (summary.at_risk(), summary.in_time());
        let share = share_in_time(summary);
        self.lines.push(format!("At risk: {}", counted(at_risk)));
        self.lines.push(format!("Out in time: {}{share}, {}", counted(in_time), self.terms()));
        let (saved, all) = (amount(in_time), amount(at_risk));
        self.caption = format!("Out in time: {saved} of {all}{share}, {}.", self.terms());
        if measure(summary.no_route()) > 0.0 {
            self.lines.push(format!("No way out: {}", counted(summary.no_route())));
        }
        if summary.on_walls().people().is_some_and(|people| people > 0.0) {
            let stranded = amount(summary.on_walls());
            self.lines.push(format!("Also at risk, on cells that cannot be walked: {stranded}"));
        }
        if self.layers.people_outside > 0.0 {
            self.lines.push(format!(
                "Off the map, and not counted: {}",
                people(self.layers.people_outside)
            ));
        }
        let tallies = [
            ("at_risk", at_risk),
            ("in_time", in_time),
            ("no_route", summary.no_route()),
            ("on_walls", summary.on_walls()),
        ];
        for (key, tally) in tallies {
            self.set(key, tally_json(tally));
        }
        self.set("people_outside", at_risk.people().map(|_| self.layers.people_outside));
        self.add_worst(summary.worst().zip(summary.worst_departure()), departure);
    }

    /// `summaries` has one for each class, which counts those who walk that fast.
    pub(super) fn add_speeds(&mut self, summaries: &[(f64, EvacuationSummary)]) {
        for (speed, summary) in summaries {
            let (saved, share) = (counted(summary.in_time()), share_in_time(summary));
            self.lines.push(format!("Out in time at {speed} m/s: {saved}{share}"));
        }
        let entry = |(speed, summary): &(f64, EvacuationSummary)| json!({"speed": speed, "in_time": tally_json(summary.in_time())});
        self.set("speeds", summaries.iter().map(entry).collect::<Value>());
    }

    /// A place with no way out is the worst, but it would hide the earliest deadline among the rest.
    fn add_worst(&mut self, worst: Option<(Cell, f64)>, departure: &[f64]) {
        let mut earliest = worst;
        if let Some((cell, f64::NEG_INFINITY)) = worst {
            self.lines.push(format!("Worst place: {}, with no way out", self.place(cell)));
            let counts = |index| self.layers.is_reached(index) && self.layers.is_inhabited(index);
            earliest = self.extreme(
                departure,
                |index, time, best| time < best && counts(index),
                f64::INFINITY,
            );
        }
        if let Some((cell, time)) = earliest {
            let label = if earliest == worst { "Worst place" } else { "Earliest deadline" };
            self.lines.push(format!(
                "{label}: {}, leave before {}",
                self.place(cell),
                self.time(time)
            ));
        }
        self.worst = worst.map(|(cell, time)| match time {
            f64::NEG_INFINITY => (cell, "worst place: no way out".into()),
            time => (cell, format!("worst place: leave before {}", self.time(time))),
        });
        self.set("worst", self.timed_place(worst, "departure"));
        self.set("earliest_deadline", self.timed_place(earliest, "departure"));
    }

    pub(super) fn add_travel(&mut self, travel: &[f64]) {
        let cut_off = travel.iter().filter(|&&time| time == f64::INFINITY).count();
        let longest = self.extreme(travel, |_, time, best| time > best, f64::NEG_INFINITY);
        if let Some((cell, time)) = longest {
            let walk = format!("{} at {} m/s", self.time(time), self.args.speed);
            self.lines.push(format!("Longest walk: {walk}, from {}", self.place(cell)));
            self.worst = Some((cell, "longest walk".into()));
            self.caption = format!("The longest walk takes {walk}.");
        }
        if cut_off > 0 {
            self.lines.push(format!("Cut off from safety: {}", cells(cut_off)));
        }
        self.set("longest_walk", self.timed_place(longest, "duration"));
        self.set("cut_off_cells", cut_off);
    }

    pub(super) fn add_route(&mut self, start: Cell, route: Option<&EvacuationRoute>) {
        let places = route.map_or(&[][..], EvacuationRoute::places);
        let margin = route.and_then(|route| Some((route.tightest()?, route.margin())));
        self.set("duration", route.map(EvacuationRoute::duration));
        self.set("length", route.map(EvacuationRoute::length));
        self.set(
            "route",
            places.iter().map(|cell| json!([cell.row(), cell.col()])).collect::<Value>(),
        );
        self.set("margin", margin.map(|(_, margin)| margin));
        self.set("tightest", self.timed_place(margin, "margin"));
        let (Some(route), Some(&end)) = (route, places.last()) else {
            self.caption =
                format!("No route from {start} reaches safety in time, {}.", self.terms());
            return self.lines.push(format!(
                "No route from {} reaches safety in time, {}",
                self.place(start),
                self.terms()
            ));
        };
        let walk =
            format!("{:.0} m in {}, {}", route.length(), self.time(route.duration()), self.terms());
        self.lines.push(format!("Route: {walk}"));
        self.lines.push(format!("From {} to {}", self.place(start), self.place(end)));
        self.lines.push(match margin {
            Some((cell, margin)) => {
                format!("Tightest margin: {}, at {}", self.time(margin), self.place(cell))
            }
            None => "The hazard never reaches this route".into(),
        });
        self.caption = format!("The route is {walk}.");
    }

    pub(super) fn print(&self) -> io::Result<()> {
        let text =
            if self.args.json { serde_json::to_string(&self.json)? } else { self.lines.join("\n") };
        writeln!(io::stdout().lock(), "{text}")
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.json.insert(key.to_owned(), value.into());
    }

    /// The first finite value that no other `beats`.
    fn extreme(
        &self,
        values: &[f64],
        beats: impl Fn(usize, f64, f64) -> bool,
        start: f64,
    ) -> Option<(Cell, f64)> {
        let mut best = (None, start);
        for (index, &value) in values.iter().enumerate() {
            if value.is_finite() && beats(index, value, best.1) {
                best = (Some(index), value);
            }
        }
        Some((Shape::from(self.layers.frame.shape).cell_at(best.0?), best.1))
    }

    fn terms(&self) -> String {
        format!("leaving at {} and walking {} m/s", self.time(self.args.delay), self.args.speed)
    }

    fn time(&self, time: f64) -> String {
        self.args.time_unit.show(time)
    }

    fn coordinates(&self, cell: Cell) -> Option<(f64, f64)> {
        let frame = &self.layers.frame;
        frame.is_placed.then(|| frame.georef.centre((cell.row(), cell.col())))
    }

    /// Coordinates have the digits that place them within a tenth of a cell.
    fn place(&self, cell: Cell) -> String {
        let digits = (1.0 - self.layers.frame.georef.cell_size().0.log10()).ceil() as usize;
        match self.coordinates(cell) {
            Some((x, y)) => format!("{cell} (x {x:.digits$}, y {y:.digits$})"),
            None => cell.to_string(),
        }
    }

    /// An infinite time comes out as `null`.
    fn timed_place(&self, found: Option<(Cell, f64)>, key: &str) -> Value {
        let object = |(cell, time): (Cell, f64)| json!({"cell": [cell.row(), cell.col()], "xy": self.coordinates(cell), key: time});
        found.map_or(Value::Null, object)
    }
}

fn tally_json(tally: Tally) -> Value {
    json!({"cells": tally.cells(), "area": tally.area(), "people": tally.people()})
}

fn measure(tally: Tally) -> f64 {
    tally.people().unwrap_or(tally.area())
}

/// Rounded down, so that 100% means everybody.
fn share_in_time(summary: &EvacuationSummary) -> String {
    match measure(summary.in_time()) / measure(summary.at_risk()) {
        share if share.is_finite() => format!(", {:.1}%", (share * 1000.0 + 1e-9).floor() / 10.0),
        _ => String::new(),
    }
}

/// People, if they are known, and else area.
fn amount(tally: Tally) -> String {
    match (tally.people(), tally.area()) {
        (Some(count), _) => people(count),
        (None, area @ 1e7..) => format!("{:.2} km²", area / 1e6),
        (None, area) => format!("{area:.0} m²"),
    }
}

fn counted(tally: Tally) -> String {
    match tally.people() {
        Some(count) => people(count),
        None => format!("{} ({})", amount(tally), cells(tally.cells())),
    }
}

fn people(count: f64) -> String {
    let count = (count * 10.0).round() / 10.0;
    format!("{count} {}", if count == 1.0 { "person" } else { "people" })
}

fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}
