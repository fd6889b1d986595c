//! Auditing one file, on one thread or on all.

use super::chunks::{self, Cutting};
use super::games::GamesPart;
use super::outbox::{Outbox, Stop};
use super::piece::Reporter;
use super::review::FileReview;
use super::sink::Sink;
use crate::board::kernel::Scanner;
use crate::format::{self, MemoryBudget, Need, ReadAs, Reader, Text};
use crate::input::{Answers, Source, TrailingError, decode};
use crate::record::games::GameRun;
use crate::record::{ErrorKind, Reading, limits};

/// Rows are handed to the writer once they make this many bytes.
const PIECE_BYTES: usize = 64 << 10;

/// How much of a file is read before its records' length is known.
const FIRST_BATCH_BYTES: usize = 16 << 10;

pub struct FileAudit<'a, 'o, 'r, 's, S: Sink> {
    pub source: &'a Source<'s>,
    pub reporter: &'a Reporter<'r, S>,
    pub outbox: &'a mut Outbox<'o>,
    /// The board or the game that waits for what follows it.
    pub open: Option<GameRun>,
}

impl<S: Sink> FileAudit<'_, '_, '_, '_, S> {
    /// Unless a `cutting` is given, the length of the records decides it.
    pub fn run(
        mut self,
        readings: &mut Vec<Reading>,
        cutting: Option<Cutting>,
        budget: &MemoryBudget,
    ) -> Result<(), Stop> {
        let (config, mut bytes) = (self.reporter.config, self.source.bytes());
        if let Some(board) = self.scan_alone(&mut bytes) {
            self.outbox.piece.tally.formats.count(&ReadAs::GRID);
            return self.report(&[board], 0);
        }
        let text = decode(bytes).with_budget(budget);
        let trailing_error = TrailingError::of(&text);
        let (text, answers) = match &config.answer {
            Some(pattern) => {
                let (text, answers) = pattern.search(text);
                (text.with_budget(budget), Some(answers))
            }
            None => (text, None),
        };
        self.read(
            trailing_error,
            answers,
            Reader::new(text, &config.options, config.need()),
            readings,
            cutting,
        )
    }

    /// The file's only board, if that is a clean grid whose cells are not needed or are too many to hold.
    fn scan_alone(&self, bytes: &mut Text<'_>) -> Option<Reading> {
        let (config, source) = (self.reporter.config, self.source);
        let len = source.seekable_len().filter(|len| {
            config.need() == Need::Scan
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

    /// Takes turns: a batch on this thread, which gets past whatever a chunk cannot, and then a window on all.
    pub fn read(
        mut self,
        mut trailing_error: TrailingError,
        mut answers: Option<Answers>,
        mut reader: Reader<'_>,
        readings: &mut Vec<Reading>,
        fixed: Option<Cutting>,
    ) -> Result<(), Stop> {
        let (mut reported, mut review) = (0, FileReview::default());
        let mut batch_bytes = fixed.map_or(FIRST_BATCH_BYTES, |cutting| cutting.chunk_bytes);
        loop {
            let start = reader.bookmark();
            reader.read_batch(batch_bytes, readings);
            let length =
                (reader.bookmark().offset() - start.offset()) as usize / readings.len().max(1);
            let is_other = |reading: &Reading| matches!(reading, Reading::Error(error) if error.kind() == ErrorKind::NoBoard);
            if start.boards == 0 && reader.is_finished() && readings.iter().all(is_other) {
                self.report_no_board(readings, answers.as_mut())?;
                break;
            }
            // The answers hold the last board back, so the boards are numbered as they come out.
            let boards = answers.as_mut().map_or(start.boards, |answers| {
                answers.add_to(readings, reader.is_finished());
                let before = reported;
                reported +=
                    readings.iter().filter(|reading| reading.line().is_some()).count() as u64;
                before
            });
            if let Some(pool) = self.reporter.config.review_pool() {
                self.check_unchanged()?;
                review.add(readings, reader.is_finished(), pool, self.reporter, self.outbox)?;
            } else if self.reporter.holds_back() {
                self.take(self.reporter.part(readings, boards))?;
            } else {
                self.report(readings, boards)?;
            }
            if reader.is_finished() {
                break;
            }
            let cutting = fixed.unwrap_or(Cutting::for_records(length.max(1)));
            batch_bytes = cutting.chunk_bytes;
            // Solving dwarfs reading, and shares a batch's boards among the threads by itself.
            if self.reporter.helpers.are_many()
                && self.reporter.config.solvers.is_none()
                && answers.is_none()
            {
                self.share_window(&mut reader, cutting)?;
            }
        }
        reader.read_as().inspect(|read_as| self.outbox.piece.tally.formats.count(read_as));
        self.open.into_iter().for_each(|open| self.reporter.close(open, &mut self.outbox.piece));
        if let Some(error) = trailing_error.take() {
            self.reporter.add(&mut self.outbox.piece, &[Reading::Error(error)], 0);
        }
        Ok(())
    }

    /// `errors` say that the file has no board. With a key, what it prints can be judged without one.
    fn report_no_board(
        &mut self,
        errors: &mut Vec<Reading>,
        answers: Option<&mut Answers>,
    ) -> Result<(), Stop> {
        let reporter = self.reporter;
        match answers.filter(|_| reporter.config.key.is_some()).map(Answers::take_rest) {
            answers if reporter.may_skip() && answers.as_ref().is_none_or(Vec::is_empty) => {
                self.outbox.piece.tally.others += 1
            }
            Some(answers) => reporter.add_answers(&mut self.outbox.piece, answers),
            None if reporter.holds_back() => self.take(reporter.part(errors, 0))?,
            None => self.report(errors, 0)?,
        }
        Ok(())
    }

    fn share_window(&mut self, reader: &mut Reader<'_>, cutting: Cutting) -> Result<(), Stop> {
        let (reporter, helpers) = (self.reporter, self.reporter.helpers);
        let window = cutting.window_bytes(helpers).and_then(|bytes| reader.window(bytes));
        let Some(window) = window else { return Ok(()) };
        let work = |readings: &mut Vec<Reading>, boards| reporter.part(readings, boards);
        let reached = chunks::share(&window, cutting, helpers, work, |part| self.take(part))?;
        reader.resume_at(reached);
        Ok(())
    }

    fn take(&mut self, GamesPart { first, piece, last }: GamesPart) -> Result<(), Stop> {
        self.check_unchanged()?;
        self.reporter.join(&mut self.open, first, last, &mut self.outbox.piece);
        if piece.tally.boards + piece.tally.errors > 0 {
            self.outbox.flush()?;
            self.outbox.send(piece)?;
        }
        Ok(())
    }

    fn report(&mut self, readings: &[Reading], boards: u64) -> Result<(), Stop> {
        self.check_unchanged()?;
        self.reporter.add(&mut self.outbox.piece, readings, boards);
        if self.outbox.piece.size() >= PIECE_BYTES { self.outbox.flush() } else { Ok(()) }
    }

    /// Fails if the bytes that have been read may be a mix of two versions of the file.
    fn check_unchanged(&self) -> Result<(), Stop> {
        if self.source.has_changed() { Err(Stop::FileChanged) } else { Ok(()) }
    }
}
