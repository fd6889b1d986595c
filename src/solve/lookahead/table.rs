//! What the search has already worked out, by position.

/// What a search of `depth` showed: the score lies from `lower` to `upper`.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub lower: i16,
    pub upper: i16,
    pub depth: u8,
    pub best_column: u8,
}

/// A new entry replaces whatever had its slot. Whole keys are kept, so a hit is never another position.
pub struct LookaheadTable {
    slots: Vec<(u128, Known)>,
}

impl LookaheadTable {
    pub fn with_slots(slots: usize) -> Self {
        Self { slots: vec![(0, Known::default()); slots.next_power_of_two()] }
    }

    pub fn get(&self, key: u128) -> Option<Known> {
        let (stored, known) = self.slots[self.index(key)];
        (stored == key).then_some(known)
    }

    pub fn put(&mut self, key: u128, known: Known) {
        let index = self.index(key);
        self.slots[index] = (key, known);
    }

    fn index(&self, key: u128) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = key as u64 ^ ((key >> 64) as u64).wrapping_mul(GOLDEN_RATIO);
        (folded.wrapping_mul(GOLDEN_RATIO) >> 40) as usize & (self.slots.len() - 1)
    }
}
