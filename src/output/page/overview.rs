//! The first view of the page, which needs no script: the headline, the totals, what the page leaves out, and how the
//! files were read.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::headline::Headline;
use super::tables;
use super::tag::Tag;
use super::text::{address, counted, number, user_text};
use crate::audit::{Audited, Config, Counted, Interest, Tally};
use crate::input::escape;
use crate::output::summary::{Summary, hints};

const MAX_PATHS: usize = 3;
const MAX_HARD_TESTS: usize = 10;

/// With more players, the crosstable needs the page's whole width.
const MAX_NARROW_CROSSTABLE: usize = 8;

/// `key` is the path of the answer key, if one was used.
pub fn overview(
    audited: &Audited,
    config: &Config,
    key: Option<&str>,
    headline: &Headline,
) -> Markup {
    let totals = audited.totals.as_ref().filter(|totals| !totals.groups.is_empty());
    let crosstable = totals.map(tables::crosstable).unwrap_or_default();
    let (narrow, wide) =
        match totals.is_some_and(|totals| totals.groups.len() > MAX_NARROW_CROSSTABLE) {
            true => (html! {}, crosstable),
            false => (crosstable, html! {}),
        };
    let remarks = Summary { audited, config }.remarks();
    html! {
        header {
            p.source {
                @if config.choice.reviews { "Review of " } @else { "Audit of " } (paths(config))
                @if let Some(key) = key { ", against " (user_text(key)) }
            }
            h1 tabindex="-1" { (headline.answer) }
            p.basis { (headline.basis) }
            @for hint in hints(audited, config) { p.complaint { b { "Hint: " } (hint) } }
        }
        div.panels {
            @if let Some(totals) = totals { div.tables { (tables::tables(totals, config)) (narrow) } }
            div.charts { (hardest_tests(audited, config)) (kinds(&audited.tally, config)) }
        }
        (wide)
        section #list hidden {}
        noscript { p.aside { "The list of rows and their boards need JavaScript." } }
        (left_out(audited))
        footer { dl { @for line in remarks {
            div { dt { (line.name.trim_end_matches(':')) } dd.bad[line.is_warning] { (line.text) } }
        } } }
    }
}

/// The first few of the paths that the run was given.
fn paths(config: &Config) -> String {
    let selection = &config.selection;
    let mut paths = selection.paths.iter().chain(selection.list.iter().map(|(list, _)| list));
    let first =
        Vec::from_iter(paths.by_ref().take(MAX_PATHS).map(|path| user_text(&escape::path(path))));
    match paths.count() as u64 {
        0 => first.join(", "),
        more => format!("{} and {} more", first.join(", "), number(more)),
    }
}

/// One line of a chart, which links to its rows.
struct Bar {
    title: String,
    count: u64,
    address: String,
}

/// A chart of the `bars` that are not empty. A bar of `full` fills its width.
fn chart(heading: &str, is_bad: bool, full: u64, bars: impl Iterator<Item = Bar>) -> Markup {
    let bars = Vec::from_iter(bars.filter(|bar| bar.count > 0));
    html! { @if !bars.is_empty() {
        section {
            h2 { (heading) }
            ul.bars.faults[is_bad] { @for bar in bars { li { a href=(bar.address) {
                span { @for word in bar.title.split_inclusive('_') { (word) wbr; } } " " b { (number(bar.count)) } (tables::meter(bar.count, full))
            } } } }
        }
    } }
}

fn hardest_tests(audited: &Audited, config: &Config) -> Markup {
    let class = audited.totals.as_ref().filter(|totals| totals.counted == Counted::Marks);
    let Some((class, key)) = class.zip(config.key.as_ref()) else { return html! {} };
    let mut failures = BTreeMap::<_, u64>::new();
    // A student with every test missing says nothing about which are hard.
    let present = || class.groups.iter().map(|(_, it)| &it.mark).filter(|it| it.is_present());
    for failed in present().flat_map(|mark| &mark.failed) {
        *failures.entry(failed.test).or_default() += 1;
    }
    let mut failures = Vec::from_iter(failures);
    failures.sort_by_key(|(_, students)| Reverse(*students));
    let bars = failures.into_iter().take(MAX_HARD_TESTS).map(|(test, count)| Bar {
        title: user_text(&key.tests()[test].name()),
        count,
        address: address(&[("show", &Tag::Failed.to_string()), ("test", &test.to_string())]),
    });
    chart("Tests that most students failed", true, present().count() as u64, bars)
}

/// The charts of problems and of results.
fn kinds(tally: &Tally, config: &Config) -> Markup {
    let bar = |tag: Tag| {
        let count = match tag {
            Tag::Problem(problem) => tally.with(problem),
            Tag::Conflict => tally.conflicts,
            Tag::Error => tally.errors,
            Tag::Forfeit(reason) => tally.forfeits_by(reason),
            Tag::Line(disc) => {
                tally.wins.iter().find(|(it, _)| *it == disc).map_or(0, |(_, wins)| *wins)
            }
            Tag::Draw => tally.draws,
            Tag::Unfinished => tally.unfinished - tally.forfeits(),
            _ => 0,
        };
        Bar { title: tag.title(), count, address: address(&[("show", &tag.to_string())]) }
    };
    let mut problems = Vec::from_iter(Tag::problems().map(bar));
    problems.sort_by_key(|bar| Reverse(bar.count));
    let mut winners = Vec::from_iter(tally.wins.iter().map(|(disc, _)| *disc));
    winners.sort_unstable();
    let results = winners.into_iter().map(Tag::Line).chain([Tag::Draw, Tag::Unfinished]);
    let most_problems = tally.flagged.max(problems.iter().map(|bar| bar.count).max().unwrap_or(0));
    // Who won is beside the point in a student's tests.
    let shows_results = config.key.is_none();
    html! {
        (chart("What is wrong", true, most_problems, problems.into_iter()))
        (chart("Forfeits", true, tally.forfeits(), Tag::forfeits().map(bar)))
        @if shows_results { (chart("Results", false, tally.boards, results.map(bar))) }
    }
}

/// Says exactly which rows the page does not hold.
fn left_out(Audited { tally, cards, .. }: &Audited) -> Markup {
    let notable = cards.iter().filter(|card| card.interest == Interest::Notable).count() as u64;
    let plain = cards.len() as u64 - notable;
    let kinds = [
        (notable, tally.notable, "that are flagged, forfeited or badly played"),
        (plain, tally.rows() - tally.notable, "with nothing wrong"),
    ];
    html! { @if (cards.len() as u64) < tally.rows() {
        p.aside #left-out {
            "The totals count all " (counted(tally.rows(), "row")) ", but the list has " (number(cards.len() as u64)) "."
            @for (held, all, what) in kinds.into_iter().filter(|(held, all, _)| held < all) {
                " Of the " (number(all)) " " (what) ", it leaves out "
                @if held == 0 { "all." } @else { "the last " (number(all - held)) "." }
            }
        }
    } }
}
