//! Builds the HTML page of a review: the summary, the players' totals, and a card for each game.

use maud::{PreEscaped, html};

use super::layout;
use crate::audit::{Audited, Config};
use crate::output::counted::counted;
use crate::output::summary::Summary;

/// How many games and errors a page shows.
pub const MAX_GAMES: usize = 100;

pub fn review_page(audited: &Audited, config: &Config) -> String {
    let Audited { tally, cards, totals, .. } = audited;
    let summary = Summary { audited, config, shows_passes: false };
    let headline = match (tally.files, tally.moves.ok + tally.moves.mistakes + tally.moves.lost) {
        (0, _) => "No files were found".to_owned(),
        (_, 0) => "No move could be graded".to_owned(),
        (_, graded) => {
            format!("{} in {}", counted(tally.moves.mistakes, "mistake"), counted(graded, "move"))
        }
    };
    let body = html! {
        h1 { (headline) }
        p { "A review of " (layout::paths(&config.selection)) ": " (summary.headline()) ". Columns count from 0." }
        (layout::summary(&summary.lines()))
        @if let Some(totals) = totals.as_ref().filter(|totals| !totals.rows.is_empty()) {
            (layout::totals(totals, |column, count| count > 0 && !["moves", "chances"].contains(&column)))
            p { small { "A chance is a move that had a win or a draw to keep. A mistake is one that did not keep it." } }
        }
        @if !cards.is_empty() {
            h2 { "Games" }
            @if cards.len() == MAX_GAMES { p { strong { "A page has at most " (MAX_GAMES) " games. The report has them all." } } }
            p.screen { small { "Step through a game with its buttons, its graph or the arrow keys." } }
            main { @for card in cards { (PreEscaped(&card.html)) } }
            script { (PreEscaped(include_str!("review.js"))) }
        }
    };
    layout::page(
        &format!("fourscan review: {headline}"),
        cards.iter().flat_map(|card| card.symbols.iter().copied()),
        &body,
    )
}
