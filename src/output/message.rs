//! The report's `message` column.

use super::label::{NO_ANSWER, wrong_answer, wrong_labels};
use super::solution::why_unknown;
use super::story;
use crate::audit::{AnswerRow, Row};
use crate::game::legality::Legality;
use crate::input::escape;
use crate::record::{Finding, Problem, ReadError};

/// Whether there is nothing to say, as for nearly every row. It may give `false` though there is not.
#[inline(always)]
pub fn is_blank(finding: &Finding, row: &Row<'_>) -> bool {
    let is_plain =
        finding.solution.is_none() && matches!(finding.legality, None | Some(Legality::Yes(_)));
    is_plain
        && row.record.is_none_or(|record| finding.problems.is_empty() && record.episode.is_none())
}

/// A move after a win and a forfeit are told only if the row `is_game`.
pub fn of_finding(finding: &Finding, row: &Row<'_>, is_game: bool) -> String {
    let mut parts = Vec::new();
    if let Some(record) = row.record {
        let moves = story::bad_moves(record);
        let told = moves.iter().filter(|_| is_game || record.bad_step().is_some());
        parts.extend(told.map(|bad_move| story::bad_move(bad_move, record)));
    }
    match &finding.legality {
        _ if !parts.is_empty() => {}
        Some(Legality::No(reason)) => parts.push(reason.to_string()),
        Some(Legality::Unknown) => parts.push(Legality::OUT_OF_BUDGET.to_owned()),
        _ => {}
    }
    if let Some(record) = row.record {
        parts.extend(story::forfeit(record).filter(|_| is_game));
        parts.extend(wrong_labels(record, finding));
        // If the key agrees with the board, the wrong label has said it all.
        let key = row.expected.filter(|key| !key.agrees_with(finding.winner));
        parts.extend(key.and_then(|key| wrong_answer(record.answers(), key)));
        parts.extend(finding.problems.has(Problem::NoAnswer).then(|| NO_ANSWER.to_owned()));
    }
    let unknown = finding
        .solution
        .as_ref()
        .and_then(|solution| solution.value.err().or(solution.moves_unsolved.map(Into::into)));
    parts.extend(unknown.map(why_unknown));
    parts.dedup();
    parts.join("; ")
}

pub fn of_answer(row: &AnswerRow) -> String {
    let wrong = row.expected.and_then(|key| wrong_answer(row.answers.iter(), key));
    wrong.or(row.answers.is_empty().then(|| NO_ANSWER.to_owned())).unwrap_or_default()
}

/// What to add to an error about an illegal move, to say whose it was.
pub fn whose_move(error: &ReadError) -> String {
    let Some(seat) = error.illegal_move().map(|number| (number + 1) % 2) else {
        return String::new();
    };
    let name = error
        .details
        .as_ref()
        .and_then(|details| details.players.as_ref())
        .map(|names| names[seat].as_str());
    let name =
        name.map_or(String::new(), |name| format!(" ({})", escape::for_terminal(name.into())));
    format!("; it was played by {}{name}", seat + 1)
}
