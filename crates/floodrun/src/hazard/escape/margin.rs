//! How close an escape is.

/// The least of `arrival − delay − distance so far` over a route's places, exits aside, and where it
/// is. It comes from [`Escape::margin`](super::Escape::margin).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Margin<P> {
    pub(super) time: f64,
    pub(super) tightest: Option<P>,
    pub(super) arrival: f64,
}

impl<P: Copy> Margin<P> {
    pub(super) const UNTOUCHED: Self =
        Self { time: f64::INFINITY, tightest: None, arrival: f64::INFINITY };

    /// The time to spare. It is infinity if the hazard never reaches the route, and 0 or less if the
    /// walker is caught.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The first place with that little to spare; `None` if the time is infinite. Under sixteen moves
    /// it may be a cell that a step passes.
    pub fn tightest(&self) -> Option<P> {
        self.tightest
    }

    /// When the hazard reaches the tightest place, or infinity.
    pub fn arrival(&self) -> f64 {
        self.arrival
    }

    pub(super) fn with_place<Q>(self, convert: impl FnOnce(P) -> Q) -> Margin<Q> {
        Margin { time: self.time, tightest: self.tightest.map(convert), arrival: self.arrival }
    }
}
