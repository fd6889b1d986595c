//! The page's tables of totals: marks, standings, the crosstable and the quality of moves. Each count links to its rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};

use super::tag::Tag;
use super::text::{address, disc_owner, number, points, user_text};
use crate::audit::{Config, Counted, Group, GroupTotal, Grouping, Totals};
use crate::record::Symbol;

/// A table has at most this many rows.
pub const MAX_GROUPS: usize = 2_000;

/// The crosstable has at most this many of the leading players.
const MAX_CROSSED: usize = 24;

/// How many extra files the table of marks names for one student.
const MAX_EXTRA_NAMED: usize = 2;

const OTHER_FILES: &str = "Other files";

/// A group's place in the standings. Equal points give equal ranks.
pub struct Place<'a> {
    pub rank: usize,
    pub name: &'a Group,
    pub total: &'a GroupTotal,
}

/// The groups that have played games, with the most points first.
pub fn ranking(totals: &Totals) -> Vec<Place<'_>> {
    let played = totals.groups.iter().filter(|(_, total)| total.games.games > 0);
    let mut places = Vec::from_iter(played.map(|(name, total)| Place { rank: 1, name, total }));
    places.sort_by_key(|place| Reverse((place.total.games.half_points(), place.total.games.won)));
    for index in 1..places.len() {
        let [above, own] = [index - 1, index].map(|it| places[it].total.games.half_points());
        places[index].rank = if own == above { places[index - 1].rank } else { index + 1 };
    }
    places
}

/// What the page calls each group, where that is not its name: a folder without the path that they all share, and the
/// disc of a player who has no name.
pub struct Titles(BTreeMap<String, String>);

impl Titles {
    pub fn of(totals: &Totals, config: &Config) -> Self {
        let names = || totals.groups.iter().map(|(name, total)| (&**name, total));
        let titles: Vec<_> = match (&config.grouping, names().next()) {
            (Some(Grouping::Folder(_)), Some((first, _))) => {
                let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
                let shared =
                    folders.find(|folder| names().all(|(name, _)| name.starts_with(folder)));
                names()
                    .map(|(name, _)| (name, user_text(&name[shared.map_or(0, str::len)..])))
                    .collect()
            }
            // Only players with names have games in the standings.
            (Some(Grouping::Player), _) => names()
                .filter(|(_, total)| total.games.games == 0)
                .filter_map(|(name, _)| Some((name, disc_owner(Symbol::parse(name)?))))
                .collect(),
            _ => Vec::new(),
        };
        Self(
            titles
                .into_iter()
                .take(MAX_GROUPS)
                .map(|(name, title)| (user_text(name), title))
                .collect(),
        )
    }

    fn get(&self, group: &str) -> String {
        let name = user_text(group);
        self.0.get(&name).cloned().unwrap_or(name)
    }

    pub fn into_pairs(self) -> Vec<(String, String)> {
        self.0.into_iter().collect()
    }
}

/// A bar that shows `count` out of `full`.
pub fn meter(count: u64, full: u64) -> Markup {
    html! { i.meter style=(format!("--share:{:.1}%", 100.0 * count as f64 / full.max(1) as f64)) {} }
}

pub fn tables(totals: &Totals, config: &Config) -> Markup {
    let table = Table { totals, titles: Titles::of(totals, config) };
    match totals.counted {
        Counted::Marks => table.marks(),
        Counted::Rows => table.rows(),
        Counted::Games => table.standings(),
        Counted::Moves => html! { (table.standings()) (table.moves()) },
    }
}

struct Table<'a> {
    totals: &'a Totals,
    titles: Titles,
}

/// A section with a table, which has a `row` for each of the first `items`. The column `name` has the groups' names.
fn section<T>(
    heading: &str,
    name: &str,
    columns: &[&str],
    items: &[T],
    row: impl Fn(&T) -> Markup,
    note: &str,
) -> Markup {
    html! { @if !items.is_empty() {
        section {
            h2 { (heading) }
            div.scrolls tabindex="0" role="group" aria-label=(heading) { table.totals {
                thead { tr { @for column in columns { th.name[["#", OTHER_FILES, name].contains(column)] scope="col" { (column) } } } }
                tbody { @for item in items.iter().take(MAX_GROUPS) { tr { (row(item)) } } }
            } }
            @if items.len() > MAX_GROUPS {
                p.aside { "These are the first " (number(MAX_GROUPS as u64)) " of " (number(items.len() as u64)) ". --totals writes them all." }
            }
            @if !note.is_empty() { p.aside { (note) } }
        }
    } }
}

/// The address of the rows that `group` has with this `tag`, or all its rows.
fn rows_of(group: &str, tag: Option<Tag>) -> String {
    address(&[
        ("who", &user_text(group)),
        ("show", &tag.map_or("all".to_owned(), |tag| tag.to_string())),
    ])
}

fn count_cell(group: &str, tag: Option<Tag>, count: u64) -> Markup {
    let is_bad =
        tag.is_some_and(|tag| tag.is_fault() || matches!(tag, Tag::Flagged | Tag::Forfeited));
    html! { @if count == 0 { td.zero { "0" } } @else { td.bad[is_bad] { a href=(rows_of(group, tag)) { (number(count)) } } } }
}

impl Table<'_> {
    fn name_cell(&self, group: &str) -> Markup {
        html! { th scope="row" { a href=(rows_of(group, None)) { (self.titles.get(group)) } } }
    }

    fn marks(&self) -> Markup {
        let has_extra = self.totals.groups.iter().any(|(_, total)| !total.extra.is_empty());
        let row = |(name, total): &(Group, GroupTotal)| {
            let score = total.mark.score;
            let named =
                Vec::from_iter(total.extra.iter().take(MAX_EXTRA_NAMED).map(|it| user_text(it)));
            html! {
                th scope="row" { a href=(address(&[("student", &user_text(name))])) { (self.titles.get(name)) } }
                td.mark { a href=(rows_of(name, Some(Tag::Passed))) { b { (number(score.passed)) } " / " (number(score.tests)) } (meter(score.passed, score.tests)) }
                (count_cell(name, Some(Tag::Flagged), score.tests - score.passed - score.missing))
                (count_cell(name, Some(Tag::Missing), score.missing))
                @if has_extra { td.words { @if !named.is_empty() { a href=(rows_of(name, Some(Tag::Extra))) {
                    (named.join(", ")) @if total.extra.len() > named.len() { " and " (total.extra.len() - named.len()) " more" }
                } } } }
            }
        };
        let columns = ["Student", "Mark", "Wrong", "Missing", OTHER_FILES];
        section(
            "Marks",
            columns[0],
            &columns[..4 + usize::from(has_extra)],
            &self.totals.groups,
            row,
            "",
        )
    }

    fn rows(&self) -> Markup {
        let row = |(name, total): &(Group, GroupTotal)| {
            html! {
                (self.name_cell(name))
                td { (number(total.files)) }
                (count_cell(name, Some(Tag::Passed), total.sound))
                (count_cell(name, Some(Tag::Flagged), total.flagged))
            }
        };
        let name = user_text(&self.totals.name);
        section(
            &format!("By {name}"),
            &name,
            &[&name, "Files", "Passed", "Flagged"],
            &self.totals.groups,
            row,
            "",
        )
    }

    fn standings(&self) -> Markup {
        let row = |&Place { rank, name, total }: &Place<'_>| {
            let games = total.games;
            html! {
                td.rank { (rank) }
                (self.name_cell(name))
                td.mark { b { (points(games.half_points())) } (meter(games.half_points(), 2 * games.games)) }
                (count_cell(name, None, games.games))
                (count_cell(name, Some(Tag::Won), games.won))
                (count_cell(name, Some(Tag::Drawn), games.drawn))
                (count_cell(name, Some(Tag::Lost), games.lost))
                (count_cell(name, Some(Tag::Forfeited), games.forfeited))
            }
        };
        let name = user_text(&self.totals.name);
        let columns = ["#", &name, "Points", "Games", "Won", "Drawn", "Lost", "Forfeited"];
        section("Standings", &name, &columns, &ranking(self.totals), row, "")
    }

    fn moves(&self) -> Markup {
        let mut groups =
            Vec::from_iter(self.totals.groups.iter().filter(|(_, it)| it.moves.moves > 0));
        // In thousandths. A player who never had a chance comes last.
        let kept = |total: &GroupTotal| {
            (1000 * (total.moves.chances - total.moves.mistakes)).checked_div(total.moves.chances)
        };
        groups.sort_by_key(|(_, total)| Reverse(kept(total)));
        let row = |(name, total): &&(Group, GroupTotal)| {
            let moves = total.moves;
            html! {
                (self.name_cell(name))
                td.mark { @if let Some(kept) = kept(total) { b { ((kept + 5) / 10) "%" } (meter(kept, 1000)) } }
                td { (number(moves.moves)) }
                td { (number(moves.chances)) }
                (count_cell(name, Some(Tag::Mistake), moves.mistakes))
                (count_cell(name, Some(Tag::Blunder), moves.blunders))
                (count_cell(name, Some(Tag::Illegal), moves.illegal))
                (count_cell(name, Some(Tag::Unread), moves.unread))
            }
        };
        let name = user_text(&self.totals.name);
        let columns =
            [&name, "Kept", "Moves", "Chances", "Mistakes", "Blunders", "Illegal", "Unread"];
        let note = "A chance is a move with a win or a draw to keep, and a mistake does not keep it. Kept is the \
                    share of chances with no mistake. A blunder misses a win in one, or allows one.";
        section("Quality of moves", &name, &columns, &groups, row, note)
    }
}

/// Each player's points against each other player.
pub fn crosstable(totals: &Totals) -> Markup {
    let mut places = ranking(totals);
    places.retain(|place| !place.total.by_opponent.is_empty());
    let shown = &places[..places.len().min(MAX_CROSSED)];
    html! { @if shown.len() > 1 {
        section {
            h2 { "Crosstable" }
            div.scrolls tabindex="0" role="group" aria-label="Crosstable" { table.cross {
                thead { tr { td {} @for other in shown { th scope="col" { span { (user_text(other.name)) } } } } }
                tbody { @for place in shown { tr {
                    th scope="row" { span { (user_text(place.name)) } }
                    @for other in shown { (pairing(place, other)) }
                } } }
            } }
            p.aside {
                "Each cell has the points of the player on its left, and then the opponent's."
                @if places.len() > shown.len() { " These are the first " (shown.len()) " of " (number(places.len() as u64)) " players." }
            }
        }
    } }
}

fn pairing(place: &Place<'_>, other: &Place<'_>) -> Markup {
    let Some(games) = place.total.by_opponent.get(other.name).filter(|_| place.name != other.name)
    else {
        return html! { td.own[place.name == other.name] {} };
    };
    let (own, theirs) = (games.half_points(), 2 * games.lost + games.drawn);
    let rows = address(&[
        ("who", &user_text(place.name)),
        ("against", &user_text(other.name)),
        ("show", "all"),
    ]);
    html! { td.ahead[own > theirs].behind[own < theirs] { a href=(rows) { (points(own)) "–" (points(theirs)) } } }
}
