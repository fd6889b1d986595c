//! Adds rows up by group. Workers send a [`Count`] for each row or file, and the writer adds them up in memory that
//! grows only with the groups, their tests and their opponents.

use std::collections::HashMap;
use std::mem::take;
use std::ops::AddAssign;

use super::grouping::{Group, Grouping};
use super::key::{Key, TestId};
use super::marks::{Mark, Outcome, Results, Score};
use crate::board::Player;
use crate::record::review::{MoveVerdict, ReviewedGame};
use crate::record::{Claim, GameResult, Record, Seat};
use crate::solve::Value;

/// What the totals count, which decides their columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    Rows,
    /// Rows, and the tests of a key.
    Marks,
    Games,
    Moves,
}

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
    Share(Share),
}

/// One player's part in a game.
pub enum Share {
    /// How it ended, with the opponent if a crosstable is wanted.
    Game(GameEnd, Option<Group>),
    Moves(MoveTotal),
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
    /// How a game with this `result`, which `record` holds, ended for the first seat and the second.
    pub fn of(result: Option<GameResult<'_>>, record: Option<&Record>) -> [Self; 2] {
        let (winner, loss) = match result {
            Some(GameResult::Line(Claim::One(winner))) => (winner, Self::Lost),
            Some(GameResult::Forfeit(forfeit)) => (forfeit.winner, Self::Forfeited),
            Some(GameResult::Full) => return [Self::Drawn; 2],
            _ => return [Self::Undecided; 2],
        };
        match record.and_then(|record| record.seats().seat_of(winner)) {
            Some(Seat::One) => [Self::Won, loss],
            Some(Seat::Two) => [loss, Self::Won],
            None => [Self::Undecided; 2],
        }
    }
}

/// How one player's games ended.
#[derive(Clone, Copy, Default)]
pub struct GameTotal {
    pub games: u64,
    pub won: u64,
    pub drawn: u64,
    /// With those that were forfeited.
    pub lost: u64,
    pub forfeited: u64,
}

impl GameTotal {
    fn add(&mut self, end: GameEnd) {
        self.games += 1;
        self.won += u64::from(end == GameEnd::Won);
        self.drawn += u64::from(end == GameEnd::Drawn);
        self.lost += u64::from(matches!(end, GameEnd::Lost | GameEnd::Forfeited));
        self.forfeited += u64::from(end == GameEnd::Forfeited);
    }

    /// Twice the points, so that a draw gives a whole number.
    pub fn half_points(self) -> u64 {
        2 * self.won + self.drawn
    }
}

/// The quality of one player's moves.
#[derive(Clone, Copy, Default)]
pub struct MoveTotal {
    pub moves: u64,
    /// The moves that had a win or a draw to keep.
    pub chances: u64,
    pub mistakes: u64,
    pub illegal: u64,
    pub unread: u64,
    pub blunders: u64,
}

impl MoveTotal {
    /// The moves that `player` made in `game`.
    pub fn of(game: &ReviewedGame, player: Option<Player>) -> Self {
        let mut total = Self::default();
        for played in game.moves.iter().filter(|played| played.player == player) {
            total += Self {
                moves: 1,
                chances: played.review().is_some_and(|it| it.before() != Value::Loss).into(),
                mistakes: played.is_mistake().into(),
                illegal: matches!(played.verdict, MoveVerdict::Illegal(_)).into(),
                unread: matches!(played.verdict, MoveVerdict::Unread(_)).into(),
                blunders: played.blunder.is_some().into(),
            };
        }
        total
    }
}

impl AddAssign for MoveTotal {
    fn add_assign(&mut self, other: Self) {
        self.moves += other.moves;
        self.chances += other.chances;
        self.mistakes += other.mistakes;
        self.illegal += other.illegal;
        self.unread += other.unread;
        self.blunders += other.blunders;
    }
}

/// The finished totals, of which the CSV and the page are two views.
pub struct Totals {
    /// The heading of the column of names.
    pub name: String,
    pub counted: Counted,
    /// Sorted by name.
    pub groups: Vec<(Group, GroupTotal)>,
    /// How many files, or else rows, are in no group.
    pub ungrouped: u64,
    /// With a key, the score of all the groups together, and of the files that are in none.
    pub score: Option<Score>,
}

#[derive(Default)]
pub struct GroupTotal {
    pub files: u64,
    /// The rows with nothing wrong. With a key, it is the mark that says what passed.
    pub sound: u64,
    pub flagged: u64,
    pub mark: Mark,
    /// The names of the files that answer no test.
    pub extra: Vec<String>,
    pub games: GameTotal,
    pub by_opponent: HashMap<Group, GameTotal>,
    pub moves: MoveTotal,
    /// The number of the last file that was counted, from 1.
    last_file: u64,
    /// What becomes the mark at the end.
    results: Results,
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
                total.sound += rows - flagged;
                total.flagged += flagged;
            }
            Count::Test(test, outcome) => total.results.add(test, outcome),
            Count::Share(Share::Game(end, opponent)) => {
                total.games.add(end);
                if let Some(opponent) = opponent {
                    total.by_opponent.entry(opponent).or_default().add(end);
                }
            }
            Count::Share(Share::Moves(moves)) => total.moves += moves,
        }
    }

    fn add_ungrouped(&mut self, count: Count) {
        match (count, self.grouping.is_by_path()) {
            (Count::Test(test, outcome), _) => self.lone_file.add(test, outcome),
            (Count::File { .. }, true) | (Count::Share(_), false) => self.ungrouped += 1,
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
        Totals {
            score: self.key.map(|key| self.mark(&mut groups, key)),
            name: self.grouping.name().to_owned(),
            counted: self.counted,
            groups,
            ungrouped: self.ungrouped,
        }
    }

    /// Gives each group its mark, and returns the score of the whole run.
    fn mark(&mut self, groups: &mut [(Group, GroupTotal)], key: &Key) -> Score {
        let (mut score, mut is_counted) = (self.lone_score, take(&mut self.is_answered));
        for (group, total) in groups {
            let set = key.tests_for(group, self.grouping);
            set.iter().for_each(|test| is_counted[*test] = true);
            total.mark = take(&mut total.results).mark(set);
            total.flagged += total.mark.silent_rows;
            score.add(total.mark.score);
        }
        let missing = is_counted.iter().filter(|is_counted| !**is_counted).count() as u64;
        score.add(Score { tests: missing, missing, ..Score::default() });
        score
    }
}
