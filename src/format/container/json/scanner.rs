//! Cutting JSON values out of a text one at a time, and rewriting them as strict JSON for `serde_json` to parse.
//!
//! Many "JSON" files were printed by Python or edited by hand. So comments, trailing commas, single quotes and
//! Python's constants are accepted: `{'winner': None,}` becomes `{"winner": null }`. Line breaks are kept, so that an
//! offset in a value still gives a line in the file.
//!
//! The scanner only matches brackets and quotes. It does not check that a value is valid.

use crate::format::text::lines::into_text;
use crate::format::text::window::Text;
use crate::format::text::words::{SHORT_WORD, has_word};
use crate::record::{Fault, ReadError, limits};

/// About how many bytes of memory each byte of a record takes once it is parsed, at worst.
const PARSED_BYTES_PER_BYTE: usize = 16;

/// One value as strict JSON, unless it is damaged.
#[derive(Default)]
pub struct ScannedValue {
    pub line: u64,
    pub json: String,
}

/// The first value in `text`, as strict JSON unless it is damaged.
pub fn strict(text: &str) -> Option<String> {
    let mut value = ScannedValue::default();
    JsonScanner::new(&mut Text::whole(text.as_bytes())).next(&mut value).then_some(value.json)
}

impl ScannedValue {
    /// Converts an `error` from parsing this value into one that has the line number in the file.
    pub fn syntax_error(&self, error: &serde_json::Error) -> ReadError {
        let text = error.to_string();
        let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
        let line = self.line + error.line().saturating_sub(1) as u64;
        Fault::InvalidJson(cause.to_owned()).at(line).in_board_at(self.line)
    }

    /// Wraps the value as `{"key": value}`.
    pub fn put_under(&mut self, key: String) {
        self.json = format!("{{{}: {}}}", serde_json::Value::String(key), self.json);
    }
}

pub struct JsonScanner<'a, 't> {
    pub text: &'a mut Text<'t>,
    /// Whether a line break ends a value, so that a damaged one does not swallow the rest.
    pub one_value_per_line: bool,
    /// The bytes that start each item of the list that is open, if one is. An item that lacks a closing bracket then ends
    /// where the next one starts.
    pub item_prefix: &'a [u8],
}

/// The bytes that are copied as they are, outside a string.
static IS_PLAIN: [bool; 256] = {
    let (mut is_plain, special, mut index) = ([true; 256], b"\n\r\"'[]{}/#NTFI", 0);
    while index < special.len() {
        is_plain[special[index] as usize] = false;
        index += 1;
    }
    is_plain
};

impl<'a, 't> JsonScanner<'a, 't> {
    pub fn new(text: &'a mut Text<'t>) -> Self {
        Self { text, one_value_per_line: false, item_prefix: &[] }
    }

    /// Skips blanks, comments and commas, and returns the next byte without consuming it.
    pub fn peek_value(&mut self) -> Option<u8> {
        loop {
            match *self.text.peek(3) {
                [] => return None,
                [b'/', b'/', ..] | [b'#' | b'`', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_block_comment(&mut Vec::new()),
                [0xef, 0xbb, 0xbf] => self.text.advance(3, 0),
                [b' ' | b'\t' | b'\n' | b'\r' | b',' | 0x1a | 0x1e, ..] => drop(self.take()),
                [byte, ..] => return Some(byte),
            }
        }
    }

    /// Skips blanks and commas, and tells whether a comment comes next.
    #[inline]
    pub fn is_at_comment(&mut self) -> bool {
        while matches!(self.text.peek(1), [b' ' | b'\t' | b'\n' | b'\r' | b',']) {
            self.take();
        }
        matches!(self.text.peek(2), [b'/', b'/'] | [b'#', ..])
    }

    /// Whether a line of words comes next, which among JSON is a title.
    #[inline]
    pub fn is_at_title(&mut self) -> bool {
        const LONGEST_TITLE: usize = 256;
        if matches!(self.text.peek(1), [] | [b'{' | b'[' | b'"']) {
            return false;
        }
        let line = self
            .text
            .peek(LONGEST_TITLE)
            .split(|byte| matches!(byte, b'\n' | b'\r'))
            .next()
            .unwrap_or_default();
        !line.starts_with(b"/*")
            && !line.iter().any(|byte| b"{}[]\"".contains(byte))
            && has_word(&String::from_utf8_lossy(line), SHORT_WORD)
    }

    /// Skips any titles, and returns the first byte of the value below them.
    pub fn peek_below_titles(&mut self) -> Option<u8> {
        while self.peek_value().is_some() && self.is_at_title() {
            self.skip_line();
        }
        self.peek_value()
    }

    /// Skips a comment up to its `*/`, and copies only its line ends to `json`.
    fn skip_block_comment(&mut self, json: &mut Vec<u8>) {
        while self.text.peek(2) != b"*/"
            && let Some(byte) = self.take()
        {
            json.extend((byte == b'\n' && json.len() <= limits::JSON_RECORD_BYTES).then_some(byte));
        }
        self.take();
        self.take();
    }

    /// Whether the bracket that comes next cannot belong to the item that is so far `json`, and starts the next one.
    fn is_at_next_item(&mut self, json: &[u8], is_in_object: bool) -> bool {
        let before = json.trim_ascii_end();
        let is_on_second_line =
            || json[before.len()..].contains(&b'\n') && !before.contains(&b'\n');
        let prefix = self.item_prefix;
        match self.text.peek(1) {
            b"{" if is_in_object => !before.ends_with(b":"),
            _ => {
                prefix.len() > 1
                    && is_on_second_line()
                    && !matches!(before, [.., b'[' | b':'] | [.., b'}', b','])
                    && self.text.peek(prefix.len()) == prefix
            }
        }
    }

    /// Consumes one byte, giving every line end as a line feed.
    #[inline]
    pub fn take(&mut self) -> Option<u8> {
        let byte = *self.text.peek_at_least(1).first()?;
        let (byte, lines) = match byte {
            b'\r' if matches!(self.text.peek(3), [_, b'\n', ..] | [_, b'\r', b'\n']) => (b' ', 0),
            b'\r' | b'\n' => (b'\n', 1),
            _ => (byte, 0),
        };
        self.text.advance(1, lines);
        Some(byte)
    }

    fn skip_line(&mut self) {
        while !matches!(self.text.peek(1), [] | [b'\n' | b'\r']) {
            self.text.advance(1, 0);
        }
    }

    /// Overwrites `value` with the next value, or the rest of the line if none starts here.
    /// Gives `false` at the end or on a failure.
    pub fn next(&mut self, value: &mut ScannedValue) -> bool {
        if self.peek_value().is_none() {
            return false;
        }
        value.line = self.text.position().line;
        let mut json = std::mem::take(&mut value.json).into_bytes();
        json.clear();
        let is_whole = self.copy_value(&mut json, value.line);
        value.json = into_text(json);
        is_whole
    }

    /// Takes an object's key and the colon after it.
    pub fn key(&mut self) -> Option<String> {
        let (mut json, quote) =
            (Vec::new(), self.peek_value().filter(|byte| matches!(byte, b'"' | b'\''))?);
        self.take();
        self.copy_string(&mut json, quote);
        self.peek_value().filter(|byte| *byte == b':').and_then(|_| self.take())?;
        serde_json::from_str(&into_text(json)).ok()
    }

    /// Copies one value, which starts on `line`, to `json`. Returns `false` if the text fails or is cut off inside
    /// it.
    fn copy_value(&mut self, json: &mut Vec<u8>, line: u64) -> bool {
        // A bit for each open bracket, with the innermost lowest, that is set for an object.
        let (mut depth, mut objects) = (0usize, 0u64);
        let is_scalar = matches!(self.text.peek(1), [b'0'..=b'9' | b'-' | b't' | b'f' | b'n']);
        if is_scalar && !self.one_value_per_line {
            self.copy_while(json, |byte| !matches!(byte, b',' | b']' | b'}' | b'\n' | b'\r'));
            return true;
        }
        loop {
            self.copy_while(json, |byte| IS_PLAIN[usize::from(byte)]);
            self.text.reserve_memory(json.len() * PARSED_BYTES_PER_BYTE);
            if json.len() > limits::JSON_RECORD_BYTES {
                self.text.fail(Fault::LargeRecord.of_file_at(line));
                return false;
            }
            if depth > 0 && !self.item_prefix.is_empty() {
                let is_in_object = objects & 1 == 1;
                let is_at_end = match self.text.peek(1).first().copied() {
                    Some(b'{' | b'[') => self.is_at_next_item(json, is_in_object),
                    Some(b']') => is_in_object && depth == 1,
                    _ => false,
                };
                if is_at_end {
                    return true;
                }
            }
            let Some(byte) = self.take() else { return !self.text.is_cut_off() };
            match byte {
                b'\n' if depth == 0 || self.one_value_per_line => return true,
                b'"' | b'\'' => {
                    let is_closed = self.copy_string(json, byte);
                    let is_end = if self.one_value_per_line { !is_closed } else { depth == 0 };
                    if is_end && json.len() <= limits::JSON_RECORD_BYTES {
                        return true;
                    }
                }
                b'[' | b'{' if depth == limits::JSON_DEPTH => {
                    self.text.fail(Fault::DeepRecord.of_file_at(self.text.position().line));
                    return false;
                }
                b'[' | b'{' => {
                    (depth, objects) = (depth + 1, objects << 1 | u64::from(byte == b'{'));
                    json.push(byte);
                }
                b']' | b'}' => {
                    let end = json.trim_ascii_end().len();
                    if json[..end].ends_with(b",") {
                        json[end - 1] = b' ';
                    }
                    json.push(byte);
                    // A brace also closes any lists that were left open in its object, and a square bracket closes no object.
                    let closed = if byte == b'}' && objects != 0 {
                        objects.trailing_zeros() + 1
                    } else {
                        1 - objects as u32 % 2
                    };
                    (depth, objects) = (depth.saturating_sub(closed as usize), objects >> closed);
                    // In JSON Lines, a line that does not start with a bracket is damaged. Keep all of it as one
                    // value, so that it gives one error.
                    if depth == 0 && (!self.one_value_per_line || matches!(json[0], b'[' | b'{')) {
                        return true;
                    }
                }
                b'/' if self.text.peek(1) == b"/" => self.skip_line(),
                b'/' if self.text.peek(1) == b"*" => self.skip_block_comment(json),
                b'#' if json.last().is_none_or(u8::is_ascii_whitespace) => self.skip_line(),
                b'N' | b'T' | b'F' | b'I' => self.copy_constant(json, byte),
                _ => json.push(byte),
            }
        }
    }

    #[inline]
    fn copy_while(&mut self, json: &mut Vec<u8>, is_plain: impl Fn(u8) -> bool) {
        while json.len() <= limits::JSON_RECORD_BYTES {
            let at_hand = self.text.peek_at_least(1);
            let at_hand = &at_hand[..at_hand.len().min(1 << 16)];
            let end = at_hand.iter().position(|byte| !is_plain(*byte));
            let plain = &at_hand[..end.unwrap_or(at_hand.len())];
            let length = plain.len();
            json.extend_from_slice(plain);
            self.text.advance(length, 0);
            if end.is_some() || length == 0 {
                break;
            }
        }
    }

    /// Copies a string whose opening `quote` has been taken. Gives `false` if a line end cuts it off.
    fn copy_string(&mut self, json: &mut Vec<u8>, quote: u8) -> bool {
        json.push(b'"');
        while json.len() <= limits::JSON_RECORD_BYTES {
            self.copy_while(json, |byte| !matches!(byte, b'"' | b'\'' | b'\\' | b'\n' | b'\r'));
            match self.take() {
                None => break,
                Some(b'\n') => {
                    json.push(b'\n');
                    return false;
                }
                Some(byte) if byte == quote => {
                    json.push(b'"');
                    break;
                }
                Some(b'"') => json.extend_from_slice(b"\\\""),
                Some(b'\\') if matches!(self.text.peek(1), b"\n" | b"\r") => json.push(b'\\'),
                Some(b'\\') => match self.take() {
                    Some(b'\'') => json.push(b'\''),
                    escaped => json.extend([b'\\'].into_iter().chain(escaped)),
                },
                Some(byte) => json.push(byte),
            }
        }
        true
    }

    /// Copies a Python constant as JSON. Its first letter, `initial`, has been consumed. If no constant starts here,
    /// only that letter is copied.
    fn copy_constant(&mut self, json: &mut Vec<u8>, initial: u8) {
        let constants = [
            ("None", "null"),
            ("NaN", "null"),
            ("True", "true"),
            ("False", "false"),
            ("Infinity", "1e999"),
        ];
        let rest = self.text.peek("nfinity".len());
        match constants.iter().find(|(python, _)| {
            python.as_bytes()[0] == initial && rest.starts_with(&python.as_bytes()[1..])
        }) {
            Some((python, strict)) => {
                self.text.advance(python.len() - 1, 0);
                json.extend_from_slice(strict.as_bytes());
            }
            None => json.push(initial),
        }
    }
}
