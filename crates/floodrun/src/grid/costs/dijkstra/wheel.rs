//! A bucket queue with no limit on its range: a radix heap with 64 slots a level.
//!
//! A cell waits at the level of the highest digit in which its bucket differs from the current one.
//! It keeps no key: when its slot opens, its bucket is worked out afresh, so an entry takes 4 bytes.

use crate::Result;
use crate::runtime::memory;

const DIGIT: u32 = 6;
const SLOTS: usize = 1 << DIGIT;

#[derive(Default)]
pub(super) struct Wheel {
    /// Added as they are needed, so that a small search sets up little.
    levels: Vec<Level>,
    now: u64,
    len: usize,
}

struct Level {
    /// A bit for each slot that holds a cell.
    occupied: u64,
    slots: Box<[Vec<u32>; SLOTS]>,
}

impl Wheel {
    /// The bucket last opened. No cell may be pushed into an earlier one.
    pub(super) fn now(&self) -> u64 {
        self.now
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Sets the current bucket of an empty wheel.
    pub(super) fn start_at(&mut self, bucket: u64) {
        debug_assert_eq!(self.len, 0);
        self.now = bucket;
    }

    #[inline]
    pub(super) fn push(&mut self, bucket: u64, cell: u32) -> Result<()> {
        debug_assert!(bucket >= self.now);
        let height = ((bucket ^ self.now) | 1).ilog2() / DIGIT;
        let digit = (bucket >> (height * DIGIT)) as usize % SLOTS;
        self.add_levels(height as usize + 1);
        let level = &mut self.levels[height as usize];
        level.occupied |= 1 << digit;
        self.len += 1;
        memory::push(&mut level.slots[digit], cell)
    }

    /// Pushes each of `cells` for which `bucket_of` has a bucket.
    #[inline(always)]
    pub(super) fn push_all(
        &mut self,
        cells: &[u32],
        mut bucket_of: impl FnMut(u32) -> Option<u64>,
    ) -> Result<()> {
        self.add_levels(1);
        let (now, mut cells) = (self.now, cells.iter());
        loop {
            // Most go to the lowest level, whose counts can stay in registers until one does not.
            let (lowest, mut occupied, mut pushed) = (&mut self.levels[0], 0, 0);
            let far = loop {
                let Some(&cell) = cells.next() else { break None };
                let Some(bucket) = bucket_of(cell) else { continue };
                let slot = &mut lowest.slots[bucket as usize % SLOTS];
                if bucket ^ now >= SLOTS as u64 || slot.len() == slot.capacity() {
                    break Some((bucket, cell));
                }
                slot.push(cell);
                occupied |= 1 << (bucket as usize % SLOTS);
                pushed += 1;
            };
            lowest.occupied |= occupied;
            self.len += pushed;
            let Some((bucket, cell)) = far else { return Ok(()) };
            self.push(bucket, cell)?;
        }
    }

    #[inline(always)]
    fn add_levels(&mut self, count: usize) {
        let level = || Level { occupied: 0, slots: Box::new([const { Vec::new() }; SLOTS]) };
        if self.levels.len() < count {
            self.levels.resize_with(count, level);
        }
    }

    /// Replaces `cells` with the first bucket that holds any, and says whether there was one.
    /// `bucket_of` gives a cell's bucket as it is now; cells found to be in the past are dropped.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        cells: &mut Vec<u32>,
        bucket_of: impl Fn(u32) -> u64,
    ) -> Result<bool> {
        while let Some(height) = self.levels.iter().position(|level| level.occupied != 0) {
            let level = &mut self.levels[height];
            let digit = level.occupied.trailing_zeros();
            level.occupied &= !(1 << digit);
            cells.clear();
            // Spare room is passed on from slot to slot, but not so much that every slot hoards it.
            if cells.capacity() > 1 << 14 {
                *cells = Vec::new();
            }
            std::mem::swap(cells, &mut level.slots[digit as usize % SLOTS]);
            self.len -= cells.len();
            let shift = height as u32 * DIGIT;
            self.now = (self.now >> shift & !(SLOTS as u64 - 1) | u64::from(digit)) << shift;
            if height == 0 {
                return Ok(true);
            }
            let now = self.now;
            self.push_all(cells, |cell| Some(bucket_of(cell)).filter(|&bucket| bucket >= now))?;
        }
        Ok(false)
    }

    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.len) > 0 {
            for Level { occupied, slots } in &mut self.levels {
                *occupied = 0;
                slots.iter_mut().for_each(Vec::clear);
            }
        }
    }

    /// Takes out the few cells that are left.
    pub(super) fn drain(&mut self) -> Vec<u32> {
        let mut cells = Vec::with_capacity(std::mem::take(&mut self.len));
        for Level { occupied, slots } in &mut self.levels {
            while *occupied != 0 {
                cells.append(&mut slots[occupied.trailing_zeros() as usize]);
                *occupied &= *occupied - 1;
            }
        }
        cells
    }
}
