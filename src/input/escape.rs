//! Escapes file names and values from the input before they are written out, so that a spreadsheet does not run them
//! as formulas and a terminal does not obey control characters in them.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use crate::sys;

/// A spreadsheet runs a cell that starts with one of these.
const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// Where a cell may start within a field. A spreadsheet that splits at semicolons or tabs misses the field's quotes,
/// and so also starts a row at its line breaks.
const CELL_BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// A path as text, with `/` between its parts and each byte that is not UTF-8 written as `\xFF`.
pub fn path(path: &Path) -> Cow<'_, str> {
    if let Some(text) = path.to_str() {
        return sys::with_slashes(text.into());
    }
    let mut text = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        text.push_str(&sys::with_slashes(chunk.valid().into()));
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    Cow::Owned(text)
}

/// Puts `./` before a path that a spreadsheet would run as a formula. `-`, for standard input, is left as it is.
pub fn for_spreadsheet(path: Cow<'_, str>) -> Cow<'_, str> {
    let is_formula = path.starts_with(['\t', '\r']) || path.trim_start().starts_with(FORMULA_SIGNS);
    inner_cells(if is_formula && path != "-" { format!("./{path}").into() } else { path })
}

/// Escapes the name of a player or a field for both a spreadsheet and a terminal.
pub fn name(name: &str) -> Cow<'_, str> {
    escape_formula(for_terminal(name.into()))
}

/// Escapes a field's value for a spreadsheet. Numbers such as `-1`, and a lone `-`, are left as they are.
pub fn value(value: Cow<'_, str>) -> Cow<'_, str> {
    if is_number(&value) || value == "-" { value } else { escape_formula(value) }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn escape_formula(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(FORMULA_SIGNS);
    inner_cells(if is_formula { format!("'{text}").into() } else { text })
}

/// Puts an apostrophe after each semicolon, tab or line break that a formula follows.
pub fn inner_cells(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.bytes().fold(false, |found, byte| found | CELL_BREAKS.contains(&char::from(byte))) {
        return text;
    }
    let mut escaped = String::with_capacity(text.len());
    for cell in text.split_inclusive(CELL_BREAKS) {
        if !escaped.is_empty() && is_inner_formula(cell) {
            escaped.push('\'');
        }
        escaped.push_str(cell);
    }
    escaped.into()
}

fn is_inner_formula(cell: &str) -> bool {
    let bare = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    // A row of a board, such as `-1 0 1`, and prose, such as `; --rows sets it`, must stay as they are.
    let mut words = bare.split(|c: char| c.is_whitespace() || ",;]".contains(c));
    let are_numbers = words.all(|word| word.is_empty() || is_number(word));
    bare.starts_with(FORMULA_SIGNS) && !are_numbers && !cell.starts_with(" -")
}

fn is_number(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok()
}

/// Escapes the characters that could move a terminal's cursor, change its colours or reorder the text that it shows.
pub fn for_terminal(text: Cow<'_, str>) -> Cow<'_, str> {
    let needs_escape =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(needs_escape) {
        return text;
    }
    text.chars()
        .map(|c| if needs_escape(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_within_a_field_is_a_formula() {
        for (text, escaped) in [
            ("a;=1+1;.txt", "a;'=1+1;.txt"),
            ("a\t@b\n+c\r-1+1", "a\t'@b\n'+c\r'-1+1"),
            (";\"=1; =2", ";'\"=1;' =2"),
            ("=a;=b", "'=a;'=b"),
        ] {
            assert_eq!(value(text.into()), escaped);
            assert_eq!(value(escaped.into()), escaped);
        }
        for text in ["0;-1;1", "0 1\n-1 0", "a;b=c", "too tall; --rows is 6"] {
            assert_eq!(value(text.into()), text);
        }
    }

    #[test]
    fn a_terminal_gets_no_control_characters() {
        assert_eq!(for_terminal("a\x1b[2J\nb\u{9b}é".into()), "a\\u{1b}[2J\\nb\\u{9b}é");
    }
}
