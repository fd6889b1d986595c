//! Consecutive, or evenly spaced, rows with one style and width.

use super::cells::Style;
use super::is_squat;
use super::lexer::Token;
use crate::format::lines::TextLine;
use crate::format::sheet::Sheet;
use crate::symbol::{Emptiness, Symbol};

/// A run this short may turn out to be titles or a header, so it keeps its text.
pub const SHORT_RUN: usize = 2;

/// How many of a run's rows, and bytes of each, show which characters its rows are written with.
const MARKED_ROWS: usize = 32;
const MARKED_BYTES: usize = 256;

/// A set of ASCII characters.
#[derive(Clone, Copy, Default)]
pub struct Marks([u64; 2]);

impl Marks {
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

pub struct Run {
    pub style: Style,
    pub sheet: Sheet,
    /// Each row's line number.
    pub lines: Vec<u64>,
    /// The text of the first [`SHORT_RUN`] rows.
    pub texts: Vec<TextLine>,
    /// The characters that its rows are written with.
    pub marks: Marks,
    /// How many gap lines stand between its rows.
    pub spacing: usize,
    pub had_escapes: bool,
    /// How many columns the flags or a ruler say that it has.
    pub stated_cols: Option<usize>,
    /// The symbol that all its rows are filled with, as long as they all are.
    pub filler: Option<Symbol>,
    /// The first sure mark for an empty cell in its rows, other than a blank.
    empty_mark: Option<Symbol>,
    /// Whether a row of filler has been taken in below discs.
    has_inner_filler: bool,
}

impl Run {
    pub fn new(style: Style, token: &Token) -> Self {
        let mut run = Self {
            style,
            sheet: Sheet::new(token.cells.len()),
            lines: Vec::with_capacity(8),
            texts: Vec::with_capacity(SHORT_RUN),
            marks: Marks::default(),
            spacing: 0,
            had_escapes: false,
            stated_cols: None,
            filler: token.filler(),
            empty_mark: None,
            has_inner_filler: false,
        };
        run.push(token);
        run
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    pub fn shape(&self) -> (Style, usize) {
        (self.style, self.sheet.cols())
    }

    pub fn push(&mut self, token: &Token) {
        // A label needs only its last digit to be seen to count, and would otherwise flood the palette.
        self.sheet.extend(token.cells.iter().map(|cell| match cell {
            Symbol::Number(label @ 110..) => Symbol::Number(100 + label % 10),
            _ => *cell,
        }));
        self.lines.push(token.line.number);
        if self.rows() <= SHORT_RUN {
            self.texts.push(token.line.clone());
        }
        if self.rows() <= MARKED_ROWS {
            // The first row may follow code.
            let text = &token.line.text;
            self.marks.add(&text[text.find(['[', '|']).filter(|start| *start > 4).unwrap_or(0)..]);
        }
        self.empty_mark = self.empty_mark.or_else(|| {
            token
                .inner_cells()
                .iter()
                .copied()
                .find(|cell| *cell != Symbol::Blank && marks_empty(*cell))
        });
        self.had_escapes |= token.line.had_escapes;
        self.filler = self.filler.filter(|_| token.filler() == self.filler);
    }

    /// Whether a row of `filler` below is more likely one of its rows than a rule.
    pub fn takes_filler(&mut self, filler: Symbol, is_above_rows: bool) -> bool {
        if self.filler == Some(filler) || self.has_inner_filler {
            return true;
        }
        let (size, symbols) = (self.sheet.size(), self.sheet.symbols());
        let has_other_empty = self.empty_mark.is_some_and(|mark| mark != filler);
        self.has_inner_filler = match self.style {
            Style::Bars | Style::Boxed | Style::Framed if filler == Symbol::Blank => {
                !has_other_empty
            }
            _ if has_other_empty
                || self.spacing > 0
                || (size.rows == 1 && !symbols.contains(&filler)) =>
            {
                false
            }
            _ => is_above_rows || is_squat(size) || self.sheet.floating(filler) > 0,
        };
        self.has_inner_filler
    }

    /// Whether it is so few rows of filler that they are rules.
    pub fn is_only_rules(&self) -> bool {
        let most_rules = match self.style {
            _ if self.marks.has('[') => 0,
            Style::Adjacent | Style::Spaced => 2,
            Style::Delimited(_) => 3,
            _ => 0,
        };
        self.filler.is_some() && self.rows() <= most_rules
    }
}

pub fn marks_empty(symbol: Symbol) -> bool {
    symbol.emptiness() == Emptiness::Certain || symbol == Symbol::ZERO
}
