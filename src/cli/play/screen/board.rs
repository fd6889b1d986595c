//! Draws the board for the screen, with cells as wide as there is room for.

use anstyle::{AnsiColor, Style};

use super::text::Line;
use crate::board::{Board, Coord, Player};

const FRAME: Style = AnsiColor::Blue.on_default();
pub const FAINT: Style = Style::new().dimmed();

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Plain,
    Last,
    Winning,
}

/// How a board is laid out.
#[derive(Clone, Copy)]
pub struct Grid {
    cols: usize,
    /// The width of a cell, from 1 to 3.
    cell: usize,
    /// Whether there are walls between the columns.
    has_walls: bool,
    is_coloured: bool,
}

impl Grid {
    /// The roomiest grid of `cols` columns that fits in `width`.
    pub fn fitting(cols: usize, width: usize, is_coloured: bool) -> Self {
        let cell = (width.saturating_sub(2) / cols).clamp(1, 3);
        Self { cols, cell, has_walls: width > 4 * cols, is_coloured }
    }

    /// The column that is drawn `x` characters from the left.
    pub fn column_at(self, x: usize) -> Option<usize> {
        let column = x.checked_sub(1)? / (self.cell + usize::from(self.has_walls));
        (column < self.cols).then_some(column)
    }

    /// The first of `choices` that fits in a cell.
    pub fn shortened(self, choices: &[&str]) -> String {
        choices
            .iter()
            .find(|choice| choice.chars().count() <= self.cell)
            .copied()
            .unwrap_or_default()
            .to_owned()
    }

    /// The first of `choices` that fits in a cell and stands apart from the next cell's.
    pub fn spaced(self, choices: &[&str]) -> String {
        Self { cell: (self.cell - usize::from(!self.has_walls)).max(1), ..self }.shortened(choices)
    }

    /// A disc, which shows its player and its `mark` with or without colour.
    pub fn disc(self, player: Player, mark: Mark) -> (Style, String) {
        let style = [AnsiColor::BrightRed, AnsiColor::Yellow][player].on_default();
        let shape = if self.is_coloured { Player::A } else { player };
        let plain = ["●", "○"][shape];
        match mark {
            Mark::Plain => (style, plain.to_owned()),
            Mark::Last => {
                (style.bold(), self.shortened(&[&format!("({plain})"), ["◆", "◇"][shape]]))
            }
            Mark::Winning => {
                (style.bold().invert(), self.shortened(&[&format!("[{plain}]"), ["★", "☆"][shape]]))
            }
        }
    }

    /// One line with what `cell` gives for each column, between the `edges` on the left, inside and on the right.
    fn line(self, edges: [&str; 3], cell: impl Fn(usize) -> (Style, String)) -> Line {
        let mut line = Line::styled(FRAME, edges[0]);
        for col in 0..self.cols {
            let (style, text) = cell(col);
            let wall = if self.has_walls && col > 0 { edges[1] } else { "" };
            line = line.and(FRAME, wall).and(style, &format!("{text:^0$}", self.cell));
        }
        line.and(FRAME, edges[2])
    }

    /// A line above or below the board, with whatever `label` gives for each column.
    pub fn labels(self, label: impl Fn(usize) -> Option<(Style, String)>) -> Line {
        self.line([" ", " ", ""], |col| label(col).unwrap_or_default())
    }

    /// The rows of `board`, its foot, and the numbers of its columns.
    pub fn board(self, board: &Board, mark: impl Fn(Coord) -> Mark) -> Vec<Line> {
        let cell = |at| {
            board.get(at).map_or((FAINT, "·".to_owned()), |player| self.disc(player, mark(at)))
        };
        let rows =
            (0..board.size().rows).map(|row| self.line(["│"; 3], |col| cell(Coord { row, col })));
        let foot = self.line(["╰", "┴", "╯"], |_| (FRAME, "─".repeat(self.cell)));
        // Numbers of two digits need a space between them.
        let number = |col: usize| if self.cell < 3 { col % 10 } else { col };
        rows.chain([foot, self.labels(|col| Some((Style::new(), number(col).to_string())))])
            .collect()
    }
}
