//! Lines of text, with the differences between editors, terminals and typesetters taken out.

use super::window::{Text, TextPosition};
use crate::record::{Fault, limits};

/// The most bytes in one line end: CR CR LF comes of converting a Windows file twice.
const LONGEST_ENDING: usize = 4;

/// A private copy of a line, since a mapped file could change between validation and use.
#[derive(Clone, Debug)]
pub struct TextLine {
    pub start: TextPosition,
    pub text: String,
    /// Whether terminal escapes were taken out of it.
    pub had_escapes: bool,
    /// Whether one of them cleared the screen.
    pub starts_screen: bool,
}

impl Default for TextLine {
    fn default() -> Self {
        let (had_escapes, starts_screen) = (false, false);
        Self { start: TextPosition::START, text: String::new(), had_escapes, starts_screen }
    }
}

impl TextLine {
    pub fn number(&self) -> u64 {
        self.start.line
    }

    /// Overwrites `self` with the next line, or gives `false` at the end or on a failure.
    pub fn read(&mut self, text: &mut Text<'_>) -> bool {
        while self.read_whole(text) {
            let Some(filter) = &text.filter else { return true };
            if let Some(kept) = filter.filter(&self.text) {
                self.text = kept;
                return true;
            }
        }
        false
    }

    fn read_whole(&mut self, text: &mut Text<'_>) -> bool {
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

    fn copy(&mut self, bytes: &[u8]) {
        let mut copy = std::mem::take(&mut self.text).into_bytes();
        copy.clear();
        copy.extend_from_slice(bytes);
        let is_plain =
            copy.iter().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\t'));
        self.text = String::from_utf8(copy)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        (self.had_escapes, self.starts_screen) = (false, false);
        if is_plain {
            return;
        }
        self.text = plain_text(&self.text);
        if self.text.contains(['\x1b', '\x07']) {
            self.had_escapes = true;
            self.starts_screen =
                ["\x1b[2J", "\x1b[H", "\x1bc"].iter().any(|clear| self.text.contains(clear));
            self.text = anstream::adapter::strip_str(&self.text).to_string();
        }
    }
}

/// `None` at the end. A line that a failure has cut off does not count.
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

/// `text` without invisible characters, and with ASCII for the characters that dress it up.
pub fn plain_text(text: &str) -> String {
    text.chars().filter_map(plain_form).collect()
}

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
        let (mut text, mut line) = (Text::stream(bytes), TextLine::default());
        std::iter::from_fn(|| line.read(&mut text).then(|| line.text.clone())).collect()
    }

    #[test]
    fn every_line_end_ends_one_line() {
        assert_eq!(lines_of(b"a\nb\r\nc\r\r\nd\r\re"), ["a", "b", "c", "d", "", "e"]);
    }

    #[test]
    fn dress_is_taken_off() {
        assert_eq!(lines_of("\x1b[1;31mR\x1b[0m à".as_bytes()), ["R à"]);
        assert_eq!(lines_of("│\u{a0}−１⚪\u{fe0f}".as_bytes()), ["| -1⚪"]);
    }
}
