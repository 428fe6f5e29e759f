//! Joins the runs that touch.
//!
//! Most contacts either give a run its first parent or join runs that already share one. Both are
//! done without a branch; only the rest are put aside for a real union, a row or so later.

use std::ops::Range;

use super::Work;
use super::runs::Runs;
use super::stripes::Origins;
use crate::grid::neighbours::Move;
use crate::runtime::watch::Ticker;
use crate::runtime::{memory, parallel};
use crate::{Moves, Result};

/// Entries after the last run, so that painting may read a whole vector there.
pub(super) const SLACK: usize = 8;
/// Unions wait until this many words have passed: about a row of a large map.
const WORDS_A_BATCH: usize = 16;

/// Each run's parent: itself or an earlier run. Entry 0 stands for no run.
pub(super) fn parents(
    work: Work,
    runs: &Runs,
    moves: &[Move],
    ticker: &mut Ticker,
) -> Result<Vec<u32>> {
    let mut parents = memory::reserved(runs.count() + 1 + SLACK)?;
    parents.extend(0..(runs.count() + 1 + SLACK) as u32);
    let words = runs.word_count();
    for first in (0..words).step_by(work.band_words * work.threads) {
        // The first band owns every earlier run too, so one thread alone puts nothing off.
        let (mut rest, mut first_run) = (parents.as_mut_slice(), 0);
        let bands = (first..words).step_by(work.band_words).take(work.threads).map(|start| {
            let band = start..words.min(start + work.band_words);
            let end_run = runs.before[band.end] + 1;
            let parents = rest.split_off_mut(..(end_run - first_run) as usize).unwrap_or_default();
            (band, Forest { parents, first: std::mem::replace(&mut first_run, end_run) })
        });
        let crossings = parallel::map(work.threads, bands, |(band, mut forest)| {
            work.cpu.run(
                #[inline(always)]
                |_| {
                    let mut crossings = Vec::new();
                    for step in moves {
                        forest.join_band(runs, step, band.clone(), &mut crossings)?;
                    }
                    Ok(crossings)
                },
            )
        });
        let mut forest = Forest { parents: &mut parents, first: 0 };
        for crossings in crossings {
            let crossings: Vec<[u32; 2]> = crossings?;
            crossings.into_iter().for_each(|pair| forest.union(pair));
        }
        ticker.tick(64 * work.band_words * work.threads)?;
    }
    Ok(parents)
}

/// The parents of the runs from `first` on.
struct Forest<'a> {
    parents: &'a mut [u32],
    first: u32,
}

impl Forest<'_> {
    /// Joins the runs that `step` links, from the cells of `band`. Links to runs before `first`
    /// go to `crossings`.
    #[inline(always)]
    fn join_band(
        &mut self,
        runs: &Runs,
        step: &Move,
        band: Range<usize>,
        crossings: &mut Vec<[u32; 2]>,
    ) -> Result<()> {
        let open = &*runs.board.open;
        let mut origins = Origins::new(step, runs.board.shape, band.start);
        let sideways = if runs.board.moves == Moves::Eight { step.offset.col as isize } else { 0 };
        let mut waiting = [[0; 2]; 64 * WORDS_A_BATCH];
        for first in band.clone().step_by(WORDS_A_BATCH) {
            let mut count = 0;
            for word in first..band.end.min(first + WORDS_A_BATCH) {
                let (here, there) = (word as isize * 64, word as isize * 64 + step.delta);
                let mut contacts =
                    open.words()[word] & open.signed_window(there) & origins.next_word();
                if sideways != 0 && sideways != step.delta {
                    // A diagonal adds nothing where two straighter moves lead round it.
                    contacts &= !open.signed_window(here + sideways)
                        & !open.signed_window(there - sideways);
                }
                let (our_runs, our_starts) = (runs.before[word], runs.starts.words()[word]);
                let (their_runs, their_starts) = runs.window(there);
                // Side by side, two runs touch all along: the first contact is enough.
                contacts &= !(contacts << 1) | our_starts | their_starts;
                while contacts != 0 {
                    let through = contacts ^ (contacts - 1);
                    contacts &= contacts - 1;
                    let ours = our_runs + (our_starts & through).count_ones();
                    let theirs = their_runs + (their_starts & through).count_ones();
                    if theirs < self.first {
                        memory::grow(crossings, 1)?;
                        crossings.push([ours, theirs]);
                        continue;
                    }
                    let pair = [self.parent(ours), self.parent(self.parent(theirs))];
                    self.parents[(ours - self.first) as usize] = pair[0].min(pair[1]);
                    waiting[count % waiting.len()] = pair;
                    count += usize::from((pair[0] != ours) & (pair[0] != pair[1]));
                }
            }
            waiting[..count].iter().for_each(|&pair| self.union(pair));
        }
        Ok(())
    }

    #[inline(always)]
    fn parent(&self, run: u32) -> u32 {
        self.parents[(run - self.first) as usize]
    }

    /// Rem's union: climb from the run with the later parent, splicing it onto the other's path.
    #[inline(always)]
    fn union(&mut self, [mut one, mut other]: [u32; 2]) {
        loop {
            let (above_one, above_other) = (self.parent(one), self.parent(other));
            if above_one == above_other {
                return;
            }
            let later = std::hint::select_unpredictable(above_one > above_other, one, other);
            (one, other) = (above_one.max(above_other), above_one.min(above_other));
            self.parents[(later - self.first) as usize] = other;
            if later == one {
                return;
            }
        }
    }
}
