//! Dial's algorithm: distances over small whole costs, under the rule `enter`.
//!
//! Cells leave a bucket queue in order of distance. A cell costs the same from every side, so the
//! first step into it is its best. It is queued once, and then made a wall in a copy of the costs.
//! So no label is ever read, which takes half the time of the general search.

use crate::grid::neighbours::Neighbours;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::simd::{WALL_BYTE, prefetch};
use crate::weighted::{BATCH, BucketQueue, Seeds};
use crate::{Distance, Result};

/// Every source must start at 0.
pub(super) fn distances<W: Distance>(
    neighbours: &Neighbours,
    costs: &[u8],
    sources: &Seeds<W>,
) -> Result<Vec<W>> {
    let mut distances = memory::filled(costs.len(), W::UNREACHABLE)?;
    let (mut unqueued, mut queue) = (memory::copied(costs)?, BucketQueue::default());
    for seed in &sources.seeds {
        unqueued[seed.index as usize] = WALL_BYTE;
        queue.push(0, seed.index)?;
    }
    let mut found = memory::filled(BATCH * neighbours.moves.len() + 1, (0, 0))?;
    let (unqueued, found) = (&mut unqueued[..], &mut found[..]);
    let (mut bucket, mut ticker) = (Vec::new(), Ticker::new(costs.len()));
    while let Some(now) = queue.first()
        && let distance = W::from_f64(now as f64)
        && distance <= sources.limit
    {
        queue.turn_to(now);
        queue.take(usize::MAX, &mut bucket)?;
        for batch in bucket.chunks(BATCH) {
            let mut count = 0;
            for &cell in batch {
                distances[cell as usize] = distance;
                neighbours.each_move(
                    cell as usize,
                    #[inline(always)]
                    |_, to| {
                        let cost = std::mem::replace(&mut unqueued[to], WALL_BYTE);
                        found[count] = (to as u32, cost);
                        count += usize::from(cost != WALL_BYTE);
                    },
                );
            }
            for &(cell, cost) in &found[..count] {
                prefetch(&distances, cell as usize);
                queue.push(now + i64::from(cost), cell)?;
            }
            ticker.tick(batch.len())?;
        }
    }
    Ok(distances)
}
