//! Reads all the parts of a file, one after another, as one series of boards.
//!
//! Each part gets a [`Reader`] of its own, and so its own guess of format. A part with no board, such as a sheet of
//! notes, is reported only if no other part has one.

use std::borrow::Cow;

use super::answers::{AnswerPattern, Answers};
use super::decode::{Decoded, TrailingError};
use super::part::{LaterParts, Origin, Part};
use crate::format::{
    Bookmark, ChunkSource, GivenFields, MemoryBudget, Need, Options, ReadAs, Reader,
};
use crate::record::{ErrorKind, OutputEnd, PartName, PrintedAnswer, ReadError, Reading, Setting};

/// How each part of a file is to be read.
pub struct Request<'a> {
    pub options: Cow<'a, Options>,
    pub need: Need,
    /// The pattern of `--answer`, and whether an answer of `-1` is a winner.
    pub answer: Option<(&'a AnswerPattern, bool)>,
    /// The fields that every record of the file has.
    pub given: Option<&'a GivenFields>,
    pub budget: Option<&'a MemoryBudget>,
}

impl<'a> Request<'a> {
    /// Asks for each board's cells, and nothing more.
    pub fn cells(options: Cow<'a, Options>) -> Self {
        Self { options, need: Need::Cells, answer: None, given: None, budget: None }
    }

    fn open(&self, Part { text, origin }: Part<'a>) -> OpenPart<'a> {
        let mut text = text.with_budget(self.budget);
        let mut answers = None;
        let announcements = || Some((AnswerPattern::for_console_game(&mut text)?, false));
        if let Some((pattern, are_rewards)) =
            self.answer.or_else(|| self.options.games.then(announcements)?)
        {
            let (searched, found) = pattern.search(text, are_rewards);
            (text, answers) = (searched.with_budget(self.budget), Some(found));
        }
        let reader = Reader::new(text, self.options.clone(), self.need);
        OpenPart { reader, origin, answers }
    }
}

struct OpenPart<'a> {
    reader: Reader<'a>,
    origin: Option<Origin>,
    answers: Option<Answers>,
}

/// What is known about a file, or some parts of it, in which no board was found.
#[derive(Default)]
pub struct Boardless {
    /// Why not, for each part.
    pub errors: Vec<Reading>,
    /// The matches of the request's `answer`, in order.
    pub answers: Vec<PrintedAnswer>,
    pub output_end: OutputEnd,
}

/// What a call of [`FileReader::read_batch`] has done.
pub enum Progress {
    /// It has read this many bytes of text, after this many boards of the file.
    Read { bytes: usize, boards_before: u64 },
    /// It has reached the end of a file that has no board.
    NoBoard(Boardless),
}

pub struct FileReader<'a> {
    request: Request<'a>,
    part: OpenPart<'a>,
    /// Set from the end of one part to the start of the next.
    next: Option<Box<Part<'a>>>,
    later: Option<LaterParts<'a>>,
    /// How many boards the earlier parts have.
    earlier_boards: u64,
    /// The parts so far, while none of them has had a board.
    boardless: Option<Boardless>,
    trailing_error: TrailingError,
}

impl<'a> FileReader<'a> {
    pub fn new(
        Decoded { first, later, trailing_error }: Decoded<'a>,
        request: Request<'a>,
    ) -> Self {
        Self {
            part: request.open(first),
            request,
            next: None,
            later,
            earlier_boards: 0,
            boardless: Some(Boardless::default()),
            trailing_error,
        }
    }

    /// Reads the first part with [`Reader::without_templates`].
    #[cfg(feature = "internals")]
    pub fn without_templates(mut file: Decoded<'a>, options: &'a Options) -> Self {
        let text = std::mem::replace(&mut file.first.text, crate::format::Text::whole(&[]));
        let mut reader = Self::new(file, Request::cells(Cow::Borrowed(options)));
        reader.part.reader = Reader::without_templates(text, options);
        reader
    }

    /// How the part of the last batch is read. `None` if it was refused.
    pub fn read_as(&self) -> Option<&ReadAs> {
        self.part.reader.read_as()
    }

    /// As [`Reader::settings_that_repeat`], for the first part.
    pub fn settings_that_repeat(&mut self) -> Vec<Setting> {
        self.part.reader.settings_that_repeat()
    }

    /// The name of the part of the last batch, unless that is the whole file.
    pub fn part_name(&self) -> Option<&PartName> {
        self.part.origin.as_ref().map(|origin| &*origin.name)
    }

    /// Whether the last batch ended its part.
    pub fn is_part_finished(&self) -> bool {
        self.part.reader.is_finished()
    }

    pub fn is_finished(&self) -> bool {
        self.is_part_finished() && self.next.is_none()
    }

    /// Overwrites `readings` with the boards and errors in about the next `bytes` of one part. There may be none.
    pub fn read_batch(&mut self, bytes: usize, readings: &mut Vec<Reading>) -> Progress {
        if let Some(next) = self.next.take() {
            self.earlier_boards += self.part.reader.bookmark().boards;
            self.part = self.request.open(*next);
        }
        let OpenPart { reader, origin, answers } = &mut self.part;
        let start = reader.bookmark();
        let held_back = answers.as_ref().is_some_and(Answers::holds_board);
        let progress = |reader: &Reader<'_>| Progress::Read {
            bytes: (reader.bookmark().offset() - start.offset()) as usize,
            boards_before: self.earlier_boards + start.boards - u64::from(held_back),
        };
        reader.read_batch(bytes, readings);
        let (progress, has_ended) = (progress(reader), reader.is_finished());
        let has_no_board = has_ended && start.boards == 0 && readings.iter().all(says_no_board);
        if let Some(given) = self.request.given {
            readings.iter_mut().for_each(|reading| given.add_to(reading, &self.request.options));
        }
        if let Some(answers) = answers.as_mut().filter(|_| !has_no_board) {
            answers.add_to(readings, has_ended);
        }
        if let Some(origin) = origin {
            readings.iter_mut().for_each(|reading| origin.locate(reading));
        }
        if !has_ended {
            return progress;
        }

        self.next = self.later.as_mut().and_then(Iterator::next).map(Box::new);
        match &mut self.boardless {
            _ if !has_no_board => self.boardless = None,
            Some(boardless) => {
                boardless.errors.append(readings);
                if let Some(answers) = answers {
                    boardless.answers.extend(answers.take_rest());
                    boardless.output_end = answers.output_end();
                }
            }
            None => readings.clear(),
        }
        self.boardless.take_if(|_| self.next.is_none()).map_or(progress, Progress::NoBoard)
    }

    /// As [`Reader::window`]. `None` too if each reading has to pass through [`Self::read_batch`], to be given its
    /// answers, its fields or its place in the file.
    pub fn window(&mut self, bytes: usize) -> Option<ChunkSource<'_>> {
        match (&mut self.part, self.request.given) {
            (OpenPart { reader, origin: None, answers: None }, None) => reader.window(bytes),
            _ => None,
        }
    }

    /// Goes on from a place that was reached in the last [`Self::window`].
    pub fn resume_at(&mut self, bookmark: Bookmark) {
        self.part.reader.resume_at(bookmark);
    }

    /// Call this once the file is finished.
    pub fn take_trailing_error(&mut self) -> Option<ReadError> {
        self.trailing_error.take()
    }
}

fn says_no_board(reading: &Reading) -> bool {
    matches!(reading, Reading::Error(error) if error.kind() == ErrorKind::NoBoard)
}
