//! Keeping file names and values from being anything but text.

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

/// A path that a spreadsheet will not run as a formula. `-`, for standard input, is none.
pub fn for_spreadsheet(path: Cow<'_, str>) -> Cow<'_, str> {
    if path.starts_with(['=', '+', '-', '@', '\t', '\r']) && path != "-" {
        Cow::Owned(format!("./{path}"))
    } else {
        path
    }
}

/// A name that neither a spreadsheet nor a terminal will run.
pub fn name(name: &str) -> Cow<'_, str> {
    as_text(for_terminal(name.into()))
}

/// A value that a spreadsheet will not run as a formula. A negative number stays a number.
pub fn value(value: Cow<'_, str>) -> Cow<'_, str> {
    let is_number = value.ends_with(|c: char| c.is_ascii_digit()) && value.parse::<f64>().is_ok();
    if is_number || value == "-" { value } else { as_text(value) }
}

fn as_text(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text
    }
}

/// Text that cannot move a terminal's cursor, change its colours or reorder what it shows.
pub fn for_terminal(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_active) {
        return text;
    }
    text.chars()
        .map(|c| if is_active(c) { c.escape_default().to_string() } else { c.to_string() })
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
