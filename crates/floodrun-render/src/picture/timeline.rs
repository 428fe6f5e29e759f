//! The frames of an animation: the layers spread, the route is drawn, the answer stays.

use std::time::Duration;

use super::{Moment, NEVER, Picture};
use crate::number;

/// A longer run is thinned to this many frames.
const MOST_STEPS: u32 = 150;
const MOST_ROUTE_FRAMES: usize = 20;

impl Picture {
    /// The still picture.
    pub(crate) fn last_moment(&self) -> Moment {
        let (tick, route_len) = (self.last_tick, self.route.len());
        Moment { tick, front: NEVER, route_len, is_last: true, delay: Duration::from_secs(3) }
    }

    /// Every frame in turn, [`last_moment`](Self::last_moment) included.
    pub(crate) fn moments(&self) -> Vec<Moment> {
        let last = self.last_moment();
        let mut moments = Vec::new();
        if !self.layers.is_empty() {
            // Weighted distances make many more ticks than a small map has cells to change.
            let steps = self.last_tick.min(MOST_STEPS).min(self.layout.len().max(1) as u32);
            let delay = Duration::from_millis((6000 / u64::from(steps + 1)).clamp(40, 400));
            let mut front = 0;
            for step in 0..=u64::from(steps) {
                let tick = (u64::from(self.last_tick) * step / u64::from(steps.max(1))) as u32;
                moments.push(Moment { tick, front, route_len: 0, is_last: false, delay });
                front = tick + 1;
            }
        }
        let parts = self.route.len().min(MOST_ROUTE_FRAMES);
        let delay = Duration::from_millis((1000 / parts.max(1) as u64).min(150));
        for part in 2..parts {
            let route_len = self.route.len() * part / parts;
            moments.push(Moment { route_len, is_last: false, delay, ..last });
        }
        moments.push(last);
        moments
    }

    /// The line that says what time it is, or in the end what the answer is.
    pub(crate) fn status(&self, moment: Moment) -> String {
        match self.layers.first() {
            Some(layer) if !moment.is_last => {
                format!(
                    "{} {}",
                    self.tick_name,
                    number::rounded(layer.times.distance(moment.tick), 3)
                )
            }
            _ => self.caption.clone(),
        }
    }
}
