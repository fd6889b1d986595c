//! Implements `--answer`: finds the results that a program has printed, such as `Winner: R`, and attaches each to the
//! board above it as a label.
//!
//! The text is searched as it streams to the board reader, so this works for every format, and for a pipe too.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use regex::{Regex, RegexBuilder};

use crate::format::{HIDDEN_LINE, Text, TextLine, rewrite_lines};
use crate::record::{Label, PrintedAnswer, Reading, Seats, Statement};

/// A match may start this many lines above its answer, as in `The winner is:\nRed`.
const LINES_ABOVE: usize = 2;

/// A line that holds only a match is hidden from the board reader, which would take an answer such as `R` for a row.
/// A line of this many bytes or more is never hidden, because it may also hold a whole board.
const SHORTEST_BOARD_LINE: usize = 40;

/// How many different answers are kept for one board. Two are enough to show that one of them is wrong.
const MAX_ANSWERS: usize = 2;

/// A regular expression whose first group is the answer.
#[derive(Clone, Debug)]
pub struct AnswerPattern(Arc<Regex>);

impl AnswerPattern {
    pub fn new(pattern: &str) -> Result<Self, String> {
        let regex = RegexBuilder::new(pattern)
            .multi_line(true)
            .build()
            .map_err(|error| error.to_string())?;
        if regex.captures_len() < 2 {
            return Err(
                r"the pattern has no group; put brackets around the answer, as in 'Winner: (\w+)'"
                    .to_owned(),
            );
        }
        Ok(Self(Arc::new(regex)))
    }

    /// Wraps `text` so that it is searched as it is read. Returns the wrapped text, and the [`Answers`] that collect
    /// the matches. With `are_rewards`, an answer of `-1` is a winner.
    pub fn search<'a>(&self, text: Text<'a>, are_rewards: bool) -> (Text<'a>, Answers) {
        let answers = Answers { are_rewards, ..Answers::default() };
        let mut searcher = Searcher {
            regex: Arc::clone(&self.0),
            found: Arc::clone(&answers.found),
            recent: VecDeque::new(),
        };
        (
            rewrite_lines(text, move |line| searcher.search(line).then(|| HIDDEN_LINE.to_owned())),
            answers,
        )
    }
}

/// The answers found so far, each with its line number, in file order.
type AnswerQueue = Mutex<VecDeque<(u64, String)>>;

fn lock(found: &AnswerQueue) -> MutexGuard<'_, VecDeque<(u64, String)>> {
    found.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Searches one line after another for answers.
struct Searcher {
    regex: Arc<Regex>,
    found: Arc<AnswerQueue>,
    /// The current line and up to [`LINES_ABOVE`] lines before it.
    recent: VecDeque<String>,
}

impl Searcher {
    /// Queues the answers in `line`. Returns `true` if it should be hidden from the board reader.
    fn search(&mut self, line: &TextLine) -> bool {
        let written = line
            .written
            .as_deref()
            .filter(|written| !self.regex.is_match(&line.text) && self.regex.is_match(written));
        let (number, line) = (line.number(), written.unwrap_or(&line.text).trim_end());
        if self.recent.len() > LINES_ABOVE {
            self.recent.pop_front();
        }
        self.recent.push_back(line.to_owned());
        let text = self.recent.make_contiguous().join("\n");
        let (line_start, mut is_only_answer) = (text.len() - line.len(), false);
        for groups in self.regex.captures_iter(&text) {
            let answer = groups.iter().skip(1).flatten().next();
            if let Some(answer) = answer
                .filter(|answer| answer.start() >= line_start && !answer.as_str().trim().is_empty())
            {
                lock(&self.found).push_back((number, answer.as_str().to_owned()));
                is_only_answer |= groups[0].trim().ends_with(line.trim());
            }
        }
        is_only_answer && line.len() < SHORTEST_BOARD_LINE
    }
}

/// The answers of one file.
#[derive(Default)]
pub struct Answers {
    found: Arc<AnswerQueue>,
    /// The latest board. It is held back until the next one is read, because its answers lie between the two.
    waiting: Option<Reading>,
    /// The answers above the first board. They are used only if that turns out to be the only board.
    above_first: Vec<String>,
    boards: u64,
    are_rewards: bool,
}

impl Answers {
    /// Attaches answers to each board in `readings`. The last board is removed and held back for the next call,
    /// unless `has_ended` says that the file is finished.
    pub fn add_to(&mut self, readings: &mut Vec<Reading>, has_ended: bool) {
        for reading in std::mem::take(readings) {
            let answers = self.take_before(reading.line().unwrap_or(u64::MAX), Vec::new());
            match self.waiting.take() {
                Some(board) => {
                    let above = std::mem::take(&mut self.above_first)
                        .into_iter()
                        .filter(|_| reading.line().is_none());
                    readings.push(self.with_answers(board, above.chain(answers).collect()));
                }
                None if self.boards == 0 => self.above_first = answers,
                None => {}
            }
            self.boards += u64::from(reading.line().is_some());
            if reading.line().is_some() {
                self.waiting = Some(reading)
            } else {
                readings.push(reading)
            }
        }
        if let Some(board) = self.waiting.take_if(|_| has_ended) {
            let answers = self.take_texts();
            readings.push(self.with_answers(board, answers));
        }
    }

    /// Whether a board has been read but not yet handed on.
    pub fn holds_board(&self) -> bool {
        self.waiting.is_some()
    }

    /// Takes the answers that were not given to any board. In a file with no board, that is all of them.
    pub fn take_rest(&mut self) -> Vec<PrintedAnswer> {
        self.take_texts().iter().map(|text| self.read(text, &Seats::UNKNOWN)).collect()
    }

    fn read(&self, text: &str, seats: &Seats<'_>) -> PrintedAnswer {
        PrintedAnswer::of(text, seats, self.are_rewards)
    }

    fn take_texts(&mut self) -> Vec<String> {
        let above_first = std::mem::take(&mut self.above_first);
        self.take_before(u64::MAX, above_first)
    }

    /// Moves the queued answers that lie above `line` into `answers`, leaving out duplicates, and returns the result.
    fn take_before(&mut self, line: u64, mut answers: Vec<String>) -> Vec<String> {
        let mut found = lock(&self.found);
        while let Some((_, text)) = found.pop_front_if(|(answer_line, _)| *answer_line < line) {
            let answer = self.read(&text, &Seats::UNKNOWN);
            let is_known =
                answers.iter().map(|known| self.read(known, &Seats::UNKNOWN)).any(|known| {
                    known == answer || known.claim().is_some_and(|claim| answer.agrees_with(claim))
                });
            if !is_known && answers.len() < MAX_ANSWERS {
                answers.push(text);
            }
        }
        answers
    }

    /// Adds `answers` to the board's labels. They replace any winner that was guessed from a line such as `Red wins!`.
    fn with_answers(&self, mut reading: Reading, answers: Vec<String>) -> Reading {
        if let Reading::Record(record) = &mut reading {
            let label = |text: &String| Label {
                field: None,
                statement: Statement::Answer(self.read(text, &record.seats())),
            };
            let labels: Vec<_> = answers.iter().take(MAX_ANSWERS).map(label).collect();
            record.labels.retain(|label| label.field.is_some());
            record.labels.insert_many(0, labels);
        }
        reading
    }
}
