//! Handing rows to the writer.

use crossbeam_channel::Sender;

use super::piece::Piece;

/// Why a file's audit ends early.
pub enum Stop {
    FileChanged,
    /// The writer has gone.
    RunEnded,
}

/// A batch's rows on their way to the writer.
pub struct Outbox<'a> {
    pub queue: &'a Sender<Piece>,
    pub piece: Piece,
}

impl Outbox<'_> {
    pub fn send(&self, piece: Piece) -> Result<(), Stop> {
        self.queue.send(piece).map_err(|_| Stop::RunEnded)
    }

    pub fn flush(&mut self) -> Result<(), Stop> {
        let tally = &self.piece.tally;
        if tally.files + tally.boards + tally.errors == 0 {
            return Ok(());
        }
        let piece = std::mem::take(&mut self.piece);
        self.send(piece)
    }
}
