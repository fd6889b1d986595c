//! Buffers a worker's rows and sends them to the writer thread. Rows that are not yet sent can be rolled back, so that
//! a panic leaves no half-written row in the report.

use crossbeam_channel::Sender;

use super::reporter::RowBuffer;
use super::tally::Tally;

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
