//! What can be wrong with a board that was read: a [`Problem`], and the set of them that one board has.

use std::fmt;

use crate::game::legality::Reason;

/// Something wrong with a board that could be read. It displays as in the report, such as `wrong-label`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// A disc lies above an empty cell.
    Floating,
    /// The players' discs differ by more than one.
    Counts,
    /// Play went on after a win.
    PlayAfterWin,
    /// No order of turns gives the board. It is looked for with [`ReadOptions::legal`](crate::ReadOptions::legal).
    Unreachable,
    /// The file states a false result.
    WrongLabel,
    /// An answer key names another winner. Only the command has keys.
    Mismatch,
    /// A move is out of turn, or a board of a game does not follow from the one before it.
    BadStep,
    /// A program printed no answer. Only the command looks for answers.
    NoAnswer,
    /// An earlier board has this position or its mirror image. Only the command looks for those.
    Duplicate,
}

impl Problem {
    pub(crate) const ALL: [Self; 9] = [
        Self::Floating,
        Self::Counts,
        Self::PlayAfterWin,
        Self::Unreachable,
        Self::WrongLabel,
        Self::Mismatch,
        Self::BadStep,
        Self::NoAnswer,
        Self::Duplicate,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Floating => "floating",
            Self::Counts => "counts",
            Self::PlayAfterWin => "play-after-win",
            Self::Unreachable => "unreachable",
            Self::WrongLabel => "wrong-label",
            Self::Mismatch => "mismatch",
            Self::BadStep => "bad-step",
            Self::NoAnswer => "no-answer",
            Self::Duplicate => "duplicate",
        }
    }
}

impl From<Reason> for Problem {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Floating => Self::Floating,
            Reason::Counts => Self::Counts,
            Reason::BothWon
            | Reason::LoserMovedLast
            | Reason::NoLastMove
            | Reason::SurplusMoves(_) => Self::PlayAfterWin,
            Reason::WrongStarter | Reason::NoOrder => Self::Unreachable,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of [`Problem`]s. It displays as in the report, such as `floating;counts`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Problems(u16);

impl fmt::Debug for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Problems {
    pub(crate) fn add_if(&mut self, problem: Problem, is_present: bool) {
        self.0 |= u16::from(is_present) << problem as u8;
    }

    /// Whether `problem` is one of them.
    pub fn contains(self, problem: Problem) -> bool {
        self.0 & (1 << problem as u8) != 0
    }

    /// Each of them, in the report's order.
    pub fn iter(self) -> impl Iterator<Item = Problem> {
        Problem::ALL.into_iter().filter(move |problem| self.contains(*problem))
    }

    /// Whether nothing is wrong.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, problem)| {
            f.write_str(if index == 0 { "" } else { ";" }).and(f.write_str(problem.name()))
        })
    }
}
