//! The results that a file states about a board, and which of them were found true or false.

use std::sync::Arc;

use super::claim::Claim;
use super::fault::Excerpt;
use super::role::Role;
use crate::solve::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The name of its field. `None` for a line of a transcript, such as `Red wins!`.
    pub field: Option<Arc<str>>,
    pub statement: Statement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// Who has won on this board.
    Winner(Claim),
    /// Who won the game that the board came from.
    Outcome(Claim),
    /// Who has won, by a line on this board or by a forfeit.
    Result(Claim),
    /// Who has won on this board, as a program printed it.
    Answer(PrintedAnswer),
    /// The value for the player to move.
    Value(Value),
    /// The value for the player who began, as the UCI data set states it.
    StarterValue(Value),
    /// A score, of which only the sign is checked unless exact scores are asked for.
    Score(i16),
    /// The score in a line such as `4453 -2`. It is always checked exactly, except that -1 and 1 may be
    /// mere values, as weak solvers write them.
    PonsScore(i16),
    /// Text that a field of this role cannot hold. It is false whenever the role is checked.
    Invalid(Role, Excerpt),
    /// A winner in terms that cannot be matched to the discs, such as a seat's number. It is never checked.
    Unmatched,
}

/// What a pattern has found in a program's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PrintedAnswer {
    Claim(Claim),
    /// It names no player, and does not say that nobody won.
    Other(Excerpt),
}

impl PrintedAnswer {
    pub fn of(text: &str) -> Self {
        Claim::parse(text).map_or_else(|| Self::Other(Excerpt::of(text)), Self::Claim)
    }

    pub fn claim(&self) -> Option<Claim> {
        if let Self::Claim(claim) = self { Some(*claim) } else { None }
    }

    pub fn agrees_with(&self, winner: Claim) -> bool {
        self.claim().is_some_and(|claim| claim.agrees_with(winner))
    }
}

impl Label {
    pub fn announced(claim: Claim) -> Self {
        Self { field: None, statement: Statement::Winner(claim) }
    }
}

/// What became of a record's labels. Bit `n` stands for its `n`th, and it never has more than eight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LabelChecks {
    checked: u8,
    wrong: u8,
}

impl LabelChecks {
    /// Checks each label for which `is_true` has an answer.
    #[inline]
    pub fn add(&mut self, labels: &[Label], is_true: impl Fn(&Statement) -> Option<bool>) {
        for (index, label) in labels.iter().enumerate() {
            let answer = is_true(&label.statement);
            self.checked |= u8::from(answer.is_some()) << index;
            self.wrong |= u8::from(answer == Some(false)) << index;
        }
    }

    pub fn checked_count(self) -> u32 {
        self.checked.count_ones()
    }

    pub fn any_wrong(self) -> bool {
        self.wrong != 0
    }

    pub fn wrong(self, labels: &[Label]) -> impl Iterator<Item = &Label> {
        let is_wrong = move |index: &usize| self.wrong & (1 << index) != 0;
        (0..labels.len()).filter(is_wrong).map(|index| &labels[index])
    }
}
