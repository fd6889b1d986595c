//! Builds the HTML page of an audit: what was audited, how much of it passed, the totals, and a card for each flagged
//! row.

use maud::{PreEscaped, html};

use super::layout;
use crate::audit::{Audited, Config};
use crate::output::summary::Summary;

/// How many flagged rows a page shows.
pub const MAX_CARDS: usize = 200;

/// Returns the page's HTML. `key` is the path of the answer key, if one was used.
pub fn audit_page(audited: &Audited, config: &Config, key: Option<&str>) -> String {
    let Audited { tally, cards, totals, .. } = audited;
    let summary = Summary { audited, config, shows_passes: true };
    let (passed, all) = audited.passes();
    let headline = match (tally.files, key) {
        (0, _) => "No files were found".to_owned(),
        (_, Some(_)) if tally.keyed == 0 => {
            "Nothing was graded: the key matches no result".to_owned()
        }
        _ if tally.rows() == 0 => "Nothing was checked: no file has a board".to_owned(),
        _ => format!("{passed} of {all} passed"),
    };
    let body = html! {
        h1 { (headline) }
        p {
            "An audit of " (layout::paths(&config.selection))
            @if let Some(key) = key { " against the key " b { (layout::path(key)) } } @else { ", with no key" }
            ": " (summary.headline()) "."
        }
        (layout::summary(&summary.lines()))
        @if let Some(totals) = totals.as_ref().filter(|totals| config.choice.only_totals || !totals.rows.is_empty()) {
            (layout::totals(totals, |column, count| if column == "files" { count == 0 } else { count > 0 && ["flagged", "missing", "forfeited"].contains(&column) }))
        }
        @if !cards.is_empty() {
            h2 { "Flagged" }
            @if tally.flagged > cards.len() as u64 { p { strong { "These are the first " (cards.len()) " of " (tally.flagged) " flagged rows." } } }
            p { span.line { "in a line" } " " span.fault { "floating, or changed by the move" } }
            main { @for card in cards { (PreEscaped(&card.html)) } }
        }
    };
    layout::page(
        &format!("fourscan audit: {headline}"),
        cards.iter().flat_map(|card| card.symbols.iter().copied()),
        &body,
    )
}
