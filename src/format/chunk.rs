//! Reading a part of a file without waiting for the parts before it.
//!
//! A chunk holds the records that end after the first record bound in its range, up to the first bound
//! past it. To find that first bound, a reader starts a few records early and falls into step. This is a
//! guess, which the chunk before confirms by ending there in the same state. If it does not, the chunk is
//! read again from where that one did end, so the guess can cost time but never a row.

use std::ops::Range;

use super::batch::{Batch, Need};
use super::dialect::Dialect;
use super::guess::Remedies;
use super::options::Options;
use super::state::ParserState;
use super::text::window::{Text, TextPosition};
use crate::record::Reading;

/// How far a file has been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    pub(super) position: TextPosition,
    pub(super) state: ParserState,
    /// How many boards lie before it, sound or not.
    pub boards: u64,
}

impl Bookmark {
    pub fn offset(&self) -> u64 {
        self.position.offset
    }
}

/// Text that is all at hand, from the end of a record on.
pub struct Window<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) advice: &'a Remedies,
    pub(super) options: &'a Options,
    pub(super) need: Need,
    pub(super) bytes: &'a [u8],
    /// Whether the file ends with it.
    pub(super) is_last: bool,
    pub start: Bookmark,
}

/// The readings of a range, and what they took for granted.
pub struct Guess {
    from: (TextPosition, ParserState),
    to: (TextPosition, ParserState),
}

/// How much text outside its range a chunk may look at.
#[derive(Clone, Copy, Debug)]
pub struct Margins {
    /// To fall into step.
    pub before: usize,
    /// To finish its last record.
    pub after: usize,
}

impl Window<'_> {
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Overwrites `readings` with those of the chunk at `range`, if reading falls into step before it.
    pub fn guess(
        &self,
        range: Range<usize>,
        margins: Margins,
        readings: &mut Vec<Reading>,
    ) -> Option<Guess> {
        let mut from = (self.start.position, self.start.state);
        if let Some(early) = range.start.checked_sub(margins.before).filter(|early| *early > 0) {
            let sync_point =
                self.dialect.sync_point(&self.bytes[early..], margins.before, &from.1)?;
            from.0 =
                TextPosition { offset: self.start.offset() + (early + sync_point) as u64, line: 0 };
        }
        let from = self.read(from, range.start, margins, readings)?;
        Some(Guess { from, to: self.read(from, range.end, margins, readings)? })
    }

    /// Makes `readings` those from `bookmark` to the first record bound from `end` on, and gives that bound.
    /// `None` if only a [`Reader`](super::Reader) can get there: the text ends or fails, or a record is too long.
    pub fn confirm(
        &self,
        guess: Option<Guess>,
        bookmark: Bookmark,
        end: usize,
        margins: Margins,
        readings: &mut Vec<Reading>,
    ) -> Option<Bookmark> {
        let (position, state) = match guess {
            Some(Guess { from, to })
                if (from.0.offset, from.1) == (bookmark.offset(), bookmark.state) =>
            {
                let true_line = |line: u64| line - from.0.line + bookmark.position.line;
                readings.iter_mut().for_each(|reading| reading.renumber(true_line));
                (TextPosition { line: true_line(to.0.line), ..to.0 }, to.1)
            }
            _ => self.read((bookmark.position, bookmark.state), end, margins, readings)?,
        };
        self.advice.add_to(readings);
        let boards = readings.iter().filter(|reading| reading.line().is_some()).count();
        Some(Bookmark { position, state, boards: bookmark.boards + boards as u64 })
    }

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
        text.set_filter(self.options.filter());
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
