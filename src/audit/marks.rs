//! Marks a student out of the tests that the key sets. Each pair of a student and a test has one result, however many
//! files or rows answer it, and a test that nothing answers is missing.

use std::collections::BTreeMap;

use super::key::TestId;

/// What one row says about one test. Of several, the greatest is the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Another row of the key took its place.
    Overridden,
    /// No answer was printed. Another file may have one, as when the test's input is handed in beside the output.
    Silent,
    Passed,
    /// The result is right, but the board has a problem.
    Flawed,
    Failed,
}

/// One student's results so far, each with its number of [silent](Outcome::Silent) rows.
#[derive(Default)]
pub struct Results(BTreeMap<TestId, (Outcome, u32)>);

impl Results {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, test: TestId, outcome: Outcome) {
        let (result, silent) = self.0.entry(test).or_insert((outcome, 0));
        *result = outcome.max(*result);
        *silent = silent.saturating_add(u32::from(outcome == Outcome::Silent));
    }

    /// The mark out of the tests that are `set`, and any others that have a result.
    pub fn mark(self, mut set: Vec<TestId>) -> Mark {
        set.extend(self.0.keys());
        set.sort_unstable();
        set.dedup();
        let mut mark = Mark::default();
        for test in set {
            let (result, silent) = self.0.get(&test).copied().unzip();
            match result {
                Some(Outcome::Overridden) => continue,
                Some(Outcome::Passed) => mark.score.passed += 1,
                _ => {
                    mark.failed.push(FailedTest { test, is_missing: result.is_none() });
                    mark.silent_rows += u64::from(silent.unwrap_or(0));
                }
            }
            mark.score.tests += 1;
            mark.score.missing += u64::from(result.is_none());
            mark.score.flawed += u64::from(result == Some(Outcome::Flawed));
        }
        mark
    }
}

#[derive(Default)]
pub struct Mark {
    pub score: Score,
    /// The tests that were not passed, in the key's order.
    pub failed: Vec<FailedTest>,
    /// The rows with no answer, for those tests.
    pub silent_rows: u64,
}

impl Mark {
    /// Whether any test has a file.
    pub fn is_present(&self) -> bool {
        self.score.missing < self.score.tests
    }
}

pub struct FailedTest {
    pub test: TestId,
    /// Whether no file answers it.
    pub is_missing: bool,
}

/// How many tests a student or a whole class had, and what became of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub tests: u64,
    pub passed: u64,
    pub flawed: u64,
    pub missing: u64,
}

impl Score {
    pub fn add(&mut self, other: Self) {
        self.tests += other.tests;
        self.passed += other.passed;
        self.flawed += other.flawed;
        self.missing += other.missing;
    }

    /// Whether each test has the right result, even if on a board with a problem.
    pub fn is_all_right(self) -> bool {
        self.passed + self.flawed == self.tests
    }
}
