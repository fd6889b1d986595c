//! Makes rows under `--games` and `--last`, where a board's row depends on the boards after it.
//!
//! A run is a series of consecutive boards that continue one game. A run can cross the edge of a batch or chunk, so
//! each of those hands back the runs at its two ends, and the file's worker joins them in order.

use super::reporter::Reporter;
use super::rows::RowBuffer;
use super::sink::Sink;
use crate::record::Reading;
use crate::record::games::{self, GameRun};

/// The result of one batch or chunk of a file.
#[derive(Default)]
pub struct FilePart {
    /// The first run that ended in this part. It may be the end of a game that began in the part before.
    pub first: Option<GameRun>,
    /// The finished rows, which lie between `first` and `last`.
    pub rows: RowBuffer,
    /// In place of `rows`, those games with their numbers, if their rows have to be made after that of `first`.
    pub ended: Vec<(Reading, u64)>,
    /// The run that was still open at the end, which the next part may continue. With `--last`, the last reading.
    pub last: Option<GameRun>,
}

impl<S: Sink> Reporter<'_, S> {
    /// Whether a reading can be reported only once the next is known, as with `--games` and `--last`.
    pub fn delays_rows(&self) -> bool {
        self.config.options.games || self.config.options.last
    }

    /// Makes the part for `readings`, which come after `boards` boards in their file.
    pub fn part(&self, readings: &mut Vec<Reading>, boards: u64) -> FilePart {
        let (options, mut part) = (&self.config.options, FilePart::default());
        if !self.delays_rows() {
            part.rows = RowBuffer::with_capacity(readings.len() * self.row_bytes);
            self.add(&mut part.rows, readings, boards);
        } else if options.games {
            let mut ended = Vec::new();
            games::join(readings.drain(..), boards, &mut part.last, |run| match part.first {
                None => part.first = Some(run),
                Some(_) => ended.push(run.finish()),
            });
            if self.config.seen.is_some() {
                part.ended = ended;
            } else {
                self.add_games(&mut part.rows, &ended);
            }
        } else {
            let number =
                boards + readings.iter().filter(|reading| reading.line().is_some()).count() as u64;
            part.last = readings.pop().map(|last| GameRun::of(last, number));
        }
        part
    }

    /// Joins a part's `first` and `last` runs to the file's `open` run. Games that this completes are added to `rows`,
    /// which must be written before the part's own rows.
    pub fn join(
        &self,
        open: &mut Option<GameRun>,
        first: Option<GameRun>,
        last: Option<GameRun>,
        rows: &mut RowBuffer,
    ) {
        let mut ended = |run: GameRun| self.add_games(rows, &[run.finish()]);
        match (first, last) {
            (_, Some(last)) if !self.config.options.games => *open = Some(last),
            (Some(first), last) => {
                games::append(open, first, &mut ended);
                std::mem::replace(open, last).into_iter().for_each(ended);
            }
            (None, last) => last.into_iter().for_each(|last| games::append(open, last, &mut ended)),
        }
    }

    /// Adds a row for each game and its number, unless `--last` wants only the file's final game.
    pub fn add_games(&self, rows: &mut RowBuffer, games: &[(Reading, u64)]) {
        if !self.config.options.last {
            self.add_final(rows, games);
        }
    }

    /// It is not inlined, since each copy of the code for a row is large.
    #[inline(never)]
    fn add_final(&self, rows: &mut RowBuffer, games: &[(Reading, u64)]) {
        self.add_numbered(rows, games.iter().map(|(reading, number)| (reading, *number)));
    }

    /// Adds the row of the run that is still `open` at the end of the file.
    pub fn close(&self, open: GameRun, rows: &mut RowBuffer) {
        let game = if self.config.options.games { open.finish() } else { (open.last, open.number) };
        self.add_final(rows, &[game]);
    }
}
