//! A run: rows with one style and width that follow each other, or have the same number of gap lines between them.
//!
//! A sound board is one run. Six lines like `| |R|Y| |` are one, with or without a rule under each.

use super::lexer::Lexer;
use super::row::Style;
use super::shape::may_be_fragment;
use super::token::{Kind, Token, marks_empty};
use crate::board::Size;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::text::window::TextPosition;
use crate::record::{Emptiness, Fault, Symbol, limits};
use crate::sys::has_memory;

/// A run this short may turn out to be titles or a header, so it keeps its tokens.
pub const SHORT_RUN: usize = 2;

/// The most gap lines that can stand between all the rows of one board.
const WIDEST_SPACING: usize = 3;

/// How many of a run's rows, and bytes of each, show which characters its rows are written with.
const MARKED_ROWS: usize = 32;
const MARKED_BYTES: usize = 256;

/// A set of ASCII characters.
#[derive(Clone, Copy, Default)]
pub struct AsciiSet([u64; 2]);

impl AsciiSet {
    fn add(&mut self, text: &str) {
        for byte in text.bytes().take(MARKED_BYTES).filter(u8::is_ascii) {
            self.0[usize::from(byte / 64)] |= 1 << (byte % 64);
        }
    }

    /// Whether it has both cases of `letter`.
    pub fn has_both_cases(self, letter: char) -> bool {
        letter.is_ascii_alphabetic()
            && self.has(letter.to_ascii_lowercase())
            && self.has(letter.to_ascii_uppercase())
    }

    pub fn has(self, c: char) -> bool {
        c.is_ascii() && self.0[c as usize / 64] >> (c as usize % 64) & 1 != 0
    }
}

pub struct RowRun {
    pub style: Style,
    pub grid: SymbolGrid,
    /// Where each row starts.
    pub starts: Vec<TextPosition>,
    /// Where the line after the last row starts.
    pub end: u64,
    /// The first [`SHORT_RUN`] rows.
    pub heads: Vec<Token>,
    /// The characters that its rows are written with.
    pub marks: AsciiSet,
    /// How many gap lines stand between its rows.
    pub spacing: usize,
    pub had_escapes: bool,
    /// Whether its last row ends a list.
    pub is_closed: bool,
    /// How many columns the options or a ruler say that it has.
    pub stated_cols: Option<usize>,
    /// The size of the file's other boards.
    pub usual: Option<Size>,
    /// The symbol that all its rows are filled with, as long as they all are.
    filler: Option<Symbol>,
    /// The first sure mark for an empty cell in its rows, other than a blank.
    empty_mark: Option<Symbol>,
    /// Whether a row of filler has been taken in below discs.
    has_inner_filler: bool,
}

impl RowRun {
    /// Whether the next line is the top row of something, rather than a rule or the tail of a prompt.
    pub fn starts(lexer: &mut Lexer<'_, '_>) -> bool {
        let first = lexer.peek(0);
        let Some(shape) = first.shape() else { return false };
        if first.prompt.is_some() && !rests_on_next(lexer) {
            return false;
        }
        let Some(filler) = lexer.peek(0).filler() else { return true };
        // The first row that is not filler shows what an empty cell looks like.
        let is_significant =
            |token: &Token| token.kind != Kind::Gap && token.filler() != Some(filler);
        let telling =
            (1..=2 * (WIDEST_SPACING + 1)).find(|index| is_significant(lexer.peek(*index)));
        telling.is_none_or(|index| {
            let row = lexer.peek(index);
            row.shape() != Some(shape) || row.may_follow(filler)
        })
    }

    /// Takes the run that starts at the next line, or its first `most_rows`.
    /// `None` if the text fails or is too large before the run is known to have ended.
    pub fn gather(lexer: &mut Lexer<'_, '_>, most_rows: usize) -> Option<Self> {
        let usual = lexer.hints.size;
        let first = lexer.peek(0);
        let (style, cols) = first.shape()?;
        let mut run = Self {
            style,
            grid: SymbolGrid::new(cols),
            starts: Vec::with_capacity(8),
            end: 0,
            heads: Vec::with_capacity(SHORT_RUN),
            marks: AsciiSet::default(),
            spacing: 0,
            had_escapes: false,
            is_closed: false,
            stated_cols: None,
            usual,
            filler: first.filler(),
            empty_mark: None,
            has_inner_filler: false,
        };
        let most_cols = limits::SIDE + if style == Style::Adjacent { 0 } else { 2 };
        loop {
            let rows = run.rows() + 1;
            let is_large =
                rows > limits::SIDE || cols > most_cols || rows * cols > limits::HELD_CELLS;
            lexer.text.make_room(rows * cols);
            if is_large || !can_copy(rows, cols) {
                if !lexer.is_looking_ahead() {
                    let line = run.starts.first().copied().unwrap_or(lexer.position()).line;
                    lexer.give_back();
                    lexer
                        .text
                        .fail(if is_large { Fault::LargeBoard } else { Fault::NoMemory }.at(line));
                }
                return None;
            }
            run.push(lexer);
            if run.is_closed || rows == most_rows {
                return Some(run);
            }
            let Some(gap) = run.gap_to_next_row(lexer) else {
                // A board that the input failed in the middle of must not pass for a smaller one.
                let is_cut = (0..=run.spacing).any(|index| lexer.peek(index).kind == Kind::Cut);
                return (!is_cut).then_some(run);
            };
            run.spacing = gap;
            lexer.skip(gap);
        }
    }

    /// Enough of the run that starts at the next line, if one does, to weigh it. Nothing is taken.
    pub fn preview(lexer: &mut Lexer<'_, '_>) -> Option<Self> {
        let rows = |lexer: &mut Lexer<'_, '_>| Self::gather(lexer, SHORT_RUN + 2);
        if !Self::starts(lexer) {
            return None;
        }
        lexer.look_ahead(rows).filter(|run| !run.is_only_rules())
    }

    pub fn rows(&self) -> usize {
        self.starts.len()
    }

    pub fn shape(&self) -> (Style, usize) {
        (self.style, self.grid.cols())
    }

    pub fn first_text(&self) -> &str {
        &self.heads[0].line.text
    }

    /// Whether it is so few rows of filler that they are rules.
    pub fn is_only_rules(&self) -> bool {
        let most_rules = match self.style {
            _ if self.heads[0].is_drawn() => 0,
            Style::Adjacent | Style::Spaced => 2,
            Style::Delimited(_) => 3,
            _ => 1,
        };
        self.filler.is_some() && self.rows() <= most_rules
    }

    fn push(&mut self, lexer: &mut Lexer<'_, '_>) {
        let token = lexer.take();
        // A label needs only its last digit to be seen to count, and would otherwise use up the grid's 256 symbols.
        self.grid.extend(token.cells.iter().map(|cell| match cell {
            Symbol::Number(label @ 110..) => Symbol::Number(100 + label % 10),
            _ => *cell,
        }));
        self.starts.push(token.line.start);
        self.end = token.end;
        if self.rows() <= MARKED_ROWS {
            // The first row may follow code.
            let text = &token.line.text;
            self.marks.add(&text[text.find(['[', '|']).filter(|start| *start > 4).unwrap_or(0)..]);
        }
        let is_mark = |cell: &Symbol| *cell != Symbol::Blank && marks_empty(*cell);
        self.empty_mark =
            self.empty_mark.or_else(|| token.inner_cells().iter().copied().find(is_mark));
        self.had_escapes |= token.line.had_escapes;
        self.is_closed = token.closes_list();
        self.filler = self.filler.filter(|_| token.filler() == self.filler);
        if self.rows() <= SHORT_RUN { self.heads.push(token) } else { lexer.recycle(token) }
    }

    /// How many gap lines stand before its next row, if it has one.
    fn gap_to_next_row(&mut self, lexer: &mut Lexer<'_, '_>) -> Option<usize> {
        // The second row sets the spacing, unless single rows are boards of their own.
        let is_spacing_open = self.rows() == 1 && lexer.options.rows != Some(1);
        for gap in 0..=if is_spacing_open { WIDEST_SPACING } else { self.spacing } {
            let token = lexer.peek(gap);
            if token.line.starts_screen {
                return None;
            }
            let is_alike = token.shape() == Some(self.shape()) && token.prompt.is_none();
            let is_spacer = self.empty_mark.is_some() && token.kind == Kind::Row(self.style);
            // Rules that stand between empty rows are no board, with those rows for its gaps.
            let is_row_among_rules = self.style == Style::Adjacent
                && self.filler.is_some()
                && token.shape().is_some_and(|(style, _)| style != Style::Adjacent);
            let is_gap = (token.is_gap() && !is_row_among_rules)
                || (is_spacer && token.rule_mark().is_some());
            let is_in_step =
                gap == self.spacing || (is_spacing_open && is_alike && !has_row_below(lexer, gap));
            if is_alike && is_in_step && self.takes(lexer, gap) {
                return Some(gap);
            } else if !is_gap {
                return None;
            }
        }
        None
    }

    /// Whether a line of its own shape is one of its rows, rather than a rule.
    fn takes(&mut self, lexer: &mut Lexer<'_, '_>, index: usize) -> bool {
        let Some(filler) = lexer.peek(index).filler() else {
            let is_under_rule =
                |filler| self.is_only_rules() && !lexer.peek(index).may_follow(filler);
            return !self.filler.is_some_and(is_under_rule);
        };
        if self.filler == Some(filler) || self.has_inner_filler {
            return true;
        }
        let (size, below) = (self.grid.size(), lexer.peek(index + 1));
        // Only a spreadsheet parts its boards with a row of their own empty cells.
        let is_between_rows = below.shape() == Some(self.shape())
            && below.may_follow(filler)
            && !matches!(self.style, Style::Delimited(_));
        self.has_inner_filler = match self.style {
            _ if self.empty_mark.is_some_and(|mark| mark != filler) => false,
            Style::Bars | Style::Boxed | Style::Framed if filler == Symbol::Blank => true,
            _ if index > 0 || (size.rows == 1 && !self.grid.symbols().contains(&filler)) => false,
            _ if is_between_rows || may_be_fragment(size) || self.grid.floating(filler) > 0 => true,
            _ => self.is_top_of_taller(filler),
        };
        self.has_inner_filler
    }

    /// Whether it is shorter than the file's other boards, and has too little but `empty` to be one itself.
    fn is_top_of_taller(&self, empty: Symbol) -> bool {
        let size = self.grid.size();
        let is_empty = |row| self.grid.row(row).all(|cell| cell == empty);
        self.usual.is_some_and(|usual| usual.cols == size.cols && usual.rows > size.rows)
            && (0..size.rows - 1).all(is_empty)
    }
}

/// Whether the row that is `gap` lines away has another below it that is nearer, and so starts a board.
fn has_row_below(lexer: &mut Lexer<'_, '_>, gap: usize) -> bool {
    (gap + 1..=2 * gap).any(|index| {
        let (row, below) = lexer.peek_pair(gap, index);
        let is_in_row = |filler| row.inner_cells().contains(&filler) && row.may_follow(filler);
        below.shape() == row.shape()
            && below.filler().is_none_or(|filler| {
                below.is_drawn() && row.may_follow(filler) || is_in_row(filler)
            })
    })
}

/// Whether a row after a prompt could be the top of a board that goes on below, rather than a list of scores.
fn rests_on_next(lexer: &mut Lexer<'_, '_>) -> bool {
    let Some(index) = (1..=WIDEST_SPACING + 1).find(|index| lexer.peek(*index).kind != Kind::Gap)
    else {
        return false;
    };
    let (row, below) = lexer.peek_pair(0, index);
    let is_supported = |(above, below): (&Symbol, &Symbol)| {
        above.emptiness() >= Emptiness::Possible || !marks_empty(*below)
    };
    // In a boxed board, a rule of dashes comes first.
    (below.filler().is_some() && row.kind == Kind::Row(Style::Bars))
        || (below.shape() == row.shape()
            && below.prompt.is_none()
            && row.inner_cells().iter().zip(below.inner_cells()).all(is_supported))
}

/// Whether the system has room for a copy of so many rows, which making a board of them takes.
/// It is asked only now and then, and never about a small board.
fn can_copy(rows: usize, cols: usize) -> bool {
    const STEP: usize = 1 << 24;
    let is_due = rows * cols >= STEP && rows * cols % STEP < cols;
    !is_due || has_memory(rows * cols + STEP)
}
