//! Builds the card for one flagged row of the HTML page. It shows where the board is, what is wrong in words, and the
//! board itself.

use maud::{Markup, Render, html};

use super::board::figure;
use super::layout;
use crate::audit::{AnyRow, Card, Row};
use crate::board::Coord;
use crate::output::drawing::Highlight;
use crate::output::explanation::Explanation;
use crate::output::fact::Fact;
use crate::output::label::{winner, wrong_answer};
use crate::output::{message, move_text};
use crate::record::{BadMove, Finding, Problem, ReadError, Record};

/// Builds the card for `row` of the file at `path`. `wording` turns an error into its message.
pub fn card(path: &str, row: AnyRow<'_>, wording: impl Fn(&ReadError) -> String) -> Card {
    let (body, record) = match row {
        AnyRow::Answer(row) => (
            html! {
                @if let Some(number) = row.number { small { "board " (number) } }
                (Fact::new("Problem:", format!("{}: {}", row.problems, message::of_answer(row))))
            },
            None,
        ),
        AnyRow::Game(_) => return Card::default(),
        AnyRow::Board(row) => {
            let body = html! {
                @if let (Some(number), Some(line)) = (row.number, row.line) { small { "board " (number) ", line " (line) } }
                @match row.outcome {
                    Err(error) => (Fact::new("Error:", wording(error))),
                    Ok(finding) => (finding_body(row, finding)),
                }
            };
            (body, row.record)
        }
    };
    let steps = record.into_iter().flat_map(move_text::bad_moves).filter_map(|bad_move| {
        Some(bad_move.boards.as_ref()?.each_ref().map(|(_, legend)| *legend))
    });
    let legends = steps.flatten().chain(record.map(|record| record.legend));
    Card {
        html: html! { article { h3 { (layout::path(path)) } (body) } }.into_string(),
        symbols: legends.flat_map(|legend| legend.discs).flatten().collect(),
    }
}

impl Render for Fact {
    /// A paragraph with a bold heading, which is marked as bad if it introduces a problem or an error.
    fn render(&self) -> Markup {
        let is_bad = matches!(self.heading.as_str(), "Problem:" | "Error:");
        html! { p { b.bad[is_bad] { (self.heading) } " " (self.words) } }
    }
}

fn finding_body(row: &Row<'_>, finding: &Finding) -> Markup {
    let mismatch = row.expected.filter(|_| finding.problems.has(Problem::Mismatch)).map(|key| {
        let of_answer = row.record.and_then(|record| wrong_answer(record.answers(), key));
        of_answer.unwrap_or_else(|| {
            format!(
                "the key says that {} won, but on this board {} has",
                winner(key),
                winner(finding.winner)
            )
        })
    });
    html! {
        @if let Some(mismatch) = mismatch { (Fact::new("Problem:", format!("mismatch: {mismatch}"))) }
        @if let Some(original) = row.repeats { (Fact::new("Problem:", format!("duplicate: {}", message::repeats(original)))) }
        @match row.record {
            Some(record) => (explained_board(record, finding)),
            None => p { "This " (finding.size) " board is too large to draw. Winner: " (finding.winner) ". Problems: " (finding.problems) },
        }
    }
}

/// The board with the lines of its [`Explanation`]: the problems above it, and the other lines below.
fn explained_board(record: &Record, finding: &Finding) -> Markup {
    let explanation = Explanation::new(record, finding);
    let picture = &explanation.picture;
    let steps: Vec<_> = move_text::bad_moves(record)
        .iter()
        .filter_map(|bad_move| before_and_after(bad_move))
        .collect();
    html! {
        @for fact in explanation.problems() { (fact) }
        @for step in &steps { (step) }
        (figure(if steps.is_empty() { "" } else { "The last board." }, &record.board, &record.legend, picture.focus(), |at| picture.mark(at)))
        @for fact in explanation.result() { (fact) }
        @for fact in explanation.analysis() { (fact) }
    }
}

/// The boards before and after a bad move, with the cells that differ marked. `None` if the file does not show them.
fn before_and_after(bad_move: &BadMove) -> Option<Markup> {
    let [before, after] = bad_move.boards.as_ref()?;
    let focus = after
        .0
        .size()
        .coords()
        .find(|at| bad_move.changes(*at))
        .unwrap_or(Coord { row: 0, col: 0 });
    let mark = |at| bad_move.changes(at).then_some(Highlight::LastMove);
    Some(html! {
        div.pair { @for (word, (board, legend)) in [("Before", before), ("After", after)] {
            (figure(&format!("{word} move {}.", bad_move.number), board, legend, focus, mark))
        } }
    })
}
