//! The output of the readers in `format`. Each [`Reading`] is a board with all that its file says about it
//! ([`Record`]), a summary of a grid whose cells were not kept ([`Scanned`]), or an error.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::claim::Claim;
use super::details::{Details, EpisodeStep};
use super::error::{PackedLine, ReadError};
use super::fault::Excerpt;
use super::forfeit::Forfeit;
use super::label::{Label, PrintedAnswer, Statement};
use super::legend::Legend;
use super::problem::Problems;
use super::step::{BadMove, BrokenRule};
use super::symbol::Symbol;
use crate::board::kernel::Scan;
use crate::board::{Board, Player, Size, USUAL_CONNECT, USUAL_PAIRS, Verdict};
use crate::game::{Game, Rules};

/// A board, with all that its file says about it. [`read`](crate::read) makes them.
///
/// ```
/// let record = fourscan::read(&b"....\nGGG.\nRRRR\n"[..]).next().unwrap()?;
/// let winner = record.verdict().winner().and_then(|player| record.symbol(player));
/// assert_eq!(winner.as_deref(), Some("R"));
/// # Ok::<(), fourscan::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(crate) line: u64,
    pub(crate) board: Board,
    pub(crate) legend: Legend,
    /// The length of a winning line, if the file or the caller states one.
    pub(crate) connect: Option<usize>,
    /// Who began, if the file or its format says so.
    pub(crate) first: Option<Symbol>,
    /// Whose turn it is, if the file says so.
    pub(crate) mover: Option<Player>,
    /// The results that the file states for this board.
    pub(crate) labels: SmallVec<[Label; 1]>,
    /// The moves, if the file lists them.
    pub(crate) history: Option<History>,
    /// The move that the file says was chosen in this position.
    pub(crate) chosen: Option<Box<ChosenMove>>,
    pub(crate) details: Option<Arc<Details>>,
    /// A hash of the field that says which game the board belongs to.
    pub(crate) game: Option<u64>,
    /// Set if the board is a step of a Kaggle episode.
    pub(crate) episode: Option<Box<EpisodeStep>>,
    pub(crate) forfeit: Option<Box<Forfeit>>,
    /// Set on the last board of a game when `games` has joined the boards of a file, unless there is nothing to
    /// record.
    pub(crate) trace: Option<Box<GameTrace>>,
    /// Filled in only for the library. The command has a `Finding` beside each record.
    pub(crate) problems: Problems,
}

/// What the earlier boards of a game show about how its last board was reached.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameTrace {
    /// How many boards the file has for this game.
    pub boards: usize,
    /// The columns played, if the boards show them all.
    pub moves: Option<Vec<usize>>,
    /// The first board that does not follow from the one before it.
    pub bad_step: Option<Box<BadMove>>,
    /// The first move after a win.
    pub after_win: Option<Box<BadMove>>,
}

/// The move that a file gives beside a position, which `fourscan review` grades.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChosenMove {
    /// A column, counted from 0. It may be past the last column.
    Column(usize),
    /// A number below that of the first column.
    TooLow(Excerpt),
    /// Text that does not name a column.
    Other(Excerpt),
    /// The record has no move.
    Missing,
}

/// The moves that made a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// Columns from 0, up to the first win.
    pub moves: Vec<usize>,
    /// How many more moves the file has after that win.
    pub surplus: usize,
    /// The column of the first move after the win, if it is known.
    pub first_surplus: Option<u16>,
    /// The first move that the file gives to the player who has just moved.
    pub out_of_turn: Option<Box<BadMove>>,
    /// The first move after the win, if the file gives it a line or a player of its own.
    pub after_win: Option<Box<BadMove>>,
}

impl Record {
    #[inline]
    pub(crate) fn new(line: u64, board: Board, legend: Legend) -> Self {
        Self {
            line,
            board,
            legend,
            connect: None,
            first: None,
            mover: None,
            labels: SmallVec::new(),
            history: None,
            chosen: None,
            details: None,
            game: None,
            episode: None,
            forfeit: None,
            trace: None,
            problems: Problems::default(),
        }
    }

    /// The line on which the board starts, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The cells. [`Player::A`] is whoever began a list of moves, or else the first of A and B, X and O, R and Y, or 1
    /// and 2. For any other discs, ask [`Self::symbol`].
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How the file writes a player's discs, in upper case. `None` if the file does not show that player's symbol.
    ///
    /// ```
    /// use fourscan::Player;
    ///
    /// let record = fourscan::read(&b"...\n...\n.x.\n"[..]).next().unwrap()?;
    /// assert_eq!(Player::BOTH.map(|player| record.symbol(player)), [Some("X".into()), None]);
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn symbol(&self, player: Player) -> Option<String> {
        self.legend.discs[player].map(|symbol| symbol.to_string())
    }

    /// How many discs in a row win: 4, unless the file says otherwise.
    pub fn connect(&self) -> usize {
        self.connect.unwrap_or(USUAL_CONNECT)
    }

    /// The board's verdict under the file's own rules.
    pub fn verdict(&self) -> Verdict {
        self.board.verdict(self.connect())
    }

    /// What is wrong with the board, as in the column `problems` of an audit with the same options. A board on which
    /// both players have a line shows in [`Self::verdict`] instead.
    ///
    /// ```
    /// use fourscan::Problem;
    ///
    /// let json = r#"{"board": ["o...", "....", "xxxx"], "winner": "o"}"#;
    /// let record = fourscan::read(json.as_bytes()).next().unwrap()?;
    /// assert!(record.problems().contains(Problem::WrongLabel));
    /// assert_eq!(record.problems().to_string(), "floating;counts;wrong-label");
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn problems(&self) -> Problems {
        self.problems
    }

    /// The columns played, from 0. A list of moves gives them up to the first win. With
    /// [`ReadOptions::games`](crate::ReadOptions::games), so does a game whose file shows each of its boards.
    ///
    /// ```
    /// let record = fourscan::read(&b"4457\n"[..]).next().unwrap()?;
    /// assert_eq!(record.moves(), Some(&[3, 3, 4, 6][..]));
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn moves(&self) -> Option<&[usize]> {
        let listed = self.history.as_ref().map(|history| &history.moves[..]);
        listed.or_else(|| self.trace.as_ref()?.moves.as_deref())
    }

    /// The game that [`Self::moves`] give, to go on from. Whoever began it is its [`Player::A`]. `None` if there are no
    /// such moves, they break the rules, or [`Rules`] do not allow the board's size.
    pub fn game(&self) -> Option<Game> {
        let rules = Rules::new(self.board.size(), self.connect()).ok()?;
        Game::replay(rules, self.moves().filter(|_| self.bad_step().is_none())?).ok()
    }

    /// Who lost by forfeit, as by running out of time. The [verdict](Self::verdict) is then unfinished. Most files
    /// show a forfeit only with [`ReadOptions::games`](crate::ReadOptions::games).
    pub fn forfeited_by(&self) -> Option<Player> {
        let forfeit = self.forfeit().filter(|_| self.verdict() == Verdict::Unfinished)?;
        self.legend.player_or_unseen(forfeit.winner).map(Player::other)
    }

    /// Makes player A the one that a [`Board`] is parsed with, if the discs are one of the usual pairs the other way round.
    pub(crate) fn put_usual_starter_first(&mut self) {
        let is_reversed = |[first, second]: &[char; 2]| {
            let fits = |disc: Option<Symbol>, letter| {
                disc.is_none_or(|it| it == Symbol::from_char(letter))
            };
            fits(self.legend.discs[0], *second) && fits(self.legend.discs[1], *first)
        };
        if self.history.is_none() && USUAL_PAIRS.iter().chain([&['1', '2']]).any(is_reversed) {
            self.legend.discs.reverse();
            self.mover = self.mover.map(Player::other);
            self.board.swap_players();
        }
    }

    /// The result that the file states, whether or not it is true: a disc's symbol, `-` or `both`.
    ///
    /// ```
    /// let json = r#"{"board": ["ooo.", "xxxx"], "winner": "o"}"#;
    /// let record = fourscan::read(json.as_bytes()).next().unwrap()?;
    /// assert_eq!(record.claimed().as_deref(), Some("O"));
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn claimed(&self) -> Option<String> {
        self.claim().map(|claim| claim.to_string())
    }

    /// The names of the first player and the second, if the file gives them.
    ///
    /// ```
    /// let json = r#"{"info": {"TeamNames": ["greedy", "minimax"]}, "board": ["....", ".12."]}"#;
    /// let record = fourscan::read(json.as_bytes()).next().unwrap()?;
    /// assert_eq!(record.players(), Some(["greedy", "minimax"]));
    /// # Ok::<(), fourscan::ReadError>(())
    /// ```
    pub fn players(&self) -> Option<[&str; 2]> {
        Some(self.details.as_ref()?.players.as_ref()?.each_ref().map(String::as_str))
    }

    /// The fields that [`ReadOptions::keep`](crate::ReadOptions::keep) named, in that order.
    pub fn kept(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.kept)
    }

    /// The winner of this board according to its labels or a printed answer. `None` if they name none.
    pub(crate) fn claim(&self) -> Option<Claim> {
        self.labels.iter().find_map(|label| match &label.statement {
            Statement::Winner(claim) => Some(*claim),
            Statement::Answer(answer) => answer.claim(),
            _ => None,
        })
    }

    /// The answers that `--answer` found for this board.
    pub(crate) fn answers(&self) -> impl Iterator<Item = &PrintedAnswer> {
        self.labels.iter().filter_map(|label| {
            if let Statement::Answer(answer) = &label.statement { Some(answer) } else { None }
        })
    }

    /// The first board that does not follow from the one before it, or else the first listed move that is out of
    /// turn.
    #[inline]
    pub(crate) fn bad_step(&self) -> Option<&BadMove> {
        let by_boards = self.trace.as_ref().and_then(|trace| trace.bad_step.as_deref());
        by_boards.or_else(|| self.history.as_ref()?.out_of_turn.as_deref())
    }

    #[inline]
    pub(crate) fn goes_on_after_win(&self) -> bool {
        self.surplus_moves() > 0
            || self.trace.as_ref().is_some_and(|trace| trace.after_win.is_some())
    }

    /// The first move made after the game was won, whether the file shows it as a board or lists it as a move.
    pub(crate) fn move_after_win(&self) -> Option<Cow<'_, BadMove>> {
        let by_boards = self.trace.as_ref().and_then(|trace| trace.after_win.as_deref());
        if let Some(stated) = by_boards.or_else(|| self.history.as_ref()?.after_win.as_deref()) {
            return Some(Cow::Borrowed(stated));
        }
        let winner = self.verdict().winner().filter(|_| self.surplus_moves() > 0)?;
        let (number, player) = (self.disc_count() + 1, self.legend.discs[winner.other()]);
        Some(Cow::Owned(BadMove {
            rule: BrokenRule::AfterWin,
            number,
            player,
            line: self.line,
            boards: None,
        }))
    }

    #[inline]
    pub(crate) fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_deref()
    }

    pub(crate) fn disc_count(&self) -> usize {
        self.board.disc_counts().iter().sum()
    }

    /// The board on one line for the report's `cells` column, such as `..../.RY.`. Each cell is one character. A disc
    /// is written as `1` or `2` if its symbol has no usable initial, or the same initial as the other disc.
    pub(crate) fn cells(&self) -> String {
        let [a, b] = self.legend.discs.map(|disc| disc.and_then(Symbol::initial));
        let fallback = |other| if other == Some('1') { '2' } else { '1' };
        let a = a.unwrap_or(fallback(b));
        let discs = [a, b.filter(|b| *b != a).unwrap_or(fallback(Some(a)))];
        let text_len = self.board.size().rows * self.board.stride();
        let shown = |byte: &u8| match byte {
            b'\n' => '/',
            b'A' | b'B' => discs[usize::from(byte - b'A')],
            _ => '.',
        };
        self.board.text()[..text_len - 1].iter().map(shown).collect()
    }

    /// How many moves the file lists after the first win.
    pub(crate) fn surplus_moves(&self) -> usize {
        self.history.as_ref().map_or(0, |history| history.surplus)
    }
}

/// A grid that the kernel scanned directly in the file's bytes, without a [`Board`] being built. Readers produce it
/// when the caller does not need the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scanned {
    pub line: u64,
    pub size: Size,
    pub scan: Scan,
    /// Its discs are in the same order as the sides of `scan`.
    pub legend: Legend,
}

/// One row of the report, before it is judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
    Record(Record),
    Scanned(Scanned),
    Error(ReadError),
}

impl Reading {
    /// The line on which the board starts. `None` for an error that concerns the whole file.
    #[inline]
    pub fn line(&self) -> Option<u64> {
        match self {
            Self::Record(Record { line, .. }) | Self::Scanned(Scanned { line, .. }) => Some(*line),
            Self::Error(error) => error.board_line.map(PackedLine::get),
        }
    }

    /// Maps each line number through `new_line`. A chunk is read before it is known on which line of the file it
    /// starts.
    #[inline]
    pub fn renumber(&mut self, new_line: impl Fn(u64) -> u64) {
        match self {
            Self::Record(Record { line, .. }) | Self::Scanned(Scanned { line, .. }) => {
                *line = new_line(*line);
            }
            Self::Error(error) => error.renumber(new_line),
        }
    }

    #[inline]
    pub fn record(&self) -> Option<&Record> {
        if let Self::Record(record) = self { Some(record) } else { None }
    }

    /// Returns `None` for [`Self::Scanned`], which has no cells.
    pub fn into_record(self) -> Option<Result<Record, ReadError>> {
        match self {
            Self::Record(record) => Some(Ok(record)),
            Self::Scanned(_) => None,
            Self::Error(error) => Some(Err(error)),
        }
    }
}

impl From<Result<Record, ReadError>> for Reading {
    #[inline]
    fn from(result: Result<Record, ReadError>) -> Self {
        result.map_or_else(Self::Error, Self::Record)
    }
}
