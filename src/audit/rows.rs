//! Finished rows on their way from a worker to the writer thread: a [`RowBuffer`] holds some, and a [`RowSender`] sends
//! them. Rows that are not yet sent can be rolled back, so that a panic leaves no half-written row in the report.

use crossbeam_channel::Sender;

use super::cards::{Card, Interest};
use super::config::Config;
use super::grouping::Group;
use super::key::{Key, TestId};
use super::sink::{AnyRow, PageRow, Row, Sink};
use super::tally::Tally;
use super::totals::Count;
use crate::record::{Fault, Seats};

/// Consecutive rows of the report, together with all their effects on the run's counts. Nothing is counted until the
/// writer takes the buffer, so dropping it leaves no trace.
#[derive(Default)]
pub struct RowBuffer {
    /// The rows as the sink formatted them.
    pub bytes: Vec<u8>,
    pub tally: Tally,
    /// Rows drawn for the HTML page.
    pub cards: Vec<Card>,
    /// What these rows add to the totals of each group, or to none.
    pub counts: Vec<(Option<Group>, Count)>,
    /// Where each row's record is, if that is asked for.
    pub lines: Vec<RowLine>,
}

#[derive(Clone, Copy)]
pub struct RowLine {
    /// `None` for an error that concerns the whole file.
    pub line: Option<u64>,
    pub is_flagged: bool,
}

impl RowBuffer {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    /// Adds a card for the row that was counted last, unless there is no page or no room on it.
    pub fn add_card(&mut self, config: &Config, is_notable: bool, draw: impl FnOnce() -> String) {
        let Some(room) = &config.page else { return };
        let interest = if is_notable { Interest::Notable } else { Interest::Plain };
        self.tally.notable += u64::from(is_notable);
        if room.takes(interest) {
            self.cards.push(Card { number: self.tally.rows(), interest, json: draw() });
        }
    }

    /// About how many bytes it holds.
    pub fn size(&self) -> usize {
        const CARD_BYTES: usize = 512;
        self.bytes.len()
            + self.cards.len() * CARD_BYTES
            + size_of_val(&self.counts[..])
            + size_of_val(&self.lines[..])
    }

    /// Adds the error row for a test of the `key` that no file answers.
    pub fn add_unanswered(&mut self, config: &Config, sink: &impl Sink, key: &Key, id: TestId) {
        let test = &key.tests()[id];
        let error =
            if key.is_by_stem() { Fault::UnansweredTest } else { Fault::Unanswered(test.line) }
                .of_file();
        let row = Row {
            number: test.board,
            line: None,
            outcome: Err(&error),
            record: None,
            repeats: None,
            expected: Some(Seats::UNKNOWN.winner(test.winner)),
        };
        self.tally.count(&row);
        self.add_card(config, true, || {
            let (path, row) = (&test.path, AnyRow::Board(&row));
            sink.card(PageRow { path, row, group: None, test: Some(id), shares: &[] })
        });
        if !config.choice.only_totals {
            sink.add(&mut self.bytes, &sink.file(test.path.as_str().into()), &row);
        }
    }
}

/// Why a file's audit ends early.
pub enum Stop {
    FileChanged,
    /// The writer has stopped receiving, so the whole run is over.
    RunEnded,
}

/// Collects the rows of one batch of files, and sends them down that batch's queue.
pub struct RowSender<'a> {
    queue: &'a Sender<RowBuffer>,
    /// The rows that have not been sent yet.
    pub rows: RowBuffer,
    checkpoint: Checkpoint,
}

/// The tally and the lengths of a [`RowBuffer`] at the last commit.
#[derive(Default)]
struct Checkpoint {
    bytes: usize,
    tally: Tally,
    cards: usize,
    counts: usize,
    lines: usize,
}

impl<'a> RowSender<'a> {
    pub fn new(queue: &'a Sender<RowBuffer>, capacity: usize) -> Self {
        Self { queue, rows: RowBuffer::with_capacity(capacity), checkpoint: Checkpoint::default() }
    }

    /// Marks the rows so far as complete, so that [`Self::roll_back`] keeps them.
    pub fn commit(&mut self) {
        let RowBuffer { bytes, tally, cards, counts, lines } = &self.rows;
        self.checkpoint = Checkpoint {
            bytes: bytes.len(),
            tally: tally.clone(),
            cards: cards.len(),
            counts: counts.len(),
            lines: lines.len(),
        };
    }

    /// Drops the rows that are neither committed nor sent, of which the last may be half written.
    pub fn roll_back(&mut self) {
        self.rows.bytes.truncate(self.checkpoint.bytes);
        self.rows.tally = self.checkpoint.tally.clone();
        self.rows.cards.truncate(self.checkpoint.cards);
        self.rows.counts.truncate(self.checkpoint.counts);
        self.rows.lines.truncate(self.checkpoint.lines);
    }

    /// Sends `rows` directly, and blocks while the queue is full. Flush first to keep the report in order.
    pub fn send(&self, rows: RowBuffer) -> Result<(), Stop> {
        self.queue.send(rows).map_err(|_| Stop::RunEnded)
    }

    /// Sends the buffered rows, unless no row or file has been counted.
    pub fn flush(&mut self) -> Result<(), Stop> {
        let tally = &self.rows.tally;
        if tally.files + tally.rows() == 0 {
            return Ok(());
        }
        let rows = std::mem::take(&mut self.rows);
        self.checkpoint = Checkpoint::default();
        self.send(rows)
    }
}
