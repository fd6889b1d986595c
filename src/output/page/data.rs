//! The JSON that the page's script reads: the rows, and what is needed to name them and to show a student's tests.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

use super::tables::{MAX_GROUPS, Titles};
use super::tag::Tag;
use super::text::user_text;
use crate::audit::{Audited, Config, Counted, GroupTotal, Key, TestId};
use crate::output::message;
use crate::record::Seats;
use crate::solve::Precision;

const MAX_TESTS: usize = 2_000;

/// How many failed tests are listed, for all students together.
const MAX_FAILURES: usize = 100_000;

/// How many of one student's extra files are named.
const MAX_EXTRA: usize = 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    has_games: bool,
    /// Whether the grades have scores, and not only win, draw or loss.
    is_exact: bool,
    /// The tag that the list shows at first, if not every row.
    show: Option<Tag>,
    /// Each tag, with its title and whether it is a fault.
    tags: Vec<(Tag, String, bool)>,
    /// What a group is called, such as `player`.
    group: String,
    titles: Vec<(String, String)>,
    kept: Vec<String>,
    tests: BTreeMap<TestId, TestData<'a>>,
    students: Vec<Student>,
}

#[derive(Serialize)]
struct TestData<'a> {
    name: String,
    winner: String,
    figure: Option<&'a RawValue>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Student {
    name: String,
    passed: u64,
    tests: u64,
    /// The failed tests that there is room for: those with a wrong answer or none, and those with no file.
    wrong: Vec<TestId>,
    missing: Vec<TestId>,
    extra: Vec<String>,
    extra_count: usize,
}

/// The data, in a form that is safe inside a `<script>` element.
pub fn json(audited: &Audited, config: &Config) -> String {
    let Audited { tally, totals, cards, .. } = audited;
    let class = totals.as_ref().filter(|totals| totals.counted == Counted::Marks);
    let class =
        class.map_or(&[][..], |totals| &totals.groups[..totals.groups.len().min(MAX_GROUPS)]);
    let marks = || class.iter().map(|(_, total)| total);
    let tests = config.key.as_ref().map_or_else(BTreeMap::new, |key| tests(key, marks()));
    let mut room = MAX_FAILURES;
    let students =
        class.iter().map(|(name, total)| student(name, total, &tests, &mut room)).collect();
    let has_failures =
        marks().any(|total| total.mark.is_present() && !total.mark.failed.is_empty());
    let has_flagged_boards = tally.flagged > 0 && !config.options.games;
    let show = has_failures.then_some(Tag::Failed).or(has_flagged_boards.then_some(Tag::Flagged));
    let tags = Tag::all(tally.wins.iter().map(|(disc, _)| *disc));
    let data = Data {
        has_games: config.options.games,
        is_exact: config
            .solvers
            .as_ref()
            .is_some_and(|it| it.request.precision == Precision::Exact),
        show,
        tags: tags.map(|tag| (tag, tag.title(), tag.is_fault())).collect(),
        group: match totals {
            _ if !class.is_empty() => "student".to_owned(),
            Some(totals) if !totals.groups.is_empty() => user_text(&totals.name),
            _ => "player".to_owned(),
        },
        titles: totals.as_ref().map_or(Vec::new(), |it| Titles::of(it, config).into_pairs()),
        kept: config.options.keep.iter().map(|name| user_text(name)).collect(),
        tests,
        students,
    };
    let rows = Vec::from_iter(cards.iter().map(|card| format!("[{},{}]", card.number, card.json)));
    let json =
        format!("[{},[{}]]", serde_json::to_string(&data).unwrap_or_default(), rows.join(",\n"));
    // JSON has `<` only in strings, where an escape means the same and cannot end the element.
    json.replace('<', "\\u003c")
}

/// As many of the key's tests as the page holds. Those that someone failed go first.
fn tests<'a, 'b>(
    key: &'a Key,
    marks: impl Iterator<Item = &'b GroupTotal>,
) -> BTreeMap<TestId, TestData<'a>> {
    let failed = marks.flat_map(|total| &total.mark.failed).map(|failed| failed.test);
    let mut tests = BTreeMap::new();
    for id in failed.chain(0..key.tests().len()) {
        if tests.len() == MAX_TESTS {
            break;
        }
        let test = &key.tests()[id];
        tests.entry(id).or_insert_with(|| TestData {
            name: user_text(&test.name()),
            winner: message::winner(Seats::UNKNOWN.winner(test.winner)),
            figure: test.figure.as_deref().and_then(|json| serde_json::from_str(json).ok()),
        });
    }
    tests
}

/// `room` is how many more failed tests the page holds.
fn student(
    name: &str,
    total: &GroupTotal,
    tests: &BTreeMap<TestId, TestData<'_>>,
    room: &mut usize,
) -> Student {
    let held = total.mark.failed.iter().filter(|failed| tests.contains_key(&failed.test));
    let held = Vec::from_iter(held.take(*room));
    *room -= held.len();
    let ids = |is_missing| {
        held.iter().filter(|it| it.is_missing == is_missing).map(|it| it.test).collect()
    };
    Student {
        name: user_text(name),
        passed: total.mark.score.passed,
        tests: total.mark.score.tests,
        wrong: ids(false),
        missing: ids(true),
        extra: total.extra.iter().take(MAX_EXTRA).map(|name| user_text(name)).collect(),
        extra_count: total.extra.len(),
    }
}
