//! Words what is wrong with a row, for the reports' `message` column, for `show` and for the page: wrong labels and
//! answers, moves that broke the rules, forfeits, and reviewed moves that have no grade.

use std::borrow::Cow;

use super::words::why_unknown;
use crate::audit::{AnswerRow, Original, Row};
use crate::board::Player;
use crate::game::IllegalMove;
use crate::game::legality::Legality;
use crate::input::escape;
use crate::record::review::{Illegal, MoveVerdict, ReviewedMove, Ungraded};
use crate::record::{
    BadMove, BrokenRule, Claim, Finding, ForfeitReason, GameResult, Label, OutputEnd,
    PrintedAnswer, Problem, ReadError, Record, Role, ScoreCheck, Seats, Statement, Symbol,
};
use crate::solve::Value;

/// A quick test that the message is empty, as it is for nearly every row. `false` only means that it may not be.
#[inline(always)]
pub fn is_blank(finding: &Finding, row: &Row<'_>) -> bool {
    let is_plain =
        finding.solution.is_none() && matches!(finding.legality, None | Some(Legality::Yes(_)));
    is_plain
        && row.record.is_none_or(|record| finding.problems.is_empty() && record.forfeit.is_none())
}

/// The message for a judged board. `is_game` says that the row stands for a whole game. Only then does the message
/// mention a forfeit, or a move after a win in a record that has no bad step.
pub fn of_finding(finding: &Finding, row: &Row<'_>, is_game: bool) -> String {
    let mut parts = Vec::new();
    if let Some(record) = row.record {
        let moves = bad_moves(record);
        let reported = moves.iter().filter(|_| is_game || record.bad_step().is_some());
        parts.extend(reported.map(|it| bad_move(it, record)));
    }
    if parts.is_empty() {
        match &finding.legality {
            Some(Legality::No(reason)) => parts.push(reason.to_string()),
            Some(Legality::Unknown) => parts.push(Legality::OUT_OF_BUDGET.to_owned()),
            _ => {}
        }
    }
    if let Some(record) = row.record {
        parts.extend(forfeit(record).filter(|_| is_game));
        parts.extend(wrong_labels(record, finding, &winner));
        // If the key agrees with the board, the sentence on the wrong label has already reported the wrong answer.
        let key = row.expected.filter(|key| !key.agrees_with(finding.winner));
        parts.extend(key.and_then(|key| wrong_answer(record.answers(), key)));
        parts.extend(finding.problems.contains(Problem::NoAnswer).then(|| no_answer_for(record)));
    }
    parts.extend(row.repeats.map(repeats));
    let unknown = finding
        .solution
        .as_ref()
        .and_then(|solution| solution.value.err().or(solution.moves_unsolved.map(Into::into)));
    parts.extend(unknown.map(why_unknown));
    parts.dedup();
    parts.join("; ")
}

/// Says which earlier row has the position of a duplicate.
pub fn repeats(Original { path, line, is_mirrored }: &Original) -> String {
    let what = match is_mirrored {
        true => "the mirror image of the position on",
        false => "the same position as",
    };
    format!("{what} line {line} of {}", escape::inner_cells(escape::for_terminal((**path).into())))
}

/// The message for a file that has no board, and is judged only by the answer that it prints.
pub fn of_answer(row: &AnswerRow<'_>) -> String {
    let wrong = row.expected.and_then(|key| wrong_answer(row.answers.iter(), key));
    let lacking = || no_answer(row.answers.iter(), Some(row.output_end));
    wrong.or_else(|| row.problems.contains(Problem::NoAnswer).then(lacking)).unwrap_or_default()
}

/// A suffix for an error about an illegal move, such as `; it was played by 2 (minimax)`. Empty for any other error.
pub fn whose_move(error: &ReadError) -> String {
    let Some(game) = &error.broken_game else { return String::new() };
    let seats = Seats::new(game.discs, Player::A, error.details.as_deref());
    game.discs[game.mover]
        .map_or(String::new(), |disc| format!("; it was played by {}", player(disc, &seats)))
}

/// A sentence for each of the record's labels that was found wrong. It calls a winner what `name` does.
pub fn wrong_labels<'a>(
    record: &'a Record,
    finding: &'a Finding,
    name: &'a dyn Fn(Claim) -> String,
) -> impl Iterator<Item = String> + 'a {
    finding.labels.wrong(&record.labels).map(|Label { field, statement }| {
        let source = match field.as_deref() {
            None if matches!(statement, Statement::Answer(_)) => "the answer".to_owned(),
            None => "the file".to_owned(),
            Some(number) if number.parse::<usize>().is_ok() => format!("field {number}"),
            Some(name) => format!("the field '{}'", escape::for_terminal(name.into())),
        };
        format!(
            "{source} says {}, but {}",
            describe_statement(statement, name),
            describe_truth(statement, record, finding, name)
        )
    })
}

/// What the label says, worded to follow "says".
fn describe_statement(statement: &Statement, name: &dyn Fn(Claim) -> String) -> String {
    match statement {
        Statement::Answer(PrintedAnswer::Other(text)) | Statement::SomeoneWon(text) => {
            text.to_string()
        }
        Statement::Answer(PrintedAnswer::Claim(claim))
        | Statement::Winner(claim)
        | Statement::Outcome(claim)
        | Statement::Result(claim) => {
            format!("that {} won", name(*claim))
        }
        Statement::Value(value) => {
            format!("that this is a {} for the player to move", value.name())
        }
        Statement::StarterValue(value) => {
            format!("that this is a {} for the first player", value.name())
        }
        Statement::Score(score) | Statement::PonsScore(score) => {
            format!("that the score is {score}")
        }
        Statement::Invalid(role, text) => format!("{text}, which is no {role}"),
        Statement::Unmatched => "something else".to_owned(),
    }
}

/// What is really the case, worded to follow "but".
fn describe_truth(
    statement: &Statement,
    record: &Record,
    finding: &Finding,
    name: &dyn Fn(Claim) -> String,
) -> String {
    let solution = finding.solution.as_deref();
    match (statement, solution.map(|solution| solution.score_check)) {
        (
            Statement::Winner(_)
            | Statement::Answer(_)
            | Statement::SomeoneWon(_)
            | Statement::Invalid(Role::Winner, _),
            _,
        ) => {
            if finding.winner == Claim::Both {
                "both have a line".to_owned()
            } else {
                format!("{} has won", name(finding.winner))
            }
        }
        (
            Statement::Outcome(_) | Statement::Result(_) | Statement::Invalid(Role::Outcome, _),
            _,
        ) => {
            format!(
                "{} won",
                name(GameResult::of(finding, Some(record)).winner().unwrap_or(Claim::Nobody))
            )
        }
        (Statement::Score(_) | Statement::PonsScore(_), Some(ScoreCheck::Wrong(Some(score)))) => {
            format!("it is {score}")
        }
        _ => match solution.map(|solution| (solution.value, solution.ending)) {
            Some((Ok(Claim::Nobody), _)) => "perfect play gives a draw".to_owned(),
            Some((Ok(claim), Some(ending))) => {
                let side = if ending.value == Value::Win {
                    "who is to move"
                } else {
                    "who has just moved"
                };
                format!("{claim}, {side}, wins with perfect play")
            }
            Some((Ok(claim), None)) => format!("{claim} wins with perfect play"),
            _ => "perfect play gives another".to_owned(),
        },
    }
}

/// Says why `answers` give no result. `output_end` tells a crash from an empty file and from odd wording.
fn no_answer<'a>(
    mut answers: impl Iterator<Item = &'a PrintedAnswer>,
    output_end: Option<&OutputEnd>,
) -> String {
    match (answers.find(|answer| answer.claim().is_none()), output_end) {
        (Some(PrintedAnswer::Other(text)), _) => format!("the answer {text} names no player"),
        (_, Some(end)) if end.text.is_empty() => {
            "no answer was found: the output is empty".to_owned()
        }
        (_, Some(end)) => format!("no answer was found: the output ends with {end}"),
        (_, None) => "no answer was found".to_owned(),
    }
}

/// The same for the answers below a board.
pub fn no_answer_for(record: &Record) -> String {
    no_answer(
        record.answers(),
        record.details.as_ref().and_then(|details| details.output_end.as_ref()),
    )
}

/// A sentence about the first of `answers` that contradicts `key`, if one does.
fn wrong_answer<'a>(
    mut answers: impl Iterator<Item = &'a PrintedAnswer>,
    key: Claim,
) -> Option<String> {
    let wrong = answers.find(|answer| answer.contradicts(key))?.claim()?;
    Some(format!(
        "the answer says that {} won, but the key says that {} won",
        winner(wrong),
        winner(key)
    ))
}

/// The winner as the subject of a sentence: a symbol, `both` or `nobody`.
pub fn winner(claim: Claim) -> String {
    if claim == Claim::Nobody { "nobody".to_owned() } else { claim.to_string() }
}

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
