//! [`Solver`], the public face of the exact solver.
//!
//! It holds the settings, and the transposition tables (caches of proved bounds) that are kept between questions. Each
//! question becomes an [`Analysis`], which runs the searches.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::analysis::{Analysis, Precision};
use super::book;
use super::parallel::{Cores, FIXED_SOLO_POSITIONS, ParallelSearch, WorkerCount};
use super::position::{Position, Unsolved, Value};
use super::search::SearchRules;
use super::table::Tables;
#[cfg(feature = "cli")]
use super::{parallel::FIXED_WORKERS, table::WorkerTable};
use crate::solve::layout::Layout;

/// The default limit on the positions searched for one question, in any game but the standard one. The standard game
/// needs no limit, because none of its positions is much harder than the empty board.
pub const USUAL_LIMIT: u64 = 250_000_000;

/// Finds the result of a [`Position`] under perfect play.
///
/// It allocates its memory at its first search and keeps it, so reuse one solver for many positions.
///
/// ```
/// use fourscan::{Game, Position, Solver, Value};
///
/// let game = Game::default();
/// let position = Position::new(&game.board(), 4, game.to_move())?;
/// let mut solver = Solver::new();
/// assert_eq!(solver.value(&position)?, Value::Win);
/// assert_eq!(solver.best_columns(&position)?, [3]);
/// # Ok::<(), fourscan::Unsolved>(())
/// ```
pub struct Solver {
    /// The limit that the caller set, if any. [`Self::limit_for`] supplies the default.
    limit: Option<u64>,
    /// Positions with at most this many discs are looked up in the opening book. `None` turns the book off.
    book_discs: Option<i32>,
    cancel: Option<Arc<AtomicBool>>,
    cores: Arc<Cores>,
    /// Cached for the board size and line length of the last question.
    rules: Option<Box<SearchRules>>,
    tables: Tables,
    /// The position of the last question. The tables are kept only for a later position of the same game.
    asked: Option<Position>,
    /// The last position whose exact score was found, with that score.
    solved: Option<(Position, i32)>,
    searched: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with one thread, and the opening book for the standard game.
    pub fn new() -> Self {
        let cores = Arc::new(Cores::new(1));
        Self {
            limit: None,
            book_discs: Some(book::MAX_DISCS),
            cancel: None,
            cores,
            rules: None,
            tables: Tables::default(),
            asked: None,
            solved: None,
            searched: 0,
        }
    }

    /// Gives up on a question after searching `positions` positions. By default the standard game has no limit, and any
    /// other has one of 250 million. Whether a limit is reached never depends on the threads, or on earlier questions.
    ///
    /// ```
    /// use fourscan::{Board, Player, Position, Size, Solver, Unsolved};
    ///
    /// let position = Position::new(&Board::empty(Size { rows: 7, cols: 9 }), 4, Player::A)?;
    /// assert_eq!(Solver::new().with_limit(1000).score(&position), Err(Unsolved::Limit(1000)));
    /// # Ok::<(), Unsolved>(())
    /// ```
    #[must_use]
    pub fn with_limit(self, positions: u64) -> Self {
        Self { limit: Some(positions), ..self }
    }

    /// Lets the search of a hard position use up to `threads` threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { cores: Arc::new(Cores::new(threads)), ..self }
    }

    /// Searches even the positions that the opening book has.
    #[must_use]
    pub fn without_book(self) -> Self {
        Self { book_discs: None, ..self }
    }

    /// Ends a search with [`Unsolved::Cancelled`] within a few milliseconds of `flag` being set, by any thread.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use fourscan::{Position, Solver, Unsolved};
    ///
    /// let flag = Arc::new(AtomicBool::new(false));
    /// let mut solver = Solver::new().without_book().with_cancel(Arc::clone(&flag));
    /// let position = Position::from_game(&"4".parse()?)?;
    /// let search = std::thread::spawn(move || solver.score(&position));
    /// flag.store(true, Ordering::Relaxed);
    /// assert_eq!(search.join().unwrap(), Err(Unsolved::Cancelled));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_cancel(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Who wins, for the player to move. This is quicker than [`Self::score`].
    ///
    /// ```
    /// use fourscan::{Board, Player, Position, Size, Solver, Value};
    ///
    /// let position = Position::new(&Board::empty(Size { rows: 4, cols: 4 }), 4, Player::A)?;
    /// assert_eq!(Solver::new().value(&position)?, Value::Draw);
    /// # Ok::<(), fourscan::Unsolved>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the limit is reached, or the system has no memory for a table.
    pub fn value(&mut self, position: &Position) -> Result<Value, Unsolved> {
        self.analysis(position, |analysis| {
            analysis.score(position, Precision::Value).map(Value::of)
        })
    }

    /// The exact score, as Pascal Pons defines it. A draw is 0. Otherwise it is one more than the number of discs that
    /// the winner has left unplayed, when the winner wins as fast as possible and the loser delays. It is negative if
    /// the player to move loses.
    ///
    /// ```
    /// use fourscan::{Player, Position, Solver};
    ///
    /// let board = "......./......./......./......./..OO.../..XX...".parse()?;
    /// assert_eq!(Solver::new().score(&Position::new(&board, 4, Player::A)?)?, 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::value`].
    pub fn score(&mut self, position: &Position) -> Result<i32, Unsolved> {
        self.analysis(position, |analysis| analysis.score(position, Precision::Exact))
    }

    /// The columns whose moves achieve the position's exact score, from the left and counted from 0.
    ///
    /// ```
    /// use fourscan::{Player, Position, Solver};
    ///
    /// let board = "......./......./......./......./..OO.../..XX...".parse()?;
    /// assert_eq!(Solver::new().best_columns(&Position::new(&board, 4, Player::A)?)?, [1, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::value`].
    pub fn best_columns(&mut self, position: &Position) -> Result<Vec<usize>, Unsolved> {
        self.analysis(position, |analysis| {
            let score = analysis.score(position, Precision::Exact)?;
            analysis.best_columns(position, score, Precision::Exact)
        })
    }

    /// For each column, the score that the player to move has after playing there, or `None` if it is full.
    ///
    /// ```
    /// let position = fourscan::Position::from_game(&fourscan::Game::default())?;
    /// assert_eq!(fourscan::Solver::new().column_scores(&position)?, [-2, -1, 0, 1, 0, -1, -2].map(Some));
    /// # Ok::<(), fourscan::Unsolved>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::value`].
    pub fn column_scores(&mut self, position: &Position) -> Result<Vec<Option<i32>>, Unsolved> {
        self.analysis(position, |analysis| analysis.column_scores(position, Precision::Exact))
    }

    /// How many positions this solver has searched, over all questions.
    pub fn searched(&self) -> u64 {
        self.searched
    }

    /// A new solver with the same limit and book, which shares this one's count of cores. It has no cancel flag.
    #[cfg(feature = "cli")]
    pub(crate) fn sibling(&self) -> Self {
        let (limit, book_discs, cores) = (self.limit, self.book_discs, Arc::clone(&self.cores));
        Self { limit, book_discs, cores, ..Self::new() }
    }

    /// The address space that [`Self::reserve_memory`] takes.
    #[cfg(feature = "cli")]
    pub(crate) const MAX_BYTES: usize = FIXED_WORKERS * WorkerTable::BYTES;

    /// Reserves now the address space for the tables that a search with a limit needs, before other threads use it up.
    #[cfg(feature = "cli")]
    pub(crate) fn reserve_memory(&mut self) {
        self.tables.reserve(FIXED_WORKERS);
    }

    /// The limit on the positions searched for a question about `position`, or `None` if there is no limit.
    pub(crate) fn limit_for(&self, position: &Position) -> Option<u64> {
        self.limit.or((position.layout != Layout::STANDARD).then_some(USUAL_LIMIT))
    }

    /// Calls `ask` with an [`Analysis`] that has this solver's limit. `ask` may query any positions that have the board
    /// size and line length of `position`.
    pub(crate) fn analysis<T>(
        &mut self,
        position: &Position,
        ask: impl FnOnce(&mut Analysis<'_>) -> T,
    ) -> T {
        match self.limit_for(position) {
            Some(limit) => self.analyse_in(
                WorkerCount::FixedAfter(FIXED_SOLO_POSITIONS),
                position,
                |analysis| {
                    analysis.search.allow(limit);
                    ask(analysis)
                },
            ),
            None => self.analyse_in(WorkerCount::ByCores, position, ask),
        }
    }

    /// Like [`Self::analysis`], with `count` workers, and with no limit until `ask` sets one.
    pub(crate) fn analyse_in<T>(
        &mut self,
        count: WorkerCount,
        position: &Position,
        ask: impl FnOnce(&mut Analysis<'_>) -> T,
    ) -> T {
        // Bounds that were proved for one position of a game help with the later ones. A search that may have a
        // limit starts with empty tables, because reaching the limit must not depend on earlier questions.
        let previous = self.asked.replace(*position);
        let keeps_tables = count == WorkerCount::ByCores
            && previous.is_some_and(|previous| position.may_follow(&previous));
        if !keeps_tables {
            self.tables.clear();
        }
        self.rules.take_if(|rules| rules.layout != position.layout);
        let rules = self.rules.get_or_insert_with(|| Box::new(SearchRules::new(position.layout)));
        let _own_core = self.cores.occupy();
        let (tables, cores, cancel) = (&mut self.tables, &*self.cores, self.cancel.as_deref());
        let search = ParallelSearch {
            rules,
            tables,
            cores,
            count,
            cancel,
            shared: Vec::new(),
            searched: 0,
            limit: u64::MAX,
        };
        let mut analysis = Analysis { search, book_discs: self.book_discs, solved: self.solved };
        let answer = ask(&mut analysis);
        (self.searched, self.solved) = (self.searched + analysis.search.searched, analysis.solved);
        self.tables.release();
        answer
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver
            .field("limit", &self.limit)
            .field("book_discs", &self.book_discs)
            .finish_non_exhaustive()
    }
}
