//! Finds boards by their shape inside other text, such as source code, markup and logs.
//!
//! ```text
//! assert winner(['..R.', '.GR.', '.GR.', '.GRG']) == 'R'      a list, which may run over several lines
//! ..R./.GR./.GR./.GRG                                         rows with slashes between them
//! <row>..R.</row>                                             one of several rows with the same text around them
//! ```
//!
//! The lexer asks at each line. What is found becomes one token, however many lines it has. A list that is too
//! damaged to be found here is still read line by line, or is reported as left out.

use std::sync::LazyLock;

use regex::Regex;
use smallvec::SmallVec;

use super::likeness::{self, FULL_HEIGHT};
use crate::format::encoding::literal::{self, Literal, Progress};
use crate::format::encoding::row::{self, SMALLEST_SURE_SIDE};
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::options::Options;
use crate::format::text::lines::TextLine;
use crate::format::text::window::{Text, TextPosition};
use crate::format::text::words::{WORD, has_usual_cells, has_word, is_between_moves};
use crate::record::{Fault, ReadError, Symbol};

/// A list or a run of wrapped rows is followed for this many bytes, all of which are held in memory.
const LONGEST_BYTES: u64 = 4 << 20;
/// The inside of the shortest list of rows, `'RG','GR'`, has this many bytes.
const SHORTEST_LIST: usize = 9;
/// Wrapped rows are given up if this many lines have too few of them. That keeps the search linear.
const TRIAL_LINES: usize = 6;

/// Cells in the usual symbols, between text that can wrap a row. The groups are the cells and the start of the suffix.
static WRAPPED_ROW: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?:^|[\s"'`>=\#%/\]]|[^0-9]:)((?:[,;\x20]*[-._|012rgybxoRGYBXO[^\x00-\x7f]]){4,}[,;\x20]*)(["'`<\\*]|\s\S+|$)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "nearly all are lists, so a box would only cost time"
)]
pub enum Embedded {
    List(ListedBoard),
    /// Lines to be read as a text of their own. The first is on this line of the file.
    Rows(u64, String),
    /// The rows of a board that was written on this one line.
    Line(u64, String),
}

/// A list that has the shape of a board.
#[derive(Debug)]
pub struct ListedBoard {
    /// The rows that have the usual width.
    pub grid: SymbolGrid,
    /// The line of each of those rows.
    pub starts: Vec<TextPosition>,
    pub damage: Option<ReadError>,
    /// Whether the text before it calls it a board.
    pub is_named: bool,
    /// Whether more than line ends part its rows.
    pub is_nested: bool,
    /// Whether each of its lines is one row, so that a template can be learnt from it.
    pub has_row_per_line: bool,
}

/// Adds to `found` what starts on `line`, and consumes any further lines of it from `text`.
pub fn find_lists(
    line: &TextLine,
    text: &mut Text<'_>,
    options: &Options,
    found: &mut Vec<Embedded>,
) {
    let mut from = 0;
    while let Some(opening) = literal::openings(&line.text[from..]).next() {
        from += opening;
        // Most brackets close again at once, as those of `grid[3]` do.
        let next =
            line.text[from + 1..].bytes().take(SHORTEST_LIST).find(|byte| b"[](){}".contains(byte));
        if matches!(next, Some(b']' | b')' | b'}')) {
            from += 1;
            continue;
        }
        match text.attempt(|text| list_at(line, from, text, options, true)) {
            Some((boards, end)) => {
                found.extend(boards.into_iter().map(Embedded::List));
                let Some(end) = end else { return };
                from = end;
            }
            None => from += 1,
        }
    }
}

/// The boards of the list that opens at offset `from` of `first`, and where it ends if that is on the same line.
/// With `looks_beyond`, the text is left at the list's last line if another list starts there.
fn list_at(
    first: &TextLine,
    from: usize,
    text: &mut Text<'_>,
    options: &Options,
    looks_beyond: bool,
) -> Option<(Vec<ListedBoard>, Option<usize>)> {
    let (mut literal, mut last, mut starts) =
        (Literal::default(), TextLine::default(), SmallVec::<[_; 8]>::new());
    let mut progress = literal.read_line(&first.text[from..]);
    starts.push(first.start);
    while progress == Progress::Open
        && text.position().offset < first.start.offset + LONGEST_BYTES
        && last.read(text)
    {
        starts.push(last.start);
        progress = literal.read_line(&last.text);
    }
    let Progress::Closed(left) = progress else { return None };
    let lists = 0..=literal.rows.iter().map(|row| row.list).max()?;
    let mut boards = lists
        .map(|list| ListedBoard::of(&literal, list, &starts, options))
        .collect::<Option<Vec<_>>>()?;
    let is_named =
        first.text[..from].rsplit([']', ')']).next().is_some_and(|name| name.contains("oard"));
    boards.iter_mut().for_each(|board| board.is_named = is_named);
    if starts.len() == 1 {
        return Some((boards, Some(first.text.len() - left)));
    }
    let rest = last.text.len() - left;
    let mut later = literal::openings(&last.text[rest..]).take_while(|_| looks_beyond);
    if later.any(|opening| {
        text.attempt(|text| list_at(&last, rest + opening, text, options, false)).is_some()
    }) {
        boards[0].has_row_per_line = false;
        text.go_to(last.start);
    } else if goes_on(text, boards[0].grid.cols()) {
        return None;
    }
    Some((boards, None))
}

/// Whether the next line is one more row with `cols` cells, so that a stray bracket has closed the list too early.
fn goes_on(text: &mut Text<'_>, cols: usize) -> bool {
    let (mut line, mut cells) = (TextLine::default(), Vec::new());
    let start = text.position();
    line.read(text);
    text.go_to(start);
    let count = |brackets: [char; 3]| line.text.matches(brackets).count();
    line.text.contains([']', '}', '\'', '"'])
        && count(['[', '{', '(']) <= count([']', '}', ')'])
        && row::split(&line.text, &mut cells).is_some()
        && cells.len() == cols
}

impl ListedBoard {
    /// `None` unless most rows of `list` have one width, and nearly all its cells are one of three symbols.
    fn of(
        literal: &Literal,
        list: usize,
        lines: &[TextPosition],
        options: &Options,
    ) -> Option<Self> {
        let rows = || literal.rows.iter().filter(|row| row.list == list);
        let count = rows().count();
        let with_width = |cols: usize| rows().filter(move |row| row.cells.len() == cols);
        let widths = rows().take(3).map(|row| row.cells.len());
        let cols = widths
            .into_iter()
            .find(|cols| count > 1 && *cols > 1 && 2 * with_width(*cols).count() > count);
        // A flat list may be wrapped anywhere.
        let size = options.assumed_size();
        let is_flat = !literal.is_nested
            && count > 1
            && literal.cells.len() == size.cells()
            && cols.is_none_or(|cols| with_width(cols).count() < count || cols > size.cols);
        let mut grid = SymbolGrid::new(if is_flat { size.cols } else { cols? });
        let (starts, ragged): (Vec<_>, _) = if is_flat {
            grid.extend(literal.cells.iter().copied());
            (vec![lines[literal.rows[0].line]; size.rows], None)
        } else {
            with_width(grid.cols())
                .for_each(|row| grid.extend(literal.cells[row.cells.clone()].iter().copied()));
            (
                with_width(grid.cols()).map(|row| lines[row.line]).collect(),
                rows().find(|row| row.cells.len() != grid.cols()),
            )
        };
        if !likeness::has_few_strays(&grid)
            || (!literal.is_nested && starts.len() < SMALLEST_SURE_SIDE)
        {
            return None;
        }
        let stray = literal
            .strays
            .first()
            .map(|stray| Fault::NotA(stray.text.clone(), "cell").at(lines[stray.line].line));
        let ragged = ragged.map(|row| {
            let cells: String =
                literal.cells[row.cells.clone()].iter().map(Symbol::to_string).collect();
            Fault::RowWidth { found: row.cells.len(), expected: grid.cols() }
                .at(lines[row.line].line)
                .quoting(&cells)
        });
        let has_row_per_line = literal.rows.len() == lines.len() && starts == lines;
        Some(Self {
            grid,
            starts,
            damage: stray.or(ragged),
            is_named: false,
            is_nested: literal.is_nested,
            has_row_per_line,
        })
    }
}

/// The board on `line`, if that is rows with slashes between them. Some may be damaged.
pub fn slashed_rows(line: &TextLine) -> Option<Embedded> {
    let text = Some(line.text.trim().trim_end_matches('/'))
        .filter(|text| text.contains('/') && !text.contains([' ', ',', ';', '\t']))?;
    let rows: Vec<_> = text.split('/').collect();
    let shortest = if rows.len() > 2 { SMALLEST_SURE_SIDE } else { FULL_HEIGHT + 1 };
    let sound =
        rows.iter().filter(|row| row.chars().count() >= shortest && !has_word(row, WORD)).count();
    (sound > 1 && 2 * sound >= rows.len()).then(|| Embedded::Line(line.number(), rows.join("\n")))
}

/// Whether `text` is a row as it stands.
pub fn is_plain_row(text: &str) -> bool {
    let mut cells = Vec::new();
    row::split(text, &mut cells).is_some()
        && cells.len() >= FULL_HEIGHT
        && cells.iter().all(|cell| cell.could_be_cell())
}

/// The text that stands around each of several rows, such as `// ` or `<row>` and `</row>`.
#[derive(Debug)]
pub struct Wrapping {
    prefix: String,
    /// How the suffix starts, if there is one.
    suffix: Option<String>,
}

impl Wrapping {
    /// The wrapping of the row in `text`, if it has one.
    fn of(text: &str, options: &Options) -> Option<Self> {
        let groups = WRAPPED_ROW.captures(Some(text).filter(|text| has_usual_cells(text))?)?;
        let (row, suffix) = (groups.get(1)?, Some(&groups[2]).filter(|suffix| !suffix.is_empty()));
        // A log may have a whole board on each line.
        let cells = row.as_str().chars().filter(|c| !is_between_moves(*c)).count();
        let is_flat_board =
            (0..=FULL_HEIGHT).contains(&cells.wrapping_sub(options.assumed_size().cells()));
        // A number alone is a row's label.
        let prefix = Some(text[..row.start()].trim())
            .filter(|prefix| prefix.parse::<u8>().is_err())
            .unwrap_or_default();
        // Rows may start alike, as `[., .,`, `| 1 |` and `..../` do, and that start is no prefix.
        let is_separator = |c: char| "[{(,/| ".contains(c);
        let is_cell = |c: char| c.is_ascii_digit() || "._rgybxoRGYBXO".contains(c);
        let is_in_row = prefix.contains(is_separator)
            && prefix.contains(is_cell)
            && prefix.chars().all(|c| is_separator(c) || is_cell(c) || c == '-');
        (!is_flat_board && !is_in_row && (!prefix.is_empty() || suffix.is_some()))
            .then(|| Self { prefix: prefix.to_owned(), suffix: suffix.map(str::to_owned) })
    }

    /// What `text` has inside this wrapping. Numbers in the prefix may differ, and so may the code before a quote.
    pub fn inside<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (is_digit, mut was_digit) = (|c: char| c.is_ascii_digit(), false);
        let rest = match self.prefix.chars().next_back() {
            Some(quote @ ('"' | '\'' | '`')) if self.prefix.matches(quote).count() == 1 => {
                text.split_once(quote)?.1
            }
            _ => self.prefix.chars().try_fold(text.trim_start(), |rest, c| {
                let is_in_number = std::mem::replace(&mut was_digit, is_digit(c));
                match is_digit(c) {
                    true if is_in_number => Some(rest),
                    true => Some(rest.strip_prefix(is_digit)?.trim_start_matches(is_digit)),
                    false => rest.strip_prefix(c),
                }
            })?,
        };
        let suffix = self.suffix.as_ref().and_then(|suffix| rest.find(suffix));
        let end = suffix.into_iter().chain(rest.find(['"', '`'])).min().unwrap_or(rest.len());
        (suffix.is_some() || !self.prefix.is_empty()).then(|| &rest[..end])
    }

    /// The wrapping of `first`, and what is inside it on that line and those after it, if they are rows. It consumes
    /// them from `text`.
    pub fn find(
        first: &TextLine,
        text: &mut Text<'_>,
        options: &Options,
    ) -> Option<(Self, Embedded)> {
        let wrapping = Self::of(&first.text, options)?;
        let (mut rows, mut line) = (wrapping.inside(&first.text)?.to_owned(), TextLine::default());
        let (mut lines, mut sound, mut adjacent) = (1, 1, 1);
        text.attempt(|text| {
            while (lines < TRIAL_LINES || sound >= SMALLEST_SURE_SIDE)
                && (rows.len() as u64) < LONGEST_BYTES
            {
                let is_next = text.attempt(|text| {
                    let inside = line.read(text).then(|| wrapping.inside(&line.text))??;
                    // Above plain rows, the first line is one of them, and is damaged.
                    if lines == 1 && is_plain_row(&line.text) {
                        return None;
                    }
                    rows.extend(["\n", inside]);
                    // A line that ends the board is read with it, in case it is a damaged row. It is read again later.
                    let is_blank = inside.trim().is_empty();
                    let is_end = has_word(inside, WORD) || (is_blank && adjacent != 1);
                    adjacent = if is_blank { 0 } else { adjacent + 1 };
                    sound += usize::from(!is_end && has_usual_cells(inside));
                    (!is_end).then_some(())
                });
                // A string that is joined from several lines ends with its statement.
                let ends_statement = |line: &TextLine| line.text.trim_end().ends_with("\";");
                if is_next.is_none()
                    || (ends_statement(&line)
                        && !ends_statement(first)
                        && sound >= SMALLEST_SURE_SIDE)
                {
                    break;
                }
                lines += 1;
            }
            (sound >= SMALLEST_SURE_SIDE).then_some(())
        })?;
        Some((wrapping, Embedded::Rows(first.number(), rows)))
    }
}
