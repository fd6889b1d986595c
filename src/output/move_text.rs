//! Words the messages about single moves: which move broke the rules and who made it, who forfeited, and why a
//! reviewed move has no grade.

use std::borrow::Cow;

use super::solution::why_unknown;
use crate::game::IllegalMove;
use crate::input::escape;
use crate::record::review::{Illegal, MoveVerdict, ReviewedMove, Ungraded};
use crate::record::{BadMove, BrokenRule, ForfeitReason, Record, Seats, Symbol};

/// The first bad step and the first move after a win, in the order of play.
pub fn bad_moves(record: &Record) -> Vec<Cow<'_, BadMove>> {
    let mut moves: Vec<_> =
        record.bad_step().map(Cow::Borrowed).into_iter().chain(record.move_after_win()).collect();
    moves.sort_by_key(|bad_move| bad_move.number);
    moves
}

/// The number of the first move that breaks the rules.
pub fn first_bad_move(record: &Record) -> Option<usize> {
    let is_illegal =
        record.forfeit().is_some_and(|forfeit| forfeit.reason == Some(ForfeitReason::Illegal));
    bad_moves(record)
        .first()
        .map(|bad_move| bad_move.number)
        .or(is_illegal.then(|| record.disc_count() + 1))
}

/// A sentence such as "line 12: move 5 by X is out of turn".
pub fn bad_move(bad_move: &BadMove, record: &Record) -> String {
    let by = bad_move
        .player
        .map_or(String::new(), |symbol| format!(" by {}", player(symbol, &record.seats())));
    let what = broken_rule(bad_move.rule);
    // A Kaggle episode is often all on one line, so a line number would not help.
    let line =
        if record.episode.is_some() { String::new() } else { format!("line {}: ", bad_move.line) };
    format!("{line}move {}{by} {what}", bad_move.number)
}

/// A sentence such as "at move 9, 1 forfeits by running out of time". `None` if nobody forfeited.
pub fn forfeit(record: &Record) -> Option<String> {
    let forfeit = record.forfeit()?;
    let why = match forfeit.reason {
        Some(ForfeitReason::Illegal) => "by an illegal move",
        Some(ForfeitReason::Timeout) => "by running out of time",
        Some(ForfeitReason::Error) => "by an error",
        None if forfeit.quote.is_some() => "the game",
        None => "for a reason that the file does not give",
    };
    let loser =
        forfeit.loser.map_or("the other player".to_owned(), |disc| player(disc, &record.seats()));
    let quote =
        forfeit.quote.as_ref().map_or(String::new(), |quote| format!(": the file says {quote}"));
    Some(format!("at move {}, {loser} forfeits {why}{quote}", record.disc_count() + 1))
}

/// A player's symbol, and their name if the file gives one.
pub fn player(symbol: Symbol, seats: &Seats<'_>) -> String {
    seats.seat_of(symbol).and_then(|seat| seats.name(seat)).map_or_else(
        || symbol.to_string(),
        |name| format!("{symbol} ({})", escape::for_terminal(name.into())),
    )
}

/// What a move did wrong, worded to follow "the move".
pub fn broken_rule(rule: BrokenRule) -> String {
    match rule {
        BrokenRule::AfterWin => "comes after the game was won".to_owned(),
        BrokenRule::DiscChanged => {
            "does not follow from the board before it: a disc has vanished, moved or changed colour"
                .to_owned()
        }
        BrokenRule::OutOfTurn => "is out of turn".to_owned(),
        BrokenRule::SeveralDiscs => "adds several discs at once".to_owned(),
        BrokenRule::NoRoom => "is in no column that has room".to_owned(),
        BrokenRule::Floats => "leaves its disc above an empty cell".to_owned(),
        BrokenRule::OtherAction { stated, dropped } => {
            format!("has the action {stated}, but its disc is in column {dropped}")
        }
    }
}

/// The value of the review's `grade` column.
pub fn grade(reviewed: &ReviewedMove) -> String {
    match &reviewed.verdict {
        MoveVerdict::Graded(review) => review.grade().to_string(),
        MoveVerdict::Illegal(_) => "illegal".to_owned(),
        MoveVerdict::Unread(_) => "unread".to_owned(),
        MoveVerdict::Unknown(_) => "unknown".to_owned(),
    }
}

/// Why a move is illegal or could not be graded. Empty for a graded move.
pub fn why_ungraded(reviewed: &ReviewedMove) -> String {
    match &reviewed.verdict {
        MoveVerdict::Graded(_) => String::new(),
        MoveVerdict::Illegal(Illegal::FullColumn) => IllegalMove::FullColumn.to_string(),
        MoveVerdict::Illegal(Illegal::NoSuchColumn(None)) => IllegalMove::NoSuchColumn.to_string(),
        MoveVerdict::Illegal(Illegal::NoSuchColumn(Some(text))) => format!("there is no column {text}"),
        MoveVerdict::Illegal(Illegal::GameOver) => IllegalMove::GameOver.to_string(),
        MoveVerdict::Illegal(Illegal::Step(step)) => format!("line {}: the move {}", step.line, broken_rule(step.rule)),
        MoveVerdict::Illegal(Illegal::Forfeit) => "the file says that this move was illegal, and forfeited the game".to_owned(),
        MoveVerdict::Unread(Some(text)) => format!("no column was found in {text}"),
        MoveVerdict::Unread(None) => "the record has no move".to_owned(),
        MoveVerdict::Unknown(Ungraded::Unsolved(unsolved)) => why_unknown((*unsolved).into()),
        MoveVerdict::Unknown(Ungraded::MovesNotShown) => {
            "the file does not show each move of this game; if it has a position and a move, name that with --field move=NAME".to_owned()
        }
        MoveVerdict::Unknown(Ungraded::OpenTurn) => "cannot tell whose turn it is; say so with --field player=NAME or --first".to_owned(),
        MoveVerdict::Unknown(Ungraded::NoMove) => "the game is over, and the record has no move".to_owned(),
    }
}
