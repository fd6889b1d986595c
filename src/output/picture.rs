//! Draws a judged board with its winning lines and floating discs highlighted. If the board is too large for the
//! screen, it picks the part to show. The HTML page uses the same highlights and focus.

use std::fmt;

use super::drawing::{Drawing, Highlight, Spacing, View};
use super::words::Fact;
use crate::board::storage::lines_through;
use crate::board::{Board, Coord, Line, Player, Size, kernel};
use crate::record::{Record, Symbol};

/// Screen lines left for the words around the drawing.
const LINES_OF_TEXT: usize = 12;

/// However small the screen, this many rows are drawn.
const MIN_ROWS: usize = 8;

pub struct Picture<'a> {
    pub board: &'a Board,
    pub discs: [Option<Symbol>; 2],
    connect: usize,
    marks_floating: bool,
    pub runs: Vec<WinningRun>,
}

/// A player's first winning line. `length` counts all of its discs, which may be more than are needed to win.
pub struct WinningRun {
    pub player: Player,
    pub line: Line,
    pub length: usize,
}

impl WinningRun {
    pub fn contains(&self, at: Coord) -> bool {
        let steps = at.row.abs_diff(self.line.start.row).max(at.col.abs_diff(self.line.start.col));
        steps < self.length && self.line.cell(steps) == at
    }
}

impl<'a> Picture<'a> {
    /// The board of `record`. `marks_floating` says that it has floating discs, and that those are a problem.
    pub fn of(record: &'a Record, marks_floating: bool) -> Self {
        Self { marks_floating, ..Self::new(&record.board, record.legend.discs, record.connect()) }
    }

    pub fn new(board: &'a Board, discs: [Option<Symbol>; 2], connect: usize) -> Self {
        Self { board, discs, connect, marks_floating: false, runs: Self::runs(board, connect) }
    }

    pub fn mark(&self, at: Coord) -> Option<Highlight> {
        if self.runs.iter().any(|run| run.contains(at)) {
            Some(Highlight::Winning)
        } else if self.marks_floating && self.board.floats(at) {
            Some(Highlight::Floating)
        } else {
            None
        }
    }

    fn runs(board: &Board, connect: usize) -> Vec<WinningRun> {
        let scan = kernel::scan(board, connect);
        let run = |player: Player| {
            let first = scan.sides[player].line?;
            let (line, length) = lines_through(board, first.start, connect)
                .find(|(line, _)| line.direction == first.direction)?;
            Some(WinningRun { player, line, length })
        };
        Player::BOTH.into_iter().filter_map(run).collect()
    }

    /// The cell on which to centre a partial view: a floating disc if there is one, or else a cell of a winning line,
    /// the highest disc, or the bottom left corner.
    pub fn focus(&self) -> Coord {
        let (board, size) = (self.board, self.board.size());
        let floats = self.marks_floating;
        let on_line = self
            .runs
            .first()
            .filter(|_| !floats)
            .map(|run| run.line.cell(self.connect.min(MIN_ROWS) / 2));
        let on_disc = || {
            size.coords()
                .find(|at| if floats { board.floats(*at) } else { board.get(*at).is_some() })
        };
        on_line.or_else(on_disc).unwrap_or(Coord { row: size.rows - 1, col: 0 })
    }

    /// Draws as much of the board as fits on `screen`, which is measured in characters, with a key to its highlights.
    pub fn display(&self, screen: Size) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, screen))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, screen: Size) -> fmt::Result {
        let (board, size, runs) = (self.board, self.board.size(), &self.runs);
        let mark = |at| self.mark(at);
        let discs = self.discs;
        let mut drawing = Drawing {
            board,
            discs,
            mark: &mark,
            view: View::whole(size),
            spacing: Spacing::Roomy,
            numbers_rows: true,
        };
        let room = drawing
            .cells_fitting(Size { rows: screen.rows.saturating_sub(LINES_OF_TEXT), ..screen });
        drawing.view =
            View::around(self.focus(), Size { rows: room.rows.max(MIN_ROWS), ..room }, size);
        writeln!(f, "{drawing}")?;

        if drawing.view != View::whole(size) {
            let View { rows, cols } = &drawing.view;
            let window = format!(
                "rows {} to {} and columns {} to {}",
                rows.start,
                rows.end - 1,
                cols.start,
                cols.end - 1
            );
            write!(f, "{}", Fact::new("Window:", window))?;
        }
        let marks = [(!runs.is_empty(), "[ ] in the line"), (self.marks_floating, "{ } floating")];
        let marks: Vec<_> =
            marks.iter().filter(|(is_used, _)| *is_used).map(|(_, meaning)| *meaning).collect();
        if !marks.is_empty() {
            write!(f, "{}", Fact::new("Marks:", marks.join(", ")))?;
        }
        Ok(())
    }
}
