//! Draws a board as text, for `play` and `show`. Colour codes are always written, and the output stream strips them
//! if they are not wanted.

use std::fmt;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::board::{Board, Coord, Player, Size};
use crate::record::Symbol;

/// Why a disc is highlighted. Each reason has its own brackets, so that it shows without colour too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Winning,
    Floating,
    LastMove,
}

impl Highlight {
    fn brackets(self) -> (char, char) {
        match self {
            Self::Winning => ('[', ']'),
            Self::Floating => ('{', '}'),
            Self::LastMove => ('(', ')'),
        }
    }

    fn emphasise(self, style: Style) -> Style {
        match self {
            Self::Winning => style.invert(),
            Self::Floating | Self::LastMove => style.underline(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// `|R|`, with no room for the brackets of a highlight.
    Tight,
    /// `| R |`
    Roomy,
}

/// The part of a board that is drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl View {
    pub fn whole(size: Size) -> Self {
        Self { rows: 0..size.rows, cols: 0..size.cols }
    }

    /// As much of a board of `size` as fits in `room`, centred on `focus` where the edges allow.
    pub fn around(focus: Coord, room: Size, size: Size) -> Self {
        let range = |centre: usize, room: usize, side: usize| {
            let length = room.clamp(1, side);
            let start = centre.saturating_sub(length / 2).min(side - length);
            start..start + length
        };
        Self {
            rows: range(focus.row, room.rows, size.rows),
            cols: range(focus.col, room.cols, size.cols),
        }
    }
}

/// A board with the options for drawing it. Its `Display` does the drawing.
pub struct Drawing<'a> {
    pub board: &'a Board,
    pub discs: [Option<Symbol>; 2],
    /// Gives the highlight for a cell, if it has one.
    pub mark: &'a dyn Fn(Coord) -> Option<Highlight>,
    pub view: View,
    pub spacing: Spacing,
    /// Whether to print row numbers on the left.
    pub numbers_rows: bool,
}

impl Drawing<'_> {
    /// How many rows and columns of cells fit in `screen`, which is measured in characters.
    pub fn cells_fitting(&self, screen: Size) -> Size {
        // The line under the board, and the column numbers.
        const FOOTER_LINES: usize = 2;
        Size {
            rows: screen.rows.saturating_sub(FOOTER_LINES),
            cols: screen.cols.saturating_sub(self.margin() + 1) / (self.cell_width() + 1),
        }
    }

    fn labels(&self) -> [String; 2] {
        self.discs.map(|disc| disc.map_or_else(String::new, |disc| disc.to_string()))
    }

    fn cell_width(&self) -> usize {
        match self.spacing {
            Spacing::Tight => 1,
            Spacing::Roomy => self
                .labels()
                .iter()
                .map(|label| label.width() + 2)
                .fold(digits(self.board.size().cols - 1).max(3), usize::max),
        }
    }

    /// The width of the row numbers and the space after them.
    fn margin(&self) -> usize {
        if self.numbers_rows { digits(self.board.size().rows - 1) + 1 } else { 0 }
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (labels, width, margin) = (self.labels(), self.cell_width(), self.margin());
        for row in self.view.rows.clone() {
            if self.numbers_rows {
                write!(f, "{row:>0$} ", margin - 1)?;
            }
            for at in self.view.cols.clone().map(|col| Coord { row, col }) {
                let Some(player) = self.board.get(at) else {
                    write!(f, "|{:width$}", "")?;
                    continue;
                };
                let (label, style) =
                    (&labels[player], colour(self.discs, player).on_default().bold());
                let (text, style) = match (self.mark)(at).filter(|_| self.spacing == Spacing::Roomy)
                {
                    Some(mark) => (
                        format!("{}{label}{}", mark.brackets().0, mark.brackets().1),
                        mark.emphasise(style),
                    ),
                    None => (label.clone(), style),
                };
                let spare = width.saturating_sub(text.width());
                let (left, right) = (" ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)));
                write!(f, "|{left}{style}{text}{style:#}{right}")?;
            }
            writeln!(f, "|")?;
        }
        writeln!(f, "{:margin$}{}", "", "—".repeat(self.view.cols.len() * (width + 1) + 1))?;
        let number = |col: usize| {
            format!(" {:^width$}", if self.spacing == Spacing::Tight { col % 10 } else { col })
        };
        writeln!(
            f,
            "{:margin$}{}",
            "",
            self.view.cols.clone().map(number).collect::<String>().trim_end()
        )
    }
}

fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// The colour of `player`'s discs. A symbol that names a colour, such as `G` or `blue`, gets that colour. Otherwise
/// the discs are red or yellow, whichever differs from the opponent's.
pub fn colour(discs: [Option<Symbol>; 2], player: Player) -> AnsiColor {
    let colours = [
        ('R', AnsiColor::Red),
        ('Y', AnsiColor::Yellow),
        ('G', AnsiColor::Green),
        ('B', AnsiColor::Blue),
    ];
    let named = |player: Player| {
        let is_named = |(initial, _): &(char, _)| {
            discs[player].is_some_and(|disc| disc.stands_for(Symbol::Char(*initial)))
        };
        colours.into_iter().find(is_named).map(|(_, colour)| colour)
    };
    let is_red = named(player.other()).map_or(player == Player::A, |other| other != AnsiColor::Red);
    named(player).unwrap_or(if is_red { AnsiColor::Red } else { AnsiColor::Yellow })
}
