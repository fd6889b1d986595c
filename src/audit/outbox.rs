//! Handing rows to the writer.

use crossbeam_channel::Sender;

use super::piece::RowBuffer;
use super::tally::Tally;

/// Why a file's audit ends early.
pub enum Stop {
    FileChanged,
    /// The writer has gone.
    RunEnded,
}

/// A batch's rows on their way to the writer.
pub struct Outbox<'a> {
    queue: &'a Sender<RowBuffer>,
    pub piece: RowBuffer,
    checkpoint: Checkpoint,
}

/// How much a piece held at some time.
#[derive(Default)]
struct Checkpoint {
    bytes: usize,
    tally: Tally,
    answered: usize,
    cards: usize,
    counts: usize,
}

impl<'a> Outbox<'a> {
    pub fn new(queue: &'a Sender<RowBuffer>, capacity: usize) -> Self {
        Self { queue, piece: RowBuffer::with_capacity(capacity), checkpoint: Checkpoint::default() }
    }

    /// Puts the rows so far out of the reach of [`Self::roll_back`].
    pub fn commit(&mut self) {
        let RowBuffer { bytes, tally, answered, cards, counts } = &self.piece;
        self.checkpoint = Checkpoint {
            bytes: bytes.len(),
            tally: tally.clone(),
            answered: answered.len(),
            cards: cards.len(),
            counts: counts.len(),
        };
    }

    /// Drops the rows that are neither committed nor sent, of which the last may be half written.
    pub fn roll_back(&mut self) {
        self.piece.bytes.truncate(self.checkpoint.bytes);
        self.piece.tally = self.checkpoint.tally.clone();
        self.piece.answered.truncate(self.checkpoint.answered);
        self.piece.cards.truncate(self.checkpoint.cards);
        self.piece.counts.truncate(self.checkpoint.counts);
    }

    pub fn send(&self, piece: RowBuffer) -> Result<(), Stop> {
        self.queue.send(piece).map_err(|_| Stop::RunEnded)
    }

    pub fn flush(&mut self) -> Result<(), Stop> {
        let tally = &self.piece.tally;
        if tally.files + tally.rows() == 0 {
            return Ok(());
        }
        let piece = std::mem::take(&mut self.piece);
        self.checkpoint = Checkpoint::default();
        self.send(piece)
    }
}
