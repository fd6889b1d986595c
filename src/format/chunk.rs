//! Reading a part of a file without waiting for the parts before it.
//!
//! A large file is cut into byte ranges, called chunks, which threads read at the same time. A cut usually falls
//! inside a record, so each chunk runs from the first record boundary in its range to the first boundary past it.
//!
//! To find that first boundary, [`ChunkSource::read_unconfirmed`] starts a few records early and throws those records
//! away, by which time it has almost always found where records really begin. [`ChunkSource::confirm`] then checks that
//! the chunk before ended at the same place and in the same state. If it did not, the chunk is read again from where
//! that one did end, so a wrong guess can cost time but never changes a row of the report.

use std::ops::Range;

use super::batch::{Batch, Need};
use super::dialect::Dialect;
use super::options::Options;
use super::state::ParserState;
use super::text::window::{Text, TextPosition};
use crate::record::Reading;

/// How far a file has been read, with all that is needed to go on from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub(super) position: TextPosition,
    pub(super) state: ParserState,
    /// How many boards lie before this place, counting those that gave an error.
    pub boards: u64,
}

impl Bookmark {
    pub fn offset(&self) -> u64 {
        self.position.offset
    }
}

/// A part of the file that is in memory and starts at a record boundary. Chunks are ranges of its bytes.
pub struct ChunkSource<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) options: &'a Options,
    pub(super) need: Need,
    pub(super) bytes: &'a [u8],
    /// Whether the file ends where `bytes` does.
    pub(super) is_last: bool,
    pub start: Bookmark,
}

/// Where [`ChunkSource::read_unconfirmed`] started and stopped reading a chunk, and the parser's state at both places.
/// The start may be wrong, and the line numbers are relative, until the chunk is confirmed.
pub struct UnconfirmedChunk {
    from: (TextPosition, ParserState),
    to: (TextPosition, ParserState),
}

/// How many bytes outside its range a chunk may look at.
#[derive(Clone, Copy, Debug)]
pub struct Margins {
    /// Before the range, to find a record boundary.
    pub before: usize,
    /// After the range, to finish the last record.
    pub after: usize,
}

impl ChunkSource<'_> {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Reads the chunk at `range` into `readings`, without knowing where the chunk before it ends. Pass the result to
    /// [`Self::confirm`]. `None` if the margins are not enough to find the chunk's start or its end.
    pub fn read_unconfirmed(
        &self,
        range: Range<usize>,
        margins: Margins,
        readings: &mut Vec<Reading>,
    ) -> Option<UnconfirmedChunk> {
        let mut from = (self.start.position, self.start.state);
        if let Some(early) = range.start.checked_sub(margins.before).filter(|early| *early > 0) {
            let sync_point =
                self.dialect.sync_point(&self.bytes[early..], margins.before, &from.1)?;
            from.0 =
                TextPosition { offset: self.start.offset() + (early + sync_point) as u64, line: 0 };
        }
        let from = self.read(from, range.start, margins, readings)?;
        Some(UnconfirmedChunk { from, to: self.read(from, range.end, margins, readings)? })
    }

    /// Finishes a chunk, given the `bookmark` at which the chunk before it ended, and returns the bookmark for the
    /// next one. If `guess` started at `bookmark`, its `readings` are kept and get their true line numbers. Otherwise
    /// they are read again, up to the first record boundary at or past `end`.
    ///
    /// `None` if a [`Reader`](super::Reader) has to take over, because the text ends or fails or a record is too
    /// long.
    pub fn confirm(
        &self,
        guess: Option<UnconfirmedChunk>,
        bookmark: Bookmark,
        end: usize,
        margins: Margins,
        readings: &mut Vec<Reading>,
    ) -> Option<Bookmark> {
        let (position, state) = match guess {
            Some(UnconfirmedChunk { from, to })
                if (from.0.offset, from.1) == (bookmark.offset(), bookmark.state) =>
            {
                let true_line = |line: u64| line - from.0.line + bookmark.position.line;
                readings.iter_mut().for_each(|reading| reading.renumber(true_line));
                (TextPosition { line: true_line(to.0.line), ..to.0 }, to.1)
            }
            _ => self.read((bookmark.position, bookmark.state), end, margins, readings)?,
        };
        let boards = readings.iter().filter(|reading| reading.line().is_some()).count();
        Some(Bookmark { position, state, boards: bookmark.boards + boards as u64 })
    }

    /// Overwrites `readings` with the records from `position` to the first record boundary at or past `end`, and
    /// returns the position and the state there. `None` if the text runs out first.
    fn read(
        &self,
        (position, mut state): (TextPosition, ParserState),
        end: usize,
        margins: Margins,
        readings: &mut Vec<Reading>,
    ) -> Option<(TextPosition, ParserState)> {
        let start = (position.offset - self.start.offset()) as usize;
        let limit = self.len().min(end.max(start) + margins.after);
        let mut text =
            Text::part(&self.bytes[start..limit], position, self.is_last && limit == self.len());
        readings.clear();
        let until = self.start.offset() + end as u64;
        let has_more = self.dialect.read(
            &mut text,
            &mut state,
            &mut Batch::new(self.options, self.need, until, readings),
        );
        (has_more && !text.is_cut_off()).then_some((text.position(), state))
    }
}
