//! The game's prompts and messages, which work on a terminal or in a pipe.

use std::fmt;
use std::io::{self, BufRead, IsTerminal, Read, StdinLock, StdoutLock, Write};

use anstream::AutoStream;
use terminal_size::{Width, terminal_size_of};
use unicode_width::UnicodeWidthStr;

use crate::input::escape;

/// Input lines are cut at this length, which leaves room for a path.
const ANSWER_BYTES: u64 = 8192;

/// What to write after the player's answer, so that the output reads as a transcript of the dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Echo {
    /// Input and output are both the terminal, which has already shown the answer.
    Nothing,
    /// The answer was typed at a terminal, but the output is redirected, so the prompt's line needs ending.
    LineEnd,
    /// The input is not a terminal, so the answer itself is written.
    Answer,
}

pub struct Console {
    input: StdinLock<'static>,
    output: AutoStream<StdoutLock<'static>>,
    echo: Echo,
    /// The width of the terminal, if the output goes to one.
    width: Option<usize>,
}

impl Console {
    pub fn new() -> Self {
        let echo = match (io::stdin().is_terminal(), io::stdout().is_terminal()) {
            (true, true) => Echo::Nothing,
            (true, false) => Echo::LineEnd,
            (false, _) => Echo::Answer,
        };
        let width = terminal_size_of(io::stdout()).map(|(Width(width), _)| width.into());
        Self { input: io::stdin().lock(), output: anstream::stdout().lock(), echo, width }
    }

    /// Writes `text` and a line end, and flushes.
    pub fn say(&mut self, text: impl fmt::Display) -> io::Result<()> {
        writeln!(self.output, "{text}")?;
        self.output.flush()
    }

    /// Like [`Self::say`], but wraps `sentence` between words to fit the terminal.
    pub fn say_wrapped(&mut self, sentence: impl fmt::Display) -> io::Result<()> {
        let (sentence, mut lines) = (sentence.to_string(), Vec::<String>::new());
        for word in sentence.split(' ') {
            match lines
                .last_mut()
                .filter(|line| self.width.is_none_or(|width| line.width() + word.width() < width))
            {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        self.say(lines.join("\n"))
    }

    /// Shows `prompt` and returns the trimmed answer, or `None` at the end of the input.
    pub fn ask(&mut self, prompt: impl fmt::Display) -> io::Result<Option<String>> {
        write!(self.output, "{prompt} ")?;
        self.output.flush()?;
        let mut line = Vec::new();
        if self.input.by_ref().take(ANSWER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return self.say("").map(|()| None);
        }
        if line.len() as u64 == ANSWER_BYTES && !line.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
            // Make sure that the part before the cut is not taken for a valid answer.
            line.extend_from_slice(b"\0...");
        }
        let answer =
            String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
        match self.echo {
            Echo::Nothing => {}
            Echo::LineEnd => self.say("")?,
            Echo::Answer => self.say(escape::for_terminal(answer.as_str().into()))?,
        }
        Ok(Some(answer))
    }

    /// Asks until `parse` accepts the lower-cased answer, showing `reason` after each failure. Returns `None` if the
    /// input ends or the player quits.
    pub fn ask_until<T>(
        &mut self,
        prompt: &str,
        reason: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> io::Result<Option<T>> {
        while let Some(answer) =
            self.ask(prompt)?.map(|answer| answer.to_lowercase()).filter(|answer| !is_quit(answer))
        {
            match parse(&answer) {
                Some(value) => return Ok(Some(value)),
                None => self.say(reason)?,
            }
        }
        Ok(None)
    }

    /// Asks a yes-or-no question. Returns `None` if the input ends or the player quits.
    pub fn confirm(&mut self, question: &str) -> io::Result<Option<bool>> {
        self.ask_until(&format!("{question} (y/n)"), YES_OR_NO, yes_or_no)
    }
}

pub const YES_OR_NO: &str = "Please answer y or n.";

pub fn yes_or_no(answer: &str) -> Option<bool> {
    match &*answer.to_lowercase() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

pub fn is_quit(word: &str) -> bool {
    matches!(word, "quit" | "q" | "exit")
}
