//! The first words of the page, which answer the job: how the class did, who leads, or how much is wrong.

use super::tables::ranking;
use super::text::{counted, number, points, user_text};
use crate::audit::{Audited, Config, Counted, GroupTotal, Tally, Totals};

pub struct Headline {
    pub answer: String,
    /// What it was counted from.
    pub basis: String,
}

impl Headline {
    pub fn of(audited: &Audited, config: &Config) -> Self {
        let (tally, totals) = (&audited.tally, audited.totals.as_ref());
        let files = counted(tally.files - tally.skipped_files, "file");
        let rows = counted(tally.boards, if config.options.games { "game" } else { "board" });
        let plain =
            |answer: &str| Self { answer: answer.to_owned(), basis: format!("In {files}.") };
        if let Some(score) = audited.score().filter(|_| tally.keyed > 0) {
            let answer =
                format!("{} of {} passed", number(score.passed), counted(score.tests, "test"));
            return match totals.filter(|it| it.counted == Counted::Marks && !it.groups.is_empty()) {
                Some(class) => Self { answer, basis: describe_class(class) },
                None => plain(&answer),
            };
        }
        if let Some(answer) = totals.and_then(leaders) {
            let notable = counts(&[
                (tally.forfeits(), "forfeited"),
                (tally.flagged - tally.errors, "flagged"),
                (tally.errors, "more with an error"),
            ]);
            return Self { answer, basis: format!("{rows} in {files}{notable}.") };
        }
        if tally.files == 0 {
            Self { answer: "No files were found".to_owned(), basis: String::new() }
        } else if config.key.is_some() {
            plain("Nothing was graded: the key matches no result")
        } else if tally.rows() == 0 {
            plain("Nothing was checked: no file has a board")
        } else if config.choice.reviews {
            plain(&mistakes(tally))
        } else {
            plain(&faults(tally, &rows))
        }
    }
}

/// Those of `counts` that are not 0, to go at the end of a sentence.
fn counts(counts: &[(u64, &str)]) -> String {
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    counts.map(|(count, what)| format!(", {} {what}", number(*count))).collect()
}

fn describe_class(class: &Totals) -> String {
    let count = |holds: fn(&GroupTotal) -> bool| {
        class.groups.iter().filter(|(_, it)| holds(it)).count() as u64
    };
    let full = count(|it| it.mark.score.tests > 0 && it.mark.failed.is_empty());
    let absent = count(|it| it.mark.score.tests > 0 && !it.mark.is_present());
    let absent = counts(&[(absent, "with every test missing")]);
    format!("{}: {} with full marks{absent}.", counted(count(|_| true), "student"), number(full))
}

/// Who has the most points, if players have any.
fn leaders(totals: &Totals) -> Option<String> {
    let ranking = ranking(totals);
    let halves = Some(ranking.first()?.total.games.half_points()).filter(|halves| *halves > 0)?;
    let score = format!("{} point{}", points(halves), if halves > 2 { "s" } else { "" });
    let name = |place: usize| user_text(ranking[place].name);
    Some(match ranking.iter().take_while(|place| place.rank == 1).count() {
        1 => format!("{} leads with {score}", name(0)),
        2 => format!("{} and {} share the lead with {score}", name(0), name(1)),
        many => format!("{} share the lead with {score}", counted(many as u64, "player")),
    })
}

fn mistakes(tally: &Tally) -> String {
    let moves = tally.moves;
    let others = counts(&[
        (moves.illegal, "illegal"),
        (moves.unread, "unread"),
        (moves.unknown, "ungraded"),
    ]);
    match moves.ok + moves.mistakes + moves.lost {
        0 => format!("No move could be graded{others}"),
        graded => format!(
            "{} in {}{others}",
            counted(moves.mistakes, "mistake"),
            counted(graded, "graded move")
        ),
    }
}

/// `rows` says how many boards or games were read.
fn faults(tally: &Tally, rows: &str) -> String {
    let (errors, forfeits) = (counted(tally.errors, "error"), counted(tally.forfeits(), "forfeit"));
    let answer = match (tally.boards, tally.flagged - tally.errors) {
        (0, _) => return format!("Nothing could be read: {errors}"),
        (_, 0) if tally.errors + tally.forfeits() == 0 => {
            return format!("Nothing is wrong with {rows}");
        }
        (_, 0) => rows.to_owned(),
        (_, faulty) => format!("{} of {rows} flagged", number(faulty)),
    };
    let others = [(tally.forfeits(), forfeits), (tally.errors, errors)];
    others
        .iter()
        .filter(|(count, _)| *count > 0)
        .fold(answer, |answer, (_, what)| format!("{answer}, {what}"))
}
