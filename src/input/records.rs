//! [`Records`], the iterator over a file's boards, for the library and for commands that read a file on one thread.

use std::borrow::Cow;
use std::fmt;

use super::decode::Decoded;
use super::file_reader::{FileReader, Progress, Request};
use crate::format::{Options, ReadAs};
use crate::record::games::{self, GameRun};
use crate::record::{Criteria, Judge, PartName, ReadError, Reading, Record, Setting};

/// How much text is read at a time.
const BATCH_BYTES: usize = 16 << 10;

/// The iterator that [`read`](crate::read) gives.
pub struct Records<'a> {
    reader: FileReader<'a>,
    batch: std::vec::IntoIter<Reading>,
    /// How the library's records are judged. A command judges them itself.
    criteria: Option<Criteria>,
    is_last_only: bool,
    /// Whether the caller has said which disc is player A's.
    has_named_discs: bool,
    /// The game that the next board may continue.
    open: Option<GameRun>,
}

impl<'a> Records<'a> {
    /// Each board as it is in the file, with no problems found yet.
    pub(crate) fn new(file: impl Into<Decoded<'a>>, options: &'a Options) -> Self {
        Self::of(FileReader::new(file.into(), Request::cells(Cow::Borrowed(options))))
    }

    /// The records that `fourscan audit` would have rows for, with their problems.
    pub(super) fn judged(file: Decoded<'a>, options: Options, criteria: Criteria) -> Self {
        let (is_last_only, has_named_discs) = (options.last, options.symbols.is_some());
        let reader = FileReader::new(file, Request::cells(Cow::Owned(options)));
        Self { criteria: Some(criteria), is_last_only, has_named_discs, ..Self::of(reader) }
    }

    fn of(reader: FileReader<'a>) -> Self {
        Self {
            reader,
            batch: Vec::new().into_iter(),
            criteria: None,
            is_last_only: false,
            has_named_discs: false,
            open: None,
        }
    }

    /// The settings that spell out how the first part of the file will be read. Call it before the first record.
    pub(crate) fn settings_that_repeat(&mut self) -> Vec<Setting> {
        self.reader.settings_that_repeat()
    }

    /// The sheet or the array that the last record came from, in a file that has those.
    pub(crate) fn part_name(&self) -> Option<&PartName> {
        self.reader.part_name()
    }

    /// How the last record was read. `None` before the first record, or if no format was accepted.
    pub(crate) fn read_as(&self) -> Option<&ReadAs> {
        self.reader.read_as()
    }

    fn next_board(&mut self) -> Option<Reading> {
        while self.batch.len() == 0 && !self.reader.is_finished() {
            let mut readings = Vec::new();
            if let Progress::NoBoard(file) = self.reader.read_batch(BATCH_BYTES, &mut readings) {
                readings = file.errors;
            }
            self.batch = readings.into_iter();
        }
        self.batch.next()
    }

    /// The next board, or the last board of the next game if boards are joined into games.
    fn next_row(&mut self) -> Option<Reading> {
        if !self.criteria.is_some_and(|criteria| criteria.games) {
            return self.next_board();
        }
        let mut ended = None;
        while ended.is_none()
            && let Some(board) = self.next_board()
        {
            games::append(&mut self.open, GameRun::of(board, 0), |game| ended = Some(game));
        }
        ended.or_else(|| self.open.take()).map(|game| game.finish().0)
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = if self.is_last_only {
            std::iter::from_fn(|| self.next_row()).last()
        } else {
            self.next_row()
        };
        let Some(record) = row.and_then(Reading::into_record) else {
            return self.reader.take_trailing_error().map(Err);
        };
        let Some(criteria) = &self.criteria else { return Some(record) };
        Some(record.and_then(|mut record| {
            record.problems = Judge::new(criteria).judge_record(&record)?.problems;
            if !self.has_named_discs {
                record.put_usual_starter_first();
            }
            Ok(record)
        }))
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = self.read_as().map(|read_as| read_as.format);
        f.debug_struct("Records").field("format", &format).finish_non_exhaustive()
    }
}
