//! The library's [`read`] function, and the iterator over a file's records that it returns.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use super::decode::{Decoded, decode};
use super::file_reader::{FileReader, Progress, Request};
use crate::format::{Options, ReadAs, Text};
use crate::record::{Format, PartName, ReadError, Reading, Record, Setting};

/// How much text is read at a time.
const BATCH_BYTES: usize = 16 << 10;

/// Reads the boards in `input`, which may be in any format that `fourscan audit` takes without flags:
/// text grids, move lists, tables or JSON, plain or gzipped. Spreadsheets and NumPy arrays need the default feature
/// `cli`. Use [`ReadOptions`](crate::ReadOptions) for a file whose fields cannot be guessed.
///
/// The input is streamed, and need not be buffered. A damaged board gives an error, and the boards after it
/// still follow. An input with no board gives one error.
///
/// ```
/// let games = "4455667\n44x3\n4453\n";
/// let winners: Vec<_> = fourscan::read(games.as_bytes())
///     .map(|record| record.map(|record| record.verdict().winner()).map_err(|error| error.line()))
///     .collect();
/// assert_eq!(winners, [Ok(Some(fourscan::Player::A)), Err(Some(2)), Ok(None)]);
/// ```
pub fn read<'a>(input: impl Read + Send + 'a) -> Records<'a> {
    let options = Options::default();
    Records::with_options(decode(Text::stream(input), &options, None), Cow::Owned(options))
}

/// The iterator that [`read`] gives.
///
/// ```
/// let records: fourscan::Records = fourscan::read(&b"4453\n445\n"[..]);
/// assert_eq!(records.count(), 2);
/// ```
pub struct Records<'a> {
    reader: FileReader<'a>,
    batch: std::vec::IntoIter<Reading>,
}

impl<'a> Records<'a> {
    pub(crate) fn new(file: impl Into<Decoded<'a>>, options: &'a Options) -> Self {
        Self::with_options(file.into(), Cow::Borrowed(options))
    }

    pub(crate) fn with_options(file: Decoded<'a>, options: Cow<'a, Options>) -> Self {
        Self {
            reader: FileReader::new(file, Request::cells(options)),
            batch: Vec::new().into_iter(),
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

    /// The format in which the last record was read. `None` before the first record, or if no format was accepted.
    pub(crate) fn format(&self) -> Option<Format> {
        self.reader.read_as().map(|read_as| read_as.format)
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.batch.len() == 0 && !self.reader.is_finished() {
            let mut readings = Vec::new();
            if let Progress::NoBoard(file) = self.reader.read_batch(BATCH_BYTES, &mut readings) {
                readings = file.errors;
            }
            self.batch = readings.into_iter();
        }
        self.batch
            .find_map(Reading::into_record)
            .or_else(|| self.reader.take_trailing_error().map(Err))
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("format", &self.format()).finish_non_exhaustive()
    }
}
