//! How a board differs from the one before it.

use super::reading::Record;
use super::step::BrokenRule;
use crate::board::{Coord, EMPTY, Player};

#[derive(Default)]
pub struct Change {
    /// By the later board's players.
    pub added: [usize; 2],
    /// Discs that are gone or have another colour.
    pub changed: usize,
    pub kept: usize,
    /// Where in the board's text one of those that were added lies.
    index: usize,
}

impl Change {
    pub fn between(before: &Record, after: &Record) -> Self {
        let [was, is] = [before, after].map(|record| record.legend.discs);
        let is_swapped =
            (was[0].is_some() && was[0] == is[1]) || (was[1].is_some() && was[1] == is[0]);
        let mut change = Self::default();
        let blocks = before.board.text().chunks(BLOCK).zip(after.board.text().chunks(BLOCK));
        for (block, (old, new)) in blocks.enumerate() {
            let (old, new) = (discs_in(old), discs_in(new));
            let kept = Player::BOTH.map(|player| {
                let later = if is_swapped { player.other() } else { player };
                if was[player] == is[later] { old[player] & new[later] } else { 0 }
            });
            let (kept, taken) = (kept[0] | kept[1], old[0] | old[1]);
            change.kept += kept.count_ones() as usize;
            change.changed += (taken & !kept).count_ones() as usize;
            for player in Player::BOTH.into_iter().filter(|player| new[*player] & !taken != 0) {
                let added = new[player] & !taken;
                change.added[player] += added.count_ones() as usize;
                let bit = added.trailing_zeros() as usize;
                change.index = block * BLOCK + bit % 8 * 8 + bit / 8;
            }
        }
        change
    }

    pub fn total_added(&self) -> usize {
        self.added[0] + self.added[1]
    }

    /// How many more discs one player has added than the other.
    pub fn lead(&self) -> usize {
        self.added[0].abs_diff(self.added[1])
    }

    /// The one player who has added discs, if only one has.
    pub fn mover(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|player| self.added[*player] > 0 && self.added[player.other()] == 0)
    }

    /// Where the disc lies on the board `after`, if exactly one was added.
    pub fn new_disc(&self, after: &Record) -> Option<Coord> {
        let stride = after.board.stride();
        (self.total_added() == 1)
            .then(|| Coord { row: self.index / stride, col: self.index % stride })
    }

    /// The rule that the step to `after` breaks by itself, whatever came before it.
    pub fn broken_rule(&self, after: &Record) -> Option<BrokenRule> {
        let actions = after.episode.as_ref().map_or([None; 2], |step| step.actions);
        if self.changed > 0 {
            return Some(BrokenRule::DiscChanged);
        } else if self.lead() > 1 || (self.total_added() > 1 && actions != [None; 2]) {
            return Some(BrokenRule::SeveralDiscs);
        }
        let (at, player) = (self.new_disc(after)?, after.legend.discs[self.mover()?]);
        let is_second = after.first.is_some() && player != after.first;
        match actions[usize::from(is_second)] {
            _ if after.board.floats(at) => Some(BrokenRule::Floats),
            _ if is_second && self.kept == 0 => Some(BrokenRule::OutOfTurn),
            Some(stated) if stated != at.col as i64 => {
                Some(BrokenRule::OtherAction { stated, dropped: at.col })
            }
            _ => None,
        }
    }
}

const BLOCK: usize = 64;

/// Each player's discs in a block of a board's text. Byte `8 * word + byte` has bit `8 * byte + word`.
#[inline]
fn discs_in(text: &[u8]) -> [u64; 2] {
    const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
    let mut block = [EMPTY; BLOCK];
    block[..text.len()].copy_from_slice(text);
    let words = block.as_chunks().0.iter().map(|bytes| u64::from_le_bytes(*bytes)).enumerate();
    // Of a board's four bytes, only the letters have bit 6, and only `A` has bit 0.
    let (first, taken) = words.fold((0, 0), |(first, taken), (index, word)| {
        (first | (word & LOW_BITS) << index, taken | (word >> 6 & LOW_BITS) << index)
    });
    [first, taken ^ first]
}
