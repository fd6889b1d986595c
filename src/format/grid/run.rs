//! Gathers a run: rows of one style and width that follow each other, or have the same number of gap lines (blank
//! lines, rules or comments) between them.
//!
//! A sound board is one run. Six lines like `| |R|Y| |` are one, with or without a rule under each. The hard case is
//! a row of filler such as `-------`, which is an empty row if `-` is this board's empty cell and a rule otherwise.

use super::lexer::{Kind, Lexer, Token, marks_empty};
use super::likeness::{SHORT_RUN, may_be_fragment};
use crate::board::Size;
use crate::format::encoding::row::Style;
use crate::format::encoding::symbol_grid::SymbolGrid;
use crate::format::text::window::TextPosition;
use crate::record::{Emptiness, Fault, Symbol, limits};
use crate::sys::has_memory;

/// The most gap lines that can stand between all the rows of one board. With fewer, a board with a rule and blank
/// lines under each row would be read as boards of one row.
const WIDEST_SPACING: usize = 3;

/// How many of a run's rows, and bytes of each, show which characters its rows are written with. The limits keep a
/// giant board from being gone through twice.
const MARKED_ROWS: usize = 32;
const MARKED_BYTES: usize = 256;

/// Up to this many lines like `-------` or `- - - -` in a row are rules, and more are an empty board. Otherwise a
/// double rule between two boards would be a third board.
const MAX_PLAIN_RULES: usize = 2;

/// Up to this many lines like `,,,,,,` in a row are a spreadsheet's blank rows between two boards. Otherwise they
/// would be an empty board.
const MAX_BLANK_RECORDS: usize = 3;

/// Up to this many lines like `|-----|` in a row are the edge of a frame. Otherwise that edge would be a board.
const MAX_FRAMED_RULES: usize = 1;

/// Row labels from this number on keep only their last digit, which is enough to see that they count. Otherwise
/// the labels of a board with 300 rows would use up the 256 symbols that a grid can have.
const FIRST_SHORTENED_LABEL: i32 = 110;

/// Up to this many bytes before a row's first bar or bracket are its label. More are code, such as `board = `, whose
/// letters would otherwise count as the board's own and make a title look like a damaged row.
const LONGEST_LABEL: usize = 4;

/// A set of ASCII characters.
#[derive(Clone, Copy, Default)]
pub struct AsciiSet([u64; 2]);

impl AsciiSet {
    fn add(&mut self, text: &str) {
        for byte in text.bytes().take(MARKED_BYTES).filter(u8::is_ascii) {
            self.0[usize::from(byte / 64)] |= 1 << (byte % 64);
        }
    }

    /// Whether the set has both cases of `letter`.
    pub fn has_both_cases(self, letter: char) -> bool {
        letter.is_ascii_alphabetic()
            && self.has(letter.to_ascii_lowercase())
            && self.has(letter.to_ascii_uppercase())
    }

    pub fn has(self, c: char) -> bool {
        c.is_ascii() && self.0[c as usize / 64] >> (c as usize % 64) & 1 != 0
    }
}

/// Rows of one style and width, with their labels and padding still among the cells.
pub struct RowRun {
    pub style: Style,
    pub grid: SymbolGrid,
    /// Where each row starts.
    pub starts: Vec<TextPosition>,
    /// Where the line after the last row starts.
    pub end: u64,
    /// The first [`SHORT_RUN`] rows.
    pub first_rows: Vec<Token>,
    /// The characters that its rows are written with.
    pub characters: AsciiSet,
    /// How many gap lines stand between its rows.
    pub spacing: usize,
    /// Whether its rows had a terminal's colour codes, which may have been all that told the players apart.
    pub had_escapes: bool,
    /// How many columns the options or a ruler say that it has.
    pub stated_cols: Option<usize>,
    /// The size of the file's other boards.
    pub usual: Option<Size>,
    /// The symbol that all its rows are filled with, as long as they all are.
    filler: Option<Symbol>,
    /// The first sure mark for an empty cell in its rows, other than a blank.
    empty_mark: Option<Symbol>,
    /// Whether a row of filler below other rows has been accepted as a row. Later ones then are too.
    has_inner_filler: bool,
}

impl RowRun {
    /// Whether the next line is the top row of a run, rather than a rule or the numbers after a prompt.
    pub fn starts(lexer: &mut Lexer<'_, '_>) -> bool {
        let first = lexer.peek(0);
        let Some(shape) = first.shape() else { return false };
        if first.prompt.is_some() && !is_top_row_after_prompt(lexer) {
            return false;
        }
        let Some(filler) = lexer.peek(0).filler() else { return true };
        // The first row that is not filler shows what an empty cell looks like.
        let is_other_row =
            |token: &Token| token.kind != Kind::Gap && token.filler() != Some(filler);
        let first_other =
            (1..=2 * (WIDEST_SPACING + 1)).find(|index| is_other_row(lexer.peek(*index)));
        first_other.is_none_or(|index| {
            let row = lexer.peek(index);
            row.shape() != Some(shape) || row.may_follow(filler)
        })
    }

    /// Takes the run that starts at the next line, or its first `most_rows`.
    /// Gives `None` if the text is cut off before the run is known to have ended, or if the run is too large.
    pub fn gather(lexer: &mut Lexer<'_, '_>, most_rows: usize) -> Option<Self> {
        let usual = lexer.hints.size;
        let first = lexer.peek(0);
        let (style, cols) = first.shape()?;
        let mut run = Self {
            style,
            grid: SymbolGrid::new(cols),
            starts: Vec::with_capacity(8),
            end: 0,
            first_rows: Vec::with_capacity(SHORT_RUN),
            characters: AsciiSet::default(),
            spacing: 0,
            had_escapes: false,
            stated_cols: None,
            usual,
            filler: first.filler(),
            empty_mark: None,
            has_inner_filler: false,
        };
        // Other styles may have a margin on each side.
        let most_cols = limits::SIDE + if style == Style::Adjacent { 0 } else { 2 };
        loop {
            let rows = run.rows() + 1;
            let is_large =
                rows > limits::SIDE || cols > most_cols || rows * cols > limits::HELD_CELLS;
            lexer.text.reserve_memory(rows * cols);
            if is_large || !can_copy(rows, cols) {
                if !lexer.is_looking_ahead() {
                    let line = run.starts.first().copied().unwrap_or(lexer.position()).line;
                    lexer.unpeek();
                    lexer
                        .text
                        .fail(if is_large { Fault::LargeBoard } else { Fault::NoMemory }.at(line));
                }
                return None;
            }
            run.push(lexer);
            if rows == most_rows {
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

    /// Peeks at the first few rows of the run that starts at the next line, if one does.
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
        &self.first_rows[0].line.text
    }

    /// Whether the run is a few rows of filler, which are then rules and not an empty board.
    pub fn is_only_rules(&self) -> bool {
        let most_rules = match self.style {
            _ if self.first_rows[0].has_cell_borders() => 0,
            Style::Adjacent | Style::Spaced => MAX_PLAIN_RULES,
            Style::Delimited(_) => MAX_BLANK_RECORDS,
            _ => MAX_FRAMED_RULES,
        };
        self.filler.is_some() && self.rows() <= most_rules
    }

    fn push(&mut self, lexer: &mut Lexer<'_, '_>) {
        let token = lexer.take();
        self.grid.extend(token.cells.iter().map(|cell| match cell {
            Symbol::Number(label) if *label >= FIRST_SHORTENED_LABEL => {
                Symbol::Number(100 + label % 10)
            }
            _ => *cell,
        }));
        self.starts.push(token.line.start);
        self.end = token.end;
        if self.rows() <= MARKED_ROWS {
            let text = &token.line.text;
            self.characters.add(
                &text[text.find(['[', '|']).filter(|start| *start > LONGEST_LABEL).unwrap_or(0)..],
            );
        }
        let is_mark = |cell: &Symbol| *cell != Symbol::Blank && marks_empty(*cell);
        self.empty_mark =
            self.empty_mark.or_else(|| token.inner_cells().iter().copied().find(is_mark));
        self.had_escapes |= token.line.had_escapes;
        self.filler = self.filler.filter(|_| token.filler() == self.filler);
        if self.rows() <= SHORT_RUN { self.first_rows.push(token) } else { lexer.recycle(token) }
    }

    /// How many gap lines stand before the run's next row. `None` if the run has ended.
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
            // In a run of rules, the empty rows between them are not gaps. Otherwise the rules would become the board.
            let is_row_among_rules = self.style == Style::Adjacent
                && self.filler.is_some()
                && token.shape().is_some_and(|(style, _)| style != Style::Adjacent);
            let is_gap = (token.is_gap() && !is_row_among_rules)
                || (is_spacer && token.rule_mark().is_some());
            let is_in_step =
                gap == self.spacing || (is_spacing_open && is_alike && !has_row_below(lexer, gap));
            if is_alike && is_in_step && self.accepts_row(lexer, gap) {
                return Some(gap);
            } else if !is_gap {
                return None;
            }
        }
        None
    }

    /// Whether the line `index` lines ahead, which has the run's shape, is one of its rows rather than a rule.
    fn accepts_row(&mut self, lexer: &mut Lexer<'_, '_>, index: usize) -> bool {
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

    /// Whether the run is the top of a board like the file's others: it is shorter, and only its last row has discs.
    fn is_top_of_taller(&self, empty: Symbol) -> bool {
        let size = self.grid.size();
        let is_empty = |row| self.grid.row(row).all(|cell| cell == empty);
        self.usual.is_some_and(|usual| usual.cols == size.cols && usual.rows > size.rows)
            && (0..size.rows - 1).all(is_empty)
    }
}

/// Whether the row that is `gap` lines ahead has another row closer than that below it. It then starts a board of its
/// own, and is not the second row of a spaced-out one.
fn has_row_below(lexer: &mut Lexer<'_, '_>, gap: usize) -> bool {
    (gap + 1..=2 * gap).any(|index| {
        let (row, below) = lexer.peek_pair(gap, index);
        let is_in_row = |filler| row.inner_cells().contains(&filler) && row.may_follow(filler);
        below.shape() == row.shape()
            && below.filler().is_none_or(|filler| {
                below.has_cell_borders() && row.may_follow(filler) || is_in_row(filler)
            })
    })
}

/// Whether a row after a prompt could be the top of a board that goes on below, rather than a list of scores.
fn is_top_row_after_prompt(lexer: &mut Lexer<'_, '_>) -> bool {
    let Some(index) = (1..=WIDEST_SPACING + 1).find(|index| lexer.peek(*index).kind != Kind::Gap)
    else {
        return false;
    };
    let (row, below) = lexer.peek_pair(0, index);
    let is_supported = |(above, below): (&Symbol, &Symbol)| {
        above.emptiness() >= Emptiness::Possible || !marks_empty(*below)
    };
    let is_assigned = row.prompt.as_ref().is_some_and(|prompt| prompt.ends_with('='))
        && row.kind == Kind::Row(Style::Adjacent);
    // In a boxed board, a rule of dashes comes first.
    (below.filler().is_some() && row.kind == Kind::Row(Style::Bars))
        || (below.shape() == row.shape()
            && below.prompt.is_none()
            && (is_assigned || row.inner_cells().iter().zip(below.inner_cells()).all(is_supported)))
}

/// Whether the system has memory for a copy of the cells, which making a board of them takes. The system is asked once
/// for each 16 million cells, and so never about a small board.
fn can_copy(rows: usize, cols: usize) -> bool {
    const MEMORY_CHECK_CELLS: usize = 1 << 24;
    let is_due = rows * cols >= MEMORY_CHECK_CELLS && rows * cols % MEMORY_CHECK_CELLS < cols;
    !is_due || has_memory(rows * cols + MEMORY_CHECK_CELLS)
}
