//! What the page needs to step through a game: its moves and their grades, the moves that broke the rules, and where to
//! open.
//!
//! A game has a *stop* for its start and for each move, if the file shows them all, and then one for each [`Scene`].

use serde::Serialize;

use super::figure::{Figure, is_drawn_whole};
use super::tag::Tag;
use super::text::Names;
use crate::board::{Board, Coord, Player};
use crate::output::message;
use crate::output::picture::Picture;
use crate::record::blunder::BlunderKind;
use crate::record::review::{MoveVerdict, ReviewedGame, ReviewedMove};
use crate::record::{
    BadMove, BrokenGame, BrokenRule, ChosenMove, Fault, ForfeitReason, Problem, Record,
};

#[derive(Default, Serialize)]
pub struct Replay {
    /// The cell that each move filled, as an index into the cells of the row's figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<usize>>,
    /// A grade for each of the first moves, in a review.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grades: Vec<Option<Grade>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scenes: Vec<Scene>,
    /// The moves that broke the rules, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub breaches: Vec<Breach>,
    /// The stop at the move that broke the rules or decided the game.
    opens: usize,
}

/// The score of a move and that of the best, the best columns, and 1 for a missed win or 2 for one that was given away.
#[derive(Serialize)]
struct Grade(Option<i32>, Option<i32>, Vec<usize>, u8);

/// A stop that is no legal drop.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Scene {
    /// A board that the file shows, with a caption.
    Board(Figure, String),
    /// A disc of this player that was never played, above its column if it has one.
    Attempt(usize, Option<usize>),
}

#[derive(Serialize)]
pub struct Breach {
    stop: usize,
    /// The problem that it explains, if it is one.
    #[serde(skip)]
    pub tag: Option<Tag>,
    text: String,
}

impl Replay {
    /// The game that ends on the board of `record`. `None` if there is nothing to step through.
    pub fn of_record(record: &Record, names: &Names) -> Option<Self> {
        // A disc that floated did not land where the last board suggests.
        let has_floated = record.bad_step().is_some_and(|step| step.rule == BrokenRule::Floats);
        let moves =
            record.moves().filter(|_| !has_floated).and_then(|it| landings(&record.board, it));
        let mut replay = Self { moves, ..Self::default() };
        let bad_moves = message::bad_moves(record);
        bad_moves.iter().for_each(|bad_move| replay.add_bad_move(bad_move, record, names));
        let shown_last =
            bad_moves.last().and_then(|it| it.boards.as_ref()).map(|[_, (after, _)]| after);
        if replay.moves.is_none() && shown_last.is_some_and(|board| *board != record.board) {
            let last = Figure::of(&Picture::of(record, false));
            replay.scenes.push(Scene::Board(last, "The last board.".to_owned()));
        }
        if let Some(forfeit) =
            record.forfeit().filter(|it| it.reason == Some(ForfeitReason::Illegal))
            && let Some(loser) = names.player(forfeit.winner).map(Player::other)
        {
            let what = match forfeit.column {
                Some(col) if col >= record.board.size().cols => "is off the board".to_owned(),
                Some(col) if record.board.get(Coord { row: 0, col }).is_some() => {
                    format!("is in column {col}, which is full")
                }
                _ => "is illegal, the file says".to_owned(),
            };
            let text = format!("Move {} by {} {what}.", record.disc_count() + 1, names.of(loser));
            replay.add_attempt(loser, forfeit.column, None, text);
        }
        replay.opens = replay.breaches.first().map_or(replay.stops().checked_sub(1)?, |it| it.stop);
        Some(replay)
    }

    /// The moves of a `game` up to the illegal one that is the `fault`, and the board that they give.
    pub fn of_broken_game(
        game: &BrokenGame,
        fault: &Fault,
        names: &Names,
    ) -> Option<(Self, Board)> {
        let (illegal, legal) =
            game.moves.as_ref().filter(|_| is_drawn_whole(game.size))?.split_last()?;
        let what = match *fault {
            Fault::MoveInFullColumn { column, .. } if column == *illegal => {
                format!("is in column {illegal}, which is full")
            }
            Fault::MoveInFullColumn { column, .. } => {
                format!(
                    "is in column {illegal}, which is full. The file counts from 1, and calls it {column}"
                )
            }
            Fault::MoveOffBoard { column, first, last, .. } => {
                format!(
                    "is off the board. The file has {column}, and counts its columns from {first} to {last}"
                )
            }
            _ => return None,
        };
        let mut board = Board::empty(game.size);
        let play =
            |(index, col): (usize, &usize)| drop_disc(&mut board, *col, Player::A.after(index));
        let moves = legal.iter().enumerate().map(play).collect::<Option<_>>()?;
        let mut replay = Self { moves: Some(moves), opens: legal.len() + 1, ..Self::default() };
        let text = format!("Move {} by {} {what}.", legal.len() + 1, names.of(game.mover));
        replay.add_attempt(game.mover, Some(*illegal), Some(Tag::Error), text);
        Some((replay, board))
    }

    /// The one move that was `chosen` in the position of `record`, and the board after it.
    pub fn of_choice(record: &Record, chosen: &ReviewedMove) -> Option<(Self, Board)> {
        let player = chosen.player.filter(|_| is_drawn_whole(record.board.size()))?;
        let mut replay = Self { moves: Some(Vec::new()), opens: 1, ..Self::default() };
        let mut board = record.board.clone();
        match chosen.verdict {
            MoveVerdict::Unread(_) => return None,
            MoveVerdict::Illegal(_) => {
                let text = format!("The move is illegal: {}.", message::why_ungraded(chosen));
                replay.add_attempt(player, chosen.column, None, text);
            }
            _ => {
                replay.moves = Some(vec![drop_disc(&mut board, chosen.column?, player)?]);
                replay.grades.push(Grade::of(chosen));
            }
        }
        Some((replay, board))
    }

    /// Adds the grades of `game`. Unless it ends in a forfeit or a breach, the last mistake is what decided it.
    pub fn add_grades(&mut self, game: &ReviewedGame, is_forfeit: bool) {
        let graded = &game.moves[..self.moves.as_ref().map_or(0, Vec::len).min(game.moves.len())];
        self.grades = graded.iter().map(Grade::of).collect();
        if let Some(index) = graded.iter().rposition(ReviewedMove::is_mistake)
            && self.breaches.is_empty()
            && !is_forfeit
        {
            self.opens = index + 1;
        }
    }

    fn stops(&self) -> usize {
        self.moves.as_ref().map_or(0, |moves| moves.len() + 1) + self.scenes.len()
    }

    fn add_attempt(
        &mut self,
        player: Player,
        column: Option<usize>,
        tag: Option<Tag>,
        text: String,
    ) {
        self.breaches.push(Breach { stop: self.stops(), tag, text });
        // A column below the first has wrapped around.
        self.scenes.push(Scene::Attempt(player as usize, column.filter(|col| *col < usize::MAX)));
    }

    fn add_bad_move(&mut self, bad_move: &BadMove, record: &Record, names: &Names) {
        let BadMove { number, rule, .. } = *bad_move;
        let player = bad_move.player.and_then(|disc| names.player(disc));
        let by = player.map_or(String::new(), |player| format!(" by {}", names.of(player)));
        let text = format!("Move {number}{by} {}.", message::broken_rule(rule));
        let problem =
            if rule == BrokenRule::AfterWin { Problem::PlayAfterWin } else { Problem::BadStep };
        let tag = Some(Tag::Problem(problem));
        if self.moves.as_ref().is_some_and(|moves| number <= moves.len()) {
            self.breaches.push(Breach { stop: number, tag, text });
        } else if let Some(boards) = &bad_move.boards {
            let changed = boards[1].0.size().coords().find(|at| bad_move.changes(*at));
            for ((board, legend), word) in boards.iter().zip(["Before", "After"]) {
                let picture = Picture::new(board, legend.discs, record.connect());
                let focus = changed.unwrap_or_else(|| picture.focus());
                let figure = Figure::with_faults(&picture, focus, |at| bad_move.changes(at));
                self.scenes.push(Scene::Board(figure, format!("{word} move {number}.")));
            }
            self.breaches.push(Breach { stop: self.stops() - 1, tag, text });
        } else {
            let column = match (rule, record.chosen.as_deref()) {
                (BrokenRule::NoRoom, Some(ChosenMove::Column(column))) => Some(*column),
                (BrokenRule::AfterWin, _) => {
                    record.history.as_ref().and_then(|it| it.first_surplus).map(usize::from)
                }
                _ => None,
            };
            self.add_attempt(player.unwrap_or(Player::A), column, tag, text);
        }
    }
}

impl Grade {
    fn of(played: &ReviewedMove) -> Option<Self> {
        let (review, blunder) = (played.review(), played.blunder.as_ref());
        // A blunder may keep the result, and then be among the solver's best columns itself.
        let best = match blunder.filter(|_| !played.is_mistake()) {
            Some(blunder) => &blunder.better,
            None => &review?.best_columns,
        };
        let kind = blunder.map_or(0, |it| if it.kind == BlunderKind::MissedWin { 1 } else { 2 });
        Some(Self(review.map(|it| it.score), review.map(|it| it.best_score), best.clone(), kind))
    }
}

/// Drops a disc on `board`, and returns the index of its cell. `None` if it does not fit.
fn drop_disc(board: &mut Board, col: usize, player: Player) -> Option<usize> {
    let at = board.landing(col)?;
    board.set(at, Some(player));
    Some(at.row * board.size().cols + col)
}

/// The cell that each of `moves` fills, if they give the `last` board and it is small enough to draw.
fn landings(last: &Board, moves: &[usize]) -> Option<Vec<usize>> {
    let size = Some(last.size()).filter(|size| is_drawn_whole(*size))?;
    let mut board = Board::empty(size);
    let play = |col: &usize| {
        let player = last.get(board.landing(*col)?)?;
        drop_disc(&mut board, *col, player)
    };
    let cells = moves.iter().map(play).collect::<Option<_>>()?;
    (board == *last).then_some(cells)
}
