//! The exact search's transposition table: a cache from a position's key to a proved bound on its score.
//!
//! The top bits of a key choose a bucket of two slots, and a slot stores the remaining bits beside the entry, so a hit
//! is never a different position. The table starts small enough for the processor's cache, and doubles in place as it
//! fills. Each worker (one of the parallel copies of the search) has a table of its own.

use std::io;

use memmap2::MmapMut;

use crate::solve::bits::Word;
use crate::sys;

/// A slot is `key << ENTRY_BITS | entry`. That shifts the key's top bits out, so at least this many of them must be
/// used as the bucket's index.
const ENTRY_BITS: u32 = 12;

/// An entry's work is capped so that it fits its four bits.
const MAX_WORK: u32 = 15;
const HIGHEST_SCORE: i32 = 63;

/// A lower or upper bound on a position's score, and how much search it took.
///
/// Bits 0 to 6 hold `HIGHEST_SCORE - score`, bit 7 is set for a lower bound, and bits 8 to 11 hold the work. All zeros
/// thus means "at most `HIGHEST_SCORE`", which is true of every position in the search, so an empty slot or a miss
/// needs no special case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry(u32);

impl Entry {
    const IS_LOWER: u32 = 1 << 7;
    const WORK_SHIFT: u32 = 8;

    /// `score` is a lower bound if `is_lower`, and otherwise an upper bound.
    #[inline(always)]
    pub fn new(score: i32, is_lower: bool, work: u32) -> Self {
        let kind = if is_lower { Self::IS_LOWER } else { 0 };
        Self(work.min(MAX_WORK) << Self::WORK_SHIFT | kind | (HIGHEST_SCORE - score) as u32)
    }

    #[inline(always)]
    pub fn score(self) -> i32 {
        HIGHEST_SCORE - (self.0 % Self::IS_LOWER) as i32
    }

    #[inline(always)]
    pub fn is_lower(self) -> bool {
        self.0 & Self::IS_LOWER != 0
    }

    /// The base-2 logarithm of the number of positions that were searched to prove the bound.
    #[inline(always)]
    pub fn work(self) -> u32 {
        self.0 >> Self::WORK_SHIFT
    }

    #[inline(always)]
    fn in_slot(slot: impl Word) -> Self {
        Self(slot.low_bits() as u32 % (1 << ENTRY_BITS))
    }
}

/// The memory of one worker's table. All of it is mapped at once, but only the part in use is touched.
// Workers update `puts` at the same time, so two tables must not share a cache line.
#[repr(align(128))]
pub struct WorkerTable {
    memory: MmapMut,
    /// The part in use has `1 << index_bits` buckets.
    index_bits: u32,
    /// How many entries have been stored since the table was cleared.
    puts: usize,
}

impl WorkerTable {
    pub const BYTES: usize = 32 << 20;

    pub fn new() -> io::Result<Self> {
        let memory = MmapMut::map_anon(Self::BYTES)?;
        sys::prefer_huge_pages(&memory);
        Ok(Self { memory, index_bits: ENTRY_BITS, puts: 0 })
    }

    /// Empties the table and shrinks it to its first size.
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

    /// Returns the buckets for a search to use. First it doubles the table, as far as its memory allows, until there is
    /// a bucket for each entry stored so far and for `more` new ones.
    pub fn open<W: Word>(&mut self, more: usize) -> Buckets<'_, W> {
        let buckets: &mut [[W; 2]] = bytemuck::cast_slice_mut(&mut self.memory);
        while self.puts + more > 1 << self.index_bits && 2 << self.index_bits <= buckets.len() {
            // Each bucket splits in two by the next bit of its keys. Going backwards overwrites no unsplit bucket.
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

/// A solver's tables, one for each worker.
#[derive(Default)]
pub struct Tables {
    all: Vec<WorkerTable>,
    in_use: usize,
    /// This many tables are never given back to the system.
    reserved: usize,
}

impl Tables {
    /// Maps up to `count` tables now, and keeps them for good, so that other threads cannot use up the address space.
    #[cfg(feature = "cli")]
    pub fn reserve(&mut self, count: usize) {
        self.grow_to(count);
        self.reserved = self.all.len();
    }

    /// Maps tables until there are `count`, or memory runs out.
    fn grow_to(&mut self, count: usize) {
        self.all.extend((self.all.len()..count).map_while(|_| WorkerTable::new().ok()));
    }

    /// Forgets all that has been proved. Only the first table is cleared, since the others start as copies of it.
    pub fn clear(&mut self) {
        self.all.first_mut().into_iter().for_each(WorkerTable::clear);
    }

    /// Puts `count` tables to use, or fewer if memory is short, and returns how many. A table that was not in use
    /// starts as a copy of the first. Keys have 64 bits if `is_narrow`, and otherwise 128.
    pub fn use_up_to(&mut self, count: usize, is_narrow: bool) -> usize {
        self.grow_to(count);
        let (before, count) = (self.in_use.max(1), count.min(self.all.len()));
        if let [first, others @ ..] = &mut self.all[..count] {
            others.iter_mut().skip(before - 1).for_each(|table| table.copy_from(first, is_narrow));
        }
        self.all.truncate(count.max(self.reserved).max(1));
        self.in_use = count;
        count
    }

    pub fn in_use(&mut self) -> &mut [WorkerTable] {
        &mut self.all[..self.in_use]
    }

    /// Frees all tables but the first and the reserved ones.
    pub fn release(&mut self) {
        self.all.truncate(self.reserved.max(1));
        self.in_use = self.all.len().min(1);
    }
}

/// A table as the search sees it, for keys of type `W`. A bucket's first slot keeps the entry that took the most work,
/// and its second slot the most recent other one.
pub struct Buckets<'a, W> {
    buckets: &'a mut [[W; 2]],
    /// Shifting a key right by this gives the index of its bucket.
    shift: u32,
    puts: &'a mut usize,
}

impl<W: Word> Buckets<'_, W> {
    #[inline(always)]
    fn index(&self, key: W) -> usize {
        (key >> self.shift).low_bits() as usize
    }

    /// Whether `slot`, which is in the bucket of `key`, holds the entry for `key`.
    #[inline(always)]
    fn holds(slot: W, key: W) -> bool {
        (slot ^ key << ENTRY_BITS) >> ENTRY_BITS == W::ZERO
    }

    #[inline(always)]
    pub fn prefetch(&self, key: W) {
        sys::prefetch(self.buckets.as_ptr().wrapping_add(self.index(key)));
    }

    /// The entry for `key`. A miss gives the all-zero entry, which proves nothing.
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
