//! Joining a file's boards into games.
//!
//! Whether one board continues another depends on those two alone. So runs of boards can be joined in any
//! grouping, and each chunk of a file can make its own games before its ends are joined to its neighbours'.

use super::reading::{Course, Reading, Record};
use super::symbol::Symbol;
use crate::board::{EMPTY, Player, Verdict};

/// A run of boards that continue each other, or a reading that stands alone.
pub struct Run {
    /// The number in its file of the last board.
    pub number: u64,
    pub last: Reading,
    /// `None` if that is the last too.
    first: Option<Box<Record>>,
    /// The columns of the steps after the first board, if each is one disc.
    steps: Option<Vec<usize>>,
    /// Who made the first of its single steps, on which line, and who made the last.
    movers: Option<((Symbol, u64), Symbol)>,
    course: Course,
}

/// How a board differs from the one before it.
#[derive(Default)]
struct Change {
    /// By the later board's players.
    added: [usize; 2],
    /// Discs that are gone or have another colour.
    changed: usize,
    kept: usize,
    /// Where in the board's text one of those that were added lies.
    index: usize,
}

impl Change {
    fn between(before: &Record, after: &Record) -> Self {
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

/// With more discs out of place than this, a board is another game's rather than a faulty step.
const MOST_SLIPS: usize = 2;

impl Run {
    pub fn of(reading: Reading, number: u64) -> Self {
        let (steps, course) = (Some(Vec::new()), Course { boards: 1, ..Course::default() });
        Self { number, last: reading, first: None, steps, movers: None, course }
    }

    /// Makes `later` the end of this game, or gives it back if it is another.
    pub fn extend(&mut self, later: Self) -> Option<Self> {
        let (Reading::Record(before), Reading::Record(last)) = (&self.last, &later.last) else {
            return Some(later);
        };
        let after = later.first.as_deref().unwrap_or(last);
        let is_same_game = before.game.zip(after.game).map(|(before, after)| before == after);
        let is_move_list = before.history.is_some() || after.history.is_some();
        if !is_same_game.unwrap_or(!is_move_list) || before.board.size() != after.board.size() {
            return Some(later);
        }
        let change = Change::between(before, after);
        let (added, lead) =
            (change.added[0] + change.added[1], change.added[0].abs_diff(change.added[1]));
        let is_over = || before.verdict() != Verdict::Unfinished;
        let continues = match (after.step, change.changed) {
            _ if is_same_game.is_some() => true,
            (Some(step), _) => step > 0,
            (None, 0) => added <= 2 || (change.kept > 0 && lead <= 1 && !is_over()),
            (None, changed) => {
                changed <= MOST_SLIPS
                    && added <= 2 + changed
                    && change.kept > changed
                    && (added > 0 || !is_over())
            }
        };
        if !continues {
            return Some(later);
        }

        let mover =
            Player::BOTH.into_iter().find(|player| change.added[*player] == added && added == 1);
        let own = mover
            .and_then(|player| after.legend.discs[player])
            .map(|mover| ((mover, after.line), mover));
        let mut bad_step = (change.changed > 0 || lead > 1).then_some(after.line);
        // A whole round leaves the turn where it was, and a longer leap may not.
        self.movers = self.movers.filter(|_| added <= 2 || lead == 0);
        for next in [own, later.movers].into_iter().flatten() {
            let ((mover, line), last_mover) = next;
            bad_step =
                bad_step.or(self.movers.filter(|(_, before)| *before == mover).map(|_| line));
            self.movers = Some((self.movers.map_or(next.0, |(first, _)| first), last_mover));
        }
        let is_shown = change.changed == 0 && added <= 1;
        self.steps =
            self.steps.take().zip(later.steps).filter(|_| is_shown).map(|(mut steps, rest)| {
                steps.extend(
                    (added == 1)
                        .then(|| change.index % after.board.stride())
                        .into_iter()
                        .chain(rest),
                );
                steps
            });
        // A transcript may announce the result just before it prints the final board.
        let is_final_board = last.labels.is_empty() && later.course.boards == 1 && added <= 1;
        let announced =
            before.labels.iter().find(|label| is_final_board && label.field.is_none()).cloned();
        self.course.bad_step =
            [self.course.bad_step, bad_step, later.course.bad_step].into_iter().flatten().min();
        self.course.boards += later.course.boards;
        self.number = later.number;

        let earlier = std::mem::replace(&mut self.last, later.last);
        if let (None, Reading::Record(first)) = (&self.first, earlier) {
            self.first = Some(Box::new(first));
        }
        if let Reading::Record(last) = &mut self.last {
            last.labels.extend(announced);
        }
        None
    }

    /// The last board, with how the game got there.
    pub fn finish(mut self) -> (Reading, u64) {
        if let Reading::Record(last) = &mut self.last {
            let first = &self.first.as_deref().unwrap_or(last).board;
            let mut discs = first.text().iter().enumerate().filter(|(_, cell)| **cell >= b'A');
            let opening = discs.next().map(|(index, _)| index % first.stride());
            let steps = self.steps.filter(|_| discs.next().is_none());
            let moves = steps.map(|steps| opening.into_iter().chain(steps).collect());
            let is_worth_keeping = moves.is_some() || self.course.bad_step.is_some();
            last.course = is_worth_keeping.then(|| Box::new(Course { moves, ..self.course }));
        }
        (self.last, self.number)
    }
}

/// Joins `readings`, which follow so many `boards`, to the `open` run, and passes on each game that ends.
pub fn join(
    readings: impl Iterator<Item = Reading>,
    mut boards: u64,
    open: &mut Option<Run>,
    mut ended: impl FnMut(Run),
) {
    for reading in readings {
        boards += u64::from(reading.line().is_some());
        append(open, Run::of(reading, boards), &mut ended);
    }
}

pub fn append(open: &mut Option<Run>, run: Run, mut ended: impl FnMut(Run)) {
    let unjoined = match open {
        Some(open) => open.extend(run),
        None => Some(run),
    };
    if let Some(game) = unjoined.and_then(|run| open.replace(run)) {
        ended(game);
    }
}
