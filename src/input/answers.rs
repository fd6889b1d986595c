//! Implements `--answer`: finds the results that a program has printed, such as `Winner: R`, and attaches each to the
//! board above it as a label. Under `--games`, a console game's `You won` is found in the same way.
//!
//! The text is searched as it streams to the board reader, so this works for every format, and for a pipe too.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use regex::{Regex, RegexBuilder};

use super::console_game::{ANNOUNCEMENT, Side, Sides};
use super::decode::Decoded;
use crate::format::{HIDDEN_LINE, SAMPLE_BYTES, Text, TextLine, rewrite_lines};
use crate::record::{
    Claim, Excerpt, Label, OutputEnd, PrintedAnswer, ReadError, Reading, Record, Seats, Statement,
};

/// A match may start this many lines above its answer, as in `The winner is:\nRed`.
const LINES_ABOVE: usize = 2;

/// A line that holds only a match is hidden from the board reader, which would take an answer such as `R` for a row.
/// A line of this many bytes or more is never hidden, because it may also hold a whole board.
const SHORTEST_BOARD_LINE: usize = 40;

/// How many different answers are kept for one board. Two are enough to show that one of them is wrong.
const MAX_ANSWERS: usize = 2;

/// At least this many of the output's last bytes are kept, to be quoted.
const END_BYTES: usize = 2 * OutputEnd::MAX_BYTES;

/// A regular expression whose first group is the answer.
#[derive(Clone, Debug)]
pub struct AnswerPattern {
    regex: Arc<Regex>,
    /// Whether the user gave it. Otherwise its matches are announcements, which a board need not have.
    is_given: bool,
}

impl AnswerPattern {
    pub fn new(pattern: &str) -> Result<Self, String> {
        let regex = RegexBuilder::new(pattern)
            .multi_line(true)
            .build()
            .map_err(|error| error.to_string())?;
        if regex.captures_len() < 2 {
            return Err(
                r"the pattern has no group; put brackets around the answer, as in 'Winner: (\S+)'"
                    .to_owned(),
            );
        }
        Ok(Self { regex: Arc::new(regex), is_given: true })
    }

    /// The pattern for the announcements in `text`, if that starts as the transcript of a console game does.
    pub fn for_console_game(text: &mut Text<'_>) -> Option<&'static Self> {
        static PATTERN: LazyLock<AnswerPattern> = LazyLock::new(|| AnswerPattern {
            is_given: false,
            ..AnswerPattern::new(ANNOUNCEMENT).expect("it is valid")
        });
        static SIGNS: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
            let signs = r"(?i-u)drop a \w+ dis[ck]|(you|computer)( have| has)? (w[io]n|los[et])";
            regex::bytes::Regex::new(signs).expect("it is valid")
        });
        let start = text.peek(SAMPLE_BYTES);
        (!start.starts_with(b"{") && SIGNS.is_match(start)).then(|| &*PATTERN)
    }

    /// Wraps `text` so that it is searched as it is read. Returns the wrapped text, and the [`Answers`] that collect
    /// the matches. With `are_rewards`, an answer of `-1` is a winner.
    pub fn search<'a>(&self, text: Text<'a>, are_rewards: bool) -> (Text<'a>, Answers) {
        let (mut searcher, answers) = self.start(are_rewards);
        let hide = move |line: &TextLine| searcher.search(line).then(|| HIDDEN_LINE.to_owned());
        (rewrite_lines(text, hide), answers)
    }

    /// Passes each answer in `file` to `take`, without looking for boards. Returns how the output ends.
    pub fn read_alone(
        &self,
        file: Decoded<'_>,
        are_rewards: bool,
        mut take: impl FnMut(PrintedAnswer),
    ) -> Result<OutputEnd, ReadError> {
        let ((mut searcher, mut answers), mut line) =
            (self.start(are_rewards), TextLine::default());
        let (parts, mut trailing_error) = file.into_parts();
        for mut part in parts {
            while line.read(&mut part.text) {
                searcher.search(&line);
                answers.take_rest().into_iter().for_each(&mut take);
            }
            part.text.take_failure().map_or(Ok(()), Err)?;
        }
        trailing_error.take().map_or_else(|| Ok(answers.output_end()), Err)
    }

    fn start(&self, are_rewards: bool) -> (Searcher, Answers) {
        let answers = Answers { are_rewards, is_given: self.is_given, ..Answers::default() };
        let searcher = Searcher {
            pattern: self.clone(),
            seen: Arc::clone(&answers.seen),
            recent: VecDeque::new(),
            sides: Sides::default(),
        };
        (searcher, answers)
    }
}

/// One match of the pattern.
struct Match {
    line: u64,
    text: String,
    /// Who had which disc at that line.
    sides: Sides,
}

/// What the searcher has seen so far.
#[derive(Default)]
struct Seen {
    matches: VecDeque<Match>,
    /// The last lines that are not blank.
    end: String,
}

fn lock(seen: &Mutex<Seen>) -> MutexGuard<'_, Seen> {
    seen.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Searches one line after another for answers.
struct Searcher {
    pattern: AnswerPattern,
    seen: Arc<Mutex<Seen>>,
    /// The current line and up to [`LINES_ABOVE`] lines before it.
    recent: VecDeque<String>,
    sides: Sides,
}

impl Searcher {
    /// Queues the answers in `line`. Returns `true` if it should be hidden from the board reader.
    fn search(&mut self, line: &TextLine) -> bool {
        let (regex, mut seen) = (&self.pattern.regex, lock(&self.seen));
        let written = line
            .written
            .as_deref()
            .filter(|written| !regex.is_match(&line.text) && regex.is_match(written));
        let (number, line) = (line.number(), written.unwrap_or(&line.text).trim_end());
        self.sides.note(line);
        if !line.is_empty() {
            let surplus = seen.end.floor_char_boundary(seen.end.len().saturating_sub(END_BYTES));
            seen.end.drain(..surplus);
            seen.end.extend(["\n", line]);
        }
        if self.recent.len() > LINES_ABOVE {
            self.recent.pop_front();
        }
        self.recent.push_back(line.to_owned());
        let text = self.recent.make_contiguous().join("\n");
        let (line_start, mut is_only_answer) = (text.len() - line.len(), false);
        for groups in regex.captures_iter(&text) {
            let answer = groups.iter().skip(1).flatten().next();
            if let Some(answer) = answer
                .filter(|answer| answer.start() >= line_start && !answer.as_str().trim().is_empty())
            {
                let text = answer.as_str().to_owned();
                seen.matches.push_back(Match { line: number, text, sides: self.sides });
                is_only_answer |= groups[0].trim().ends_with(line.trim());
            }
        }
        self.pattern.is_given && is_only_answer && line.len() < SHORTEST_BOARD_LINE
    }
}

/// The answers of one file.
#[derive(Default)]
pub struct Answers {
    seen: Arc<Mutex<Seen>>,
    /// The latest board. It is held back until the next one is read, because its answers lie between the two.
    waiting: Option<Reading>,
    /// The answers above the first board. They are used only if that turns out to be the only board.
    above_first: Vec<Match>,
    boards: u64,
    are_rewards: bool,
    is_given: bool,
}

impl Answers {
    /// Attaches answers to each board in `readings`. The last board is removed and held back for the next call,
    /// unless `has_ended` says that the file is finished.
    pub fn add_to(&mut self, readings: &mut Vec<Reading>, has_ended: bool) {
        for reading in std::mem::take(readings) {
            let matches = self.take_before(reading.line().unwrap_or(u64::MAX), Vec::new());
            match self.waiting.take() {
                Some(board) => {
                    let above = std::mem::take(&mut self.above_first)
                        .into_iter()
                        .filter(|_| reading.line().is_none());
                    readings.push(self.with_answers(board, above.chain(matches).collect()));
                }
                None if self.boards == 0 => self.above_first = matches,
                None => {}
            }
            self.boards += u64::from(reading.line().is_some());
            if reading.line().is_some() {
                self.waiting = Some(reading)
            } else {
                readings.push(reading)
            }
        }
        if let Some(mut board) = self.waiting.take_if(|_| has_ended) {
            let above_first = std::mem::take(&mut self.above_first);
            let matches = self.take_before(u64::MAX, above_first);
            if let (Reading::Record(record), true) =
                (&mut board, matches.is_empty() && self.is_given)
            {
                Arc::make_mut(record.details.get_or_insert_default()).output_end =
                    Some(self.output_end());
            }
            readings.push(self.with_answers(board, matches));
        }
    }

    /// Whether a board has been read but not yet handed on.
    pub fn holds_board(&self) -> bool {
        self.waiting.is_some()
    }

    /// Takes the answers that were not given to any board, in order. In a file with no board, that is all of them.
    pub fn take_rest(&mut self) -> Vec<PrintedAnswer> {
        let matches = std::mem::take(&mut lock(&self.seen).matches);
        let matches = std::mem::take(&mut self.above_first).into_iter().chain(matches);
        matches.map(|found| self.read(&found, &Seats::UNKNOWN)).collect()
    }

    /// The end of the text that has been searched.
    pub fn output_end(&self) -> OutputEnd {
        OutputEnd::of(&lock(&self.seen).end)
    }

    fn read(&self, Match { text, sides, .. }: &Match, seats: &Seats<'_>) -> PrintedAnswer {
        let disc = Side::that_wins(text).and_then(|side| sides.disc(side, seats));
        let by_side = disc.map(|disc| seats.read_answer(&disc.to_string(), false));
        by_side
            .filter(|answer| answer.claim().is_some())
            .unwrap_or_else(|| seats.read_answer(text, self.are_rewards))
    }

    /// Moves the queued matches that lie above `line` into `matches`, leaving out repeats, and returns the result.
    fn take_before(&mut self, line: u64, mut matches: Vec<Match>) -> Vec<Match> {
        let mut seen = lock(&self.seen);
        while let Some(found) = seen.matches.pop_front_if(|found| found.line < line) {
            let known = matches.iter().map(|known| self.read(known, &Seats::UNKNOWN));
            if matches.len() < MAX_ANSWERS && self.read(&found, &Seats::UNKNOWN).is_new(known) {
                matches.push(found);
            }
        }
        matches
    }

    /// Adds `matches` to the board's labels. They replace any winner that was read from a line such as `Red wins!`.
    fn with_answers(&self, mut reading: Reading, matches: Vec<Match>) -> Reading {
        if let Reading::Record(record) = &mut reading
            && (self.is_given || !matches.is_empty())
        {
            let label = |found| Label { field: None, statement: self.statement(found, record) };
            let labels: Vec<_> = matches.iter().take(MAX_ANSWERS).map(label).collect();
            record.labels.retain(|label| label.field.is_some());
            record.labels.insert_many(0, labels);
        }
        reading
    }

    fn statement(&self, found: &Match, record: &Record) -> Statement {
        match self.read(found, &record.seats()) {
            answer if self.is_given => Statement::Answer(answer),
            // In a table, such words are a note on how the game ended, which may have been by a forfeit.
            _ if found.line == record.line => Statement::Unmatched,
            PrintedAnswer::Claim(claim @ Claim::One(_)) => Statement::Winner(claim),
            _ => Statement::SomeoneWon(Excerpt::of(&found.text)),
        }
    }
}
