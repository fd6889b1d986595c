//! The solver, as the library offers it.

use std::fmt;
use std::sync::Arc;

use super::cores::Cores;
use super::crew::{Crew, Lanes, Team};
use super::position::{Position, Unsolved, Value};
use super::search::Arena;
use super::study::{Precision, Study};
use super::table::Table;
use crate::solve::layout::Layout;

/// For any game but the standard one, where no position is much harder than the empty board.
pub const USUAL_LIMIT: u64 = 250_000_000;

/// Finds what perfect play makes of a [`Position`].
///
/// It takes its memory at its first search and keeps it for the next, so use one for many positions.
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
    limit: Option<u64>,
    uses_book: bool,
    cores: Arc<Cores>,
    arena: Option<Box<Arena>>,
    tables: Vec<Table>,
    searched: u64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with one thread, and the opening book for the standard game.
    ///
    /// ```
    /// assert_eq!(fourscan::Solver::new().searched(), 0);
    /// ```
    pub fn new() -> Self {
        let cores = Arc::new(Cores::new(1));
        Self { limit: None, uses_book: true, cores, arena: None, tables: Vec::new(), searched: 0 }
    }

    /// Gives up on a question after so many positions. Otherwise the standard game has no limit, and any other
    /// has one of 250 million. Whether a limit is reached never depends on the threads, or on earlier questions.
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

    /// Lets a hard position have up to so many threads.
    ///
    /// ```
    /// let solver = fourscan::Solver::new().with_threads(8);
    /// ```
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { cores: Arc::new(Cores::new(threads)), ..self }
    }

    /// Searches even the positions that the opening book has.
    ///
    /// ```
    /// let solver = fourscan::Solver::new().without_book();
    /// ```
    #[must_use]
    pub fn without_book(self) -> Self {
        Self { uses_book: false, ..self }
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
        self.study(position, |study| study.score(position, Precision::Value).map(Value::of))
    }

    /// Pascal Pons's score: 0 for a draw, and otherwise one more than the discs that the winner has to spare
    /// when the winner hurries and the loser delays. It is negative if the player to move loses.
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
        self.study(position, |study| study.score(position, Precision::Exact))
    }

    /// The columns that keep the score, from the left.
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
        self.study(position, |study| {
            let score = study.score(position, Precision::Exact)?;
            study.best(position, score, Precision::Exact)
        })
    }

    /// How many positions it has searched in all.
    ///
    /// ```
    /// use fourscan::{Board, Player, Position, Size, Solver};
    ///
    /// let mut solver = Solver::new();
    /// solver.value(&Position::new(&Board::empty(Size { rows: 4, cols: 4 }), 3, Player::A)?)?;
    /// assert!(solver.searched() > 0);
    /// # Ok::<(), fourscan::Unsolved>(())
    /// ```
    pub fn searched(&self) -> u64 {
        self.searched
    }

    /// Another solver with these settings, which shares its threads with this one.
    pub(crate) fn sibling(&self) -> Self {
        let (limit, uses_book, cores) = (self.limit, self.uses_book, Arc::clone(&self.cores));
        Self { limit, uses_book, cores, ..Self::new() }
    }

    /// `ask` may be about any positions that have the size and line length of `position`.
    pub(crate) fn study<T>(
        &mut self,
        position: &Position,
        ask: impl FnOnce(&mut Study<'_>) -> T,
    ) -> T {
        match self.limit.or((position.layout != Layout::STANDARD).then_some(USUAL_LIMIT)) {
            Some(limit) => self.study_in(Lanes::Fixed, position, |study| {
                study.team.allow(limit);
                ask(study)
            }),
            None => self.study_in(Lanes::ByCores, position, ask),
        }
    }

    /// With no limit, until `ask` sets one.
    pub(crate) fn study_in<T>(
        &mut self,
        lanes: Lanes,
        &Position { layout, .. }: &Position,
        ask: impl FnOnce(&mut Study<'_>) -> T,
    ) -> T {
        let arena = match &mut self.arena {
            Some(arena) if arena.layout == layout => arena,
            stale => stale.insert(Box::new(Arena::new(layout))),
        };
        let _own_core = self.cores.occupy();
        let run = |team: &mut dyn Team| {
            let answer = ask(&mut Study { team, uses_book: self.uses_book });
            self.searched += team.searched();
            answer
        };
        if layout.size.cells() + layout.size.cols <= u64::BITS as usize {
            run(&mut Crew::<u64>::new(arena, &mut self.tables, &self.cores, lanes))
        } else {
            run(&mut Crew::<u128>::new(arena, &mut self.tables, &self.cores, lanes))
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver
            .field("limit", &self.limit)
            .field("uses_book", &self.uses_book)
            .finish_non_exhaustive()
    }
}
