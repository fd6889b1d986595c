//! Grades moves for `fourscan review`. The input is a whole game, or one position with the move that was chosen in
//! it. Each move is graded by the solver, or marked as illegal or unknown.

use std::sync::Arc;

use super::blunder::{Blunder, Threats};
use super::details::Details;
use super::error::{BrokenGame, ReadError};
use super::fault::Excerpt;
use super::forfeit::ForfeitReason;
use super::reading::{ChosenMove, Record};
use super::seats::Seats;
use super::step::BadMove;
use super::symbol::Symbol;
use crate::board::{Board, Player, Verdict};
use crate::solve::{Grade, MoveReview, Position, Precision, Solver, Unsolved};

pub struct ReviewedGame {
    /// The game's number within its file, counted from 1.
    pub number: u64,
    /// The board before the first of `moves`. `None` if the moves could not be replayed.
    pub start: Option<Board>,
    /// The symbols of players A and B on that board.
    pub discs: [Option<Symbol>; 2],
    /// The player who began the game.
    pub starter: Player,
    pub details: Option<Arc<Details>>,
    pub moves: Vec<ReviewedMove>,
}

/// One move and its verdict. A field is `None` if the file does not show it.
pub struct ReviewedMove {
    /// The move's number in the game, which is the number of discs on the board after it.
    pub ply: Option<usize>,
    pub player: Option<Player>,
    pub column: Option<usize>,
    pub verdict: MoveVerdict,
    pub blunder: Option<Blunder>,
}

pub enum MoveVerdict {
    Graded(MoveReview),
    Illegal(Illegal),
    /// The field for the move holds no column, but this text or nothing.
    Unread(Option<Excerpt>),
    Unknown(Ungraded),
}

/// Why a move is illegal.
pub enum Illegal {
    FullColumn,
    /// The column is off the board, as this text is.
    NoSuchColumn(Option<Excerpt>),
    GameOver,
    /// Comparing the boards or turns in the file shows that the move broke a rule.
    Step(Box<BadMove>),
    /// The file says that the player forfeited the game by this move.
    Forfeit,
}

/// Why a move has no grade.
#[derive(Clone, Copy)]
pub enum Ungraded {
    Unsolved(Unsolved),
    /// The file has the board, but not each move that led to it.
    MovesNotShown,
    /// It is unknown whose turn it is.
    OpenTurn,
    /// The game is over, and the record has no move.
    NoMove,
}

impl ReviewedMove {
    pub fn review(&self) -> Option<&MoveReview> {
        if let MoveVerdict::Graded(review) = &self.verdict { Some(review) } else { None }
    }

    pub fn is_mistake(&self) -> bool {
        self.review().is_some_and(|review| review.grade() == Grade::Mistake)
    }

    pub fn is_flagged(&self) -> bool {
        self.is_mistake()
            || matches!(self.verdict, MoveVerdict::Illegal(_) | MoveVerdict::Unread(_))
    }
}

impl ReviewedGame {
    pub fn symbol(&self, player: Option<Player>) -> Option<Symbol> {
        self.discs[player?]
    }

    pub fn name(&self, player: Option<Player>) -> Option<&str> {
        let seats = Seats::new(self.discs, self.starter, self.details.as_deref());
        seats.name(seats.seat(player?))
    }
}

/// Grades the moves of one game after another with the same solver.
pub struct Reviewer<'a> {
    pub solver: &'a mut Solver,
    pub precision: Precision,
    /// The disc that the caller says moved first.
    pub first: Option<Symbol>,
}

impl Reviewer<'_> {
    /// Reviews game `number`. `record` is its last board, or a position with a chosen move.
    pub fn record(&mut self, number: u64, record: &Record) -> Result<ReviewedGame, ReadError> {
        let starter = record.first_mover().unwrap_or(Player::A);
        let mut game = ReviewedGame {
            number,
            start: None,
            discs: record.legend.discs,
            starter,
            details: record.details.clone(),
            moves: Vec::new(),
        };
        if let Some(chosen) = &record.chosen {
            self.add_chosen(&mut game, record, chosen)?;
        } else if let Some(moves) = record.moves() {
            let legal =
                record.bad_step().map_or(moves.len(), |step| moves.len().min(step.number - 1));
            self.add_moves(
                &mut game,
                Board::empty(record.board.size()),
                record.connect(),
                starter,
                &moves[..legal],
            );
            if !game
                .moves
                .last()
                .is_some_and(|last| matches!(last.verdict, MoveVerdict::Illegal(_)))
            {
                game.moves.extend(final_illegal_move(record, starter, legal));
            }
        } else {
            game.moves.push(ReviewedMove {
                ply: None,
                player: None,
                column: None,
                verdict: MoveVerdict::Unknown(Ungraded::MovesNotShown),
                blunder: None,
            });
            game.moves.extend(
                final_illegal_move(record, starter, 0).filter(|_| record.bad_step().is_some()),
            );
        }
        Ok(game)
    }

    /// Reviews game `number`, which could not be read because of an illegal move, up to that move. Returns `None` if
    /// `error` has another cause.
    pub fn error(&mut self, number: u64, error: &ReadError) -> Option<ReviewedGame> {
        let BrokenGame { size, connect, discs, ref moves, .. } = *error.broken_game.as_deref()?;
        let mut game = ReviewedGame {
            number,
            start: None,
            discs,
            starter: Player::A,
            details: error.details.clone(),
            moves: Vec::new(),
        };
        self.add_moves(&mut game, Board::empty(size), connect, Player::A, moves.as_ref()?);
        Some(game)
    }

    /// Grades the single move that was `chosen` in the position of `record`, and adds it to `game`.
    fn add_chosen(
        &mut self,
        game: &mut ReviewedGame,
        record: &Record,
        chosen: &ChosenMove,
    ) -> Result<(), ReadError> {
        let (discs, movers) = (record.disc_count(), record.movers(self.first)?);
        // On the empty board the players are alike, so the turn does not matter.
        let mover = Some(movers[0]).filter(|_| movers.len() == 1 || discs == 0);
        game.starter = movers[0].after(discs);
        let verdict = match (chosen, mover) {
            (ChosenMove::Column(_), _) if record.surplus_moves() > 0 => {
                MoveVerdict::Illegal(Illegal::GameOver)
            }
            (ChosenMove::Column(column), Some(mover)) => {
                self.add_moves(game, record.board.clone(), record.connect(), mover, &[*column]);
                return Ok(());
            }
            (ChosenMove::Column(_), None) => MoveVerdict::Unknown(Ungraded::OpenTurn),
            (ChosenMove::Other(text), _) => MoveVerdict::Unread(Some(text.clone())),
            (ChosenMove::Missing, _) if record.verdict() == Verdict::Unfinished => {
                MoveVerdict::Unread(None)
            }
            (ChosenMove::TooLow(text), _) => {
                MoveVerdict::Illegal(Illegal::NoSuchColumn(Some(text.clone())))
            }
            (ChosenMove::Missing, _) => MoveVerdict::Unknown(Ungraded::NoMove),
        };
        let column = if let ChosenMove::Column(column) = chosen { Some(*column) } else { None };
        game.moves.push(ReviewedMove {
            ply: Some(discs + 1),
            player: mover,
            column,
            verdict,
            blunder: None,
        });
        Ok(())
    }

    /// Grades `moves` and adds them to `game`, up to and including the first illegal one. They are played from the
    /// board `start`, with `mover` to move.
    fn add_moves(
        &mut self,
        game: &mut ReviewedGame,
        start: Board,
        connect: usize,
        mover: Player,
        moves: &[usize],
    ) {
        let (discs, position) =
            (start.disc_counts().iter().sum::<usize>(), Position::new(&start, connect, mover));
        let reviews = match position {
            Ok(position) => self.solver.review_from(position, moves, self.precision),
            Err(Unsolved::Over) => Vec::new(),
            Err(unsolved) => vec![Err(unsolved); count_moves_that_fit(&start, moves)],
        };
        let is_over = position == Err(Unsolved::Over)
            || position.is_ok_and(|start| {
                moves[..reviews.len()]
                    .iter()
                    .try_fold(start, |now, col| now.play(*col).ok()?)
                    .is_none()
            });
        let illegal = moves.get(reviews.len()).map(|col| {
            if is_over {
                Illegal::GameOver
            } else if *col >= start.size().cols {
                Illegal::NoSuchColumn(None)
            } else {
                Illegal::FullColumn
            }
        });
        let verdicts = reviews.into_iter().map(|review| {
            review.map_or_else(
                |unsolved| MoveVerdict::Unknown(Ungraded::Unsolved(unsolved)),
                MoveVerdict::Graded,
            )
        });
        let mut threats = Threats::new(start.clone(), connect);
        for (index, verdict) in verdicts.chain(illegal.map(MoveVerdict::Illegal)).enumerate() {
            // Column 0 in a file that counts from 1 has wrapped around to `usize::MAX`, and is left blank.
            let column = Some(moves[index]).filter(|col| *col < usize::MAX);
            game.moves.push(ReviewedMove {
                ply: Some(discs + index + 1),
                player: Some(mover.after(index)),
                column,
                blunder: threats
                    .play(mover.after(index), moves[index])
                    .filter(|_| !matches!(verdict, MoveVerdict::Illegal(_))),
                verdict,
            });
        }
        game.start = Some(start);
    }
}

/// How many of `moves` can be played on `start` before one is in a full column or off the board. Wins are ignored.
fn count_moves_that_fit(start: &Board, moves: &[usize]) -> usize {
    let mut room = vec![0; start.size().cols];
    start.size().coords().for_each(|at| room[at.col] += usize::from(start.get(at).is_none()));
    for (index, col) in moves.iter().enumerate() {
        match room.get_mut(*col) {
            Some(free) if *free > 0 => *free -= 1,
            _ => return index,
        }
    }
    moves.len()
}

/// The illegal move that ends the game in `record`: a bad step, a move after a win, or a move that forfeited the
/// game. `legal` is the number of moves before it. Returns `None` if the file shows no such move.
fn final_illegal_move(record: &Record, starter: Player, legal: usize) -> Option<ReviewedMove> {
    let player = starter.after(legal);
    let (ply, player, column, illegal) = if let Some(step) = record.bad_step() {
        let by_symbol = step.player.and_then(|symbol| record.legend.player(symbol));
        let column = record.moves().and_then(|moves| moves.get(step.number - 1).copied());
        (step.number, by_symbol, column, Illegal::Step(Box::new(step.clone())))
    } else if let Some(late) = record.move_after_win().filter(|_| record.surplus_moves() > 0) {
        (
            legal + 1,
            late.player.and_then(|disc| record.legend.player(disc)).or(Some(player)),
            record.history.as_ref()?.first_surplus.map(usize::from),
            Illegal::GameOver,
        )
    } else {
        let forfeit = record.forfeit()?;
        if forfeit.reason != Some(ForfeitReason::Illegal) {
            return None;
        }
        let loser = forfeit.loser.and_then(|disc| record.legend.player(disc));
        (legal + 1, loser.or(Some(player)), forfeit.column, Illegal::Forfeit)
    };
    Some(ReviewedMove {
        ply: Some(ply),
        player,
        column,
        verdict: MoveVerdict::Illegal(illegal),
        blunder: None,
    })
}
