//! A game in progress, which changes only by legal drops and by taking them back.

use super::rules::Rules;
use crate::board::storage::{Storage, lines_through};
use crate::board::{Board, Coord, Player, Verdict};

/// Why a disc cannot be dropped.
///
/// ```
/// assert_eq!(fourscan::Game::default().play(7), Err(fourscan::IllegalMove::NoSuchColumn));
/// ```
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

/// A game, which [`Player::A`] starts. Columns count from 0.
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
#[derive(Clone, Debug)]
pub struct Game<S = Board> {
    rules: Rules,
    storage: S,
    /// Where each disc landed.
    history: Vec<Coord>,
    verdict: Verdict,
}

impl Game {
    /// A game with no moves yet.
    ///
    /// ```
    /// assert_eq!(fourscan::Game::new(fourscan::Rules::default()).moves().len(), 0);
    /// ```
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
    ///
    /// ```
    /// assert_eq!(fourscan::Game::default().rules(), fourscan::Rules::default());
    /// ```
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The columns played so far, in order.
    ///
    /// ```
    /// let mut game = fourscan::Game::default();
    /// game.play(3)?;
    /// assert!(game.moves().eq([3]));
    /// # Ok::<(), fourscan::IllegalMove>(())
    /// ```
    pub fn moves(&self) -> impl ExactSizeIterator<Item = usize> {
        self.history.iter().map(|at| at.col)
    }

    /// The columns that can be played, from the left. There are none once the game is over.
    ///
    /// ```
    /// assert!(fourscan::Game::default().open_columns().eq(0..7));
    /// ```
    pub fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.rules.size().cols).filter(|col| self.landing(*col).is_ok())
    }

    /// Whose turn it is, or would be if the game went on.
    ///
    /// ```
    /// let mut game = fourscan::Game::default();
    /// game.play(3)?;
    /// assert_eq!(game.to_move(), fourscan::Player::B);
    /// # Ok::<(), fourscan::IllegalMove>(())
    /// ```
    pub fn to_move(&self) -> Player {
        Player::A.after(self.history.len())
    }

    /// How the game stands. It is never [`Verdict::Conflict`].
    ///
    /// ```
    /// assert_eq!(fourscan::Game::default().verdict(), fourscan::Verdict::Unfinished);
    /// ```
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    pub(crate) fn is_over(&self) -> bool {
        self.verdict != Verdict::Unfinished
    }

    /// Drops a disc for the player to move.
    ///
    /// ```
    /// let mut game = fourscan::Game::default();
    /// (0..6).try_for_each(|_| game.play(0))?;
    /// assert_eq!(game.play(0), Err(fourscan::IllegalMove::FullColumn));
    /// # Ok::<(), fourscan::IllegalMove>(())
    /// ```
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
    ///
    /// ```
    /// let mut game = fourscan::Game::default();
    /// game.play(3)?;
    /// assert_eq!((game.undo(), game.undo()), (Some(3), None));
    /// # Ok::<(), fourscan::IllegalMove>(())
    /// ```
    pub fn undo(&mut self) -> Option<usize> {
        let at = self.history.pop()?;
        self.storage.put(at, None);
        self.verdict = Verdict::Unfinished;
        Some(at.col)
    }

    /// The cells as they are now.
    ///
    /// ```
    /// let mut game = fourscan::Game::default();
    /// game.play(3)?;
    /// assert!(game.board().to_string().ends_with("...A...\n"));
    /// # Ok::<(), fourscan::IllegalMove>(())
    /// ```
    pub fn board(&self) -> Board {
        Board::from_fn(self.rules.size(), |at| self.storage.cell(self.storage.place(at)))
    }

    /// The same game, with its cells in another storage.
    pub(crate) fn stored_as<T: Storage>(&self) -> Game<T> {
        let mut storage = T::empty(self.rules.size());
        for (ply, at) in self.history.iter().enumerate() {
            storage.put(*at, Some(Player::A.after(ply)));
        }
        Game { rules: self.rules, storage, history: self.history.clone(), verdict: self.verdict }
    }

    /// Where each disc landed, in order.
    pub(crate) fn discs(&self) -> &[Coord] {
        &self.history
    }

    pub(crate) fn last_disc(&self) -> Option<Coord> {
        self.history.last().copied()
    }

    /// The cells of every line that the last disc made.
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
