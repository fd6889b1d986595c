//! Reading a bracketed list of cells or rows, in whichever language wrote it and however it is wrapped.
//!
//! ```text
//! ['..R', 'GGR']          {{0, 0, 1}, {2, 2, 1}}        [[0. 0. 1.]
//! [0 0 1; 2 2 1]          ("..R\n" + "GGR\n")            [2. 2. 1.]]
//! ```
//!
//! A list is read only two brackets deep, which is as deep as a board goes. A caller that meets a deeper one tries
//! its inner brackets instead, so a board is found at any depth and the lists around it are never held.

use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;

use smallvec::SmallVec;

use super::row::append_string;
use crate::format::text::words::{WORD, has_word};
use crate::record::{Excerpt, Symbol};

/// One cell with its padding, such as `" X "`, has at most this many characters.
const WIDEST_CELL: usize = 3;

/// A list, as far as it has been read.
#[derive(Default)]
pub struct Literal {
    /// The cells of all the rows, in the order written.
    pub cells: Vec<Symbol>,
    pub rows: Vec<ListedRow>,
    /// Whether the rows have quotes, brackets or semicolons. Otherwise only line ends part them.
    pub is_nested: bool,
    /// The items that are neither cells nor rows.
    pub strays: Vec<Stray>,
    /// The brackets that are open.
    brackets: SmallVec<[u8; 2]>,
    /// The lists that are open. There are several if they stand side by side, and they then take rows in turn.
    lists: SmallVec<[usize; 2]>,
    /// The index in `lists` of the one that took the last row.
    turn: usize,
    /// How many lines have been read.
    line: usize,
    row: OpenRow,
}

pub struct ListedRow {
    pub cells: Range<usize>,
    /// The line that it starts on, from 0.
    pub line: usize,
    /// Which of the lists that stand side by side it is in.
    pub list: usize,
}

pub struct Stray {
    pub text: Excerpt,
    pub line: usize,
    pub row: usize,
    pub item: usize,
}

#[derive(Default)]
struct OpenRow {
    start: usize,
    line: usize,
    /// Whether an item has come since the last comma.
    has_item: bool,
    /// Whether its cells are letters with no quotes, among which an empty cell is nothing at all.
    is_bare: bool,
    /// Whether it is one string.
    is_string: bool,
}

/// How a line leaves a list.
#[derive(PartialEq, Eq)]
pub enum Progress {
    Open,
    /// The list ends this many bytes before the end of the line.
    Closed(usize),
    /// It is nested too deeply, or is code.
    NotRows,
}

enum Piece<'a> {
    Open(u8),
    Close(u8),
    Comma,
    Semicolon,
    /// A name and `=`, before a bracket.
    Assignment,
    Quoted(Cow<'a, str>),
    /// A quote that is not closed, with the rest of its line.
    OpenQuote(&'a str),
    Word(&'a str),
}

/// The offsets in `text` at which a list may start.
pub fn openings(text: &str) -> impl Iterator<Item = usize> {
    memchr::memchr3_iter(b'[', b'(', b'{', text.as_bytes())
}

impl Literal {
    /// Reads the next line of the list. The first must start with its bracket.
    pub fn read_line(&mut self, mut text: &str) -> Progress {
        // Brackets may stand around several boards.
        if text.trim_ascii().is_empty() && !self.rows.is_empty() {
            return Progress::NotRows;
        }
        // MATLAB goes on to the next line after three dots.
        let before_dots = text.trim_ascii_end().strip_suffix("...").map(str::trim_ascii_end);
        text = before_dots.filter(|text| text.ends_with([';', '['])).unwrap_or(text);
        while let Some(piece) = next_piece(&mut text) {
            let depth = self.brackets.len();
            match piece {
                // The row above has lost its closing bracket.
                Piece::Open(_)
                    if depth == 2
                        && self.cells.len() > self.row.start
                        && self.row.line < self.line =>
                {
                    self.end_row(true)
                }
                Piece::Open(_) if depth == 2 => return Progress::NotRows,
                Piece::Open(bracket) => {
                    self.end_row(false);
                    self.is_nested |= depth == 1;
                    self.lists.extend((depth == 0).then_some(0));
                    self.brackets.push(bracket);
                }
                // This closes a call such as `array([0, 1])`, whose own bracket was passed over.
                Piece::Close(b')') if self.brackets.last() != Some(&b'(') => {}
                Piece::Close(_) => {
                    if self.row.is_bare && !self.row.has_item {
                        self.cells.push(Symbol::Blank);
                    }
                    self.end_row(depth == 2);
                    if depth == 1 && self.lists.len() > 1 {
                        self.lists.remove(self.turn);
                        self.turn = (self.turn + self.lists.len() - 1) % self.lists.len();
                    } else if self.brackets.pop().is_some() && depth == 1 {
                        return Progress::Closed(text.len());
                    }
                }
                Piece::Assignment
                    if depth == 1 && self.line == 0 && self.rows.len() == self.lists.len() =>
                {
                    next_piece(&mut text);
                    self.lists.push(self.lists.len());
                }
                Piece::OpenQuote(rest) if self.add_stray(rest) => {}
                Piece::Assignment | Piece::OpenQuote(_) => return Progress::NotRows,
                Piece::Semicolon if depth == 1 => {
                    self.is_nested = true;
                    self.end_row(false);
                }
                Piece::Comma | Piece::Semicolon => {
                    let is_in_row = depth == 2 || self.cells.len() > self.row.start;
                    if !take(&mut self.row.has_item) && is_in_row {
                        self.add_cell(Symbol::Blank);
                        (self.row.has_item, self.row.is_bare) = (false, true);
                    }
                }
                Piece::Quoted(item) if self.add(&item, true) => {}
                Piece::Word(item) if self.add(item, false) => {}
                Piece::Quoted(_) | Piece::Word(_) => return Progress::NotRows,
            }
        }
        if self.brackets.len() == 1 {
            self.end_row(false);
        }
        self.line += 1;
        Progress::Open
    }

    /// Adds a cell, a row or a stray. Returns `false` if the item shows that this is no list of rows.
    fn add(&mut self, item: &str, is_quoted: bool) -> bool {
        let item = item.strip_suffix('\n').unwrap_or(item);
        // A constant may have the name of its type before it, as `Disc.RED` has.
        let constant = || {
            Symbol::parse(
                item.rsplit_once(['.', ':'])
                    .filter(|(kind, _)| !is_quoted && has_word(kind, WORD))?
                    .1,
            )
        };
        let is_spaces_and_discs = item.len() > WIDEST_CELL && item.contains(' ');
        let cell = Symbol::parse(item).or_else(constant).filter(|cell| {
            !is_spaces_and_discs && (cell.could_be_cell() || item.chars().count() < WIDEST_CELL)
        });
        // Beside the rows, a call may have other arguments, such as the winner or a message.
        let is_argument = self.brackets[..] == *b"(" && (cell.is_some() || has_word(item, 4));
        match cell {
            _ if self.is_nested && self.brackets.len() == 1 && (is_argument || item.is_empty()) => {
            }
            Some(cell) => {
                self.row.is_bare |= !is_quoted && matches!(cell, Symbol::Char(_));
                self.add_cell(cell);
            }
            None if self.row.is_string => return false,
            None if is_argument => {}
            None => return self.add_row(item, is_quoted) || self.add_stray(item),
        }
        true
    }

    fn add_cell(&mut self, cell: Symbol) {
        if self.cells.len() == self.row.start {
            self.row.line = self.line;
        }
        self.cells.push(cell);
        self.row.has_item = true;
    }

    /// Adds a row that is written as one item. Returns `false` if `item` is none, or a row is under way.
    fn add_row(&mut self, item: &str, is_quoted: bool) -> bool {
        if self.brackets[..] == *b"(" && !self.is_nested {
            self.cells.truncate(self.row.start);
        }
        let is_row = self.cells.len() == self.row.start
            && (is_quoted || (item.len() > WIDEST_CELL && !has_word(item, WORD)))
            && append_string(item, &mut self.cells);
        if is_row {
            self.row = OpenRow { line: self.line, has_item: true, is_string: true, ..self.row };
            self.is_nested = true;
            if self.brackets.len() == 1 {
                self.end_row(false);
            }
        }
        is_row
    }

    /// Returns `false` if there are too many strays for them to be damage.
    fn add_stray(&mut self, text: &str) -> bool {
        let (row, item) = (self.rows.len(), self.cells.len() - self.row.start);
        self.strays.push(Stray { text: Excerpt::of(text), line: self.line, row, item });
        self.row.has_item = true;
        self.strays.len() == 1
    }

    /// Ends the open row. With `may_be_empty`, it counts even if it has no cells.
    fn end_row(&mut self, may_be_empty: bool) {
        let OpenRow { start, line, .. } = self.row;
        if self.cells.len() > start || may_be_empty {
            self.turn = (self.turn + 1) % self.lists.len();
            self.rows.push(ListedRow {
                cells: start..self.cells.len(),
                line,
                list: self.lists[self.turn],
            });
        }
        self.row = OpenRow { start: self.cells.len(), line: self.line, ..OpenRow::default() };
    }
}

/// Takes the next piece off `text`. Comments, and code that only builds a list, are passed over.
fn next_piece<'a>(text: &mut &'a str) -> Option<Piece<'a>> {
    loop {
        let rest = text.trim_ascii_start();
        let (piece, length) = match *rest.as_bytes() {
            [] => return None,
            [bracket @ (b'[' | b'(' | b'{'), ..] => (Some(Piece::Open(bracket)), 1),
            [bracket @ (b']' | b')' | b'}'), ..] => (Some(Piece::Close(bracket)), 1),
            [b',', ..] => (Some(Piece::Comma), 1),
            [b';', ..] => (Some(Piece::Semicolon), 1),
            [b'"' | b'\'' | b'`', ..] => quoted(rest),
            [b'/', b'*', ..] => (None, rest.find("*/").map_or(rest.len(), |end| end + 2)),
            // A comment that ends as a row does is a row that has been lost.
            [b'#' | b'%', ..] | [b'/', b'/', ..]
                if !rest.trim_end().ends_with([']', '}', ',', '"', '\'']) || has_word(rest, 4) =>
            {
                return None;
            }
            _ => word(rest),
        };
        *text = &rest[length..];
        if piece.is_some() {
            return piece;
        }
    }
}

/// The string that `text` starts with, and its length with the quotes.
fn quoted(text: &str) -> (Option<Piece<'_>>, usize) {
    let (bytes, mut end) = (text.as_bytes(), 1);
    while end < bytes.len() && bytes[end] != bytes[0] {
        end += 1 + usize::from(bytes[end] == b'\\');
    }
    let Some(inside) = text.get(1..end).filter(|_| end < bytes.len()) else {
        return (Some(Piece::OpenQuote(text)), text.len());
    };
    let unescaped = || serde_json::from_str::<String>(&format!("\"{inside}\"")).ok();
    let escaped = if inside.contains('\\') { unescaped() } else { None };
    (Some(Piece::Quoted(escaped.map_or(inside.into(), Cow::Owned))), end + 1)
}

/// The word that `text` starts with, and its length. There is no piece if it is code.
fn word(text: &str) -> (Option<Piece<'_>>, usize) {
    let length = |text: &str| {
        text.bytes()
            .position(|byte| byte.is_ascii_whitespace() || b"[](){},;\"'=".contains(&byte))
            .unwrap_or(text.len())
    };
    let (word, rest) = text.split_at(length(text).max(1));
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return (Some(Piece::Word(word)), word.len());
    }
    let left = match (
        rest.as_bytes(),
        rest.trim_ascii_start().strip_prefix('=').map(str::trim_ascii_start),
    ) {
        (_, Some(value)) if value.starts_with(['[', '(', '{']) => {
            return (Some(Piece::Assignment), text.len() - value.len());
        }
        // `dtype=int8`
        (_, Some(value)) if word == "dtype" => &value[length(value)..],
        // `array([`, `int[]{`, `list(` and `vec![`
        ([b'(', b'[', ..], _) => &rest[1..],
        ([b'[', b']', ..], _) => rest.trim_start_matches("[]"),
        ([b'(' | b'[', ..], _) if word.len() > 1 => rest,
        _ if word == "new" || (word == "+" && !rest.starts_with([',', ']'])) => rest,
        _ => return (Some(Piece::Word(word)), word.len()),
    };
    (None, text.len() - left.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rows of each list in `text`, with `/` between rows and `|` between lists.
    fn rows(text: &str) -> Option<String> {
        let mut literal = Literal::default();
        let progress = text
            .lines()
            .map(|line| literal.read_line(line))
            .find(|progress| *progress != Progress::Open)?;
        literal.rows.sort_by_key(|row| row.list);
        let row = |row: &ListedRow| {
            literal.cells[row.cells.clone()].iter().map(Symbol::to_string).collect::<String>()
        };
        let lists = literal
            .rows
            .chunk_by(|a, b| a.list == b.list)
            .map(|rows| rows.iter().map(row).collect::<Vec<_>>().join("/"));
        (progress != Progress::NotRows && literal.strays.is_empty())
            .then(|| lists.collect::<Vec<_>>().join("|"))
    }

    #[test]
    fn every_language_gives_the_same_rows() {
        for text in [
            "['0001', '2211',]",
            "[\n  \"0001\", # top\n  \"2211\" // bottom\n]",
            "{{0, 0, 0, 1}, /* last */ {2, 2, 1, 1}}",
            "[[0. 0. 0. 1.]\n [2. 2. 1. 1.]]",
            "[0 0 0 1; 2 2 1 1]",
            "[0 0 0 1\n 2 2 1 1]",
            "[0001, 2211]",
            "[array([0, 0, 0, 1], dtype=int8), list('2211')]",
            "{new int[]{0, 0, 0, 1}, vec![2, 2, 1, 1]}",
            "(1, \"0001\\n\" +\n \"2211\\n\" + \"\", 'X', \"should win\")",
        ] {
            assert_eq!(rows(text).as_deref(), Some("0001/2211"), "{text}");
        }
    }

    #[test]
    fn blank_cells_and_lists_side_by_side_are_read() {
        assert_eq!(rows("[[ , X,  ], [None, 'O', Disc.RED]]").unwrap(), " X / ORED");
        assert_eq!(
            rows("['RR.', b = ['GG.',\n '...'] '.G.',\n 'RGR']").unwrap(),
            "RR./...|GG./.G./RGR"
        );
    }

    #[test]
    fn code_and_deeper_lists_are_not_rows() {
        for text in
            ["[[[0, 1]]]", "[['...', 'XO.']]", "(self, other)x[i + step, j - step]", "[0, 1"]
        {
            assert!(rows(text).is_none_or(|rows| rows.is_empty()), "{text}");
        }
    }
}
