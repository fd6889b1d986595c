//! Draws a board as an HTML table, for the cards of the audit's page.

use maud::{Markup, html};

use super::colours::{disc_class, disc_text};
use crate::board::{Board, Coord, Size};
use crate::output::drawing::{Highlight, View};
use crate::record::Legend;

/// At most this many rows and columns of a board are drawn.
const WINDOW: Size = Size { rows: 12, cols: 12 };

/// A board with more columns than this gets the CSS class `large`.
pub const MAX_FULL_SIZE_COLS: usize = 9;

/// Draws `board` with a `caption`. `mark` gives each cell's highlight. A large board is cut down to the part around
/// `focus`, and the caption then says so.
pub fn figure(
    caption: &str,
    board: &Board,
    legend: &Legend,
    focus: Coord,
    mark: impl Fn(Coord) -> Option<Highlight>,
) -> Markup {
    let size = board.size();
    let view = View::around(focus, WINDOW, size);
    let View { rows, cols } = view.clone();
    let cell = |at| {
        let class = mark(at).map(|mark| if mark == Highlight::Winning { "line" } else { "fault" });
        let disc = board.get(at).and_then(|player| legend.discs[player]);
        html! { td class=[class] { @if let Some(disc) = disc { b class=(disc_class(disc)) { (disc_text(disc)) } } } }
    };
    html! {
        figure {
            figcaption {
                (caption)
                @if view != View::whole(size) {
                    " Only rows " (rows.start) " to " (rows.end - 1) " and columns " (cols.start) " to " (cols.end - 1)
                    " of this " (size) " board are shown."
                }
            }
            table.board.large[cols.len() > MAX_FULL_SIZE_COLS] {
                @for row in rows { tr { th { (row) } @for col in cols.clone() { (cell(Coord { row, col })) } } }
                tfoot { tr { th {} @for col in cols { th { (col) } } } }
            }
        }
    }
}
