//! Dial's algorithm, for small whole costs under the rule `enter`. With costs 0 and 1 it is 0-1 BFS.
//!
//! Cells leave a ring of buckets in order of distance. A step costs the same from every side, so
//! the first step into a cell is its best: the cell is queued once, and its cost is overwritten
//! with a wall. The search therefore reads one byte a cell, and only ever writes distances.

use super::table::WALL;
use super::{Amount, Lattice};
use crate::Result;
use crate::query::Seeds;
use crate::runtime::memory;
use crate::simd::prefetch;

/// The size of the ring; every cost must be below it.
pub(super) const RING: usize = 64;
/// Cells expanded between two visits to the ring.
const BATCH: usize = 64;

/// Every source must start at 0.
pub(super) fn distances<W: Amount>(
    lattice: &Lattice,
    costs: &[u8],
    sources: &Seeds<W>,
) -> Result<Vec<W>> {
    let mut distances = memory::filled(costs.len(), W::UNREACHABLE)?;
    let mut unqueued = memory::reserved(costs.len())?;
    unqueued.extend_from_slice(costs);
    let mut ring = [const { Vec::new() }; RING];
    memory::grow(&mut ring[0], sources.seeds.len())?;
    for seed in &sources.seeds {
        unqueued[seed.index as usize] = WALL;
        ring[0].push(seed.index);
    }
    spread(lattice, &mut ring, &mut unqueued, &mut distances, sources.limit)?;
    Ok(distances)
}

#[inline(never)]
fn spread<W: Amount>(
    lattice: &Lattice,
    ring: &mut [Vec<u32>; RING],
    unqueued: &mut [u8],
    distances: &mut [W],
    limit: W,
) -> Result<()> {
    let (mut ticker, weight) = lattice.ticker();
    // Each holds a cell in its high half, and its cost in the low.
    let mut found: Vec<u64> = memory::zeroed(BATCH * lattice.moves.len() + 1)?;
    let mut bucket = Vec::new();
    // Bit `k` of `pending` is set if a cell waits at distance `now + k`.
    let (mut now, mut pending) = (0, 1_u64);
    while pending != 0 {
        let gap = pending.trailing_zeros();
        (now, pending) = (now + u64::from(gap), pending >> gap & !1);
        let distance = W::from_whole(now);
        if distance > limit {
            break;
        }
        bucket.clear();
        std::mem::swap(&mut bucket, &mut ring[now as usize % RING]);
        for batch in bucket.chunks(BATCH) {
            let mut count = 0;
            for &cell in batch {
                distances[cell as usize] = distance;
                lattice.each_move(
                    cell as usize,
                    #[inline(always)]
                    |_, to| {
                        let cost = std::mem::replace(&mut unqueued[to], WALL);
                        found[count] = (to as u64) << 32 | u64::from(cost);
                        count += usize::from(cost != WALL);
                    },
                );
            }
            for &entry in &found[..count] {
                let (cell, cost) = ((entry >> 32) as u32, entry % RING as u64);
                prefetch(distances, cell as usize);
                pending |= 1 << cost;
                memory::push(&mut ring[(now + cost) as usize % RING], cell)?;
            }
            ticker.tick(batch.len() * weight)?;
        }
    }
    Ok(())
}
