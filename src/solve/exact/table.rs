//! What the search has proved, by position.
//!
//! A key's top bits choose a bucket, and its slot holds all the others, so a hit is never another position.
//! The table starts small enough for the cache, and doubles in place as it fills.

use std::io;

use memmap2::MmapMut;

use crate::solve::bits::Word;
use crate::sys;

/// The low bits of a slot that hold its [`Entry`], and so the fewest bits that must choose a bucket.
const ENTRY_BITS: u32 = 12;

const MOST_WORK: u32 = 15;
const HIGHEST_SCORE: i32 = 63;

/// A bound on a position's score, and what it cost. All bits clear is a bound that every position has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry(u32);

impl Entry {
    const IS_LOWER: u32 = 1 << 7;

    /// `work` is the logarithm of the positions that were searched.
    #[inline(always)]
    pub fn new(score: i32, is_lower: bool, work: u32) -> Self {
        let kind = if is_lower { Self::IS_LOWER } else { 0 };
        Self(work.min(MOST_WORK) << 8 | kind | (HIGHEST_SCORE - score) as u32)
    }

    #[inline(always)]
    pub fn score(self) -> i32 {
        HIGHEST_SCORE - (self.0 % Self::IS_LOWER) as i32
    }

    #[inline(always)]
    pub fn is_lower(self) -> bool {
        self.0 & Self::IS_LOWER != 0
    }

    #[inline(always)]
    pub fn work(self) -> u32 {
        self.0 >> 8
    }

    #[inline(always)]
    fn in_slot(slot: impl Word) -> Self {
        Self(slot.low_bits() as u32 % (1 << ENTRY_BITS))
    }
}

/// A table's memory, of which only the start is touched until more is needed.
// Lanes count their entries side by side, and must not share a cache line.
#[repr(align(128))]
pub struct LaneTable {
    memory: MmapMut,
    index_bits: u32,
    /// How many entries have been put since it was cleared.
    puts: usize,
}

impl LaneTable {
    pub const BYTES: usize = 32 << 20;

    pub fn new() -> io::Result<Self> {
        let memory = MmapMut::map_anon(Self::BYTES)?;
        sys::prefer_huge_pages(&memory);
        Ok(Self { memory, index_bits: ENTRY_BITS, puts: 0 })
    }

    pub fn clear(&mut self) {
        if self.puts > 0 {
            self.memory[..size_of::<[u128; 2]>() << ENTRY_BITS].fill(0);
            (self.index_bits, self.puts) = (ENTRY_BITS, 0);
        }
    }

    fn copy_from(&mut self, other: &Self, is_narrow: bool) {
        let bucket = if is_narrow { size_of::<[u64; 2]>() } else { size_of::<[u128; 2]>() };
        let used = bucket << other.index_bits;
        self.memory[..used].copy_from_slice(&other.memory[..used]);
        (self.index_bits, self.puts) = (other.index_bits, other.puts);
    }

    /// The table, with room for `more` entries if it may still grow.
    pub fn open<W: Word>(&mut self, more: usize) -> Buckets<'_, W> {
        let buckets: &mut [[W; 2]] = bytemuck::cast_slice_mut(&mut self.memory);
        while self.puts + more > 1 << self.index_bits && 2 << self.index_bits <= buckets.len() {
            let next_bit = W::BITS - 1 - (self.index_bits - ENTRY_BITS);
            for index in (0..1 << self.index_bits).rev() {
                let slots = buckets[index];
                buckets[2 * index..2 * index + 2].fill([W::ZERO; 2]);
                for (place, slot) in slots.into_iter().enumerate() {
                    buckets[2 * index + (slot >> next_bit).low_bits() as usize % 2][place] = slot;
                }
            }
            self.index_bits += 1;
        }
        Buckets {
            buckets: &mut buckets[..1 << self.index_bits],
            shift: W::BITS - self.index_bits,
            puts: &mut self.puts,
        }
    }
}

/// A solver's tables, one for each lane.
#[derive(Default)]
pub struct Tables {
    all: Vec<LaneTable>,
    in_use: usize,
    /// How many are never given back to the system.
    reserved: usize,
}

impl Tables {
    /// Takes the address space for so many tables now, before anything else can.
    #[cfg(feature = "cli")]
    pub fn reserve(&mut self, count: usize) {
        self.all.extend((self.all.len()..count).map_while(|_| LaneTable::new().ok()));
        self.reserved = self.all.len();
    }

    /// Forgets all that has been proved.
    pub fn clear(&mut self) {
        self.all.first_mut().into_iter().for_each(LaneTable::clear);
    }

    /// Puts up to `count` tables to use, as memory allows, and gives how many. A new one starts as a copy of the
    /// first. Keys are 64 bits if `is_narrow`, and else 128.
    pub fn use_up_to(&mut self, count: usize, is_narrow: bool) -> usize {
        self.all.extend((self.all.len()..count).map_while(|_| LaneTable::new().ok()));
        let (before, count) = (self.in_use.max(1), count.min(self.all.len()));
        if let [first, others @ ..] = &mut self.all[..count] {
            others.iter_mut().skip(before - 1).for_each(|table| table.copy_from(first, is_narrow));
        }
        self.all.truncate(count.max(self.reserved).max(1));
        self.in_use = count;
        count
    }

    pub fn in_use(&mut self) -> &mut [LaneTable] {
        &mut self.all[..self.in_use]
    }

    /// Gives back all but the first, and those that are reserved.
    pub fn release(&mut self) {
        self.all.truncate(self.reserved.max(1));
        self.in_use = self.all.len().min(1);
    }
}

/// A bucket's first slot keeps the costliest entry that it has seen, and its second the latest other one.
pub struct Buckets<'a, W> {
    buckets: &'a mut [[W; 2]],
    shift: u32,
    puts: &'a mut usize,
}

impl<W: Word> Buckets<'_, W> {
    #[inline(always)]
    fn index(&self, key: W) -> usize {
        (key >> self.shift).low_bits() as usize
    }

    #[inline(always)]
    fn holds(slot: W, key: W) -> bool {
        (slot ^ key << ENTRY_BITS) >> ENTRY_BITS == W::ZERO
    }

    #[inline(always)]
    pub fn prefetch(&self, key: W) {
        sys::prefetch(self.buckets.as_ptr().wrapping_add(self.index(key)));
    }

    #[inline(always)]
    pub fn get(&self, key: W) -> Entry {
        let [costly, latest] = self.buckets[self.index(key)];
        let other = std::hint::select_unpredictable(Self::holds(latest, key), latest, W::ZERO);
        Entry::in_slot(std::hint::select_unpredictable(Self::holds(costly, key), costly, other))
    }

    #[inline(always)]
    pub fn put(&mut self, key: W, entry: Entry) {
        let slot = key << ENTRY_BITS | W::of(entry.0.into());
        let bucket = &mut self.buckets[self.index(key)];
        let is_first =
            Self::holds(bucket[0], key) | (entry.work() >= Entry::in_slot(bucket[0]).work());
        *bucket = std::hint::select_unpredictable(is_first, [slot, bucket[0]], [bucket[0], slot]);
        *self.puts += 1;
    }
}
