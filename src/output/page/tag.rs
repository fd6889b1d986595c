//! The kinds of row that the page's list can be filtered by. A total links to the rows with its tag.

use std::fmt;

use serde::{Serialize, Serializer};

use super::text::disc_owner;
use crate::record::{ForfeitReason, Problem, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tag {
    Flagged,
    Passed,
    /// A test that was not passed, by a student who answered any.
    Failed,
    Missing,
    /// A file that answers no test.
    Extra,
    Problem(Problem),
    Conflict,
    Error,
    Line(Symbol),
    Draw,
    Unfinished,
    Forfeit(Option<ForfeitReason>),
    // The rest are about one player's part in a game.
    Won,
    Drawn,
    Lost,
    Forfeited,
    Mistake,
    Blunder,
    Illegal,
    Unread,
}

impl Tag {
    pub fn problems() -> impl Iterator<Item = Self> {
        Problem::ALL.into_iter().map(Self::Problem).chain([Self::Conflict, Self::Error])
    }

    pub fn forfeits() -> impl Iterator<Item = Self> {
        ForfeitReason::ALL.into_iter().map(Some).chain([None]).map(Self::Forfeit)
    }

    /// Every tag, in the order of the list's menu. The `winners` are the discs that have a line somewhere.
    pub fn all(winners: impl Iterator<Item = Symbol>) -> impl Iterator<Item = Self> {
        use Tag::*;
        [Failed, Flagged, Missing, Extra, Passed, Won, Drawn, Lost, Forfeited]
            .into_iter()
            .chain([Mistake, Blunder, Illegal, Unread])
            .chain(Self::problems())
            .chain(Self::forfeits())
            .chain(winners.map(Line))
            .chain([Draw, Unfinished])
    }

    /// Whether a row with it needs a look.
    pub fn is_fault(self) -> bool {
        use Tag::*;
        matches!(self, Missing | Extra | Problem(_) | Conflict | Error)
            || matches!(self, Mistake | Blunder | Illegal | Unread)
    }

    pub fn title(self) -> String {
        let title = match self {
            Self::Flagged => "Flagged",
            Self::Passed => "Passed",
            Self::Failed => "Failed",
            Self::Missing => "Missing",
            Self::Extra => "Answers no test",
            Self::Problem(Problem::Floating) => "Floating disc",
            Self::Problem(Problem::Counts) => "Uneven counts",
            Self::Problem(Problem::PlayAfterWin) => "Play after a win",
            Self::Problem(Problem::Unreachable) => "Unreachable",
            Self::Problem(Problem::WrongLabel) => "Wrong label",
            Self::Problem(Problem::Mismatch) => "Differs from the key",
            Self::Problem(Problem::BadStep) => "Bad step",
            Self::Problem(Problem::NoAnswer) => "No answer",
            Self::Problem(Problem::Duplicate) => "Duplicate",
            Self::Conflict => "Both have a line",
            Self::Error => "Error",
            Self::Line(disc) => return format!("{} has a line", disc_owner(disc)),
            Self::Draw => "Draw",
            Self::Unfinished => "Unfinished",
            Self::Forfeit(Some(ForfeitReason::Illegal)) => "Forfeit by an illegal move",
            Self::Forfeit(Some(ForfeitReason::Timeout)) => "Forfeit on time",
            Self::Forfeit(Some(ForfeitReason::Error)) => "Forfeit by an error",
            Self::Forfeit(None) => "Forfeit for another reason",
            Self::Won => "Won",
            Self::Drawn => "Drawn",
            Self::Lost => "Lost",
            Self::Forfeited => "Forfeited",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
            Self::Illegal => "Illegal move",
            Self::Unread => "Unread move",
        };
        title.to_owned()
    }
}

/// Its name in an address, which is the report's word where that has one.
impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flagged => "flagged",
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Missing => "missing",
            Self::Extra => "extra",
            Self::Problem(problem) => problem.name(),
            Self::Conflict => "conflict",
            Self::Error => "error",
            Self::Line(disc) => return write!(f, "win-{disc}"),
            Self::Draw => "draw",
            Self::Unfinished => "unfinished",
            Self::Forfeit(Some(reason)) => return write!(f, "forfeit-{reason}"),
            Self::Forfeit(None) => "forfeit-other",
            Self::Won => "won",
            Self::Drawn => "drawn",
            Self::Lost => "lost",
            Self::Forfeited => "forfeited",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::Illegal => "illegal",
            Self::Unread => "unread",
        })
    }
}

impl Serialize for Tag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
