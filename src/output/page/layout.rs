//! The HTML that the audit's page and the review's page share: the document around the body, paths, the summary and
//! the table of totals.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::colours::disc_styles;
use crate::audit::{Total, Totals};
use crate::input::escape;
use crate::input::walk::Selection;
use crate::output::summary::SummaryLine;
use crate::record::Symbol;

/// Wraps `body` in a whole HTML document. `symbols` are the discs on its boards, which each need a style.
pub fn page(title: &str, symbols: impl Iterator<Item = Symbol>, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("style.css"))) (PreEscaped(disc_styles(symbols))) }
            (body)
        }
    };
    page.into_string()
}

/// Text from the user's files. It is isolated in `<bdi>`, so that right-to-left text cannot reorder the text around
/// it.
pub fn text(text: &str) -> Markup {
    html! { bdi { (escape::for_terminal(text.into())) } }
}

/// A path with each part isolated, so that the parts run from left to right even if some are in a right-to-left
/// script.
pub fn path(path: &str) -> Markup {
    let parts = path
        .split_inclusive(['/', '.'])
        .map(|part| part.split_at(part.trim_end_matches(['/', '.']).len()));
    html! { span.path { @for (name, mark) in parts { (text(name)) (mark) } } }
}

/// The first few of the paths that a run was given.
pub fn paths(selection: &Selection) -> Markup {
    let paths: Vec<_> = selection
        .paths
        .iter()
        .chain(selection.list.iter().map(|(list, _)| list))
        .map(|path| escape::path(path))
        .collect();
    const MAX_SHOWN: usize = 5;
    html! {
        @for (index, name) in paths.iter().take(MAX_SHOWN).enumerate() { @if index > 0 { ", " } b { (path(name)) } }
        @if paths.len() > MAX_SHOWN { " and " (paths.len() - MAX_SHOWN) " more" }
    }
}

pub fn summary(lines: &[SummaryLine]) -> Markup {
    html! { dl { @for line in lines { div { dt { (line.name) } dd.bad[line.is_warning] { (line.text) } } } } }
}

/// The table of totals. `is_bad` gets a column's name and a count, and says whether to highlight that count.
pub fn totals(totals: &Totals, is_bad: impl Fn(&str, u64) -> bool) -> Markup {
    html! {
        h2 { "Totals by " (text(&totals.name)) }
        div.wide { table.totals {
            thead { tr { th scope="col" { (text(&totals.name)) } @for column in &totals.columns { th scope="col" { (column) } } } }
            tbody { @for (name, values) in &totals.rows { tr {
                th scope="row" { @if totals.name == "folder" { (path(name)) } @else { (text(name)) } }
                @for (column, value) in totals.columns.iter().zip(values) { @match value {
                    Total::Count(count) => td.bad[is_bad(column, *count)] { (count) },
                    Total::Halves(_) => td { (value.to_string()) },
                    Total::Names(names) => td.names { (text(&names.join(", "))) },
                } }
            } } }
        } }
    }
}
