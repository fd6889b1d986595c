//! Builds the card for one game on the review's HTML page. It has a graph of the game's value, a board to step
//! through and a sentence for each move. `review.js` does the stepping in the browser.

use std::collections::HashMap;

use maud::{Markup, html};

use super::board::MAX_FULL_SIZE_COLS;
use super::colours::{disc_class, disc_text};
use super::layout;
use crate::audit::Card;
use crate::board::{Board, Coord, Player};
use crate::game::MAX_BITS;
use crate::output::move_text;
use crate::record::blunder::Blunder;
use crate::record::review::{MoveVerdict, ReviewedGame, ReviewedMove};
use crate::solve::{Grade, MoveReview};

/// The size of the graph in SVG units. The browser scales it to fit.
const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 90.0;

/// Builds the card for `game`. `is_exact` says that its moves have exact scores, and not only win, draw or loss. The
/// board starts at the first flagged move, or at the end if there is none.
pub fn game_card(path: &str, game: &ReviewedGame, is_exact: bool) -> Card {
    let board = game
        .start
        .as_ref()
        .filter(|board| board.size().cells() <= MAX_BITS && !game.moves.is_empty());
    let first_shown = game
        .moves
        .iter()
        .position(ReviewedMove::is_flagged)
        .map_or(game.moves.len(), |index| index + 1);
    let players =
        [game.starter, game.starter.other()].map(|player| player_name(game, Some(player)));
    let card = html! {
        article.game[board.is_some()] {
            h3 { (layout::path(path)) ", game " (game.number) }
            @if let Some(board) = board {
                p { (players[0]) " against " (players[1]) }
                @if game.moves.len() > 1 { (graph(game, &players, is_exact)) }
                (stepping_board(game, board))
                div.steps {
                    button.back type="button" aria-label="Previous move" { "◀" }
                    input type="range" min="0" max=(game.moves.len()) value=(first_shown) aria-label="Move";
                    button.forth type="button" aria-label="Next move" { "▶" }
                }
            }
            ol.moves aria-live="polite" { @for reviewed in &game.moves {
                @let best = reviewed.review().map(|review| best_columns(review, " "));
                li.flagged[reviewed.is_flagged()] data-best=[best] { (sentence(game, reviewed, is_exact)) }
            } }
        }
    };
    Card { html: card.into_string(), symbols: game.discs.into_iter().flatten().collect() }
}

fn player_name(game: &ReviewedGame, player: Option<Player>) -> Markup {
    let symbol = game
        .symbol(player)
        .map_or_else(|| "the other player".to_owned(), |symbol| symbol.to_string());
    html! { @if let Some(name) = game.name(player) { (layout::text(name)) " (" (symbol) ")" } @else { (symbol) } }
}

fn best_columns(review: &MoveReview, separator: &str) -> String {
    review.best_columns.iter().map(usize::to_string).collect::<Vec<_>>().join(separator)
}

fn sentence(game: &ReviewedGame, reviewed: &ReviewedMove, is_exact: bool) -> Markup {
    html! {
        @if let Some(ply) = reviewed.ply { b { "Move " (ply) ": " } }
        @if let (Some(_), Some(column)) = (reviewed.player, reviewed.column) { (player_name(game, reviewed.player)) " plays column " (column) ". " }
        @match &reviewed.verdict {
            MoveVerdict::Graded(review) => {
                @match review.grade() {
                    Grade::Mistake => { b.bad { "A mistake: " } "it turns a " (review.before().name()) " into a " (review.after().name()) "." }
                    Grade::Ok => { "It keeps the " (review.before().name()) "." }
                    Grade::Lost => "Every move loses.",
                }
                @if !review.best_columns.is_empty() { " Best: " (best_columns(review, ", ")) "." }
                @if is_exact { " Score " (review.score) " of " (review.best_score) "." }
            }
            MoveVerdict::Illegal(_) => { b.bad { "Illegal: " } (move_text::why_ungraded(reviewed)) "." }
            MoveVerdict::Unread(_) => { b.bad { "Unread: " } (move_text::why_ungraded(reviewed)) "." }
            MoveVerdict::Unknown(_) => { "Unknown: " (move_text::why_ungraded(reviewed)) "." }
        }
        @match reviewed.blunder {
            Some(Blunder::MissedWin) => " It misses a win in one.",
            Some(Blunder::GaveWin) => " It lets the opponent win in one.",
            None => {}
        }
    }
}

/// An SVG graph of the value after each move, with a win for the player who began at the top. `first` and `second`
/// are the players' names.
fn graph(game: &ReviewedGame, [first, second]: &[Markup; 2], is_exact: bool) -> Markup {
    let for_starter = |reviewed: &ReviewedMove, score: i32| {
        if reviewed.player == Some(game.starter) { score } else { -score }
    };
    let graded = || {
        (1..)
            .zip(&game.moves)
            .filter_map(|(step, reviewed)| Some((step, reviewed, reviewed.review()?)))
    };
    let largest = graded()
        .map(|(_, _, review)| review.score.abs().max(review.best_score.abs()))
        .max()
        .unwrap_or(1)
        .max(1);
    let point = |step: u32, score: i32| {
        // The offset of 0.3 keeps even the slowest win visibly apart from the line for a draw.
        let height = f64::from(score.signum())
            * if is_exact { 0.3 + 0.7 * f64::from(score.abs()) / f64::from(largest) } else { 1.0 };
        (
            format!("{:.1}", WIDTH * f64::from(step) / game.moves.len() as f64),
            format!("{:.1}", HEIGHT / 2.0 * (1.0 - height)),
        )
    };
    let segments = graded().map(|(step, reviewed, review)| {
        let [(x0, y0), (x1, y1)] = [
            point(step - 1, for_starter(reviewed, review.best_score)),
            point(step, for_starter(reviewed, review.score)),
        ];
        format!("M{x0} {y0}L{x1} {y1}")
    });
    html! {
        figure {
            figcaption { "▲ " (first) " wins" }
            svg viewBox=(format!("-6 -6 {} {}", WIDTH + 12.0, HEIGHT + 12.0)) role="img" aria-label="The value of the game after each move" {
                path.draw d=(format!("M0 {}H{WIDTH}", HEIGHT / 2.0)) {}
                path.cursor d=(format!("M0 -6V{}", HEIGHT + 6.0)) data-width=(WIDTH) {}
                path.value d=(segments.collect::<String>()) {}
                @for (step, reviewed, review) in graded().filter(|(_, reviewed, _)| reviewed.is_mistake()) {
                    @let (x, y) = point(step, for_starter(reviewed, review.score));
                    circle cx=(x) cy=(y) r="3.5" {}
                }
            }
            figcaption { "▼ " (second) " wins. Each dot is a mistake." }
        }
    }
}

/// Draws the game's last board. Each disc that was played has its step number in `data-step`, so that the script can
/// hide the discs of later steps.
fn stepping_board(game: &ReviewedGame, start: &Board) -> Markup {
    let (mut board, mut steps, size) = (start.clone(), HashMap::new(), start.size());
    for (step, reviewed) in (1..)
        .zip(&game.moves)
        .filter(|(_, reviewed)| !matches!(reviewed.verdict, MoveVerdict::Illegal(_)))
    {
        let column = reviewed
            .column
            .into_iter()
            .flat_map(|col| (0..size.rows).rev().map(move |row| Coord { row, col }));
        if let Some(at) = column.into_iter().find(|at| board.get(*at).is_none()) {
            board.set(at, reviewed.player);
            steps.insert(at, step);
        }
    }
    html! {
        table.board.large[size.cols > MAX_FULL_SIZE_COLS] {
            thead { tr.best { @for _ in 0..size.cols { th { "★" } } } }
            @for row in 0..size.rows { tr { @for at in (0..size.cols).map(|col| Coord { row, col }) {
                td data-step=[steps.get(&at)] { @if let Some(disc) = game.symbol(board.get(at)) { b class=(disc_class(disc)) { (disc_text(disc)) } } }
            } } }
            tfoot { tr { @for col in 0..size.cols { th { (col) } } } }
        }
        small.screen { "★ marks the best columns, and the outline the move played." }
    }
}
