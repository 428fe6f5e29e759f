//! Counts and shares, as a summary words them.

use floodrun::{EvacuationSummary, Tally};
use serde_json::{Value, json};

pub(super) fn tally_json(tally: Tally) -> Value {
    json!({"cells": tally.cells(), "area": tally.area(), "people": tally.people()})
}

pub(super) fn measure(tally: Tally) -> f64 {
    tally.people().unwrap_or(tally.area())
}

pub(super) fn share_in_time(summary: &EvacuationSummary) -> String {
    share(measure(summary.in_time()), measure(summary.at_risk()))
}

/// Rounded down, so that 100% means everybody.
pub(super) fn share(part: f64, whole: f64) -> String {
    match part / whole {
        share if share.is_finite() => format!(", {:.1}%", (share * 1000.0 + 1e-9).floor() / 10.0),
        _ => String::new(),
    }
}

/// People, if they are known, and else area.
pub(super) fn amount(tally: Tally) -> String {
    match (tally.people(), tally.area()) {
        (Some(count), _) => people(count),
        (None, area @ 1e7..) => format!("{:.2} km²", area / 1e6),
        (None, area) => format!("{area:.0} m²"),
    }
}

pub(super) fn counted(tally: Tally) -> String {
    match tally.people() {
        Some(count) => people(count),
        None => format!("{} ({})", amount(tally), cells(tally.cells())),
    }
}

pub(super) fn people(count: f64) -> String {
    let count = (count * 10.0).round() / 10.0;
    format!("{count} {}", if count == 1.0 { "person" } else { "people" })
}

pub(super) fn cells(count: usize) -> String {
    format!("{count} cell{}", if count == 1 { "" } else { "s" })
}

/// A user's text on one line, with nothing in it that a terminal would act on.
pub(super) fn plain(text: &str) -> String {
    text.chars().take(60).map(|symbol| if symbol.is_control() { ' ' } else { symbol }).collect()
}
