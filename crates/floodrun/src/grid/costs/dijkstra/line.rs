//! A map that is one line of cells needs no queue: a best route never turns back, so one sweep in
//! each direction finds every label.

use super::Rule;
use crate::runtime::watch::Ticker;
use crate::{Distance, Result};

/// Cells swept between two ticks.
const STRETCH: usize = 1 << 12;

#[inline(never)]
pub(super) fn sweep<R: Rule>(rule: &R, labels: &mut [R::Label], limit: R::Label) -> Result<()> {
    let (len, mut ticker) = (labels.len(), Ticker::new(2 * labels.len()));
    for by in &rule.lattice().moves {
        let mut from = if by.delta > 0 { 0 } else { len - 1 };
        let mut label = labels[from];
        for first in (1..len).step_by(STRETCH) {
            for _ in first..len.min(first + STRETCH) {
                let (to, before) = (from.wrapping_add_signed(by.delta), label);
                label = labels[to];
                if before < R::Label::UNREACHABLE {
                    let offer = rule.step(rule.origin(from), before, by, to);
                    if offer < label && offer <= limit {
                        (labels[to], label) = (offer, offer);
                    }
                }
                from = to;
            }
            ticker.tick(STRETCH)?;
        }
    }
    Ok(())
}
