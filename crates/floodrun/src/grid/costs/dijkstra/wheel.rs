//! A bucket queue with no limit on its range: a radix heap with 64 slots a level.
//!
//! A cell waits at the level of the highest digit in which its bucket differs from the current one.
//! It keeps no key: when its slot opens, its bucket is worked out afresh, so an entry takes 4 bytes.

use crate::{Result, memory};

const DIGIT: u32 = 6;
const SLOTS: usize = 1 << DIGIT;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT) as usize;

#[derive(Default)]
pub(super) struct Wheel {
    /// Grows a level at a time, so that a small search sets up little.
    slots: Vec<Vec<u32>>,
    occupied: [u64; LEVELS],
    now: u64,
    len: usize,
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

    #[inline(always)]
    pub(super) fn push(&mut self, bucket: u64, cell: u32) -> Result<()> {
        debug_assert!(bucket >= self.now);
        let level = ((bucket ^ self.now) | 1).ilog2() / DIGIT;
        let digit = (bucket >> (level * DIGIT)) as usize % SLOTS;
        let at = level as usize * SLOTS + digit;
        self.occupied[level as usize] |= 1 << digit;
        self.len += 1;
        match self.slots.get_mut(at) {
            Some(slot) if slot.len() < slot.capacity() => slot.push(cell),
            _ => self.grow_and_push(at, cell)?,
        }
        Ok(())
    }

    #[cold]
    fn grow_and_push(&mut self, at: usize, cell: u32) -> Result<()> {
        if at >= self.slots.len() {
            self.slots.resize_with((at + 1).next_multiple_of(SLOTS), Vec::new);
        }
        memory::grow(&mut self.slots[at], 32)?;
        self.slots[at].push(cell);
        Ok(())
    }

    /// Replaces `cells` with the first bucket that holds any, and says whether there was one.
    /// `bucket_of` gives a cell's bucket as it is now; cells found to be in the past are dropped.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        cells: &mut Vec<u32>,
        bucket_of: impl Fn(u32) -> u64,
    ) -> Result<bool> {
        while let Some(level) = self.occupied.iter().position(|&slots| slots != 0) {
            let digit = self.occupied[level].trailing_zeros();
            self.occupied[level] &= !(1 << digit);
            let shift = level as u32 * DIGIT;
            self.now = (self.now >> shift & !(SLOTS as u64 - 1) | u64::from(digit)) << shift;
            let slot = &mut self.slots[level * SLOTS + digit as usize];
            self.len -= slot.len();
            cells.clear();
            // Spare room is passed on from slot to slot, but not so much that every slot hoards it.
            if cells.capacity() > 1 << 14 {
                *cells = Vec::new();
            }
            std::mem::swap(cells, slot);
            if level == 0 {
                return Ok(true);
            }
            for &cell in cells.iter() {
                let bucket = bucket_of(cell);
                if bucket >= self.now {
                    self.push(bucket, cell)?;
                }
            }
        }
        Ok(false)
    }

    /// Empties the wheel, and hands every cell to `take`.
    pub(super) fn drain(&mut self, mut take: impl FnMut(u32)) {
        for (level, occupied) in self.occupied.iter_mut().enumerate() {
            while *occupied != 0 {
                let digit = occupied.trailing_zeros() as usize;
                *occupied &= *occupied - 1;
                self.slots[level * SLOTS + digit].drain(..).for_each(&mut take);
            }
        }
        self.len = 0;
    }
}
