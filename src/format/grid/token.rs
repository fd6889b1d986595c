//! One line of a file of grids, classified as a row, a ruler, a gap and so on.
//!
//! Some lines are ambiguous: `-------` is a rule under one board and an empty row of another. Such a line is called
//! a row of filler, and the methods here give the clues that its neighbours need to decide.

use super::row::Style;
use crate::format::text::lines::TextLine;
use crate::record::{Emptiness, Symbol};

/// Marks that are used both for empty cells and for rules.
pub const FILLER_MARKS: [char; 4] = ['-', '_', '*', '~'];

/// What a line is, judged without its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// Cells that could be a row of a board.
    Row(Style),
    /// All the rows of a board, as a nested list or with slashes.
    WholeBoard,
    /// Column numbers or letters, such as `0 1 2 3`, and how many there are.
    Ruler(usize),
    /// `connect: 5`, which holds for the rest of the file.
    Connect(usize),
    /// The next board's number, such as `#2`.
    Caption,
    /// A blank line, a rule or a comment. It may part two boards or sit inside one.
    Gap,
    /// Anything else, such as a title or a row with a typing error.
    #[default]
    Text,
    /// The end of the file.
    End,
    /// No more lines can be seen, though the file may go on: a read failed, or a chunk or a look ahead has ended.
    Cut,
}

/// A line and what it is. Its buffers are reused.
#[derive(Debug, Default)]
pub struct Token {
    pub line: TextLine,
    pub kind: Kind,
    /// The cells, if the line is a row.
    pub cells: Vec<Symbol>,
    /// A prompt that stood before the row, such as `Your move:`. It has been cut out of `line`.
    pub prompt: Option<String>,
    /// Where the next line starts.
    pub end: u64,
}

impl Token {
    /// The style and width that rows of one board have in common.
    pub fn shape(&self) -> Option<(Style, usize)> {
        match self.kind {
            Kind::Row(style) => Some((style, self.cells.len())),
            _ => None,
        }
    }

    /// A row's cells, less those at its edges that may be labels or a frame.
    pub fn inner_cells(&self) -> &[Symbol] {
        match (self.kind, &self.cells[..]) {
            (Kind::Row(style), [_, inner @ .., _])
                if style != Style::Adjacent && !inner.is_empty() =>
            {
                inner
            }
            (_, all) => all,
        }
    }

    /// If this is a row of filler, like `-------` or `;;;;;;`, the one symbol that fills it.
    pub fn filler(&self) -> Option<Symbol> {
        let (style, _) = self.shape()?;
        let cells = if style == Style::Bars || style.has_margins() {
            self.inner_cells()
        } else {
            &self.cells
        };
        let mut marks =
            cells.iter().copied().filter(|cell| style != Style::Framed || *cell != Symbol::Blank);
        let first = marks.next().unwrap_or(Symbol::Blank);
        (is_filler(first) && marks.all(|cell| cell == first)).then_some(first)
    }

    /// The [filler](Self::filler) of a line that may be a rule. A line with a label, a quote or a prompt cannot be.
    pub fn rule_mark(&self) -> Option<Symbol> {
        let is_label_or_quote = |c: char| c.is_alphanumeric() || matches!(c, '\'' | ':');
        self.filler()
            .filter(|_| self.prompt.is_none() && !self.line.text.contains(is_label_or_quote))
    }

    /// Whether the line is a gap, or a row of filler that looks more like a rule.
    pub fn is_gap(&self) -> bool {
        self.kind == Kind::Gap || (self.rule_mark().is_some() && !self.has_cell_borders())
    }

    /// Whether a row of filler has the brackets, or the bars and spaces, that a rule would not have.
    pub fn has_cell_borders(&self) -> bool {
        match self.kind {
            Kind::Row(Style::Bars | Style::Boxed | Style::Framed) => {
                self.filler() == Some(Symbol::Blank) || self.line.text.trim().contains(' ')
            }
            _ => self.line.text.contains('['),
        }
    }

    /// Whether this row could lie below a row of `filler` in one board. `..XO` cannot lie below `----`, as a board
    /// has only one mark for an empty cell.
    pub fn may_follow(&self, filler: Symbol) -> bool {
        let is_padding =
            |cell: Symbol| cell == Symbol::Blank && self.kind == Kind::Row(Style::Framed);
        let is_empty = |cell: &&Symbol| marks_empty(**cell) && !is_padding(**cell);
        let empties = || self.inner_cells().iter().filter(is_empty);
        empties().next().is_none() || empties().any(|cell| *cell == filler)
    }

    /// Whether the line ends the list that holds the rows, as `[0, 1, 2]]` does, so that no row can follow.
    pub fn closes_list(&self) -> bool {
        let text = &self.line.text;
        let balance = text.bytes().map(|byte| {
            i64::from(matches!(byte, b']' | b'}')) - i64::from(matches!(byte, b'[' | b'{'))
        });
        balance.sum::<i64>() > 0 && text.contains(['[', '{', '\'', '"'])
    }

    /// Puts the prompt back and makes the line text again, once its cells have turned out not to be a board's.
    pub fn restore_prompt(&mut self) {
        if let Some(prompt) = self.prompt.take() {
            self.line.text = format!("{prompt} {}", self.line.text);
            self.kind = Kind::Text;
        }
    }
}

/// Whether a row of nothing but `symbol` could as well be a rule.
pub fn is_filler(symbol: Symbol) -> bool {
    symbol == Symbol::Blank || FILLER_MARKS.map(Symbol::Char).contains(&symbol)
}

/// Whether `symbol` is an empty cell wherever it stands beside discs.
pub fn marks_empty(symbol: Symbol) -> bool {
    symbol.emptiness() == Emptiness::Certain || symbol == Symbol::ZERO
}
