//! Joining the lines of a table row whose quoted column has line breaks in it, as a drawn board does:
//!
//! ```text
//! 7,"....
//! XO..",X
//! ```
//!
//! A stray quote looks the same at first, and would swallow the rows after it. So the lines are joined only if the
//! quote is closed soon enough, and those lines are checked for rows of their own.

use super::separator::has_quote;
use crate::format::text::lines::TextLine;
use crate::format::text::window::Text;

/// A quoted column that is still open after this many lines has lost its closing quote.
const MAX_COLUMN_LINES: usize = 100;

/// What [`join_quoted_lines`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quotes {
    /// Every quote is closed. Any lines that a column ran on into have been added.
    Closed,
    /// A quote had no partner. It has been taken out, and no line has been added.
    Stray,
    /// The quote is closed, but only after lines that look like rows of the table. The caller reports an error.
    AroundRows,
}

/// If `line` ends inside a quoted column, appends lines from `text` until the quote is closed. `is_row` tells whether
/// a line looks like a row of the table by itself.
pub fn join_quoted_lines(
    delimiter: u8,
    line: &mut TextLine,
    text: &mut Text<'_>,
    mut is_row: impl FnMut(&str) -> bool,
) -> Quotes {
    let Some(quote) = open_quote(&line.text, delimiter) else { return Quotes::Closed };
    let (start, length, mut next) = (text.position(), line.text.len(), TextLine::default());
    let outer = text.pin(None);
    text.pin(outer.or(Some(start.offset)));
    let (mut quotes, mut has_rows) = (Quotes::Stray, false);
    for _ in 0..MAX_COLUMN_LINES {
        if !next.read(text) {
            break;
        }
        has_rows |= is_row(&next.text);
        // Curly quotes count only if the line that opened the column has been cleaned too.
        if line.written.is_none() {
            next.restore();
        }
        line.text.extend(["\n", &next.text]);
        if has_quote(&next.text) && open_quote(&line.text, delimiter).is_none() {
            let after_quote = next.text.rsplit('"').next().unwrap_or_default();
            let ends_column = after_quote.bytes().next().is_none_or(|byte| byte == delimiter);
            quotes = match (has_rows, ends_column) {
                (false, _) => Quotes::Closed,
                (true, true) => Quotes::AroundRows,
                (true, false) => Quotes::Stray,
            };
            break;
        }
    }
    if quotes == Quotes::Stray {
        line.text.truncate(length);
        line.text.remove(quote);
        text.go_to(start);
    }
    text.pin(outer);
    quotes
}

/// The offset of the quote that opens a column of `text` and is still open at its end.
/// A quote inside a column, as in `5" disc`, opens nothing.
fn open_quote(text: &str, delimiter: u8) -> Option<usize> {
    let (bytes, mut open, mut closed) = (text.as_bytes(), None, None);
    for offset in memchr::memchr_iter(b'"', bytes) {
        match (open, closed) {
            (Some(start), _) => (open, closed) = (None, Some((start, offset))),
            // Two quotes in a row stand for one.
            (None, Some((start, end))) if end + 1 == offset => open = Some(start),
            (None, _) if offset == 0 || bytes[offset - 1] == delimiter => open = Some(offset),
            (None, _) => {}
        }
    }
    open
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quote_that_starts_a_column_can_be_open() {
        assert_eq!(open_quote(r#"a,"b ""c"" d"#, b','), Some(2));
        assert_eq!(open_quote(r#"5" disc,"b""#, b','), None);
    }
}
