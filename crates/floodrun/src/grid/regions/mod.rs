//! Connected regions: union-find over runs of open cells, read from the bits a word at a time.
//!
//! Runs are numbered in reading order, so a cell's run is a count of the run starts up to it. One
//! shifted AND finds where runs touch by a move. A set's root is always its first run, which puts
//! the labels in order of first appearance whatever the order of the joins, and so whatever the
//! number of threads. The cost follows the number of runs; with no sideways move, a run is a cell.

mod join;
mod paint;
mod runs;
mod stripes;

use super::Board;
use super::neighbours::{Move, Neighbours};
use crate::runtime::watch::Ticker;
use crate::runtime::{memory, parallel};
use crate::simd::Cpu;
use crate::{Cell, Regions, Result};
use runs::Runs;

/// Below a million cells, labelling takes about as long as waking the pool.
const WORTH_THREADS: usize = 1 << 20;
/// The words that a thread takes at a time, between two looks at the watcher.
const BAND_WORDS: usize = 1 << 14;

pub(super) fn label(board: &Board) -> Result<Regions<Cell>> {
    let threads = parallel::threads(board.shape.len() >= WORTH_THREADS);
    label_with(board, Cpu::best(), threads, BAND_WORDS)
}

fn label_with(board: &Board, cpu: Cpu, threads: usize, band_words: usize) -> Result<Regions<Cell>> {
    let mut moves = backward_moves(board);
    let along = moves.iter().position(|step| step.delta == -1).map(|at| moves.remove(at));
    let runs = Runs::new(cpu, board, along.as_ref())?;
    let ticker = &mut Ticker::new(2 * board.shape.len());
    let work = Work { cpu, threads, band_words };

    let mut run_labels = join::parents(work, &runs, &moves, ticker)?;
    let count = number_roots(&mut run_labels[..=runs.count()]);
    let mut sizes = memory::filled(count, 0)?;
    runs.for_each_length(cpu, |run, length| sizes[run_labels[run] as usize - 1] += length);
    let labels = paint::cells(work, &runs, &run_labels, ticker)?;
    Ok(Regions::new(board.shape, labels, sizes))
}

/// How the work is done; it never changes the result.
#[derive(Clone, Copy)]
struct Work {
    cpu: Cpu,
    threads: usize,
    band_words: usize,
}

/// Each move or its reverse, whichever leads to an earlier cell.
fn backward_moves(board: &Board) -> Vec<Move> {
    // An octile diagonal needs the cells beside it open, so it joins nothing new.
    let joins =
        |step: &&crate::geometry::Offset| !board.moves.are_measured() || step.squared_length() == 1;
    let mut offsets: Vec<_> =
        board.offsets.iter().filter(joins).map(|&to| to.min(to.reversed())).collect();
    // Straight moves make most joins; taken first, they leave the others little to do.
    offsets.sort_unstable_by_key(|&step| (step.squared_length(), std::cmp::Reverse(step)));
    offsets.dedup();
    Neighbours::new(board.shape, offsets).moves
}

/// Turns each run's parent into its label, and returns how many labels there are.
fn number_roots(parents: &mut [u32]) -> usize {
    let mut count = 0;
    for run in 1..parents.len() {
        let parent = parents[run] as usize;
        count += u32::from(parent == run);
        parents[run] = std::hint::select_unpredictable(parent == run, count, parents[parent]);
    }
    count as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::{board_of, random_maps};

    #[test]
    fn every_back_end_and_band_size_labels_as_a_flood_fill_does() {
        for (mut random, map) in random_maps(600) {
            let expected = map.labels();
            let mut sizes = vec![0; expected.iter().copied().max().unwrap_or(0) as usize];
            expected
                .iter()
                .filter(|&&label| label > 0)
                .for_each(|&label| sizes[label as usize - 1] += 1);
            for cpu in Cpu::all() {
                let (threads, band_words) = (random.usize(1..=3), random.usize(1..=40));
                let regions = label_with(&board_of(&map), cpu, threads, band_words).unwrap();
                assert_eq!(regions.labels(), expected, "{map:?}");
                assert_eq!(regions.sizes(), sizes);
            }
        }
    }
}
