//! Joins the runs that touch, by union-find.
//!
//! Most contacts either give a run its first parent or join runs that already share one. Both are
//! done without a branch; only the rest are put aside for a real union, at the end of their batch.

use super::contacts::{Batch, CELLS, KeepEqual, WORDS, contacts};
use super::runs::Runs;
use crate::grid::neighbours::Move;
use crate::runtime::memory;
use crate::runtime::watch::Ticker;
use crate::simd::ones;
use crate::union_find::union;
use crate::{Moves, Result};

/// Entries after the last run, so that painting may read a whole vector there.
pub(super) const SLACK: usize = 8;

/// Each run's parent: itself or an earlier run. Entry 0 stands for no run.
#[inline(always)]
pub(super) fn parents(
    runs: &Runs,
    keep_equal: &KeepEqual,
    moves: &[Move],
    ticker: &mut Ticker,
) -> Result<Vec<u32>> {
    let (board, mut parents) = (runs.board, memory::reserved(runs.count() + 1 + SLACK)?);
    parents.extend(0..(runs.count() + 1 + SLACK) as u32);
    // Under moves `8`, a diagonal adds nothing where two straighter moves lead round it.
    let parts_of = |whole: &Move| {
        let parts = moves.iter().filter(|part| part.is_part_of(whole));
        Vec::from_iter(parts.map(|part| part.number as usize))
    };
    let parts =
        Vec::from_iter(moves.iter().take_while(|_| board.moves == Moves::Eight).map(parts_of));
    // A move forwards is the reverse of one backwards, and the runs stand for the move to the left.
    let joins = |step: &&Move| step.delta < 0 && step.offset.parts() != [0, 0, -1];
    let (mut touching, mut waiting) = (memory::filled(moves.len(), [0; WORDS])?, [[0; 2]; CELLS]);
    for first in (0..board.shape.len()).step_by(CELLS) {
        for (cells, step) in touching.iter_mut().zip(moves) {
            contacts(cells, board, keep_equal, first, step);
        }
        for step in moves.iter().filter(joins) {
            let mut cells = touching[step.number as usize];
            for &part in parts.get(step.number as usize).into_iter().flatten() {
                cells.iter_mut().zip(&touching[part]).for_each(|(cells, round)| *cells &= !round);
            }
            let count = adopt(&mut parents, runs, &mut cells, first, step.delta, &mut waiting);
            waiting[..count].iter().for_each(|&[one, other]| union(&mut parents, one, other));
        }
        ticker.tick(CELLS)?;
    }
    Ok(parents)
}

/// Gives the run of each of `cells` the parent of the run `delta` away, if that is earlier. Returns
/// how many pairs it has put in `waiting`, because the run had a parent already.
#[inline(always)]
fn adopt(
    parents: &mut [u32],
    runs: &Runs,
    cells: &mut Batch,
    first: usize,
    delta: isize,
    waiting: &mut [[u32; 2]; CELLS],
) -> usize {
    // Side by side, two runs touch all along: the first contact is enough.
    let mut begins = [0; WORDS];
    (0..WORDS).for_each(|at| begins[at] = !(cells[at] << 1));
    (1..WORDS).for_each(|at| begins[at] &= !(cells[at - 1] >> 63));
    for index in [first as isize, first as isize + delta] {
        runs.starts.merge_into(&mut begins, index, |begins, starts| begins | starts);
    }
    cells.iter_mut().zip(&begins).for_each(|(cells, begins)| *cells &= begins);
    let words = (0..WORDS).fold(0, |words, at| words | u64::from(cells[at] != 0) << at);
    let mut count = 0;
    for at in ones(words, 0) {
        let (mut contacts, word) = (cells[at], first / 64 + at);
        let (our_runs, our_starts) = (runs.before[word], runs.starts.words()[word]);
        let (their_runs, their_starts) = runs.window(word as isize * 64 + delta);
        while contacts != 0 {
            let through = contacts ^ (contacts - 1);
            contacts &= contacts - 1;
            let ours = our_runs + (our_starts & through).count_ones();
            let theirs = their_runs + (their_starts & through).count_ones();
            let pair = [parents[ours as usize], parents[parents[theirs as usize] as usize]];
            parents[ours as usize] = pair[0].min(pair[1]);
            waiting[count % CELLS] = pair;
            count += usize::from((pair[0] != ours) & (pair[0] != pair[1]));
        }
    }
    count
}
