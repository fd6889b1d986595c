//! Labels are the results that a file states about a board, such as a `winner` column or a line `Red wins!`. `judge`
//! and `appraise` check them, and [`LabelChecks`] records which were wrong.

use std::sync::Arc;

use super::claim::Claim;
use super::fault::Excerpt;
use super::role::Role;
use crate::solve::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The name of the field that holds the label. `None` for a line of a transcript, such as `Red wins!`.
    pub field: Option<Arc<str>>,
    pub statement: Statement,
}

/// What a label asserts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// Who has won on this board.
    Winner(Claim),
    /// Who won the game that the board came from.
    Outcome(Claim),
    /// Who has won, by a line on this board or by a forfeit. It comes from the rewards of a Kaggle episode.
    Result(Claim),
    /// Who has won on this board, as a program printed it.
    Answer(PrintedAnswer),
    /// An announcement that one of the players has won, where the transcript does not show who has which disc.
    SomeoneWon(Excerpt),
    /// The result under perfect play for the player to move.
    Value(Value),
    /// The result under perfect play for the player who began, as the UCI data set states it.
    StarterValue(Value),
    /// A score, of which only the sign is checked unless exact scores are asked for.
    Score(i16),
    /// The score in a line of Pascal Pons's format, such as `4453 -2`. It is checked exactly. The exceptions are -1
    /// and 1, which weak solvers write for any loss or win: those are checked like [`Self::Score`].
    PonsScore(i16),
    /// Text that is not valid for a field of this role. It counts as wrong whenever labels of that role are checked.
    Invalid(Role, Excerpt),
    /// A winner in terms that cannot be matched to the discs, such as a seat's number. It is never checked.
    Unmatched,
}

/// The answer that the `--answer` pattern found in a program's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PrintedAnswer {
    Claim(Claim),
    /// Text that neither names a player nor says that nobody won.
    Other(Excerpt),
}

impl PrintedAnswer {
    pub fn claim(&self) -> Option<Claim> {
        if let Self::Claim(claim) = self { Some(*claim) } else { None }
    }

    /// Whether it names a result other than `winner`. Text that names none is no answer, rather than a wrong one.
    pub fn contradicts(&self, winner: Claim) -> bool {
        self.claim().is_some_and(|claim| !claim.agrees_with(winner))
    }

    /// Whether it says something that none of the `known` answers does.
    pub fn is_new(&self, mut known: impl Iterator<Item = Self>) -> bool {
        let is_same = |known: Self| match known.claim().zip(self.claim()) {
            Some((known, own)) => known.agrees_with(own),
            None => known == *self,
        };
        !known.any(is_same)
    }

    /// Whether there are no `answers`, or one of them names no result.
    pub fn is_lacking<'a>(answers: impl Iterator<Item = &'a Self>) -> bool {
        let mut answers = answers.peekable();
        answers.peek().is_none() || answers.any(|answer| answer.claim().is_none())
    }
}

impl Label {
    /// The label for a line of a transcript, such as `Red wins!`.
    pub fn announced(claim: Claim) -> Self {
        Self { field: None, statement: Statement::Winner(claim) }
    }
}

/// Which of a record's labels were checked, and which were wrong. Bit `n` of each mask stands for label `n`. A record
/// never has more than sixteen labels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LabelChecks {
    checked: u16,
    wrong: u16,
}

impl LabelChecks {
    /// Records the result of `is_true` for each label. It returns `None` for a label that it cannot check.
    #[inline]
    pub fn add(&mut self, labels: &[Label], is_true: impl Fn(&Statement) -> Option<bool>) {
        for (index, label) in labels.iter().enumerate() {
            let answer = is_true(&label.statement);
            self.checked |= u16::from(answer.is_some()) << index;
            self.wrong |= u16::from(answer == Some(false)) << index;
        }
    }

    pub fn checked_count(self) -> u32 {
        self.checked.count_ones()
    }

    pub fn any_wrong(self) -> bool {
        self.wrong != 0
    }

    /// The labels that were found wrong. `labels` must be the list that was passed to [`Self::add`].
    pub fn wrong(self, labels: &[Label]) -> impl Iterator<Item = &Label> {
        let is_wrong = move |index: &usize| self.wrong & (1 << index) != 0;
        (0..labels.len()).filter(is_wrong).map(|index| &labels[index])
    }
}
