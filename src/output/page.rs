//! A page to look at: the totals, and then each flagged board. It needs no script, network or colour.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::drawing::{Mark, View, colour};
use super::explanation::Explanation;
use crate::audit::{Flagged, Tally};
use crate::board::{Coord, Size};
use crate::input::escape;
use crate::record::{Finding, ReadError, Record};

/// How many flagged rows a page shows.
pub const MOST_SHOWN: usize = 200;

/// Of a larger board, this much is drawn around what matters.
const WINDOW: Size = Size { rows: 12, cols: 12 };

const STYLE: &str = "\
body{font:16px/1.4 system-ui,sans-serif;margin:1rem auto;padding:0 1rem;max-width:70rem;color:#111;background:#fff}\
dl{display:flex;flex-wrap:wrap;gap:.5rem 2rem}dl div{display:flex;flex-direction:column-reverse}dd{margin:0;font-size:1.5rem;font-weight:700}\
main{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(20rem,100%),1fr));gap:1rem}\
article{border:1px solid #888;border-radius:.5rem;padding:.75rem;break-inside:avoid;overflow-wrap:anywhere}\
h2{font-size:1rem;margin:0}p{margin:.4rem 0}small,th{color:#444;font-weight:400;font-size:.8rem}\
table{border-collapse:collapse;margin:.5rem 0;print-color-adjust:exact}\
td{width:1.9rem;height:1.9rem;padding:0;border:1px solid #aaa;text-align:center;font-size:.85rem;white-space:nowrap}\
.Red{background:#f7b9b2}.Yellow{background:#fdeea0}.Green{background:#b9e6b5}.Blue{background:#b8d4f7}\
.line{outline:3px solid #000;outline-offset:-3px;font-weight:700}\
.fault{outline:3px dashed #000;outline-offset:-3px;font-style:italic}span.line,span.fault{padding:.2rem .5rem;white-space:nowrap}";

pub fn page(tally: &Tally, flagged: &[Flagged], wording: fn(&ReadError) -> String) -> String {
    let wins = tally.wins.iter().map(|(_, count)| count).sum();
    let totals = [
        ("boards", tally.boards),
        ("files", tally.files - tally.others),
        ("wins", wins),
        ("draws", tally.draws),
        ("unfinished", tally.unfinished),
        ("conflicts", tally.conflicts),
        ("with problems", tally.problems),
        ("errors", tally.errors),
    ];
    let values = [
        ("won with perfect play", tally.forced_wins),
        ("drawn with perfect play", tally.forced_draws),
        ("of unknown value", tally.unsolved),
    ];
    let is_solved = values.iter().any(|(_, count)| *count > 0);
    let totals = totals.into_iter().chain(values.into_iter().filter(|_| is_solved));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "fourscan audit" }
            style { (PreEscaped(STYLE)) }
            h1 { "fourscan audit" }
            dl { @for (name, count) in totals { div { dt { (name) } dd { (count) } } } }
            @if flagged.is_empty() {
                p { "Nothing was flagged." }
            } @else {
                p { span.line { "in a line" } " " span.fault { "floating" } }
            }
            @if tally.flagged > flagged.len() as u64 {
                p { strong { "These are the first " (flagged.len()) " of " (tally.flagged) " flagged rows. The report has them all." } }
            }
            main { @for row in flagged { (card(row, wording)) } }
        }
    };
    page.into_string()
}

fn card(row: &Flagged, wording: fn(&ReadError) -> String) -> Markup {
    html! {
        article {
            h2 { (escape::for_terminal(row.path.as_str().into())) }
            @if let (Some(number), Some(line)) = (row.number, row.line) { small { "board " (number) ", line " (line) } }
            @match (&row.outcome, &row.record) {
                (Err(error), _) => p { b { "Error: " } (wording(error)) },
                (Ok(finding), Some(record)) => (board(record, finding)),
                (Ok(finding), None) => p { "This " (finding.size) " board is too large to draw. Winner: " (finding.winner) ". Problems: " (finding.problems) },
            }
            @if let (Ok(finding), Some(expected)) = (&row.outcome, row.expected) {
                @if !expected.agrees_with(finding.winner) { p { b { "Problem: " } "mismatch: the key says " (expected) } }
            }
        }
    }
}

fn board(record: &Record, finding: &Finding) -> Markup {
    let explanation = Explanation::new(record, finding);
    let View { rows, cols } = View::around(explanation.picture.focus(), WINDOW, finding.size);
    let cell = |at| {
        let player = record.board.get(at);
        let mark = explanation
            .picture
            .mark(at)
            .map(|mark| if mark == Mark::Winning { "line" } else { "fault" });
        let class: Vec<_> = player
            .map(|player| format!("{:?}", colour(record.legend.discs, player)))
            .into_iter()
            .chain(mark.map(str::to_owned))
            .collect();
        html! { td class=[player.map(|_| class.join(" "))] { @if let Some(symbol) = player.and_then(|player| record.symbol(player)) { (symbol.chars().take(2).collect::<String>()) } } }
    };
    html! {
        table {
            @for row in rows { tr { th { (row) } @for col in cols.clone() { (cell(Coord { row, col })) } } }
            tr { th {} @for col in cols { th { (col) } } }
        }
        @for line in explanation.to_string().lines() {
            @let (heading, words) = line.split_at(line.find("  ").unwrap_or(0));
            p { b { (heading) } (words) }
        }
    }
}
