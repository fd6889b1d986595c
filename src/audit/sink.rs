//! Where findings go.

use std::borrow::Cow;

use crate::record::{Claim, Details, Finding, ReadError, Record};

/// All that is known about one board, or about why a file has none.
pub struct Row<'a> {
    /// The board's number in its file, from 1.
    pub number: Option<u64>,
    pub line: Option<u64>,
    pub outcome: Result<&'a Finding, &'a ReadError>,
    /// `None` for an error, and for a board whose cells were not kept.
    pub record: Option<&'a Record>,
    /// What the key says.
    pub expected: Option<Claim>,
}

impl Row<'_> {
    /// An error has them too, if its record could be split.
    pub fn details(&self) -> Option<&Details> {
        match self.outcome {
            Ok(_) => self.record?.details.as_deref(),
            Err(error) => error.details.as_deref(),
        }
    }

    pub fn is_flagged(&self) -> bool {
        self.outcome.ok().is_none_or(Finding::is_flagged)
    }
}

/// A flagged [`Row`] that is kept beyond its file.
pub struct Flagged {
    pub path: String,
    pub number: Option<u64>,
    pub line: Option<u64>,
    pub outcome: Result<Finding, ReadError>,
    pub record: Option<Record>,
    pub expected: Option<Claim>,
}

impl Flagged {
    /// A board with more cells is not kept.
    const MOST_CELLS: usize = 1 << 16;

    pub fn of(path: &str, row: &Row<'_>) -> Self {
        let record =
            row.record.filter(|record| record.board.size().cells() <= Self::MOST_CELLS).cloned();
        let outcome = row.outcome.cloned().map_err(ReadError::clone);
        Self {
            path: path.to_owned(),
            number: row.number,
            line: row.line,
            outcome,
            record,
            expected: row.expected,
        }
    }
}

/// Turns rows into bytes, on whichever thread judged them. The pipeline puts the bytes in order.
pub trait Sink: Send + Sync + 'static {
    /// What all the rows of one file have in common.
    type File<'a>: Sync;

    fn file<'a>(&self, path: Cow<'a, str>) -> Self::File<'a>;

    fn add(&self, out: &mut Vec<u8>, file: &Self::File<'_>, row: &Row<'_>);
}
