//! `fourscan review` for one file: joins its boards into games, and grades the games' moves in parallel.

use rayon::prelude::*;

use super::reporter::Reporter;
use super::rows::{RowSender, Stop};
use super::sink::Sink;
use super::solver_pool::SolverPool;
use crate::record::games::{self, GameRun};
use crate::record::review::{ReviewedGame, Reviewer};
use crate::record::{Fault, ReadError, Reading};

/// Games are reviewed in groups of this many for each thread, and the rows are sent after each group.
const GAMES_PER_THREAD: usize = 16;

/// The state of one file's review, kept from one batch of readings to the next.
#[derive(Default)]
pub struct FileReview {
    /// The game that the next board may continue.
    open: Option<GameRun>,
    /// How many games have been numbered so far.
    games: u64,
}

impl FileReview {
    /// Reviews the games that `readings` complete, and the last one too if the file `has_ended`.
    pub fn add(
        &mut self,
        readings: &mut Vec<Reading>,
        has_ended: bool,
        pool: &SolverPool,
        reporter: &Reporter<'_, impl Sink>,
        sender: &mut RowSender<'_>,
    ) -> Result<(), Stop> {
        let mut ended = Vec::new();
        for reading in readings.drain(..) {
            // A position that comes with a chosen move is reviewed alone, even if the next one follows from it.
            if reading.record().is_some_and(|record| record.chosen.is_some()) {
                ended.extend(self.open.take().into_iter().chain([GameRun::of(reading, 0)]));
            } else {
                games::append(&mut self.open, GameRun::of(reading, 0), |run| ended.push(run));
            }
        }
        ended.extend(self.open.take_if(|_| has_ended));
        let number = |run: GameRun| {
            let (reading, _) = run.finish();
            self.games += u64::from(reading.line().is_some());
            (reading, self.games)
        };
        let numbered: Vec<_> = ended.into_iter().map(number).collect();
        for games in numbered.chunks(GAMES_PER_THREAD * reporter.config.threads) {
            let review =
                |(reading, number): &(Reading, u64)| review(reading, *number, pool, reporter);
            let reviews: Vec<_> = match reporter.helpers.pool() {
                Some(threads) => {
                    threads.install(|| games.par_iter().with_max_len(1).map(review).collect())
                }
                None => games.iter().map(review).collect(),
            };
            for ((reading, number), review) in games.iter().zip(reviews) {
                match review {
                    Ok(game) => reporter.add_game(&mut sender.rows, &game, reading),
                    Err(error) => reporter.add(
                        &mut sender.rows,
                        &[Reading::Error(error)],
                        number.saturating_sub(1),
                    ),
                }
            }
            sender.flush()?;
        }
        Ok(())
    }
}

/// Reviews game `number` of its file with a solver from `pool`. An error becomes an error row.
fn review(
    reading: &Reading,
    number: u64,
    pool: &SolverPool,
    reporter: &Reporter<'_, impl Sink>,
) -> Result<ReviewedGame, ReadError> {
    let positions = reading
        .record()
        .and_then(|record| record.moves().filter(|_| record.chosen.is_none()))
        .map_or(1, <[_]>::len);
    pool.with(positions, |solver| {
        let mut reviewer = Reviewer {
            solver,
            precision: pool.request.precision,
            first: reporter.config.criteria.first,
        };
        match reading {
            Reading::Record(record) => reviewer.record(number, record),
            Reading::Error(error) => reviewer.error(number, error).ok_or_else(|| error.clone()),
            Reading::Scanned(scanned) => Err(Fault::LargeBoard.at(scanned.line)),
        }
    })
}
