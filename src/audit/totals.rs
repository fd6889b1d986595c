//! Adds rows up by group. Workers send a [`Count`] for each row or file, and the writer adds them up in memory that
//! grows only with the groups and their tests.

use std::collections::HashMap;
use std::fmt;
use std::mem::take;

use super::grouping::{Group, Grouping};
use super::key::{Key, TestId};
use super::marks::{Outcome, Results, Score};
use super::sink::Row;
use crate::board::Player;
use crate::record::review::{MoveVerdict, ReviewedGame, ReviewedMove};
use crate::record::{Claim, GameResult, Seat};
use crate::solve::Value;

/// What the totals count, which decides their columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    Rows,
    Games,
    Moves,
}

impl Counted {
    pub const ALL: [Self; 3] = [Self::Rows, Self::Games, Self::Moves];

    /// The columns after the group's name.
    pub fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Rows => &["files", "passed", "flagged", "missing"],
            Self::Games => &["games", "won", "drawn", "lost", "forfeited", "points"],
            Self::Moves => &["moves", "chances", "mistakes", "illegal", "unread", "blunders"],
        }
    }
}

/// The columns that a key adds.
const MARK_COLUMNS: [&str; 3] = ["tests", "failed", "extra"];

/// One contribution to the totals of a group, which a worker sends along with its rows.
pub enum Count {
    /// The end of a file, with its name if it answers no test.
    File {
        extra: Option<String>,
    },
    /// Rows, of which some are flagged. A row that is [silent](Outcome::Silent) on a test is left to that test.
    Rows {
        rows: u64,
        flagged: u64,
    },
    Test(TestId, Outcome),
    Game(GameEnd),
    /// A number for each column of [`Counted::Moves`].
    Moves([u64; 6]),
}

/// How a game ended for one player.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameEnd {
    Won,
    Drawn,
    Lost,
    Forfeited,
    /// The game is unfinished or damaged, or both players have a line.
    Undecided,
}

impl GameEnd {
    /// How the game in `row` ended for the first seat and the second.
    pub fn of(row: &Row<'_>) -> [Self; 2] {
        let (winner, loss) = match row.result() {
            Some(GameResult::Line(Claim::One(winner))) => (winner, Self::Lost),
            Some(GameResult::Forfeit(forfeit)) => (forfeit.winner, Self::Forfeited),
            Some(GameResult::Full) => return [Self::Drawn; 2],
            _ => return [Self::Undecided; 2],
        };
        match row.record.and_then(|record| record.seats().seat_of(winner)) {
            Some(Seat::One) => [Self::Won, loss],
            Some(Seat::Two) => [loss, Self::Won],
            None => [Self::Undecided; 2],
        }
    }
}

impl Count {
    /// The count of the moves that `player` made in `game`, if there are any. A chance is a move that was made when not
    /// already lost.
    pub fn of_moves(game: &ReviewedGame, player: Option<Player>) -> Option<Self> {
        let moves = || game.moves.iter().filter(|reviewed| reviewed.player == player);
        let count = |is_counted: fn(&ReviewedMove) -> bool| {
            moves().filter(|reviewed| is_counted(reviewed)).count() as u64
        };
        moves().next().map(|_| {
            Self::Moves([
                count(|_| true),
                count(|reviewed| {
                    reviewed.review().is_some_and(|review| review.before() != Value::Loss)
                }),
                count(ReviewedMove::is_mistake),
                count(|reviewed| matches!(reviewed.verdict, MoveVerdict::Illegal(_))),
                count(|reviewed| matches!(reviewed.verdict, MoveVerdict::Unread(_))),
                count(|reviewed| reviewed.blunder.is_some()),
            ])
        })
    }
}

/// The finished table of totals, with a row for each group, sorted by name.
pub struct Totals {
    /// The heading of the column of names.
    pub name: String,
    /// The headings of the other columns.
    pub columns: Vec<&'static str>,
    pub rows: Vec<(Group, Vec<Total>)>,
    /// How many files, or else rows, are in no group.
    pub ungrouped: u64,
    /// With a key, the score of all the groups together, and of the files that are in none.
    pub score: Option<Score>,
}

/// One value in the totals.
pub enum Total {
    Count(u64),
    /// Points, of which a draw gives one half.
    Halves(u64),
    Names(Vec<String>),
}

impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Halves(halves) => {
                write!(f, "{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })
            }
            Self::Names(names) => f.write_str(&names.join(";")),
        }
    }
}

#[derive(Default)]
struct GroupTotal {
    files: u64,
    /// The number of the last file that was counted, from 1.
    last_file: u64,
    rows: u64,
    flagged: u64,
    results: Results,
    extra: Vec<String>,
    /// How many games ended in each way, indexed by [`GameEnd`].
    ends: [u64; 5],
    moves: [u64; 6],
}

/// Adds up counts as they arrive, in the order of the report.
pub struct TotalsBuilder<'a> {
    grouping: &'a Grouping,
    counted: Counted,
    key: Option<&'a Key>,
    groups: HashMap<Group, GroupTotal>,
    /// How many files have ended.
    files: u64,
    ungrouped: u64,
    /// The results of the current file, if it is in no group. It is marked alone, out of the tests that it answers.
    lone_file: Results,
    lone_score: Score,
    /// For each test, whether any row has answered it.
    is_answered: Vec<bool>,
}

impl<'a> TotalsBuilder<'a> {
    pub fn new(grouping: &'a Grouping, counted: Counted, key: Option<&'a Key>) -> Self {
        Self {
            grouping,
            counted,
            key,
            groups: grouping.known().map(|group| (group.clone(), GroupTotal::default())).collect(),
            files: 0,
            ungrouped: 0,
            lone_file: Results::default(),
            lone_score: Score::default(),
            is_answered: vec![false; key.map_or(0, |key| key.tests().len())],
        }
    }

    pub fn add(&mut self, group: Option<Group>, count: Count) {
        let file = self.files + 1;
        match count {
            Count::File { .. } => {
                self.files = file;
                self.lone_score.add(take(&mut self.lone_file).mark(Vec::new()).score);
            }
            Count::Test(test, _) => self.is_answered[test] = true,
            _ => {}
        }
        let Some(group) = group else { return self.add_ungrouped(count) };
        let total = self.groups.entry(group).or_default();
        total.files += u64::from(std::mem::replace(&mut total.last_file, file) != file);
        match count {
            Count::File { extra } => total.extra.extend(extra),
            Count::Rows { rows, flagged } => {
                total.rows += rows;
                total.flagged += flagged;
            }
            Count::Test(test, outcome) => total.results.add(test, outcome),
            Count::Game(end) => total.ends[end as usize] += 1,
            Count::Moves(counts) => {
                total.moves.iter_mut().zip(counts).for_each(|(total, count)| *total += count)
            }
        }
    }

    fn add_ungrouped(&mut self, count: Count) {
        match (count, self.grouping.is_by_path()) {
            (Count::Test(test, outcome), _) => self.lone_file.add(test, outcome),
            (Count::File { .. }, true) | (Count::Game(_) | Count::Moves(_), false) => {
                self.ungrouped += 1
            }
            (Count::Rows { rows, .. }, false) => self.ungrouped += rows,
            _ => {}
        }
    }

    /// The tests that no row has answered. Call it after all the files.
    pub fn unanswered(&self) -> Vec<TestId> {
        (0..self.is_answered.len()).filter(|test| !self.is_answered[*test]).collect()
    }

    /// `is_asked_for` says that the user chose the groups. Otherwise they are the folders in a PATH, and those that
    /// answer nothing are no students if the PATH's own files are someone's answers.
    pub fn finish(mut self, is_asked_for: bool) -> Totals {
        let mut groups = Vec::from_iter(take(&mut self.groups));
        groups.retain(|(_, total)| {
            is_asked_for || self.lone_score.tests == 0 || !total.results.is_empty()
        });
        groups.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let (mut score, mut is_counted) = (self.lone_score, take(&mut self.is_answered));
        let key = self.key.filter(|_| self.counted == Counted::Rows);
        let mut row = |(group, mut total): (Group, GroupTotal)| {
            let set = self.key.map_or(Vec::new(), |key| key.tests_for(&group, self.grouping));
            set.iter().for_each(|test| is_counted[*test] = true);
            let mark = take(&mut total.results).mark(set);
            score.add(mark.score);
            let passed = if key.is_some() { mark.score.passed } else { total.rows - total.flagged };
            let [won, drawn, lost, forfeited, _] = total.ends;
            let counts = match self.counted {
                Counted::Rows => {
                    vec![total.files, passed, total.flagged + mark.silent_rows, mark.score.missing]
                }
                Counted::Games => {
                    vec![total.ends.iter().sum(), won, drawn, lost + forfeited, forfeited]
                }
                Counted::Moves => total.moves.to_vec(),
            };
            let points = (self.counted == Counted::Games).then_some(Total::Halves(2 * won + drawn));
            let marks = key.map(|key| {
                let failed = mark.failed.iter().map(|test| key.tests()[*test].name()).collect();
                [Total::Count(mark.score.tests), Total::Names(failed), Total::Names(total.extra)]
            });
            (
                group,
                counts
                    .into_iter()
                    .map(Total::Count)
                    .chain(points)
                    .chain(marks.into_iter().flatten())
                    .collect(),
            )
        };
        let rows = groups.into_iter().map(&mut row).collect();
        let missing = is_counted.iter().filter(|is_counted| !**is_counted).count() as u64;
        score.add(Score { tests: missing, missing, ..Score::default() });
        Totals {
            name: self.grouping.name().to_owned(),
            columns: [self.counted.columns(), if key.is_some() { &MARK_COLUMNS } else { &[] }]
                .concat(),
            rows,
            ungrouped: self.ungrouped,
            score: self.key.map(|_| score),
        }
    }
}
