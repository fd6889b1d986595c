//! Escapes file names and values from the input before they are written out, so that a spreadsheet does not run them
//! as formulas and a terminal does not obey control characters in them.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use crate::sys;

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
    if path.starts_with(['=', '+', '-', '@', '\t', '\r']) && path != "-" {
        Cow::Owned(format!("./{path}"))
    } else {
        path
    }
}

/// Escapes the name of a player or a field for both a spreadsheet and a terminal.
pub fn name(name: &str) -> Cow<'_, str> {
    escape_formula(for_terminal(name.into()))
}

/// Escapes a field's value for a spreadsheet. Numbers such as `-1`, and a lone `-`, are left as they are.
pub fn value(value: Cow<'_, str>) -> Cow<'_, str> {
    let is_number = value.ends_with(|c: char| c.is_ascii_digit()) && value.parse::<f64>().is_ok();
    if is_number || value == "-" { value } else { escape_formula(value) }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn escape_formula(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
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
    fn a_terminal_gets_no_control_characters() {
        assert_eq!(for_terminal("a\x1b[2J\nb\u{9b}é".into()), "a\\u{1b}[2J\\nb\\u{9b}é");
    }
}
