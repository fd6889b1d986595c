//! Auditing one file: by the fast lane as far as it goes, and by the tolerant reader from there.

use crossbeam_channel::Sender;
use rayon::prelude::*;

use super::fast_lane::{self, Progress};
use super::rows::{Reporter, Rows};
use super::{Config, Helpers};
use crate::format::{Boards, ReadError, Record};
use crate::source::{ReadBuffer, Source, decode};
use crate::walk::Found;

/// Rows are handed to the writer once they make this many bytes.
pub const PIECE_BYTES: usize = 128 << 10;

/// The most boards, and about the most cells, that the tolerant reader gets ahead by.
const READ_AHEAD_BOARDS: usize = 4096;
const READ_AHEAD_CELLS: usize = 1 << 20;

/// Boards that one thread judges at a time.
const JUDGED_TOGETHER: usize = 256;

/// Why a file's audit ends early.
pub enum Stop {
    FileChanged,
    /// The writer has gone.
    RunEnded,
}

/// One thread's means of auditing files.
pub struct Worker<'a> {
    config: &'a Config,
    helpers: &'a Helpers,
    buffer: ReadBuffer,
    rows: Rows,
}

impl<'a> Worker<'a> {
    pub fn new(config: &'a Config, helpers: &'a Helpers) -> Self {
        Self { config, helpers, buffer: ReadBuffer::default(), rows: Rows::default() }
    }

    pub fn audit(&mut self, files: &[Found], queue: &Sender<Rows>) {
        let mut outbox = Outbox::new(queue, files.len());
        let _ = files
            .iter()
            .try_for_each(|found| self.audit_file(found, &mut outbox))
            .and_then(|()| outbox.send());
    }

    fn audit_file(&mut self, found: &Found, outbox: &mut Outbox<'_>) -> Result<(), Stop> {
        let reporter = Reporter::new(self.config, &found.path);
        let source = found.open().map_err(ReadError::of_file).and_then(|file| match file {
            Some(file) => {
                Ok(Source::new(file, found.is_regular(), self.config.map_policy, &mut self.buffer)?)
            }
            None => Ok(Source::stdin()?),
        });
        let error = match source {
            Ok(source) => match (FileAudit {
                source: &source,
                reporter: &reporter,
                helpers: self.helpers,
                rows: &mut self.rows,
                outbox,
            })
            .run()
            {
                Ok(()) => None,
                Err(Stop::FileChanged) => {
                    Some(ReadError::of_file("the file changed while it was being read"))
                }
                Err(Stop::RunEnded) => return Err(Stop::RunEnded),
            },
            Err(error) => Some(error),
        };
        if let Some(error) = error {
            self.rows = Rows::default();
            reporter.add_error(&mut outbox.rows, None, &error);
        }
        outbox.rows.tally.files += 1;
        Ok(())
    }
}

/// A batch's rows on their way to the writer.
pub struct Outbox<'a> {
    queue: &'a Sender<Rows>,
    rows: Rows,
}

impl<'a> Outbox<'a> {
    pub fn new(queue: &'a Sender<Rows>, files: usize) -> Self {
        Self { queue, rows: Rows::with_capacity(files * 128) }
    }

    fn push(&mut self, rows: &mut Rows) -> Result<(), Stop> {
        if self.rows.bytes.is_empty() && rows.bytes.len() >= PIECE_BYTES / 2 {
            return self.queue.send(std::mem::take(rows)).map_err(|_| Stop::RunEnded);
        }
        self.rows.append(rows);
        if self.rows.bytes.len() >= PIECE_BYTES / 2 { self.send() } else { Ok(()) }
    }

    pub fn send(&mut self) -> Result<(), Stop> {
        self.queue.send(std::mem::take(&mut self.rows)).map_err(|_| Stop::RunEnded)
    }
}

pub struct FileAudit<'a, 'o> {
    pub source: &'a Source<'a>,
    pub reporter: &'a Reporter<'a>,
    pub helpers: &'a Helpers,
    /// Rows that [`Self::release`] has yet to pass on.
    pub rows: &'a mut Rows,
    pub outbox: &'a mut Outbox<'o>,
}

impl FileAudit<'_, '_> {
    pub fn run(mut self) -> Result<(), Stop> {
        let options = &self.reporter.config.options;
        let mut decoded = decode(self.source.input());
        match fast_lane::run(&mut self, &mut decoded)? {
            Progress::Whole => Ok(()),
            Progress::Part(lattice, count) => {
                self.read(Boards::after_clean(decoded.text, options, lattice, count))
            }
            Progress::None => self.read(Boards::new(decoded.text, options)),
        }
    }

    /// Passes on [`Self::rows`] and then `pieces`, unless the bytes that they came from are in doubt.
    pub fn release(&mut self, pieces: impl IntoIterator<Item = Rows>) -> Result<(), Stop> {
        if self.source.has_changed() {
            return Err(Stop::FileChanged);
        }
        self.outbox.push(self.rows)?;
        pieces.into_iter().try_for_each(|mut piece| self.outbox.push(&mut piece))
    }

    /// Reading is sequential, as a board's meaning may rest on those before it. Judging overlaps it.
    fn read(&mut self, mut boards: Boards<'_>) -> Result<(), Stop> {
        let reporter = self.reporter;
        let mut records = read_ahead(&mut boards);
        while !records.is_empty() {
            let is_large =
                records.len() > JUDGED_TOGETHER || cells(&records[0]) >= READ_AHEAD_CELLS;
            let mut pieces = Vec::new();
            let judge = |records: &[Record]| {
                let mut rows = Rows::with_capacity(records.len() * reporter.row_bytes());
                records.iter().for_each(|record| reporter.add_record(&mut rows, record));
                rows
            };
            records = match is_large.then(|| self.helpers.pool()).flatten() {
                Some(pool) => pool.in_place_scope(|scope| {
                    scope.spawn(|_| {
                        pieces = records.par_chunks(JUDGED_TOGETHER).map(judge).collect()
                    });
                    read_ahead(&mut boards)
                }),
                None => {
                    records.drain(..).for_each(|record| reporter.add_record(self.rows, &record));
                    read_ahead(&mut boards)
                }
            };
            self.release(pieces)?;
        }
        // Whatever ended the reading may have been a cut.
        self.release([])
    }
}

fn cells(record: &Record) -> usize {
    record.reading.as_ref().map_or(0, |entry| entry.board.size().cells())
}

fn read_ahead(boards: &mut Boards<'_>) -> Vec<Record> {
    let (mut records, mut held_cells) = (Vec::new(), 0);
    while records.len() < READ_AHEAD_BOARDS
        && held_cells < READ_AHEAD_CELLS
        && let Some(record) = boards.next()
    {
        held_cells += cells(&record);
        records.push(record);
    }
    records
}
