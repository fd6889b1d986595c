//! Audits one file: reads its boards in batches, has the reporter turn them into rows, and sends those to the writer.
//! The helper threads share the reading of a large file.

use std::borrow::Cow;

use super::chunks::{self, Chunking};
use super::file_review::FileReview;
use super::games::FilePart;
use super::key::Key;
use super::reporter::Reporter;
use super::rows::{RowSender, Stop};
use super::sink::Sink;
use crate::board::kernel::Scanner;
use crate::format::{self, MemoryBudget, Need, ReadAs, Text};
use crate::input::{
    AnswerPattern, Boardless, Decoded, FileReader, Progress, Request, Source, decode,
};
use crate::record::games::GameRun;
use crate::record::{Fault, ReadError, Reading, limits};

/// Rows are handed to the writer once they make this many bytes.
const FLUSH_BYTES: usize = 64 << 10;

/// The size of the first batch, which is read before the length of the file's records is known.
const FIRST_BATCH_BYTES: usize = 16 << 10;

/// The state of one file's audit.
pub struct FileAudit<'a, 'o, 'r, 's, S: Sink> {
    source: &'a Source<'s>,
    reporter: &'a Reporter<'r, S>,
    sender: &'a mut RowSender<'o>,
    /// With `--games`, the game that the next board may continue. With `--last`, the latest board.
    open: Option<GameRun>,
    review: FileReview,
    /// The kinds of format that the file's earlier parts were counted as.
    kinds: Vec<&'static str>,
}

impl<'a, 'o, 'r, 's, S: Sink> FileAudit<'a, 'o, 'r, 's, S> {
    pub fn new(
        source: &'a Source<'s>,
        reporter: &'a Reporter<'r, S>,
        sender: &'a mut RowSender<'o>,
    ) -> Self {
        Self {
            source,
            reporter,
            sender,
            open: None,
            review: FileReview::default(),
            kinds: Vec::new(),
        }
    }

    /// Audits the whole file. `readings` is a buffer to reuse. Tests pass a `chunking`, which is otherwise chosen from
    /// the length of the records.
    pub fn run(
        mut self,
        readings: &mut Vec<Reading>,
        chunking: Option<Chunking>,
        budget: &MemoryBudget,
    ) -> Result<(), Stop> {
        let (config, mut bytes) = (self.reporter.config, self.source.bytes());
        if self.reporter.is_extra() {
            self.sender.rows.tally.extra_files += 1;
            return Ok(());
        }
        if let Some(board) = self.scan_alone(&mut bytes) {
            self.sender.rows.tally.formats.count(&ReadAs::GRID);
            return self.report(&[board], 0);
        }
        let given = self.reporter.given.as_ref();
        let options = match given
            .map_or(Ok(Cow::Borrowed(&config.options)), |given| given.rules(&config.options))
        {
            Ok(options) => options,
            Err(error) => return self.report(&[Reading::Error(error)], 0),
        };
        let (file, key) = (decode(bytes, &options, Some(budget)), config.key.as_ref());
        let answer =
            config.answer.as_ref().map(|pattern| (pattern, key.is_some_and(Key::has_rewards)));
        // The tests have the boards, so nothing else that a student's program prints can cost a mark.
        if let Some(answer) = answer.filter(|_| key.is_some_and(Key::is_by_stem) && !options.games)
        {
            return self.report_answers(file, answer);
        }
        let need = if given.is_some() { Need::Cells } else { config.need() };
        let request = Request { options, need, answer, given, budget: Some(budget) };
        self.read(FileReader::new(file, request), readings, chunking)
    }

    /// Judges `file` only by the answers that the pattern finds in it.
    fn report_answers(
        mut self,
        file: Decoded<'_>,
        (pattern, are_rewards): (&AnswerPattern, bool),
    ) -> Result<(), Stop> {
        let mut printed = self.reporter.printed();
        let end = pattern.read_alone(file, are_rewards, |answer| printed.add(answer));
        self.check_unchanged()?;
        match end {
            Ok(end) => self.reporter.add_answers(&mut self.sender.rows, &printed, &end),
            Err(error) => self.report(&[Reading::Error(error)], 0)?,
        }
        Ok(())
    }

    /// The fast path for a file that is one clean grid, whose cells are not needed or are too many to hold. Returns
    /// `None` if the file has to be read in the ordinary way.
    fn scan_alone(&self, bytes: &mut Text<'_>) -> Option<Reading> {
        let (config, source) = (self.reporter.config, self.source);
        let len = source.seekable_len().filter(|len| {
            (config.need() == Need::Scan && self.reporter.given.is_none())
                || (*len > limits::HELD_CELLS && config.answer.is_none() && !config.choice.reviews)
        })?;
        let scan = |scanner: &Scanner| match source {
            Source::Whole(bytes) => scanner.scan(bytes),
            _ => {
                let scan = || scanner.scan_in_parallel(source);
                self.reporter.helpers.pool().map_or_else(scan, |pool| pool.install(scan))
            }
        };
        format::scan_alone(bytes, source, len, &config.options, scan).map(Reading::Scanned)
    }

    /// Reads the file to its end. It alternates between a batch on this thread, which can get past text that a chunk
    /// cannot, and a window of chunks on the helper threads. `fixed` overrides the choice of chunk size.
    pub fn read(
        mut self,
        mut reader: FileReader<'_>,
        readings: &mut Vec<Reading>,
        fixed: Option<Chunking>,
    ) -> Result<(), Stop> {
        let mut batch_bytes = fixed.map_or(FIRST_BATCH_BYTES, |chunking| chunking.chunk_bytes);
        loop {
            let progress = reader.read_batch(batch_bytes, readings);
            let record_count = readings.len().max(1);
            if reader.is_part_finished() {
                self.count_format(&reader);
            }
            match progress {
                Progress::NoBoard(file) => self.report_no_board(file)?,
                Progress::Read { bytes, boards_before } => {
                    self.report_batch(readings, boards_before, reader.is_finished())?;
                    if !reader.is_part_finished() {
                        let chunking =
                            fixed.unwrap_or(Chunking::for_records((bytes / record_count).max(1)));
                        batch_bytes = chunking.chunk_bytes;
                        self.read_window_in_parallel(&mut reader, chunking)?;
                    }
                }
            }
            if reader.is_finished() {
                break;
            }
        }
        if let Some(open) = self.open {
            self.reporter.close(open, &mut self.sender.rows);
        }
        if let Some(error) = reader.take_trailing_error() {
            self.reporter.add(&mut self.sender.rows, &[Reading::Error(error)], 0);
        }
        Ok(())
    }

    /// Makes the rows of `readings`, which come after `boards` boards in the file and may be its last.
    fn report_batch(
        &mut self,
        readings: &mut Vec<Reading>,
        boards: u64,
        is_last: bool,
    ) -> Result<(), Stop> {
        if let Some(pool) = self.reporter.config.review_pool() {
            self.check_unchanged()?;
            self.review.add(readings, is_last, pool, self.reporter, self.sender)
        } else if self.reporter.delays_rows() {
            self.send_part(self.reporter.part(readings, boards))
        } else {
            self.report(readings, boards)
        }
    }

    /// Counts the format of the part that has just ended, unless the file has had that kind before.
    fn count_format(&mut self, reader: &FileReader<'_>) {
        let Some(read_as) = reader.read_as().filter(|it| !self.kinds.contains(&it.kind)) else {
            return;
        };
        self.sender.rows.tally.formats.count(read_as);
        if !reader.is_finished() {
            self.kinds.push(read_as.kind);
        }
    }

    /// Handles a file with no board. It is skipped, or judged against the key by the answers that it prints, or
    /// reported as an error.
    fn report_no_board(
        &mut self,
        Boardless { mut errors, answers, output_end }: Boardless,
    ) -> Result<(), Stop> {
        let reporter = self.reporter;
        // A file that fourscan cannot open may well have boards.
        let is_unopened = |reading: &Reading| {
            matches!(reading, Reading::Error(ReadError { fault: Fault::OtherKind(..), .. }))
        };
        let is_boardless = !errors.iter().any(is_unopened);
        match (reporter.config.answer.is_some() && reporter.config.key.is_some()).then_some(answers)
        {
            answers
                if is_boardless
                    && reporter.may_skip()
                    && answers.as_ref().is_none_or(Vec::is_empty) =>
            {
                reporter.skip(&mut self.sender.rows)
            }
            Some(answers) => {
                let mut printed = reporter.printed();
                answers.into_iter().for_each(|answer| printed.add(answer));
                reporter.add_answers(&mut self.sender.rows, &printed, &output_end);
            }
            None => {
                self.sender.rows.tally.boardless_files += u64::from(is_boardless);
                if reporter.delays_rows() {
                    self.send_part(reporter.part(&mut errors, 0))?
                } else {
                    self.report(&errors, 0)?
                }
            }
        }
        Ok(())
    }

    /// Reads the next window on the helper threads, if there is one, and moves `reader` past what they read.
    fn read_window_in_parallel(
        &mut self,
        reader: &mut FileReader<'_>,
        chunking: Chunking,
    ) -> Result<(), Stop> {
        let (reporter, helpers) = (self.reporter, self.reporter.helpers);
        // Solving takes far longer than reading, and already spreads a batch's boards over the threads.
        if !helpers.is_parallel() || reporter.config.solvers.is_some() {
            return Ok(());
        }
        let window = chunking.window_bytes(helpers).and_then(|bytes| reader.window(bytes));
        let Some(window) = window else { return Ok(()) };
        // Duplicates are found in order, so then the helpers only read.
        let reached = if reporter.config.seen.is_some() {
            let work = |readings: &mut Vec<Reading>, boards| (std::mem::take(readings), boards);
            let take =
                |(mut readings, boards)| self.send_part(reporter.part(&mut readings, boards));
            chunks::read_in_parallel(&window, chunking, helpers, work, take)?
        } else {
            let work = |readings: &mut Vec<Reading>, boards| reporter.part(readings, boards);
            chunks::read_in_parallel(&window, chunking, helpers, work, |part| self.send_part(part))?
        };
        reader.resume_at(reached);
        Ok(())
    }

    /// Joins the next part of the file to the open game, and sends its rows to the writer.
    fn send_part(&mut self, FilePart { first, rows, ended, last }: FilePart) -> Result<(), Stop> {
        self.check_unchanged()?;
        self.reporter.join(&mut self.open, first, last, &mut self.sender.rows);
        self.reporter.add_games(&mut self.sender.rows, &ended);
        if self.sender.rows.size() >= FLUSH_BYTES {
            self.sender.flush()?;
        }
        if rows.tally.boards + rows.tally.errors > 0 {
            self.sender.flush()?;
            self.sender.send(rows)?;
        }
        Ok(())
    }

    /// Adds the rows of `readings`, which come after `boards` boards in the file, and flushes if enough have built up.
    fn report(&mut self, readings: &[Reading], boards: u64) -> Result<(), Stop> {
        self.check_unchanged()?;
        self.reporter.add(&mut self.sender.rows, readings, boards);
        if self.sender.rows.size() >= FLUSH_BYTES { self.sender.flush() } else { Ok(()) }
    }

    /// Fails if the bytes that have been read may be a mix of two versions of the file.
    fn check_unchanged(&self) -> Result<(), Stop> {
        if self.source.has_changed() { Err(Stop::FileChanged) } else { Ok(()) }
    }
}
