//! The nodes that wait: a ring of buckets for the near future, and a heap for any distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::batch::Offers;
use crate::Result;
use crate::graph::adjacency::View;
use crate::graph::number::{Key, Stored};
use crate::runtime::memory;

/// The number of buckets: one word marks which of 64 words mark a bucket in use.
const RING: usize = 64 * 64;

#[derive(Clone, Copy)]
pub(super) struct Entry<K> {
    pub(super) distance: K,
    pub(super) node: u32,
}

impl<K: Key> Entry<K> {
    #[inline(always)]
    fn packed(self) -> Reverse<u128> {
        Reverse(u128::from(self.distance.rank()) << 64 | u128::from(self.node))
    }

    #[inline(always)]
    fn unpacked(Reverse(bits): Reverse<u128>) -> Self {
        Self { distance: K::from_rank((bits >> 64) as u64), node: bits as u32 }
    }
}

/// The span of distances in a bucket. Any width gives the right answer.
#[derive(Clone, Copy)]
pub(in crate::graph) struct Width {
    /// The width is 2 to this power.
    shift: i32,
    /// Whether the weights are whole numbers and the width is 1, so that order cannot matter.
    is_exact: bool,
}

impl Width {
    /// So narrow that few arcs stay within their bucket, yet most stay within the ring.
    pub(in crate::graph) fn suiting<K: Key, S: Stored<K>>(
        arcs: View,
        weights: &[S],
        are_whole: bool,
    ) -> Self {
        let sample = || (0..weights.len()).step_by((weights.len() / 512) | 1);
        let mut positive: Vec<f64> = sample().map(|arc| weights[arc].widened().roughly()).collect();
        positive.retain(|&weight| weight > 0.0);
        positive.sort_unstable_by(f64::total_cmp);
        let percentile = |share: usize| *positive.get(positive.len() * share / 100).unwrap_or(&1.0);
        // The degree of the node that an arc leads to: on a skewed graph, far above the mean.
        let degrees: usize = sample().map(|arc| arcs.arcs(arcs.targets[arc]).len()).sum();
        let degree = (degrees as f64 / sample().len().max(1) as f64).max(1.0);
        let width = (percentile(50) / degree).max(percentile(0));
        let width = width.max(percentile(90) / (RING / 4) as f64);
        let shift = width.log2().floor() as i32;
        let shift = if are_whole { shift.clamp(0, 1000) } else { shift.clamp(-1000, 1000) };
        Self { shift, is_exact: are_whole && shift == 0 }
    }

    /// The same width, for distances that may not be whole numbers.
    pub(in crate::graph) fn inexact(self) -> Self {
        Self { is_exact: false, ..self }
    }
}

/// Empty between searches, but it keeps its memory.
pub(in crate::graph) struct Queue<K> {
    pub(in crate::graph) width: Width,
    heap: BinaryHeap<Reverse<u128>>,
    /// Bucket `b`, from `current` to `current + RING - 1`, is `ring[b % RING]`. Made on first use.
    ring: Vec<Vec<Entry<K>>>,
    in_use: [u64; 64],
    words_in_use: u64,
    in_ring: usize,
    current: u64,
    /// Emptied buckets: the last is still in the cache when a bucket next needs room.
    spare: Vec<Vec<Entry<K>>>,
    pub(super) offers: Vec<Offers<K>>,
}

impl<K: Key> Queue<K> {
    pub(in crate::graph) fn new(width: Width) -> Self {
        Self {
            width,
            heap: BinaryHeap::new(),
            ring: Vec::new(),
            in_use: [0; 64],
            words_in_use: 0,
            in_ring: 0,
            current: 0,
            spare: Vec::new(),
            offers: Vec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.heap.len() + self.in_ring
    }

    #[inline(always)]
    pub(super) fn bucket(&self, distance: K) -> u64 {
        distance.bucket(self.width.shift)
    }

    pub(super) fn current(&self) -> u64 {
        self.current
    }

    /// Whether the current bucket holds one distance only. The last bucket of floats never does.
    pub(super) fn is_exact(&self) -> bool {
        self.width.is_exact && self.current < i64::MAX as u64
    }

    #[inline(always)]
    pub(super) fn push_in_order(&mut self, entry: Entry<K>) -> Result<()> {
        if self.heap.len() == self.heap.capacity() {
            let mut entries = std::mem::take(&mut self.heap).into_vec();
            memory::grow(&mut entries, 1)?;
            self.heap = entries.into();
        }
        self.heap.push(entry.packed());
        Ok(())
    }

    /// Takes the nearest of `held` and the heap's entries, and leaves the others in the heap.
    #[inline(always)]
    pub(super) fn pop_in_order(&mut self, held: Option<Entry<K>>) -> Option<Entry<K>> {
        let Some(held) = held else { return self.heap.pop().map(Entry::unpacked) };
        match self.heap.peek_mut() {
            Some(mut top) if Entry::<K>::unpacked(*top).distance < held.distance => {
                Some(Entry::unpacked(std::mem::replace(&mut *top, held.packed())))
            }
            _ => Some(held),
        }
    }

    /// Queues an entry that is not before the current bucket.
    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<K>) -> Result<()> {
        let bucket = self.bucket(entry.distance);
        if bucket - self.current >= RING as u64 {
            return self.push_in_order(entry);
        }
        let slot = bucket as usize % RING;
        if self.ring[slot].len() == self.ring[slot].capacity() {
            self.make_room(slot)?;
        }
        self.ring[slot].push(entry);
        self.in_ring += 1;
        Ok(())
    }

    /// A bucket that is not in use has no memory, so its first entry always comes here.
    #[inline(never)]
    fn make_room(&mut self, slot: usize) -> Result<()> {
        if self.ring[slot].is_empty() {
            self.ring[slot] = self.spare.pop().unwrap_or_default();
            self.in_use[slot / 64] |= 1 << (slot % 64);
            self.words_in_use |= 1 << (slot / 64);
        }
        memory::grow(&mut self.ring[slot], 16)
    }

    /// Makes the first bucket with an entry, in the ring or the heap, the current one.
    pub(super) fn advance(&mut self) -> Option<u64> {
        let in_heap = self.heap.peek().map(|&top| self.bucket(Entry::unpacked(top).distance));
        let in_ring = self
            .next_slot()
            .map(|slot| self.current + (slot.wrapping_sub(self.current as usize) % RING) as u64);
        self.current = in_heap.into_iter().chain(in_ring).min()?;
        self.ring.resize_with(RING, Vec::new);
        Some(self.current)
    }

    /// The first slot in use, going round from the current one.
    fn next_slot(&self) -> Option<usize> {
        let from = self.current as usize % RING;
        let rest_of_word = self.in_use[from / 64] >> (from % 64);
        if rest_of_word != 0 {
            return Some(from + rest_of_word.trailing_zeros() as usize);
        }
        let next_word = from / 64 + 1;
        let skipped = self.words_in_use.rotate_right(next_word as u32).trailing_zeros() as usize;
        let word = (next_word + skipped) % 64;
        (self.in_ring > 0).then(|| word * 64 + self.in_use[word].trailing_zeros() as usize)
    }

    fn take(&mut self, slot: usize) -> Vec<Entry<K>> {
        self.in_use[slot / 64] &= !(1 << (slot % 64));
        self.words_in_use &= !(u64::from(self.in_use[slot / 64] == 0) << (slot / 64));
        self.in_ring -= self.ring[slot].len();
        std::mem::take(&mut self.ring[slot])
    }

    /// Every entry of the current bucket, the heap's included.
    pub(super) fn take_current_bucket(&mut self) -> Result<Vec<Entry<K>>> {
        while let Some(entry) = self.heap.peek().copied().map(Entry::unpacked)
            && self.bucket(entry.distance) == self.current
        {
            self.heap.pop();
            self.push(entry)?;
        }
        Ok(self.take(self.current as usize % RING))
    }

    pub(super) fn recycle(&mut self, mut bucket: Vec<Entry<K>>) {
        bucket.clear();
        if bucket.capacity() > 0 {
            self.spare.push(bucket);
        }
    }

    /// Moves the current bucket to the heap.
    pub(super) fn empty_current_bucket(&mut self) -> Result<()> {
        self.move_to_heap(self.current as usize % RING)
    }

    /// Moves every bucket to the heap.
    pub(super) fn empty_buckets(&mut self) -> Result<()> {
        while let Some(slot) = self.next_slot() {
            self.move_to_heap(slot)?;
        }
        Ok(())
    }

    fn move_to_heap(&mut self, slot: usize) -> Result<()> {
        let bucket = self.take(slot);
        bucket.iter().try_for_each(|&entry| self.push_in_order(entry))?;
        self.recycle(bucket);
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.heap.clear();
        while let Some(slot) = self.next_slot() {
            let bucket = self.take(slot);
            self.recycle(bucket);
        }
        self.current = 0;
    }
}
