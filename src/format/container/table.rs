//! The container for tables such as CSV, with or without a header. Each row is a record.
//!
//! The *main* field, which holds the position, may be one column or a range with a column for each cell or move:
//!
//! ```text
//! id,board,winner          id,m1,m2,m3,m4
//! 7,......XO....,X         7,4,4,5
//! ```
//!
//! A range is passed on as one text, with a separator between its columns. `guess::table` finds the [`TableFormat`].

use std::borrow::Cow;

use csv_core::{ReadRecordResult, ReaderBuilder, Terminator};
use smallvec::SmallVec;

use super::fields::{EventSink, Fields, Request, SplitEvent};
use crate::format::text::lines::{TextLine, plain_text};
use crate::format::text::window::Text;
use crate::format::text::words::comment;
use crate::record::{Fault, Role};

#[derive(Clone, Debug)]
pub struct TableFormat {
    pub separator: Separator,
    /// How many columns a row has.
    pub width: usize,
    /// The names of the columns. Empty if there is no header.
    pub names: Vec<String>,
    /// The text of the header line. A later line that equals it is skipped, since joined files repeat their header.
    pub header: Option<String>,
    pub above_rows: LinesAbove,
    /// The columns whose names count up, as `m1` to `m9` or `a1` to `g6` do, in that order.
    pub numbered: Vec<usize>,
}

/// The lines above a table's rows: its titles and its header.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinesAbove {
    /// The offset in the file at which the last of them starts. `None` if the rows come first.
    pub last: Option<u64>,
}

impl LinesAbove {
    /// Whether the line that starts at `offset` is one of them.
    pub fn contains(self, offset: u64) -> bool {
        self.last.is_some_and(|last| offset <= last)
    }
}

impl TableFormat {
    /// The indices of the columns that `name` stands for: a name, a number from 1, or a range such as `2..43` or
    /// `a1..g6`. A range with no end, `2..`, runs to the end of each row. `None` if the table has no such columns.
    pub fn columns(&self, name: &str) -> Option<Vec<usize>> {
        let by_name = |name: &str| {
            let wanted = plain_text(name).trim().to_lowercase();
            let is_wanted = |own: &str| {
                if own.is_ascii() {
                    own.eq_ignore_ascii_case(&wanted)
                } else {
                    own.to_lowercase() == wanted
                }
            };
            self.names.iter().position(|own| !own.is_empty() && is_wanted(own))
        };
        let by_number = |name: &str| {
            name.trim().parse::<usize>().ok()?.checked_sub(1).filter(|column| *column < self.width)
        };
        if let Some(column) = by_name(name).or_else(|| by_number(name)) {
            return Some(vec![column]);
        }
        let (first, last) = match name.split_once("..")? {
            (first, "") => (by_name(first).or_else(|| by_number(first))?, self.width - 1),
            (first, last) => by_name(first)
                .zip(by_name(last))
                .or_else(|| by_number(first).zip(by_number(last)))?,
        };
        if (self.numbered.first(), self.numbered.last()) == (Some(&first), Some(&last)) {
            return Some(self.numbered.clone());
        }
        (first <= last).then(|| (first..=last).collect())
    }

    /// Whether the table is one of fourscan's reports, which alone have this column.
    pub fn is_report(&self) -> bool {
        self.columns("win_direction").is_some()
    }

    /// The column's name, or its number from 1 if it has no name or an earlier column has the same one.
    pub fn name_of(&self, column: usize) -> String {
        let name = self.names.get(column).filter(|name| self.columns(name) == Some(vec![column]));
        name.cloned().unwrap_or_else(|| (column + 1).to_string())
    }
}

/// Picks the requested fields out of a table's rows.
pub struct TableSplitter<'a> {
    table: &'a TableFormat,
    request: &'a Request,
    splitter: ColumnSplitter,
    /// The columns of the main field.
    main: Vec<usize>,
    /// Whether the main columns lie side by side and in order.
    is_contiguous: bool,
    /// Whether the main columns are moves and end the row, so that a short game may have fewer columns.
    is_ragged: bool,
    /// Whether each value has a blank before it that is not a cell, as under the header `id, board`.
    is_padded: bool,
    /// Every other requested role, with its column.
    others: Vec<(Role, usize)>,
    /// The column for each field named by `--keep`, or `None` if the table lacks it.
    kept: Vec<Option<usize>>,
}

impl<'a> TableSplitter<'a> {
    pub fn new(table: &'a TableFormat, request: &'a Request) -> Self {
        let column = |name: &str| table.columns(name).map(|columns| columns[0]);
        let main = table.columns(request.main_name()).unwrap_or_else(|| vec![0]);
        let others = request.fields.iter().filter(|(role, _)| *role != request.main);
        Self {
            table,
            request,
            splitter: ColumnSplitter::new(table.separator),
            is_contiguous: main.windows(2).all(|pair| pair[0] + 1 == pair[1]),
            is_ragged: request.main == Role::Moves
                && main.len() > 1
                && main.last() == Some(&(table.width - 1)),
            is_padded: table
                .header
                .as_ref()
                .is_some_and(|header| header.contains(", ") || header.contains("; ")),
            main,
            others: others.filter_map(|(role, field)| Some((role, column(&field.name)?))).collect(),
            kept: request.keep.iter().map(|name| column(name)).collect(),
        }
    }

    /// Passes the row on `line` to `sink`. If a quoted column has line breaks, further lines are taken from `text`.
    #[inline]
    pub fn split(&mut self, line: &mut TextLine, text: &mut Text<'_>, sink: EventSink<'_>) {
        let (table, number) = (self.table, line.number());
        // An id may start as a comment does. Only the number of columns tells the two apart.
        let is_marked = comment(&line.text).is_some();
        let is_comment = is_marked
            && (self.main[0] == 0
                || table.separator == Separator::Blanks
                || self.splitter.split_owned(line.written()).len() != table.width);
        if is_comment
            || table.above_rows.contains(line.start.offset)
            || table.header.as_ref() == Some(&line.text)
        {
            return sink(SplitEvent::Other(number, &line.text));
        }
        if line.written.is_some() && self.fits_as_written(line) {
            line.restore();
        }
        let is_quoted = has_quote(&line.text);
        let quotes = match table.separator {
            Separator::Byte(delimiter) if is_quoted => {
                join_quoted_lines(delimiter, line, text, |next| self.is_row(next))
            }
            _ => Quotes::Closed,
        };
        if quotes == Quotes::AroundRows {
            return sink(SplitEvent::Damaged(Fault::QuotedRows.at(number), None));
        }
        let (row, mut columns) = (line.text.as_str(), Columns::new());
        self.splitter.split(row, &mut columns);
        if columns.iter().all(|column| column.trim_start().is_empty()) {
            return sink(SplitEvent::Break);
        }
        let is_open_ended = self.is_ragged && self.request.main_name().ends_with("..");
        let is_short =
            self.is_ragged && columns.len() > self.main[0] && columns.len() < table.width;
        if !(columns.len() == table.width
            || is_short
            || (is_open_ended && columns.len() > table.width))
        {
            let count = Fault::FieldCount { found: columns.len(), expected: table.width };
            return sink(SplitEvent::Damaged(
                if quotes == Quotes::Stray { Fault::OpenQuote } else { count }
                    .at(number)
                    .quoting(row),
                Some(row),
            ));
        }

        if self.is_padded {
            columns
                .iter_mut()
                .skip(1)
                .for_each(|column| *column = column.strip_prefix(' ').unwrap_or(column));
        }

        let mut fields =
            Fields { line: number, context: self.request.context, ..Fields::default() };
        let value = |column: usize| Cow::Borrowed(columns.get(column).copied().unwrap_or_default());
        self.others.iter().for_each(|(role, column)| fields.texts[*role] = Some(value(*column)));
        fields.kept.extend(self.kept.iter().map(|column| column.map(value).unwrap_or_default()));
        let main = match (&self.main[..], table.separator) {
            ([only], _) => value(*only),
            ([first, .., last], Separator::Byte(delimiter)) if self.is_contiguous && !is_quoted => {
                let last = columns[if self.is_ragged { columns.len() - 1 } else { *last }];
                let offset = |column: &str| column.as_ptr().addr() - row.as_ptr().addr();
                fields.separator = Some(char::from(delimiter));
                row[offset(columns[*first])..offset(last) + last.len()].into()
            }
            (main, _) => {
                let beyond = (table.width..columns.len()).map(value);
                fields.separator = Some('\t');
                main.iter().copied().map(value).chain(beyond).collect::<Vec<_>>().join("\t").into()
            }
        };
        fields.texts[self.request.main] = Some(main);
        if !row.is_ascii() {
            fields.clean();
        }
        // A spreadsheet pads a title with delimiters to the width of the table, so it can pass for a row of cells.
        fields.maybe_title =
            (self.main.len() > 1 || table.width == 1 || is_marked).then_some(row.into());
        sink(SplitEvent::Record(&fields));
    }

    /// Whether to split `line` as it was written. It is cleaned first only if that mends it, as it does where a word
    /// processor has curled the quotes.
    fn fits_as_written(&mut self, line: &TextLine) -> bool {
        let [written, cleaned] =
            [line.written(), &line.text].map(|text| self.splitter.split_owned(text).len());
        written == self.table.width || (cleaned != self.table.width && written > 1)
    }

    /// Whether `line` looks like a row: it has the right number of columns, and the main one could hold data.
    fn is_row(&mut self, line: &str) -> bool {
        let columns = self.splitter.split_owned(line);
        let is_data = |text: &str| {
            self.main.len() > 1 || self.request.shape.is_partial() || looks_like_position(text)
        };
        self.table.width > 1 && columns.len() == self.table.width && is_data(&columns[self.main[0]])
    }
}

/// Whether `text` has a word as long as a board, or the digits of a game that is well under way.
fn looks_like_position(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    !text.ends_with('"')
        && (text.split(' ').any(|word| word.len() > 20) || (digits > 4 && 3 * digits > text.len()))
}

/// The delimiters that are tried for a table. Those that are rare in ordinary text come first.
pub const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    /// One or more blanks.
    Blanks,
}

/// The columns of one row. A column for each cell of a standard board, and a few more, fit without allocating.
pub type Columns<'a> = SmallVec<[&'a str; 48]>;

/// Splits line after line, reusing its buffers.
pub struct ColumnSplitter {
    separator: Separator,
    /// Built for the first line that has a quote, since that takes as long as a hundred lines.
    csv: Option<Box<csv_core::Reader>>,
    /// The columns of the last quoted line, end to end and without their quotes.
    unquoted: Vec<u8>,
    /// Where each column ends in `unquoted`.
    ends: Vec<usize>,
}

impl ColumnSplitter {
    pub fn new(separator: Separator) -> Self {
        Self { separator, csv: None, unquoted: Vec::new(), ends: Vec::new() }
    }

    /// Appends the columns of `text` to `columns`.
    #[inline]
    pub fn split<'a>(&'a mut self, text: &'a str, columns: &mut Columns<'a>) {
        match self.separator {
            Separator::Byte(byte) if has_quote(text) => self.split_quoted(text, byte, columns),
            Separator::Byte(byte) => {
                let mut start = 0;
                for end in (0..text.len()).filter(|end| text.as_bytes()[*end] == byte) {
                    columns.push(&text[start..end]);
                    start = end + 1;
                }
                columns.push(&text[start..]);
            }
            Separator::Blanks => columns.extend(text.split_whitespace()),
        }
    }

    pub fn split_owned(&mut self, text: &str) -> Vec<String> {
        let mut columns = Columns::new();
        self.split(text, &mut columns);
        columns.into_iter().map(str::to_owned).collect()
    }

    fn split_quoted<'a>(&'a mut self, text: &str, delimiter: u8, columns: &mut Columns<'a>) {
        let csv = self.csv.get_or_insert_with(|| {
            Box::new(
                ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(0)).build(),
            )
        });
        self.unquoted.resize(text.len() + 1, 0);
        self.ends.resize(text.len() + 2, 0);
        csv.reset();
        let (result, _, length, mut count) =
            csv.read_record(text.as_bytes(), &mut self.unquoted, &mut self.ends);
        if result == ReadRecordResult::InputEmpty {
            count += csv.read_record(&[], &mut self.unquoted[length..], &mut self.ends[count..]).3;
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let column = |(start, end): (&usize, &usize)| str::from_utf8(&self.unquoted[*start..*end]);
        columns.extend(
            starts.zip(&self.ends[..count]).map(|bounds| column(bounds).unwrap_or_default()),
        );
    }
}

#[inline]
pub fn has_quote(text: &str) -> bool {
    memchr::memchr(b'"', text.as_bytes()).is_some()
}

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
    fn quotes_hold_delimiters_and_are_taken_off() {
        let mut splitter = ColumnSplitter::new(Separator::Byte(b','));
        assert_eq!(splitter.split_owned(r#"1,"4,4 ""é""",,"#), ["1", "4,4 \"é\"", "", ""]);
        assert_eq!(splitter.split_owned(r#""a",b"#), ["a", "b"]);
    }

    #[test]
    fn only_a_quote_that_starts_a_column_can_be_open() {
        assert_eq!(open_quote(r#"a,"b ""c"" d"#, b','), Some(2));
        assert_eq!(open_quote(r#"5" disc,"b""#, b','), None);
    }
}
