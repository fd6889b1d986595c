//! A file's readings as rows: each for itself, or a game for a run of them.

use super::piece::{Reporter, RowBuffer};
use super::sink::Sink;
use crate::record::Reading;
use crate::record::games::{self, GameRun};

/// What one batch or chunk makes: the rows that it is sure of, and its ends, which its neighbours may continue.
#[derive(Default)]
pub struct GamesPart {
    pub first: Option<GameRun>,
    pub piece: RowBuffer,
    pub last: Option<GameRun>,
}

impl<S: Sink> Reporter<'_, S> {
    /// Whether a reading can be reported only once the next is known.
    pub fn holds_back(&self) -> bool {
        self.config.options.games || self.config.options.last
    }

    /// `readings` follow so many `boards` in their file.
    pub fn part(&self, readings: &mut Vec<Reading>, boards: u64) -> GamesPart {
        let (options, mut part) = (&self.config.options, GamesPart::default());
        if !self.holds_back() {
            part.piece = RowBuffer::with_capacity(readings.len() * self.row_bytes);
            self.add(&mut part.piece, readings, boards);
        } else if options.games {
            let mut ended = Vec::new();
            games::join(readings.drain(..), boards, &mut part.last, |run| match part.first {
                None => part.first = Some(run),
                Some(_) => ended.push(run.finish()),
            });
            self.add_games(&mut part.piece, &ended);
        } else {
            let number =
                boards + readings.iter().filter(|reading| reading.line().is_some()).count() as u64;
            part.last = readings.pop().map(|last| GameRun::of(last, number));
        }
        part
    }

    /// Joins a part's ends to the `open` run. What that ends goes to `piece`, and belongs before the part's own.
    pub fn join(
        &self,
        open: &mut Option<GameRun>,
        first: Option<GameRun>,
        last: Option<GameRun>,
        piece: &mut RowBuffer,
    ) {
        let mut ended = |run: GameRun| self.add_games(piece, &[run.finish()]);
        match (first, last) {
            (_, Some(last)) if !self.config.options.games => *open = Some(last),
            (Some(first), last) => {
                games::append(open, first, &mut ended);
                std::mem::replace(open, last).into_iter().for_each(ended);
            }
            (None, last) => last.into_iter().for_each(|last| games::append(open, last, &mut ended)),
        }
    }

    fn add_games(&self, piece: &mut RowBuffer, games: &[(Reading, u64)]) {
        if !self.config.options.last {
            self.add_numbered(piece, games.iter().map(|(reading, number)| (reading, *number)));
        }
    }

    /// Reports what is still open at the end of the file.
    pub fn close(&self, open: GameRun, piece: &mut RowBuffer) {
        let (reading, number) =
            if self.config.options.games { open.finish() } else { (open.last, open.number) };
        self.add_numbered(piece, [(&reading, number)].into_iter());
    }
}
