//! Scoring a guess about a file's format by how well the records that it gives obey the rules of the game.
//!
//! A wrong guess, such as the wrong column or the rows upside down, tends to give errors, floating discs and uneven
//! counts. A right one gives positions that could have been played. A score is judged at two levels:
//!
//! - [`SampleScore::is_mostly_valid`]: most records are valid. That is enough where something else supports the guess,
//!   such as the name of the field.
//! - [`SampleScore::is_significant`]: they also have too many discs to be valid by chance. A column of zeros is a
//!   valid empty board and the id `1234` a valid game, so a guess with no other support needs this.

use crate::board::{Size, Verdict, kernel};
use crate::record::{ReadError, Record};

/// A board with a longer side is more likely many rows of a table that were read as one grid.
const MAX_USUAL_SIDE: usize = 29;

/// A board with a shorter side is more likely a line or two of some other text.
const MIN_USUAL_SIDE: usize = 3;

/// The fewest discs, over all valid boards, that are significant. Chance seldom stacks this many evenly and with no
/// gap.
const SIGNIFICANT_DISCS: usize = 6;

/// The fewest moves, over all valid games, that are significant if a third of the games end in a win.
const SIGNIFICANT_MOVES_WITH_WINS: usize = 15;
/// The same if fewer games are won. It is much higher, since most short runs of small digits are legal games.
const SIGNIFICANT_MOVES: usize = 100;

/// Games that are seldom won must also have this many moves on average, or a column of short ids would pass.
const MIN_MOVES_PER_GAME: usize = 6;

/// Counts over the records that one guess makes of a sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct SampleScore {
    pub errors: usize,
    /// The records that were read without an error, whether from cells or from moves.
    pub boards: usize,
    /// Of the boards, how many have a disc.
    pub filled: usize,
    /// Of the boards, how many have a size that people play on.
    pub of_usual_size: usize,
    /// Of those, how many are valid: no disc floats, the counts differ by at most one, and no move follows a win.
    pub valid: usize,
    /// The discs on the valid boards, leaving out boards that could easily be valid by chance.
    discs: usize,
    /// How many of the valid boards came from moves.
    games: usize,
    /// How many of those games end in a win, again leaving out any that could be chance.
    wins: usize,
    /// Whether floating discs and uneven counts are valid.
    no_gravity: bool,
}

impl SampleScore {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Result<Record, ReadError>>) -> Self {
        Self::under_rules(results, false)
    }

    /// Like [`Self::of`], but with `no_gravity` any board of a usual size is valid.
    pub fn under_rules<'a>(
        results: impl IntoIterator<Item = &'a Result<Record, ReadError>>,
        no_gravity: bool,
    ) -> Self {
        let mut score = Self { no_gravity, ..Self::default() };
        results.into_iter().for_each(|result| score.add(result.as_ref().ok()));
        score
    }

    /// Counts one record. `None` stands for an error.
    pub fn add(&mut self, record: Option<&Record>) {
        let Some(record) = record else { return self.errors += 1 };
        let size = record.board.size();
        self.boards += 1;
        self.filled += usize::from(record.board.disc_counts() != [0, 0]);
        if !Self::is_usual_size(size) {
            return;
        }
        self.of_usual_size += 1;
        let scan = kernel::scan(&record.board, record.connect());
        if (!self.no_gravity && (scan.floating || scan.counts_are_off()))
            || record.surplus_moves() > 0
        {
            return;
        }
        self.valid += 1;
        let is_evidence = match record.moves() {
            // A row of a digit grid has at most three values, and a ruler such as `1234567` only counts up. Both are
            // legal games, so they are no evidence.
            Some(moves) => {
                (0..size.cols).filter(|col| moves.contains(col)).count() > 3 && !moves.is_sorted()
            }
            // Any two symbols in equal numbers fill a board, but by chance they nearly always give both a line.
            None => scan.discs() < size.cells() || Verdict::of(size, &scan) != Verdict::Conflict,
        };
        self.discs += if is_evidence { scan.discs() } else { 0 };
        self.games += usize::from(record.moves().is_some());
        self.wins += usize::from(record.moves().is_some() && is_evidence && scan.has_line());
    }

    /// Whether people play on boards of this size.
    pub fn is_usual_size(Size { rows, cols }: Size) -> bool {
        rows.min(cols) >= MIN_USUAL_SIDE && rows.max(cols) <= MAX_USUAL_SIDE
    }

    pub fn records(self) -> usize {
        self.boards + self.errors
    }

    /// Whether at least two thirds of the records are valid. It cannot ask for all, since a file may really have
    /// faulty boards, and finding them is the purpose of an audit.
    pub fn is_mostly_valid(self) -> bool {
        self.valid > 0 && 3 * self.valid >= 2 * self.records()
    }

    /// Whether the records make sense, and have enough discs or moves for that not to be chance.
    pub fn is_significant(self) -> bool {
        self.is_mostly_valid()
            && match self.games {
                0 => self.discs >= SIGNIFICANT_DISCS,
                games if 3 * self.wins >= games => self.discs >= SIGNIFICANT_MOVES_WITH_WINS,
                // With few wins to go by, the games must be long, and nine in ten must be valid.
                games => {
                    self.discs >= SIGNIFICANT_MOVES.max(MIN_MOVES_PER_GAME * games)
                        && 10 * self.valid >= 9 * self.records()
                }
            }
    }

    /// A key for comparing guesses about the same text. Larger is better: more valid boards, and then more boards.
    pub fn rank(self) -> (usize, usize) {
        (self.valid, self.boards)
    }

    pub fn discs(self) -> usize {
        self.discs
    }
}
