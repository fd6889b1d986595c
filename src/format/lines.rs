//! Lines of text, with the differences between editors, terminals and typesetters taken out.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use super::ReadError;
use crate::limits;
use crate::source::Input;
use crate::symbol::Symbol;

/// The most bytes in one line end: CR CR LF comes of converting a Windows file twice.
const LONGEST_ENDING: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct TextLine {
    pub number: u64,
    pub text: String,
    /// Whether terminal escapes were taken out of it.
    pub had_escapes: bool,
    /// Whether one of them cleared the screen.
    pub starts_screen: bool,
}

pub struct Lines<'a> {
    input: Input<'a>,
    next_number: u64,
    /// A private copy of the line, since a mapped file could change between validation and use.
    bytes: Vec<u8>,
    state: State,
}

enum State {
    Reading,
    Failed(ReadError),
    Done,
}

impl<'a> Lines<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self::numbered_from(input, 1)
    }

    pub fn numbered_from(input: Input<'a>, next_number: u64) -> Self {
        Self { input, next_number, bytes: Vec::new(), state: State::Reading }
    }

    /// Overwrites `line` with the next one, or gives `false` at the end or on a failure.
    pub fn read(&mut self, line: &mut TextLine) -> bool {
        if !matches!(self.state, State::Reading) {
            return false;
        }
        match self.copy_line() {
            Ok(true) => {
                line.number = self.next_number;
                self.next_number += 1;
                tidy(&self.bytes, line);
            }
            Ok(false) => self.state = State::Done,
            Err(error) => self.state = State::Failed(error),
        }
        matches!(self.state, State::Reading)
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.state, State::Failed(_))
    }

    /// Ends the reading, and gives the error that cut it short, if one did.
    pub fn finish(&mut self) -> Option<ReadError> {
        match std::mem::replace(&mut self.state, State::Done) {
            State::Failed(error) => Some(error),
            _ => None,
        }
    }

    fn copy_line(&mut self) -> Result<bool, ReadError> {
        let mut wanted = 256;
        let length = loop {
            let window = self.input.peek(wanted);
            match memchr::memchr2(b'\n', b'\r', window) {
                Some(length) => break length,
                None if window.len() > limits::LINE_BYTES => {
                    let (line, limit) = (self.next_number, limits::LINE_BYTES >> 20);
                    return Err(ReadError::of_file(format!(
                        "line {line}: the line is too long: the limit is {limit} MiB"
                    )));
                }
                None if window.len() == wanted => wanted = (wanted * 8).min(limits::LINE_BYTES + 1),
                None => {
                    let length = window.len();
                    match self.input.take_failure() {
                        Some(failure) => return Err(failure.into()),
                        None if length == 0 => return Ok(false),
                        None => break length,
                    }
                }
            }
        };
        let (text, rest) = self.input.peek(length + LONGEST_ENDING).split_at(length);
        self.bytes.clear();
        self.bytes.extend_from_slice(text);
        let returns = rest.iter().take_while(|byte| **byte == b'\r').count();
        let ending =
            if rest.get(returns) == Some(&b'\n') { returns + 1 } else { rest.len().min(1) };
        self.input.consume(length + ending);
        Ok(true)
    }
}

/// The lines at a file's start that are not blank or comments.
pub struct Sample {
    pub lines: Vec<TextLine>,
}

impl Sample {
    pub fn of(text: &mut Input<'_>, bytes: usize) -> Self {
        let mut lines = Vec::new();
        for_each_line(text, bytes, |line| lines.push(line.clone()));
        Self { lines }
    }
}

/// Visits the whole lines among the first `bytes` of `text`, but for blanks and comments, consuming nothing.
pub fn for_each_line(text: &mut Input<'_>, bytes: usize, mut visit: impl FnMut(&TextLine)) {
    let mut start = text.peek(bytes);
    if start.len() == bytes {
        start = &start[..memchr::memrchr2(b'\n', b'\r', start).unwrap_or(0)];
    }
    let (mut lines, mut line) = (Lines::new(Input::whole(start)), TextLine::default());
    while lines.read(&mut line) {
        if !is_blank_or_comment(&line.text) {
            visit(&line);
        }
    }
}

/// What follows a comment mark or a code fence at the start of `text`.
/// A mark glued to a row of data, as in `#N/A,0,1,0`, is damage and not a comment.
pub fn comment(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let rest = text
        .strip_prefix(['#', '%'])
        .or_else(|| text.strip_prefix("//"))
        .or_else(|| text.strip_prefix("```"))?;
    let later_fields = || rest.split([',', ';', '\t']).skip(1);
    let is_before_fields = later_fields().count() >= 2
        && later_fields().take(8).all(|field| Symbol::parse(field).is_some());
    let is_before_moves = rest.len() > 4 && rest.bytes().take(5).all(|byte| byte.is_ascii_digit());
    (rest.starts_with(' ') || !(is_before_fields || is_before_moves)).then_some(rest)
}

pub fn is_blank_or_comment(text: &str) -> bool {
    text.trim_start().is_empty() || comment(text).is_some()
}

/// Whether `text` has a word of `letters` different letters. With 3, no run of discs is one.
pub fn has_word(text: &str, letters: usize) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let is_first_use = |(index, c): &(usize, char)| word.find(*c) == Some(*index);
        word.char_indices().take(64).filter(is_first_use).count() >= letters
    })
}

/// UTF-8 if it is valid as such, and otherwise Windows-1252, which includes Latin-1.
pub fn to_unicode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

fn tidy(bytes: &[u8], line: &mut TextLine) {
    let text = to_unicode(bytes);
    line.text.clear();
    (line.had_escapes, line.starts_screen) = (false, false);
    if bytes.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t')) {
        return line.text.push_str(&text);
    }
    line.text.extend(text.chars().filter_map(plain_form));
    if line.text.contains(['\x1b', '\x07']) {
        line.had_escapes = true;
        line.starts_screen =
            ["\x1b[2J", "\x1b[H", "\x1bc"].iter().any(|clear| line.text.contains(clear));
        line.text = anstream::adapter::strip_str(&line.text).to_string();
    }
}

/// The ASCII character that `c` dresses up, or `None` if `c` is invisible.
fn plain_form(c: char) -> Option<char> {
    Some(match c {
        '\x0c'
        | '\x1a'
        | '\u{200b}'..='\u{200f}'
        | '\u{2060}'
        | '\u{20e3}'
        | '\u{fe0e}'
        | '\u{fe0f}'
        | '\u{feff}' => return None,
        '\t' | '\x07' | '\x1b' => c,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ if c.is_whitespace() => ' ',
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '−' | '‐' | '‑' | '–' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '¦' => '|',
        _ => c,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(bytes: &[u8]) -> Vec<String> {
        let (mut lines, mut line) = (Lines::new(Input::stream(bytes)), TextLine::default());
        std::iter::from_fn(|| lines.read(&mut line).then(|| line.text.clone())).collect()
    }

    #[test]
    fn every_line_end_ends_one_line() {
        assert_eq!(lines_of(b"a\nb\r\nc\r\r\nd\r\re"), ["a", "b", "c", "d", "", "e"]);
    }

    #[test]
    fn dress_is_taken_off() {
        assert_eq!(lines_of(b"\x1b[1;31mR\x1b[0m \xe0"), ["R à"]);
        assert_eq!(lines_of("│\u{a0}−１⚪\u{fe0f}".as_bytes()), ["| -1⚪"]);
    }
}
