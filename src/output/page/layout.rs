//! What all pages have in common.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::colours::disc_styles;
use crate::audit::Totals;
use crate::input::escape;
use crate::input::walk::Selection;
use crate::output::summary::SummaryLine;
use crate::record::Symbol;

/// A whole page, whose boards have these `symbols`.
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

/// A user's text, which cannot reorder the text around it.
pub fn text(text: &str) -> Markup {
    html! { bdi { (escape::for_terminal(text.into())) } }
}

/// A path runs from left to right, even where its parts do not.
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
    const MOST_SHOWN: usize = 5;
    html! {
        @for (index, name) in paths.iter().take(MOST_SHOWN).enumerate() { @if index > 0 { ", " } b { (path(name)) } }
        @if paths.len() > MOST_SHOWN { " and " (paths.len() - MOST_SHOWN) " more" }
    }
}

pub fn summary(lines: &[SummaryLine]) -> Markup {
    html! { dl { @for line in lines { div { dt { (line.name) } dd.bad[line.is_warning] { (line.text) } } } } }
}

/// `is_bad` picks the counts that stand out, by their column's name.
pub fn totals(totals: &Totals, is_bad: impl Fn(&str, u64) -> bool) -> Markup {
    html! {
        h2 { "Totals by " (totals.columns[0]) }
        div.wide { table.totals {
            thead { tr { @for column in totals.columns { th scope="col" { (column) } } } }
            tbody { @for (name, counts) in &totals.rows { tr {
                th scope="row" { @if totals.columns[0] == "folder" { (path(name)) } @else { (text(name)) } }
                @for (column, count) in totals.columns[1..].iter().zip(counts) { td.bad[is_bad(column, *count)] { (count) } }
            } } }
        } }
    }
}
