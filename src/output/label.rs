//! Words the messages about wrong labels and wrong answers, such as "the field 'winner' says that R won, but G has
//! won". A label is a result that the file states for a board.

use crate::input::escape;
use crate::record::{Claim, Finding, Label, PrintedAnswer, Record, Role, ScoreCheck, Statement};
use crate::solve::Value;

/// A sentence for each of the record's labels that was found wrong.
pub fn wrong_labels<'a>(
    record: &'a Record,
    finding: &'a Finding,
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
            describe_statement(statement),
            describe_truth(statement, record, finding)
        )
    })
}

/// What the label says, worded to follow "says".
fn describe_statement(statement: &Statement) -> String {
    match statement {
        Statement::Answer(answer) => describe_answer(answer),
        Statement::Winner(claim) | Statement::Outcome(claim) | Statement::Result(claim) => {
            format!("that {} won", winner(*claim))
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
fn describe_truth(statement: &Statement, record: &Record, finding: &Finding) -> String {
    let solution = finding.solution.as_deref();
    match (statement, solution.map(|solution| solution.score_check)) {
        (Statement::Winner(_) | Statement::Answer(_) | Statement::Invalid(Role::Winner, _), _) => {
            if finding.winner == Claim::Both {
                "both have a line".to_owned()
            } else {
                format!("{} has won", winner(finding.winner))
            }
        }
        (
            Statement::Outcome(_) | Statement::Result(_) | Statement::Invalid(Role::Outcome, _),
            _,
        ) => {
            format!("{} won", winner(finding.result(record).unwrap_or(Claim::Nobody)))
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

pub const NO_ANSWER: &str = "no answer was found";

/// A sentence about the first of `answers` that differs from `key`. `None` if they all agree with it.
pub fn wrong_answer<'a>(
    mut answers: impl Iterator<Item = &'a PrintedAnswer>,
    key: Claim,
) -> Option<String> {
    let wrong = answers.find(|answer| !answer.agrees_with(key))?;
    Some(format!(
        "the answer says {}, but the key says that {} won",
        describe_answer(wrong),
        winner(key)
    ))
}

fn describe_answer(answer: &PrintedAnswer) -> String {
    match answer {
        PrintedAnswer::Claim(claim) => format!("that {} won", winner(*claim)),
        PrintedAnswer::Other(text) => text.to_string(),
    }
}

/// The winner as the subject of a sentence: a symbol, `both` or `nobody`.
pub fn winner(claim: Claim) -> String {
    if claim == Claim::Nobody { "nobody".to_owned() } else { claim.to_string() }
}
