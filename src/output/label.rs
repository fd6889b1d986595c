//! Words the messages about wrong labels and wrong answers, such as "the field 'winner' says that R won, but G has
//! won". A label is a result that the file states for a board.

use crate::input::escape;
use crate::record::{
    Claim, Finding, GameResult, Label, OutputEnd, PrintedAnswer, Record, Role, ScoreCheck,
    Statement,
};
use crate::solve::Value;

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
pub fn no_answer<'a>(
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
pub fn wrong_answer<'a>(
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
