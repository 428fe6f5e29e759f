//! Writes each run's label into its cells, eight cells at a time.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::runs::Runs;
use crate::Result;
use crate::runtime::watch::Ticker;
use crate::runtime::{memory, parallel};
use crate::simd::Cpu;

/// The words that a thread takes at a time. Fewer take about as long as waking the pool.
const BAND_WORDS: usize = 1 << 14;

/// `run_labels` has [`SLACK`](super::join::SLACK) entries after the last run.
pub(super) fn cells(
    cpu: Cpu,
    runs: &Runs,
    run_labels: &[u32],
    ticker: &mut Ticker,
) -> Result<Vec<u32>> {
    let words = runs.word_count();
    let mut labels = memory::reserved(words * 64)?;
    let (unwritten, _) = labels.spare_capacity_mut()[..words * 64].as_chunks_mut::<64>();
    let threads = parallel::threads(words > BAND_WORDS);
    let mut bands = unwritten.chunks_mut(BAND_WORDS).zip((0..).step_by(BAND_WORDS));
    for _ in (0..words).step_by(BAND_WORDS * threads) {
        parallel::map(threads, bands.by_ref().take(threads), |(band, first)| {
            cpu.run(
                #[inline(always)]
                |cpu| {
                    for (cells, word) in band.iter_mut().zip(first..) {
                        let labels = &run_labels[runs.before[word] as usize..];
                        let open = runs.board.open.words()[word];
                        paint_word(cpu, open, runs.starts.words()[word], labels, cells);
                    }
                },
            );
        });
        ticker.tick(64 * BAND_WORDS * threads)?;
    }
    // SAFETY: the bands cover `words * 64` cells, no fewer than the map has, the loop took every
    // band, and `paint_word` writes all 64 cells of each word.
    unsafe { labels.set_len(runs.board.shape.len()) };
    Ok(labels)
}

/// `labels[0]` belongs to the last run that starts before this word.
#[inline(always)]
fn paint_word(
    cpu: Cpu,
    open: u64,
    starts: u64,
    labels: &[u32],
    cells: &mut [MaybeUninit<u32>; 64],
) {
    if starts == 0 && open == u64::MAX {
        return cells.fill(MaybeUninit::new(labels[0]));
    }
    let mut run = 0;
    let bytes = open.to_le_bytes().into_iter().zip(starts.to_le_bytes());
    for (cells, (open, starts)) in cells.as_chunks_mut::<8>().0.iter_mut().zip(bytes) {
        let first = run + usize::from(starts & 1);
        let near = labels[first..].first_chunk().expect("the labels end with slack");
        *cells = cpu.pick(near, &RUN_OF_CELL[usize::from(starts >> 1)], open).map(MaybeUninit::new);
        run += starts.count_ones() as usize;
    }
}

/// For the starts among cells 1 to 7 of a byte, how many runs each cell lies past cell 0's.
static RUN_OF_CELL: [[u32; 8]; 128] = {
    let mut table = [[0; 8]; 128];
    let mut entry = 0;
    while entry < 128 * 8 {
        let (starts, cell) = (entry / 8, entry % 8);
        table[starts][cell] = (starts & ((1 << cell) - 1)).count_ones();
        entry += 1;
    }
    table
};
