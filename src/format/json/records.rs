//! Cutting a stream into JSON values small enough to parse, mending the dialects on the way.
//!
//! Comments, trailing commas, single quotes and Python's constants become strict JSON. Line breaks
//! are kept, so that a place in a record still gives a line in the file.

use crate::format::ReadError;
use crate::format::lines::to_unicode;
use crate::limits;
use crate::source::Input;

pub struct Record {
    pub line: u64,
    pub text: String,
}

pub struct Records<'a> {
    input: Input<'a>,
    line: u64,
    /// Whether a line break ends a record, so that a damaged one does not swallow the rest.
    pub is_line_each: bool,
}

impl<'a> Records<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self { input, line: 1, is_line_each: false }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn take_failure(&mut self) -> Option<ReadError> {
        self.input.take_failure().map(ReadError::from)
    }

    /// The next byte that is not space, a comment or a comma between values.
    pub fn peek_value(&mut self) -> Option<u8> {
        loop {
            match *self.input.peek(3) {
                [] => return None,
                [b'/', b'/', ..] | [b'#' | b'`', ..] => self.skip_line(),
                [0xef, 0xbb, 0xbf] => self.input.consume(3),
                [b' ' | b'\t' | b'\n' | b'\r' | b',' | 0x1a | 0x1e, ..] => drop(self.take()),
                [byte, ..] => return Some(byte),
            }
        }
    }

    /// Consumes one byte, giving every line end as a line feed.
    #[inline]
    pub fn take(&mut self) -> Option<u8> {
        let byte = *self.input.peek_at_least(1).first()?;
        self.input.consume(1);
        match byte {
            b'\r' if matches!(self.input.peek(2), [b'\n', ..] | [b'\r', b'\n']) => Some(b' '),
            b'\r' | b'\n' => {
                self.line += 1;
                Some(b'\n')
            }
            _ => Some(byte),
        }
    }

    fn skip_line(&mut self) {
        while !matches!(self.input.peek(1), [] | [b'\n' | b'\r']) {
            self.input.consume(1);
        }
    }

    /// The next value, or the rest of the line if none starts here. An error ends the reading.
    pub fn next(&mut self) -> Option<Result<Record, ReadError>> {
        self.peek_value()?;
        let line = self.line;
        Some(self.cut().map(|bytes| {
            let text = String::from_utf8(bytes)
                .unwrap_or_else(|error| to_unicode(error.as_bytes()).into_owned());
            Record { line, text }
        }))
    }

    fn cut(&mut self) -> Result<Vec<u8>, ReadError> {
        let start = self.line;
        let mut text = Vec::with_capacity(256);
        let mut depth = 0usize;
        loop {
            self.copy_while(&mut text, |byte| {
                matches!(byte, b'0'..=b'9' | b',' | b' ' | b':' | b'-' | b'.')
            });
            if text.len() > limits::JSON_RECORD_BYTES {
                let limit = limits::JSON_RECORD_BYTES >> 20;
                return Err(ReadError::of_file(format!(
                    "line {start}: the JSON record is too large: the limit is {limit} MiB"
                )));
            }
            let Some(byte) = self.take() else { return self.take_failure().map_or(Ok(text), Err) };
            match byte {
                b'\n' if depth == 0 || self.is_line_each => return Ok(text),
                b'"' | b'\'' => {
                    if !self.copy_string(&mut text, byte) && (depth == 0 || self.is_line_each) {
                        return Ok(text);
                    }
                }
                b'[' | b'{' if depth == limits::JSON_DEPTH => {
                    let (line, limit) = (self.line, limits::JSON_DEPTH);
                    return Err(ReadError::of_file(format!(
                        "line {line}: the JSON is nested too deeply: the limit is {limit} levels"
                    )));
                }
                b'[' | b'{' => {
                    depth += 1;
                    text.push(byte);
                }
                b']' | b'}' => {
                    let end = text.trim_ascii_end().len();
                    if text[..end].ends_with(b",") {
                        text[end - 1] = b' ';
                    }
                    text.push(byte);
                    depth = depth.saturating_sub(1);
                    if depth == 0 {
                        return Ok(text);
                    }
                }
                b'/' if self.input.peek(1) == b"/" => self.skip_line(),
                b'N' | b'T' | b'F' => self.copy_constant(&mut text, byte),
                _ => text.push(byte),
            }
        }
    }

    #[inline]
    fn copy_while(&mut self, text: &mut Vec<u8>, is_plain: impl Fn(u8) -> bool) {
        let at_hand = self.input.peek_at_least(1);
        let at_hand = &at_hand[..at_hand.len().min(1 << 16)];
        let plain = at_hand.iter().take_while(|byte| is_plain(**byte)).count();
        text.extend_from_slice(&at_hand[..plain]);
        self.input.consume(plain);
    }

    /// Copies a string whose opening `quote` has been taken. Gives `false` if a line end cuts it off.
    fn copy_string(&mut self, text: &mut Vec<u8>, quote: u8) -> bool {
        text.push(b'"');
        while text.len() <= limits::JSON_RECORD_BYTES {
            self.copy_while(text, |byte| !matches!(byte, b'"' | b'\'' | b'\\' | b'\n' | b'\r'));
            match self.take() {
                None => break,
                Some(b'\n') => {
                    text.push(b'\n');
                    return false;
                }
                Some(byte) if byte == quote => {
                    text.push(b'"');
                    break;
                }
                Some(b'"') => text.extend_from_slice(b"\\\""),
                Some(b'\\') if matches!(self.input.peek(1), b"\n" | b"\r") => text.push(b'\\'),
                Some(b'\\') => match self.take() {
                    Some(b'\'') => text.push(b'\''),
                    escaped => text.extend([b'\\'].into_iter().chain(escaped)),
                },
                Some(byte) => text.push(byte),
            }
        }
        true
    }

    fn copy_constant(&mut self, text: &mut Vec<u8>, initial: u8) {
        let constants = [("None", "null"), ("NaN", "null"), ("True", "true"), ("False", "false")];
        let rest = self.input.peek(4);
        match constants.iter().find(|(python, _)| {
            python.as_bytes()[0] == initial && rest.starts_with(&python.as_bytes()[1..])
        }) {
            Some((python, json)) => {
                self.input.consume(python.len() - 1);
                text.extend_from_slice(json.as_bytes());
            }
            None => text.push(initial),
        }
    }
}
