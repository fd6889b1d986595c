//! How well a way of reading a sample agrees with the rules of the game.

use crate::board::{Size, Verdict, kernel};
use crate::record::{ReadError, Record};

/// A board with a longer side is more likely a table's rows, taken together.
const LONGEST_USUAL_SIDE: usize = 29;

/// Chance seldom stacks this many discs of two colours evenly and without a gap.
const TELLING_DISCS: usize = 6;

/// Chance does make short games of small numbers, and longer ones that nobody wins.
const TELLING_MOVES_WITH_WINS: usize = 15;
const TELLING_MOVES: usize = 100;

/// Counts over the records of a sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct SampleScore {
    pub errors: usize,
    pub boards: usize,
    /// Of the boards, how many have a disc.
    pub filled: usize,
    /// Of the boards, how many have a size that people play on.
    pub of_usual_size: usize,
    /// Of those, how many have no floating disc, even counts, and no move after a win.
    pub sensible: usize,
    /// The discs on such boards, but for those that would make sense whatever they were.
    discs: usize,
    /// How many of them are move lists, and how many of those end with a win.
    games: usize,
    wins: usize,
}

impl SampleScore {
    pub fn of<'a>(results: impl IntoIterator<Item = &'a Result<Record, ReadError>>) -> Self {
        let mut score = Self::default();
        results.into_iter().for_each(|result| score.add(result.as_ref().ok()));
        score
    }

    /// `None` stands for an error.
    pub fn add(&mut self, record: Option<&Record>) {
        let Some(record) = record else { return self.errors += 1 };
        let size = record.board.size();
        self.boards += 1;
        self.filled += usize::from(record.board.disc_counts() != [0, 0]);
        if !Self::is_usual(size) {
            return;
        }
        self.of_usual_size += 1;
        let scan = kernel::scan(&record.board, record.connect());
        if scan.floating || scan.counts_are_off() || record.surplus_moves() > 0 {
            return;
        }
        self.sensible += 1;
        let is_significant = match record.moves() {
            // A row of a grid has three values, and a ruler only counts up.
            Some(moves) => {
                (0..size.cols).filter(|col| moves.contains(col)).count() > 3 && !moves.is_sorted()
            }
            // Any two symbols in equal numbers fill a board, but by chance they nearly always give both a line.
            None => scan.discs() < size.cells() || Verdict::of(size, &scan) != Verdict::Conflict,
        };
        self.discs += if is_significant { scan.discs() } else { 0 };
        self.games += usize::from(record.moves().is_some());
        self.wins += usize::from(record.moves().is_some() && is_significant && scan.has_line());
    }

    /// Whether people play on boards of this size.
    pub fn is_usual(Size { rows, cols }: Size) -> bool {
        rows.min(cols) >= 3 && rows.max(cols) <= LONGEST_USUAL_SIDE
    }

    pub fn records(self) -> usize {
        self.boards + self.errors
    }

    /// Whether nearly all of it is sound. A data set may have a few boards that are not, and finding them is the job.
    pub fn makes_sense(self) -> bool {
        self.sensible > 0 && 3 * self.sensible >= 2 * self.records()
    }

    /// Whether it makes more sense than chance would.
    pub fn is_significant(self) -> bool {
        self.makes_sense()
            && match self.games {
                0 => self.discs >= TELLING_DISCS,
                games if 3 * self.wins >= games => self.discs >= TELLING_MOVES_WITH_WINS,
                games => {
                    self.discs >= TELLING_MOVES.max(6 * games)
                        && 10 * self.sensible >= 9 * self.records()
                }
            }
    }

    /// Larger is better, among readings of the same text.
    pub fn rank(self) -> (usize, usize) {
        (self.sensible, self.boards)
    }

    pub fn discs(self) -> usize {
        self.discs
    }
}
