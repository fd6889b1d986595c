//! [`Position`], the solver's input: an unfinished game as two bitboards, checked when it is made. Also the types of
//! the solver's answers.
//!
//! A score is for the player to move. It is 0 for a draw. A win scores `(free + 1) / 2`, where `free` is the number of
//! empty cells just before the winning move, so a quicker win scores more. A loss scores the negative of the opponent's
//! win.

use std::cmp::Ordering;

use crate::board::storage::Storage;
use crate::board::{Board, Coord, Player};
use crate::game::legality::Reason;
use crate::game::{Game, IllegalMove, MAX_BITS};
use crate::solve::bits::{Bits, Word};
use crate::solve::layout::Layout;

/// An unfinished game, from the point of view of the player to move.
///
/// ```
/// use fourscan::{Board, Player, Position, Unsolved};
///
/// let won: Board = "OO./XXX".parse()?;
/// assert_eq!(Position::new(&won, 3, Player::B), Err(Unsolved::Over));
/// assert!(Position::new(&won, 4, Player::B).is_ok());
/// # Ok::<(), fourscan::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) layout: Layout<u128>,
    /// The discs of the player to move.
    pub(crate) ours: u128,
    /// The discs of both players.
    pub(crate) taken: u128,
}

/// What perfect play gives the player to move.
///
/// ```
/// assert!(fourscan::Value::Draw > fourscan::Value::Loss);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    /// The other player can force a win.
    Loss,
    /// Neither player can force a win.
    Draw,
    /// The player to move can force a win.
    Win,
}

/// Why a board has no [`Value`]. It displays as a sentence.
///
/// ```
/// use fourscan::{Board, Player, Position, Size, Unsolved};
///
/// let large = Board::empty(Size { rows: 20, cols: 20 });
/// assert_eq!(Position::new(&large, 4, Player::A), Err(Unsolved::TooLarge));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The board has a winning line, or is full.
    #[error("the game is over")]
    Over,
    /// No game can reach this board with this player to move.
    #[error("{0}")]
    Impossible(Reason),
    /// The board does not fit a 128-bit bitboard.
    #[error("the board is too large to solve: (rows + 1) x columns must be at most {MAX_BITS}")]
    TooLarge,
    /// The search gave up at its limit, which is this many positions.
    #[error("the search reached its limit of {0} positions")]
    Limit(u64),
    /// The system refused memory for a table.
    #[error("there is not enough memory for the search")]
    NoMemory,
    /// The flag of [`Solver::with_cancel`](crate::Solver::with_cancel) was set.
    #[error("the search was cancelled")]
    Cancelled,
}

/// How a game ends under perfect play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub value: Value,
    /// How many more discs the winner drops. `None` for a draw, or if that is not known.
    pub moves: Option<i32>,
}

#[cfg(feature = "cli")]
impl Ending {
    pub fn new(value: Value, moves: Option<i32>) -> Self {
        Self { value, moves: moves.filter(|_| value != Value::Draw) }
    }
}

impl Value {
    pub(crate) fn of(score: i32) -> Self {
        match score.cmp(&0) {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }

    /// The value for `player` of a game that `winner` won. `None` is a draw.
    #[cfg(feature = "cli")]
    pub(crate) fn for_player(player: Player, winner: Option<Player>) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == player { Self::Win } else { Self::Loss })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    /// Who wins if this is the value for `mover`, or `None` for a draw.
    #[cfg(feature = "cli")]
    pub(crate) fn winner(self, mover: Player) -> Option<Player> {
        match self {
            Self::Loss => Some(mover.other()),
            Self::Draw => None,
            Self::Win => Some(mover),
        }
    }
}

/// What has been proved about a score: it lies from `lower` to `upper`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub fn exactly(score: i32) -> Self {
        Self { lower: score, upper: score }
    }

    /// The exact score, if the bounds have met.
    pub fn score(self) -> Option<i32> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Win, draw or loss, if both bounds agree on that.
    pub fn value(self) -> Option<Value> {
        let value = Value::of(self.lower);
        (value == Value::of(self.upper)).then_some(value)
    }
}

/// What a move leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterMove {
    /// The game goes on from this position.
    Open(Position),
    /// The move wins or fills the board. The score is that of the player who made it.
    Over { score: i32 },
}

impl AfterMove {
    /// The score of the player who made the move. If the game goes on, `look_up` is asked for the next position's
    /// score, and its `None` is passed on.
    pub fn score_by(self, look_up: impl FnOnce(&Position) -> Option<i32>) -> Option<i32> {
        match self {
            Self::Open(next) => Some(-look_up(&next)?),
            Self::Over { score } => Some(score),
        }
    }
}

impl Position {
    /// Makes a position from `board`, where `connect` discs in a row win and it is the turn of `to_move`.
    ///
    /// ```
    /// use fourscan::{Game, Position};
    ///
    /// let game = Game::default();
    /// Position::new(&game.board(), game.rules().connect(), game.to_move())?;
    /// # Ok::<(), fourscan::Unsolved>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board is too large, a disc floats, the disc counts rule that turn out, or the game is over.
    pub fn new(board: &Board, connect: usize, to_move: Player) -> Result<Self, Unsolved> {
        let size = board.size();
        if size.cells() + size.cols > MAX_BITS {
            return Err(Unsolved::TooLarge);
        }
        let layout = Layout::new(size, connect.clamp(1, size.rows.max(size.cols) + 1));
        let bit = |at: Coord| 1 << (at.col * (size.rows + 1) + size.rows - 1 - at.row);
        let (mut ours, mut theirs) = (0u128, 0u128);
        for (at, player) in size.coords().filter_map(|at| Some((at, board.get(at)?))) {
            if player == to_move {
                ours |= bit(at);
            } else {
                theirs |= bit(at);
            }
        }
        let taken = ours | theirs;
        // Adding a column's bottom bit carries through its stack of discs, and leaves only those above a gap.
        if taken & taken.plus(layout.bottom) != 0 {
            return Err(Unsolved::Impossible(Reason::Floating));
        }
        // The player to move has as many discs as the opponent, or one fewer.
        match theirs.count() - ours.count() {
            0 | 1 => {}
            -1 => return Err(Unsolved::Impossible(Reason::WrongStarter)),
            _ => return Err(Unsolved::Impossible(Reason::Counts)),
        }
        if taken == layout.cells || layout.lines(ours) | layout.lines(theirs) != 0 {
            return Err(Unsolved::Over);
        }
        Ok(Self { layout, ours, taken })
    }

    /// The position that `game` has reached.
    ///
    /// ```
    /// let position = fourscan::Position::from_game(&"4453".parse()?)?;
    /// assert_eq!(fourscan::Solver::new().score(&position)?, -2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over.
    pub fn from_game(game: &Game) -> Result<Self, Unsolved> {
        Self::of(game)
    }

    /// The position after a move in `col`, counted from 0, or `None` if that move ends the game.
    /// Positions are equal, and hash alike, whatever the order of the moves that led to them.
    ///
    /// ```
    /// use fourscan::Position;
    ///
    /// let position = |moves: &str| Position::from_game(&moves.parse().unwrap()).unwrap();
    /// assert_eq!(position("45").play(2)?, Some(position("354")));
    /// assert_eq!(position("445566").play(6)?, None);
    /// # Ok::<(), fourscan::IllegalMove>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such column, or it is full.
    pub fn play(&self, col: usize) -> Result<Option<Self>, IllegalMove> {
        if col >= self.layout.size.cols {
            Err(IllegalMove::NoSuchColumn)
        } else if self.landing(col) == 0 {
            Err(IllegalMove::FullColumn)
        } else {
            match self.after(col) {
                AfterMove::Open(next) => Ok(Some(next)),
                AfterMove::Over { .. } => Ok(None),
            }
        }
    }

    /// Like [`Self::from_game`], for a game with any storage.
    pub(crate) fn of(game: &Game<impl Storage>) -> Result<Self, Unsolved> {
        Self::new(&game.board(), game.rules().connect(), game.to_move())
    }

    /// The number of empty cells.
    pub(crate) fn free(&self) -> i32 {
        (self.layout.cells ^ self.taken).count()
    }

    /// The empty cells that would complete a line for the player to move, whether or not they are playable yet.
    pub(crate) fn our_threats(&self) -> u128 {
        self.layout.threats(self.ours, self.taken)
    }

    pub(crate) fn their_threats(&self) -> u128 {
        self.layout.threats(self.ours ^ self.taken, self.taken)
    }

    /// The playable cells after which the opponent cannot win at once.
    pub(crate) fn safe_moves(&self) -> u128 {
        self.layout.safe_moves(self.taken, self.their_threats())
    }

    /// The bit of the cell where a disc dropped in `col` lands, or 0 if the column is full.
    pub(crate) fn landing(&self, col: usize) -> u128 {
        self.layout.playable(self.taken) & self.layout.column(col)
    }

    pub(crate) fn open_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.layout.size.cols).filter(|col| self.landing(*col) != 0)
    }

    /// The result of playing in `col`, which must not be full.
    pub(crate) fn after(&self, col: usize) -> AfterMove {
        let cell = self.landing(col);
        match self.free() {
            free if self.our_threats() & cell != 0 => AfterMove::Over { score: (free + 1) / 2 },
            1 => AfterMove::Over { score: 0 },
            _ => AfterMove::Open(Self {
                ours: self.ours ^ self.taken,
                taken: self.taken | cell,
                ..*self
            }),
        }
    }

    /// Whether this position could be a later one in the same game as `earlier`: it has the same rules, and every disc
    /// of `earlier` in the same cell and colour.
    pub(crate) fn may_follow(&self, earlier: &Self) -> bool {
        let same_side = if (self.free() - earlier.free()) % 2 == 0 {
            self.ours
        } else {
            self.ours ^ self.taken
        };
        self.layout == earlier.layout
            && earlier.taken & !self.taken == 0
            && same_side & earlier.taken == earlier.ours
    }

    /// Bounds on the score from looking two moves ahead. They are exact if the mover can win at once, or cannot stop
    /// the opponent from winning on the next move.
    pub(crate) fn immediate_bounds(&self) -> Bounds {
        let free = self.free();
        if self.our_threats() & self.layout.playable(self.taken) != 0 {
            Bounds::exactly((free + 1) / 2)
        } else if self.safe_moves() == 0 {
            Bounds::exactly(-free / 2)
        } else {
            Bounds { lower: -(free - 2) / 2, upper: (free - 1) / 2 }
        }
    }

    /// How many more discs the winner drops, the winning one included, if this position has `score`. The result means
    /// nothing for a draw.
    #[cfg(feature = "cli")]
    pub(crate) fn moves_to_win(&self, score: i32) -> i32 {
        (self.free() + i32::from(score > 0)) / 2 + 1 - score.abs()
    }
}
