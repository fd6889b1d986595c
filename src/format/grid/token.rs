//! One line of a file of grids, and what it is.

use super::row::Style;
use crate::format::text::lines::TextLine;
use crate::record::{Emptiness, Symbol};

/// Marks that are used both for empty cells and for rules.
pub const FILLER_MARKS: [char; 4] = ['-', '_', '*', '~'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Row(Style),
    /// All the rows of a board, as a nested list or with slashes.
    WholeBoard,
    /// Numbers or letters that count this many columns.
    Ruler(usize),
    /// `connect: 5`, which holds for the rest of the file.
    Connect(usize),
    /// The next board's number.
    Caption,
    /// A blank line, a rule or a comment. It may part two boards or sit inside one.
    Gap,
    #[default]
    Text,
    End,
    /// An end that is not the file's.
    Cut,
}

/// A line and what it is. Its buffers are reused.
#[derive(Debug, Default)]
pub struct Token {
    pub line: TextLine,
    pub kind: Kind,
    /// For a row.
    pub cells: Vec<Symbol>,
    /// What stood before a row on its line, and is no longer in `line`.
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

    /// The one symbol of a row that could as well be a rule, like `-------` or `;;;;;;`.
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

    /// The [filler](Self::filler) of a line that has no label or quote, and so is a rule unless it is a row.
    pub fn rule_mark(&self) -> Option<Symbol> {
        let is_dressed = |c: char| c.is_alphanumeric() || matches!(c, '\'' | ':');
        self.filler().filter(|_| self.prompt.is_none() && !self.line.text.contains(is_dressed))
    }

    pub fn is_gap(&self) -> bool {
        self.kind == Kind::Gap || (self.rule_mark().is_some() && !self.is_drawn())
    }

    /// Whether a row of filler has the brackets, or the bars and spaces, that a rule would not have.
    pub fn is_drawn(&self) -> bool {
        match self.kind {
            Kind::Row(Style::Bars | Style::Boxed | Style::Framed) => {
                self.filler() == Some(Symbol::Blank) || self.line.text.trim().contains(' ')
            }
            _ => self.line.text.contains('['),
        }
    }

    /// Whether it could follow a row of `filler` in one board: it has no other way to mark an empty cell.
    pub fn may_follow(&self, filler: Symbol) -> bool {
        let is_padding =
            |cell: Symbol| cell == Symbol::Blank && self.kind == Kind::Row(Style::Framed);
        let is_empty = |cell: &&Symbol| marks_empty(**cell) && !is_padding(**cell);
        let empties = || self.inner_cells().iter().filter(is_empty);
        empties().next().is_none() || empties().any(|cell| *cell == filler)
    }

    /// Whether it ends the list that holds the rows, so that no row can follow.
    pub fn closes_list(&self) -> bool {
        let text = &self.line.text;
        let balance = text.bytes().map(|byte| {
            i64::from(matches!(byte, b']' | b'}')) - i64::from(matches!(byte, b'[' | b'{'))
        });
        balance.sum::<i64>() > 0 && text.contains(['[', '{', '\'', '"'])
    }

    /// Makes it the line of text that it is, if its row is no board's.
    pub fn demote(&mut self) {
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
