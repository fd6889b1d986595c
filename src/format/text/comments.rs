//! Tests that tell a line of data from a comment (`# round 2`), a note on the rules (`connect: 5`) or a title. The
//! readers of all formats share them.

use crate::record::{Symbol, limits};

/// If `text` is a comment, the part after its mark: `#`, `%`, `//` or a Markdown code fence.
///
/// A mark that is glued to data, as in `#N/A,0,1,0` or `#44536`, is not a comment. Such a line is more likely a
/// damaged record, which should get an error and not be skipped.
pub fn comment(text: &str) -> Option<&str> {
    let (indent, text) = text.split_at(text.len() - text.trim_start().len());
    let rest = text
        .strip_prefix(['#', '%'])
        .or_else(|| text.strip_prefix("//"))
        .or_else(|| text.strip_prefix("```"))?;
    let fields = || rest.split([',', ';', '\t']);
    let is_cell = |field| Symbol::parse(field).is_some();
    // Tabs before the mark are blank fields, unless they indent words.
    let blanks = if fields().take(1).all(is_cell) { indent.matches('\t').count() } else { 0 };
    let is_among_fields = blanks + fields().count() > 2 && fields().skip(1).take(8).all(is_cell);
    let is_before_moves = rest.len() > 4 && rest.bytes().take(5).all(|byte| byte.is_ascii_digit());
    (rest.starts_with(' ') || !(is_among_fields || is_before_moves)).then_some(rest)
}

pub fn is_blank_or_comment(text: &str) -> bool {
    text.trim_start().is_empty() || comment(text).is_some()
}

/// The length of a winning line that `text` states, as `connect: 5` does, in a comment or not.
pub fn connect_note(text: &str) -> Option<usize> {
    let (name, value) = comment(text).unwrap_or(text).split_once([':', '='])?;
    let length = value.split_whitespace().next()?.parse().ok()?;
    (name.trim().eq_ignore_ascii_case("connect") && (1..=limits::SIDE).contains(&length))
        .then_some(length)
}

/// Whether `text` has a word with at least `letters` different letters. Values above 4 count as 4.
///
/// Discs use only two letters, so with 3 a row such as `XOOX` is not taken for a word, while `Round` is.
pub fn has_word(text: &str, letters: usize) -> bool {
    let (mut seen, mut count) = (['\0'; 4], 0);
    text.chars().any(|c| {
        if !c.is_alphabetic() {
            count = 0;
        } else if !seen[..count].contains(&c) {
            seen[count] = c;
            count += 1;
        }
        count >= letters.min(seen.len())
    })
}
