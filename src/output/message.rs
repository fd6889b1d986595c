//! Builds the text of the report's `message` column, which explains a row's problems in words.

use super::label::{no_answer, no_answer_for, winner, wrong_answer, wrong_labels};
use super::move_text;
use super::solution::why_unknown;
use crate::audit::{AnswerRow, Original, Row};
use crate::board::Player;
use crate::game::legality::Legality;
use crate::input::escape;
use crate::record::{Finding, Problem, ReadError, Seats};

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
        let moves = move_text::bad_moves(record);
        let reported = moves.iter().filter(|_| is_game || record.bad_step().is_some());
        parts.extend(reported.map(|bad_move| move_text::bad_move(bad_move, record)));
    }
    if parts.is_empty() {
        match &finding.legality {
            Some(Legality::No(reason)) => parts.push(reason.to_string()),
            Some(Legality::Unknown) => parts.push(Legality::OUT_OF_BUDGET.to_owned()),
            _ => {}
        }
    }
    if let Some(record) = row.record {
        parts.extend(move_text::forfeit(record).filter(|_| is_game));
        parts.extend(wrong_labels(record, finding, &winner));
        // If the key agrees with the board, the sentence on the wrong label has already reported the wrong answer.
        let key = row.expected.filter(|key| !key.agrees_with(finding.winner));
        parts.extend(key.and_then(|key| wrong_answer(record.answers(), key)));
        parts.extend(finding.problems.has(Problem::NoAnswer).then(|| no_answer_for(record)));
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
    wrong.or_else(|| row.problems.has(Problem::NoAnswer).then(lacking)).unwrap_or_default()
}

/// A suffix for an error about an illegal move, such as `; it was played by 2 (minimax)`. Empty for any other error.
pub fn whose_move(error: &ReadError) -> String {
    let Some(game) = &error.broken_game else { return String::new() };
    let seats = Seats::new(game.discs, Player::A, error.details.as_deref());
    game.discs[game.mover].map_or(String::new(), |disc| {
        format!("; it was played by {}", move_text::player(disc, &seats))
    })
}
