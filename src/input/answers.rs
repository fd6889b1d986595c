//! Finding the results that a program has printed, and giving each to the board before it.
//!
//! The text is searched on its way to the reader, so this works for every format, and for a pipe too.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use regex::{Regex, RegexBuilder};

use crate::format::{Text, TextLine};
use crate::record::{Claim, Label, PrintedAnswer, Reading, Statement, Symbol};

/// A match may start this many lines above its answer, as in `The winner is:\nRed`.
const LINES_ABOVE: usize = 2;

/// A shorter line that is nothing but a match lists no board, and is hidden from the reader, to which `R` is a row.
const SHORTEST_BOARD: usize = 40;

/// Two answers that differ already show that one is wrong.
const MOST_ANSWERS: usize = 2;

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

    /// Gives `text` back to be read, and the answers that will be found in it as it is.
    pub fn search<'a>(&self, text: Text<'a>) -> (Text<'a>, Answers) {
        let answers = Answers::default();
        let searcher = Searcher {
            text,
            regex: Arc::clone(&self.0),
            found: Arc::clone(&answers.found),
            line: TextLine::default(),
            recent: VecDeque::new(),
            unread: VecDeque::new(),
        };
        (Text::stream(searcher), answers)
    }
}

/// Answers with their lines, in order.
type Found = Mutex<VecDeque<(u64, PrintedAnswer)>>;

fn lock(found: &Found) -> MutexGuard<'_, VecDeque<(u64, PrintedAnswer)>> {
    found.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Searcher<'a> {
    text: Text<'a>,
    regex: Arc<Regex>,
    found: Arc<Found>,
    line: TextLine,
    /// The last few lines.
    recent: VecDeque<String>,
    /// What is left to pass on of the last line.
    unread: VecDeque<u8>,
}

impl Read for Searcher<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let start = self.text.position();
            self.text.pin(Some(start.offset));
            if !self.line.read(&mut self.text) {
                return self
                    .text
                    .take_failure()
                    .map_or(Ok(0), |failure| Err(io::Error::other(failure)));
            }
            let end = self.text.position();
            self.text.go_to(start);
            if self.search_line() {
                self.unread.extend(b"#\n");
            } else {
                self.unread.extend(self.text.peek((end.offset - start.offset) as usize));
            }
            self.text.go_to(end);
        }
        self.unread.read(buffer)
    }
}

impl Searcher<'_> {
    /// Notes the answers in the last line, and tells whether that line is to be hidden.
    fn search_line(&mut self) -> bool {
        let line = self.line.text.trim_end();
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
                lock(&self.found)
                    .push_back((self.line.number(), PrintedAnswer::of(answer.as_str())));
                is_only_answer |= groups[0].trim().ends_with(line.trim());
            }
        }
        is_only_answer && line.len() < SHORTEST_BOARD
    }
}

/// The answers of one file.
#[derive(Default)]
pub struct Answers {
    found: Arc<Found>,
    /// The last board so far. Its answers are known only once the next board is.
    waiting: Option<Reading>,
    /// The answers above the first board, for as long as that may be the only one.
    above_first: Vec<PrintedAnswer>,
    boards: u64,
}

impl Answers {
    /// Gives each board in `readings` its answers. The last is held back for the next call, unless the file has ended.
    pub fn add_to(&mut self, readings: &mut Vec<Reading>, has_ended: bool) {
        for reading in std::mem::take(readings) {
            let answers = self.take_before(reading.line().unwrap_or(u64::MAX), Vec::new());
            match self.waiting.take() {
                Some(board) => {
                    let above = std::mem::take(&mut self.above_first)
                        .into_iter()
                        .filter(|_| reading.line().is_none());
                    readings.push(with_answers(board, above.chain(answers).collect()));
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
            readings.push(with_answers(board, self.take_rest()));
        }
    }

    /// The answers that no board has had, which in a file with no board are all of them.
    pub fn take_rest(&mut self) -> Vec<PrintedAnswer> {
        let above_first = std::mem::take(&mut self.above_first);
        self.take_before(u64::MAX, above_first)
    }

    /// Adds the different answers above `line` to `answers`.
    fn take_before(&mut self, line: u64, mut answers: Vec<PrintedAnswer>) -> Vec<PrintedAnswer> {
        let mut found = lock(&self.found);
        while let Some((_, answer)) = found.pop_front_if(|(own, _)| *own < line) {
            let is_known = answers.iter().any(|known| {
                *known == answer || known.claim().is_some_and(|claim| answer.agrees_with(claim))
            });
            if !is_known && answers.len() < MOST_ANSWERS {
                answers.push(answer);
            }
        }
        answers
    }
}

/// The answers take the place of whatever else the file seems to announce.
fn with_answers(mut reading: Reading, answers: Vec<PrintedAnswer>) -> Reading {
    if let Reading::Record(record) = &mut reading {
        let legend = record.legend;
        let in_own_symbols = |answer: PrintedAnswer| match answer
            .claim()
            .map(|claim| (claim, legend.admit(claim)))
        {
            Some((_, Some(own))) => PrintedAnswer::Claim(own),
            Some((Claim::One(symbol), None))
                if symbol == Symbol::ZERO || legend.empty == Some(symbol) =>
            {
                PrintedAnswer::Claim(Claim::Nobody)
            }
            _ => answer,
        };
        record.labels.retain(|label| label.field.is_some());
        let labels = answers.into_iter().take(MOST_ANSWERS).map(|answer| Label {
            field: None,
            statement: Statement::Answer(in_own_symbols(answer)),
        });
        record.labels.insert_many(0, labels);
    }
    reading
}
