//! Writes the table of `--totals` as CSV, with a row for each group.

use crate::audit::{Counted, GameTotal, GroupTotal, Key, MoveTotal, Totals};
use crate::input::escape;

/// The columns that follow the group's name in the totals of every release, for rows, games and moves. They show that a
/// file is earlier totals.
pub const FIRST_TOTALS_COLUMNS: [&str; 3] =
    ["files,passed,flagged,missing", "games,won,drawn,lost,forfeited", "moves,chances,mistakes"];

fn columns(counted: Counted) -> impl Iterator<Item = &'static str> {
    let [rows, games, moves] = FIRST_TOTALS_COLUMNS;
    let (first, rest): (_, &[_]) = match counted {
        Counted::Rows => (rows, &[]),
        Counted::Marks => (rows, &["tests", "failed", "extra"]),
        Counted::Games => (games, &["points"]),
        Counted::Moves => (moves, &["illegal", "unread", "blunders"]),
    };
    first.split(',').chain(rest.iter().copied())
}

fn values(total: &GroupTotal, counted: Counted, key: Option<&Key>) -> Vec<String> {
    let numbers = |numbers: &[u64]| Vec::from_iter(numbers.iter().map(u64::to_string));
    let GroupTotal { files, sound, flagged, ref mark, .. } = *total;
    match counted {
        Counted::Rows => numbers(&[files, sound, flagged, 0]),
        Counted::Marks => {
            let tests = key.map_or(&[][..], Key::tests);
            let failed = Vec::from_iter(mark.failed.iter().map(|failed| tests[failed.test].name()));
            let score = mark.score;
            let counts = numbers(&[files, score.passed, flagged, score.missing, score.tests]);
            [counts, vec![failed.join(";"), total.extra.join(";")]].concat()
        }
        Counted::Games => {
            let GameTotal { games, won, drawn, lost, forfeited } = total.games;
            let points = total.games.half_points() as f64 / 2.0;
            [numbers(&[games, won, drawn, lost, forfeited]), vec![points.to_string()]].concat()
        }
        Counted::Moves => {
            let MoveTotal { moves, chances, mistakes, illegal, unread, blunders } = total.moves;
            numbers(&[moves, chances, mistakes, illegal, unread, blunders])
        }
    }
}

/// `key` names the failed tests.
pub fn totals_csv(totals: &Totals, key: Option<&Key>, has_header: bool) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    if has_header {
        let name = escape::name(&totals.name);
        let _ = writer.write_field(&*name).and(writer.write_record(columns(totals.counted)));
    }
    let text = |text: &str| escape::value(escape::for_terminal(text.into())).into_owned();
    for (name, total) in &totals.groups {
        // A review counts games only for its page, so a player who never moved has no row.
        if totals.counted == Counted::Moves && total.moves.moves == 0 && total.games.games > 0 {
            continue;
        }
        let name = match &*totals.name {
            "folder" => escape::for_terminal(escape::for_spreadsheet((**name).into())).into_owned(),
            _ => text(name),
        };
        let values = values(total, totals.counted, key);
        let _ = writer.write_record([name].into_iter().chain(values.iter().map(|it| text(it))));
    }
    writer.into_inner().unwrap_or_default()
}
