//! Telling comments, notes and words from data.

use crate::record::{Symbol, limits};

/// What follows a comment mark or a code fence at the start of `text`.
/// A mark glued to a row of data, as in `#N/A,0,1,0`, is damage and not a comment.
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

/// Whether `text` has a word of `letters` different letters, up to 4. With 3, no run of discs is one.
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
