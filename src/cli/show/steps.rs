//! Drawing a game step by step.

use std::fmt::{self, Write};

use super::items::MAX_STEPS;
use crate::board::{Board, Coord, Size};
use crate::output::{Drawing, Highlight, Spacing, View};
use crate::record::{Record, Symbol};

/// Of a larger board, this much is drawn around the last disc.
const WINDOW: Size = Size { rows: 20, cols: 20 };

/// Draws the boards before a game's last: those that the file has, or else those that its moves make.
pub fn write_steps(page: &mut String, earlier: &[Record], last: &Record) -> fmt::Result {
    let mut before: Option<&Board> = None;
    for Record { line, board, legend, .. } in earlier {
        let is_new = |at: &Coord| {
            board.get(*at).is_some() && before.is_some_and(|before| before.get(*at).is_none())
        };
        writeln!(page, "Line {line}")?;
        draw(page, board, legend.discs, board.size().coords().find(is_new))?;
        before = Some(board);
    }
    let (mut board, moves) = (Board::empty(last.board.size()), last.moves().unwrap_or_default());
    for (number, &col) in (1..moves.len()).zip(moves).take(MAX_STEPS) {
        let column = (0..board.size().rows).map(|row| Coord { row, col });
        let landing = column.rev().find(|at| board.get(*at).is_none());
        landing.into_iter().for_each(|at| board.set(at, last.board.get(at)));
        writeln!(page, "Move {number}: column {col}")?;
        draw(page, &board, last.legend.discs, landing)?;
    }
    Ok(())
}

fn draw(
    page: &mut String,
    board: &Board,
    discs: [Option<Symbol>; 2],
    last_disc: Option<Coord>,
) -> fmt::Result {
    let focus = last_disc.unwrap_or(Coord { row: board.size().rows - 1, col: 0 });
    let drawing = Drawing {
        board,
        discs,
        mark: &|at| (last_disc == Some(at)).then_some(Highlight::LastMove),
        view: View::around(focus, WINDOW, board.size()),
        spacing: Spacing::Roomy,
        numbers_rows: true,
    };
    writeln!(page, "{drawing}")
}
