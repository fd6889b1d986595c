//! Reading a line of text, and cleaning it so that no parser has to know where it was copied from.
//!
//! Any kind of line end is accepted. Terminal colours and invisible characters are removed, and typographic
//! characters become ASCII, so `│ −１` is read as `| -1`. The line is also kept as it was written, for the fields that
//! are people's own text.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;

use super::window::{Text, TextPosition};
use super::words::is_blank_or_comment;
use crate::record::{Fault, limits};

/// How many bytes are looked at for a line end. CR CR LF, which comes of converting a Windows file twice, is one.
const LONGEST_ENDING: usize = 4;

/// One cleaned line, without its line end. It is a copy, since a memory-mapped file could change between the check
/// that it is UTF-8 and its use.
#[derive(Clone, Debug)]
pub struct TextLine {
    pub start: TextPosition,
    pub text: String,
    /// The line without terminal escapes but otherwise as the file has it, if that differs from `text`.
    pub written: Option<String>,
    /// Whether terminal escape sequences were removed from the line.
    pub had_escapes: bool,
    /// Whether one of those sequences cleared the screen or moved the cursor to its top.
    pub starts_screen: bool,
}

impl Default for TextLine {
    fn default() -> Self {
        let (had_escapes, starts_screen) = (false, false);
        Self {
            start: TextPosition::START,
            text: String::new(),
            written: None,
            had_escapes,
            starts_screen,
        }
    }
}

impl TextLine {
    pub fn number(&self) -> u64 {
        self.start.line
    }

    pub fn written(&self) -> &str {
        self.written.as_deref().unwrap_or(&self.text)
    }

    /// Puts the line as it was written in place of the cleaned text.
    pub fn restore(&mut self) {
        self.written.take().into_iter().for_each(|written| self.text = written);
    }

    /// Overwrites `self` with the next line, or returns `false` at the end or on a failure.
    pub fn read(&mut self, text: &mut Text<'_>) -> bool {
        self.start = text.position();
        let Some(length) = line_length(text) else { return false };
        let (bytes, rest) = text.peek(length + LONGEST_ENDING).split_at(length);
        self.copy(bytes);
        let returns = rest.iter().take_while(|byte| **byte == b'\r').count();
        let ending =
            if rest.get(returns) == Some(&b'\n') { returns + 1 } else { rest.len().min(1) };
        text.advance(length + ending, 1);
        true
    }

    /// Stores a cleaned copy of `bytes` as the line's text.
    fn copy(&mut self, bytes: &[u8]) {
        let mut copy = std::mem::take(&mut self.text).into_bytes();
        copy.clear();
        copy.extend_from_slice(bytes);
        let is_plain =
            copy.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t'));
        self.text = into_text(copy);
        (self.written, self.had_escapes, self.starts_screen) = (None, false, false);
        if is_plain {
            return;
        }
        if self.text.contains(['\x1b', '\x07']) {
            self.had_escapes = true;
            self.starts_screen =
                ["\x1b[2J", "\x1b[H", "\x1bc"].iter().any(|clear| self.text.contains(clear));
            self.text = anstream::adapter::strip_str(&self.text).to_string();
        }
        let plain = plain_text(&self.text);
        // Files that were joined have these marks of a file's start and end between them.
        let written = self.text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
        self.written = (written != plain).then(|| written.to_owned());
        self.text = plain;
    }
}

/// `bytes` as UTF-8. Any that are not are read as Windows-1252, which has a character for each byte, so that two
/// names never become one. They turn up where a file's first accent comes after the part that showed its encoding.
#[inline]
pub fn into_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        let chunks = error.as_bytes().utf8_chunks();
        chunks
            .flat_map(|chunk| {
                [chunk.valid().into(), WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0]
            })
            .collect()
    })
}

/// An empty comment. In place of a line, it parts the boards around it, and later lines keep their numbers.
pub const HIDDEN_LINE: &str = "#";

/// `text` with each line for which `rewrite` gives another replaced by that.
pub fn rewrite_lines<'a>(
    text: Text<'a>,
    rewrite: impl FnMut(&TextLine) -> Option<String> + Send + 'a,
) -> Text<'a> {
    text.through(|text| Rewriter {
        text,
        rewrite,
        line: TextLine::default(),
        unread: VecDeque::new(),
    })
}

struct Rewriter<'a, F> {
    text: Text<'a>,
    rewrite: F,
    line: TextLine,
    /// The bytes of the current line that have not been passed on yet.
    unread: VecDeque<u8>,
}

impl<F: FnMut(&TextLine) -> Option<String>> Read for Rewriter<'_, F> {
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
            match (self.rewrite)(&self.line) {
                Some(line) => self.unread.extend(line.bytes().chain([b'\n'])),
                None => self.unread.extend(self.text.peek((end.offset - start.offset) as usize)),
            }
            self.text.go_to(end);
        }
        self.unread.read(buffer)
    }
}

/// The length of the next line, without its line end. `None` at the end of the text, and for a line that is too long
/// or whose end is missing because the text was cut off.
fn line_length(text: &mut Text<'_>) -> Option<usize> {
    let mut searched = 0;
    loop {
        let bytes = text.peek_at_least((2 * searched).clamp(1, limits::LINE_BYTES + 1));
        let bytes = &bytes[..bytes.len().min(limits::LINE_BYTES + 1)];
        let length = bytes.len();
        if let Some(found) = memchr::memchr2(b'\n', b'\r', &bytes[searched..]) {
            return Some(searched + found);
        } else if length > limits::LINE_BYTES {
            text.fail(Fault::LongLine.of_file_at(text.position().line));
            return None;
        } else if length > searched {
            searched = length;
        } else if text.is_cut_off() {
            text.advance(length, 0);
            return None;
        } else {
            return (length > 0).then_some(length);
        }
    }
}

/// `text` without invisible characters, and with ASCII in place of typographic dashes, quotes, bars and the like.
pub fn plain_text(text: &str) -> String {
    // A word processor makes one character of three empty cells.
    text.chars()
        .flat_map(|c| if c == '…' { [Some('.'); 3] } else { [plain_form(c), None, None] })
        .flatten()
        .collect()
}

/// The character to use in place of `c`, or `None` to drop it.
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
        '\t' | '\n' => c,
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

/// How much of a file's start is looked at, unless a format has reason to look further.
pub const SAMPLE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub bytes: &'a [u8],
    pub start: TextPosition,
    /// Whether the sample is the whole rest of the file.
    pub is_whole: bool,
}

impl<'a> Sample<'a> {
    /// The next `most_bytes` of `text`, or all that is left. It does not advance `text`.
    pub fn of(text: &'a mut Text<'_>, most_bytes: usize) -> Self {
        let length = text.peek(most_bytes + 1).len();
        let is_whole = length <= most_bytes && text.is_all_at_hand();
        Self { bytes: &text.at_hand()[..length.min(most_bytes)], start: text.position(), is_whole }
    }

    /// A sample of only the first `bytes` of this one.
    pub fn first(self, bytes: usize) -> Self {
        let is_whole = self.is_whole && self.bytes.len() <= bytes;
        Self { bytes: &self.bytes[..self.bytes.len().min(bytes)], is_whole, ..self }
    }

    /// A new [`Text`] that reads the sample from its start.
    pub fn text(self) -> Text<'a> {
        Text::part(self.bytes, self.start, self.is_whole)
    }

    /// The lines that are neither blank nor comments. A last line that the sample cuts short is left out.
    pub fn lines(self) -> impl Iterator<Item = TextLine> {
        self.lines_with_comments().filter(|line| !is_blank_or_comment(&line.text))
    }

    /// Like [`Self::lines`], but with the blank lines and the comments.
    pub fn lines_with_comments(self) -> impl Iterator<Item = TextLine> {
        let mut text = self.text();
        std::iter::from_fn(move || {
            let mut line = TextLine::default();
            line.read(&mut text).then_some(line)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(bytes: &[u8]) -> Vec<String> {
        let (mut text, mut line) = (Text::stream(bytes), TextLine::default());
        std::iter::from_fn(|| line.read(&mut text).then(|| line.text.clone())).collect()
    }

    #[test]
    fn every_line_end_ends_one_line() {
        assert_eq!(lines_of(b"a\nb\r\nc\r\r\nd\r\re"), ["a", "b", "c", "d", "", "e"]);
    }

    #[test]
    fn escapes_and_typography_are_removed() {
        assert_eq!(lines_of("\x1b[1;31mR\x1b[0m à".as_bytes()), ["R à"]);
        assert_eq!(lines_of("│\u{a0}−１⚪\u{fe0f}".as_bytes()), ["| -1⚪"]);
    }
}
