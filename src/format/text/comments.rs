//! Tests that tell a line of data from a comment (`# round 2`), a note on the rules (`connect: 5`) or a line with
//! words. The readers of all formats share them.

use crate::record::{Symbol, limits};

/// If `text` is a comment, the part after its mark: `#`, `%`, `//` or a Markdown code fence.
///
/// A mark that is glued to data, as in `#N/A,0,1,0` or `#44536`, is not a comment. Such a line is more likely a
/// record, or a damaged one that should get an error.
pub fn comment(text: &str) -> Option<&str> {
    let (indent, text) = text.split_at(text.len() - text.trim_start().len());
    let rest = text
        .strip_prefix(['#', '%'])
        .or_else(|| text.strip_prefix("//"))
        .or_else(|| text.strip_prefix("```"))?;
    // Five digits are a game, whereas `#12` is a heading.
    let is_before_moves = rest.bytes().take_while(u8::is_ascii_digit).nth(4).is_some();
    // People put a space after a comma, and programs do not.
    let is_first_field = rest
        .split([',', ';', '\t'])
        .nth(1)
        .is_some_and(|next| !next.is_empty() && !next.starts_with(' '))
        && !rest.starts_with('\t');
    (rest.starts_with(' ') || !(is_first_field || is_row_of_cells(indent, rest) || is_before_moves))
        .then_some(rest)
}

/// Whether a line with a comment's mark between `indent` and `rest` is a table's row of three or more fields, in which
/// the mark starts a damaged cell.
fn is_row_of_cells(indent: &str, rest: &str) -> bool {
    const MAX_CELLS_TESTED: usize = 8;
    let is_cell = |field| Symbol::parse(field).is_some();
    let mut fields = rest.split([',', ';', '\t']);
    let marked_field = fields.next().unwrap_or_default();
    // In a table with tabs, each tab before the mark ends a blank cell. Before a word, tabs only indent a comment.
    let cells_before = if is_cell(marked_field) { indent.matches('\t').count() } else { 0 };
    cells_before + fields.clone().count() >= 2 && fields.take(MAX_CELLS_TESTED).all(is_cell)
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
/// With 3, `Round` is a word and the row `XO.OX` is not. It takes 4 to also rule out `bbxobb`, whose empty cells are
/// letters too.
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
