//! Makes the rows of a program's output that is judged only by the answers that it prints.
//!
//! Where the test has several boards, the n-th answer is for the n-th board. Where it has one, every answer is for that.

use std::collections::BTreeSet;

use super::reporter::Reporter;
use super::rows::RowBuffer;
use super::sink::{AnswerRow, AnyRow, Sink};
use crate::format::GivenFields;
use crate::record::{OutputEnd, PrintedAnswer, Problem, Problems, Seats};

/// The answers that count, out of all that an output prints. A program in an endless loop costs no memory.
pub struct Printed {
    /// The number of the test's last board.
    boards: u64,
    only_last: bool,
    answers: Vec<PrintedAnswer>,
}

impl Printed {
    pub fn add(&mut self, answer: PrintedAnswer) {
        if self.boards == 1 && self.only_last {
            self.answers.clear();
        }
        let is_wanted = match self.boards {
            // Two are enough to show that one is wrong.
            1 => self.answers.len() < 2 && answer.is_new(self.answers.iter().cloned()),
            // One more shows that there are too many, as a row that is not in the key.
            boards => (self.answers.len() as u64) <= boards,
        };
        self.answers.extend(is_wanted.then_some(answer));
    }
}

impl<S: Sink> Reporter<'_, S> {
    /// An empty list for this file's answers.
    pub fn printed(&self) -> Printed {
        let boards = self.tests.iter().flat_map(|tests| tests.numbers()).max().unwrap_or(1);
        Printed { boards, only_last: self.config.options.last, answers: Vec::new() }
    }

    /// Adds a row for each board of the file's test, by comparing what was `printed` with the key.
    pub fn add_answers(&self, rows: &mut RowBuffer, printed: &Printed, output_end: &OutputEnd) {
        let Printed { boards, answers, .. } = printed;
        rows.tally.answer_files += 1;
        if *boards == 1 {
            return self.add_answer_row(rows, None, answers, output_end);
        }
        let numbers = self.tests.iter().flat_map(|tests| tests.numbers());
        for number in BTreeSet::from_iter(numbers.chain(1..=answers.len() as u64)) {
            let answer =
                usize::try_from(number - 1).ok().and_then(|index| answers.get(index..=index));
            self.add_answer_row(rows, Some(number), answer.unwrap_or_default(), output_end);
        }
    }

    fn add_answer_row(
        &self,
        rows: &mut RowBuffer,
        number: Option<u64>,
        answers: &[PrintedAnswer],
        output_end: &OutputEnd,
    ) {
        let expected = self.expected(number.unwrap_or(1)).map(|word| Seats::UNKNOWN.winner(word));
        let mut problems = Problems::default();
        if let Some(expected) = expected {
            problems.add_if(
                Problem::Mismatch,
                answers.iter().any(|answer| answer.contradicts(expected)),
            );
            problems.add_if(Problem::NoAnswer, PrintedAnswer::is_lacking(answers.iter()));
        }
        let details = self.given.as_ref().map(GivenFields::details);
        let row = AnswerRow { number, answers, output_end, details, expected, problems };
        let (choice, is_flagged) = (self.config.choice, !problems.is_empty());
        rows.tally.count_answer(&row);
        let group = self.group.as_ref();
        self.count_row(rows, group, number, is_flagged, row.test_outcome());
        self.add_card(rows, AnyRow::Answer(&row), is_flagged);
        if !choice.only_totals && (is_flagged || !choice.only_flagged) {
            self.sink.add_other(&mut rows.bytes, &self.file, AnyRow::Answer(&row));
        }
    }
}
