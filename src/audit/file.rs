//! Auditing one file after another.

use crossbeam_channel::Sender;

use super::chunks::{self, Cutting, Helpers};
use super::config::Config;
use super::piece::{Piece, Reporter};
use super::sink::Sink;
use crate::board::kernel::Scanner;
use crate::format::{self, Need, Reader, Text};
use crate::input::walk::Found;
use crate::input::{ReadBuffer, Source, decode};
use crate::record::{Fault, ReadError, Reading, limits};

/// Rows are handed to the writer once they make this many bytes.
const PIECE_BYTES: usize = 64 << 10;

/// How much of a file is read before its records' length is known.
const FIRST_BATCH_BYTES: usize = 16 << 10;

/// Why a file's audit ends early.
enum Stop {
    FileChanged,
    /// The writer has gone.
    RunEnded,
}

/// One thread's means of auditing files.
pub struct Worker<'a, S> {
    config: &'a Config,
    sink: &'a S,
    helpers: &'a Helpers,
    buffer: ReadBuffer,
    readings: Vec<Reading>,
}

impl<'a, S: Sink> Worker<'a, S> {
    pub fn new(config: &'a Config, sink: &'a S, helpers: &'a Helpers) -> Self {
        Self { config, sink, helpers, buffer: ReadBuffer::default(), readings: Vec::new() }
    }

    pub fn audit(&mut self, files: &[Found], queue: &Sender<Piece>) {
        let mut outbox = Outbox { queue, piece: Piece::with_capacity(files.len() * 128) };
        let audited = files.iter().try_for_each(|found| self.audit_file(found, &mut outbox));
        let _ = audited.and_then(|()| outbox.flush());
    }

    fn audit_file(&mut self, found: &Found, outbox: &mut Outbox<'_>) -> Result<(), Stop> {
        let reporter = Reporter::new(self.config, self.sink, &found.path);
        let error = match found.open(self.config.map_policy, &mut self.buffer) {
            Ok(source) => {
                let audit = FileAudit {
                    source: &source,
                    reporter: &reporter,
                    helpers: self.helpers,
                    outbox,
                    last: None,
                };
                match audit.run(&mut self.readings, None) {
                    Err(Stop::FileChanged) => Some(Fault::Changed.of_file()),
                    result => result.map(|()| None::<ReadError>)?,
                }
            }
            Err(error) => Some(error),
        };
        if let Some(error) = error {
            reporter.add(&mut outbox.piece, &[Reading::Error(error)], 0);
        }
        outbox.piece.tally.files += 1;
        Ok(())
    }
}

/// The rows of `bytes` as a file at `path`: by the careful readers alone, or cut into chunks of this size.
#[cfg(feature = "internals")]
pub fn audit_bytes(
    config: &Config,
    sink: &impl Sink,
    path: &str,
    bytes: &[u8],
    chunk_bytes: Option<usize>,
) -> Vec<u8> {
    static HELPERS: std::sync::LazyLock<Helpers> = std::sync::LazyLock::new(|| Helpers::new(2));
    let (queue, pieces) = crossbeam_channel::unbounded();
    let outbox = &mut Outbox { queue: &queue, piece: Piece::default() };
    let reporter = &Reporter::new(config, sink, path.as_ref());
    let audit = FileAudit {
        source: &Source::Whole(bytes),
        reporter,
        helpers: &HELPERS,
        outbox,
        last: None,
    };
    let cutting = |chunk_bytes| Cutting {
        chunk_bytes,
        margins: format::Margins { before: 2 * chunk_bytes, after: 200 },
    };
    let result = match chunk_bytes.map(cutting) {
        Some(cutting) => audit.run(&mut Vec::new(), Some(cutting)),
        None => audit.read(
            Reader::careful(decode(Text::whole(bytes)), &config.options),
            &mut Vec::new(),
            None,
        ),
    };
    assert!(result.and_then(|()| outbox.flush()).is_ok());
    pieces.try_iter().flat_map(|piece| piece.bytes).collect()
}

/// A batch's rows on their way to the writer.
struct Outbox<'a> {
    queue: &'a Sender<Piece>,
    piece: Piece,
}

impl Outbox<'_> {
    fn send(&self, piece: Piece) -> Result<(), Stop> {
        self.queue.send(piece).map_err(|_| Stop::RunEnded)
    }

    fn flush(&mut self) -> Result<(), Stop> {
        let piece = std::mem::take(&mut self.piece);
        self.send(piece)
    }
}

/// A file's final reading so far, and how many boards lie before it.
type Last = Option<(Reading, u64)>;

struct FileAudit<'a, 'o, 'r, S: Sink> {
    source: &'a Source<'a>,
    reporter: &'a Reporter<'r, S>,
    helpers: &'a Helpers,
    outbox: &'a mut Outbox<'o>,
    last: Last,
}

impl<S: Sink> FileAudit<'_, '_, '_, S> {
    /// Unless a `cutting` is given, the length of the records decides it.
    fn run(mut self, readings: &mut Vec<Reading>, cutting: Option<Cutting>) -> Result<(), Stop> {
        let (config, mut bytes) = (self.reporter.config, self.source.bytes());
        if let Some(board) = self.scan_alone(&mut bytes) {
            return self.report(&[board], 0);
        }
        self.read(Reader::new(decode(bytes), &config.options, config.need()), readings, cutting)
    }

    /// The file's only board, if that is a clean grid whose cells are not needed or are too many to hold.
    fn scan_alone(&self, bytes: &mut Text<'_>) -> Option<Reading> {
        let (config, source) = (self.reporter.config, self.source);
        let len = source
            .seekable_len()
            .filter(|len| config.need() == Need::Scan || *len > limits::HELD_CELLS)?;
        let scan = |scanner: &Scanner| match source {
            Source::Whole(bytes) => scanner.scan(bytes),
            _ => {
                let scan = || scanner.scan_in_parallel(source);
                self.helpers.pool().map_or_else(scan, |pool| pool.install(scan))
            }
        };
        format::scan_alone(bytes, source, len, &config.options, scan).map(Reading::Scanned)
    }

    /// Takes turns: a batch on this thread, which gets past whatever a chunk cannot, and then a window on all.
    fn read(
        mut self,
        mut reader: Reader<'_>,
        readings: &mut Vec<Reading>,
        fixed: Option<Cutting>,
    ) -> Result<(), Stop> {
        let mut batch_bytes = fixed.map_or(FIRST_BATCH_BYTES, |cutting| cutting.chunk_bytes);
        loop {
            let start = reader.bookmark();
            reader.read_batch(batch_bytes, readings);
            let length =
                (reader.bookmark().offset() - start.offset()) as usize / readings.len().max(1);
            if self.reporter.config.options.last {
                self.last = last_of(readings, start.boards).or(self.last);
            } else {
                self.report(readings, start.boards)?;
            }
            if reader.is_finished() {
                break;
            }
            let cutting = fixed.unwrap_or(Cutting::for_records(length.max(1)));
            batch_bytes = cutting.chunk_bytes;
            if self.helpers.are_many() {
                self.share_window(&mut reader, cutting)?;
            }
        }
        self.last.take().map_or(Ok(()), |(reading, boards)| self.report(&[reading], boards))
    }

    fn share_window(&mut self, reader: &mut Reader<'_>, cutting: Cutting) -> Result<(), Stop> {
        let (reporter, helpers) = (self.reporter, self.helpers);
        let Some(window) = reader.window(cutting.window_bytes(helpers)) else { return Ok(()) };
        let reached = if reporter.config.options.last {
            chunks::share(&window, cutting, helpers, last_of, |last| {
                self.last = last.or(self.last.take());
                Ok(())
            })
        } else {
            let judge = |readings: &mut Vec<Reading>, boards| {
                let mut piece = Piece::with_capacity(readings.len() * reporter.row_bytes);
                reporter.add(&mut piece, readings, boards);
                piece
            };
            chunks::share(&window, cutting, helpers, judge, |piece| {
                self.check_unchanged()?;
                if !self.outbox.piece.bytes.is_empty() {
                    self.outbox.flush()?;
                }
                self.outbox.send(piece)
            })
        }?;
        reader.resume_at(reached);
        Ok(())
    }

    fn report(&mut self, readings: &[Reading], boards: u64) -> Result<(), Stop> {
        self.check_unchanged()?;
        self.reporter.add(&mut self.outbox.piece, readings, boards);
        if self.outbox.piece.bytes.len() >= PIECE_BYTES { self.outbox.flush() } else { Ok(()) }
    }

    /// Fails if the bytes that have been read may be a mix of two versions of the file.
    fn check_unchanged(&self) -> Result<(), Stop> {
        if self.source.has_changed() { Err(Stop::FileChanged) } else { Ok(()) }
    }
}

fn last_of(readings: &mut Vec<Reading>, boards: u64) -> Last {
    let last = readings.pop()?;
    Some((last, boards + readings.iter().filter(|reading| reading.line().is_some()).count() as u64))
}
