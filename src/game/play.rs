//! A game in progress, which changes only by legal drops and by taking them back, and its moves as text.

use std::fmt;
use std::str::FromStr;

use super::rules::Rules;
use crate::board::storage::{Storage, lines_through};
use crate::board::{Board, Coord, Player, Verdict};

/// Why a disc cannot be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The column is past the board's edge.
    #[error("there is no such column")]
    NoSuchColumn,
    /// The column has no empty cell.
    #[error("the column is full")]
    FullColumn,
    /// Somebody has won, or the board is full.
    #[error("the game is over")]
    GameOver,
}

/// A game, which [`Player::A`] starts. Its methods count columns from 0. As text, they count from 1.
///
/// Two games are equal if they have the same moves. To compare or hash only where they have got to, use
/// [`Position`](crate::Position).
///
/// ```
/// use fourscan::{Game, Player};
///
/// let mut game = Game::default();
/// for column in [3, 0, 3, 0, 3, 0, 3] {
///     game.play(column)?;
/// }
/// assert_eq!(game.verdict().winner(), Some(Player::A));
/// # Ok::<(), fourscan::IllegalMove>(())
/// ```
///
/// `S` is how the cells are stored, which only the `fourscan play` command varies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game<S = Board> {
    rules: Rules,
    storage: S,
    /// Where each disc landed.
    history: Vec<Coord>,
    verdict: Verdict,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(rules: Rules) -> Self {
        Self::start(rules)
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl<S: Storage> Game<S> {
    /// Like [`Game::new`], for any storage.
    pub(crate) fn start(rules: Rules) -> Self {
        let storage = S::empty(rules.size());
        Self { rules, storage, history: Vec::new(), verdict: Verdict::Unfinished }
    }

    /// The game after `moves`. The error holds the index of the first illegal move, and why it is illegal.
    pub(crate) fn replay(rules: Rules, moves: &[usize]) -> Result<Self, (usize, IllegalMove)> {
        let mut game = Self::start(rules);
        for (index, col) in moves.iter().enumerate() {
            game.play(*col).map_err(|illegal| (index, illegal))?;
        }
        Ok(game)
    }

    /// The board size and line length of this game.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The columns played so far, in order.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = usize> {
        self.history.iter().map(|at| at.col)
    }

    /// The columns that can be played, from the left. There are none once the game is over.
    pub fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.rules.size().cols).filter(|col| self.landing(*col).is_ok())
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Player {
        Player::A.after(self.history.len())
    }

    /// How the game stands. It is never [`Verdict::Conflict`].
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether somebody has won, or the board is full.
    pub fn is_over(&self) -> bool {
        self.verdict != Verdict::Unfinished
    }

    /// Drops a disc for the player to move.
    ///
    /// # Errors
    ///
    /// If the column is not [open](Self::open_columns). The game then stays as it was.
    pub fn play(&mut self, col: usize) -> Result<(), IllegalMove> {
        let (at, mover) = (self.landing(col)?, self.to_move());
        self.storage.put(at, Some(mover));
        self.history.push(at);
        self.verdict = match lines_through(&self.storage, at, self.rules.connect()).min() {
            Some((line, _)) => Verdict::Win(mover, line),
            None if self.history.len() == self.rules.size().cells() => Verdict::Draw,
            None => Verdict::Unfinished,
        };
        Ok(())
    }

    /// Takes back the last move, if there is one, and gives its column.
    pub fn undo(&mut self) -> Option<usize> {
        let at = self.history.pop()?;
        self.storage.put(at, None);
        self.verdict = Verdict::Unfinished;
        Some(at.col)
    }

    /// The cells as they are now.
    pub fn board(&self) -> Board {
        Board::from_fn(self.rules.size(), |at| self.storage.cell(self.storage.place(at)))
    }

    /// The same game, with its cells in another storage.
    #[cfg(feature = "cli")]
    pub(crate) fn stored_as<T: Storage>(&self) -> Game<T> {
        let mut storage = T::empty(self.rules.size());
        for (ply, at) in self.history.iter().enumerate() {
            storage.put(*at, Some(Player::A.after(ply)));
        }
        Game { rules: self.rules, storage, history: self.history.clone(), verdict: self.verdict }
    }

    /// Where each disc landed, in order.
    #[cfg(feature = "cli")]
    pub(crate) fn discs(&self) -> &[Coord] {
        &self.history
    }

    #[cfg(feature = "cli")]
    pub(crate) fn last_disc(&self) -> Option<Coord> {
        self.history.last().copied()
    }

    /// The cells of every line that the last disc made.
    #[cfg(feature = "cli")]
    pub(crate) fn winning_cells(&self) -> Vec<Coord> {
        let lines_at = |at| lines_through(&self.storage, at, self.rules.connect());
        let lines = self.last_disc().into_iter().flat_map(lines_at);
        lines.flat_map(|(line, length)| line.cells(length)).collect()
    }

    /// The cell where a disc dropped in `col` would land.
    fn landing(&self, col: usize) -> Result<Coord, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        if col >= self.rules.size().cols {
            return Err(IllegalMove::NoSuchColumn);
        }
        let mut upwards = (0..self.rules.size().rows).rev().map(|row| Coord { row, col });
        let is_empty = |at: &Coord| self.storage.cell(self.storage.place(*at)).is_none();
        upwards.find(is_empty).ok_or(IllegalMove::FullColumn)
    }
}

/// Why some text is not a game. Its source is the [`IllegalMove`].
///
/// ```
/// let error: fourscan::ParseGameError = "4444444".parse::<fourscan::Game>().unwrap_err();
/// assert_eq!(error.to_string(), "move 7, '4', cannot be played: the column is full");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {symbol:?}, cannot be played: {reason}")]
pub struct ParseGameError {
    number: usize,
    symbol: char,
    #[source]
    reason: IllegalMove,
}

/// Reads a standard game as solvers write it: a digit for each move, with the columns counted from 1.
///
/// ```
/// let game: fourscan::Game = "4453".parse()?;
/// assert!(game.moves().eq([3, 3, 4, 2]));
/// assert_eq!(game.to_string(), "4453");
/// # Ok::<(), fourscan::ParseGameError>(())
/// ```
impl FromStr for Game {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut game = Self::default();
        for (number, symbol) in (1..).zip(text.chars().filter(|c| !c.is_whitespace())) {
            let digit = symbol.to_digit(10).and_then(|digit| digit.checked_sub(1));
            let col = digit.map_or(usize::MAX, |col| col as usize);
            game.play(col).map_err(|reason| ParseGameError { number, symbol, reason })?;
        }
        Ok(game)
    }
}

/// Writes the moves as [`str::parse`] reads them, with the columns counted from 1. With more than nine columns, there
/// are spaces between them. The text does not hold the rules, so read any but a standard game back with
/// [`ReadOptions`](crate::ReadOptions).
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let between = if self.rules.size().cols > 9 { " " } else { "" };
        f.pad(&Vec::from_iter(self.moves().map(|col| (col + 1).to_string())).join(between))
    }
}
