//! Computes totals by folder or by player. Workers send a [`Count`] for each row or file, and the writer adds them up
//! in memory that grows only with the number of folders or players.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::key::{AnswerId, FolderAnswers, Key, PatternId};
use super::sink::Row;
use crate::board::Player;
use crate::record::review::{ReviewedGame, ReviewedMove};
use crate::record::{Claim, Details};
use crate::solve::Value;

/// What the rows are added up by.
pub enum Grouping {
    Folder(Folders),
    /// The players of games.
    Player,
    /// The players of moves that are reviewed.
    Mover,
}

/// The folders that get totals, with their paths as the report writes them.
pub struct Folders {
    paths: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Folders {
    pub fn new(mut paths: Vec<String>) -> Self {
        paths.sort_unstable();
        paths.dedup();
        Self { indices: paths.iter().cloned().zip(0..).collect(), paths }
    }

    /// The index of the innermost folder that is `path` or contains it.
    pub fn containing(&self, path: &str) -> Option<usize> {
        let ancestors = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
        [path].into_iter().chain(ancestors).find_map(|ancestor| self.indices.get(ancestor).copied())
    }
}

/// One contribution to the totals, which a worker sends along with its rows.
pub enum Count {
    /// A file: the index of its folder, and the key's patterns that match it.
    File(usize, Vec<PatternId>),
    Row {
        folder: usize,
        is_passed: bool,
        is_flagged: bool,
    },
    /// A game, and how it ended for the first player and the second.
    Game(Arc<Details>, [GameEnd; 2]),
    /// A player's name, and their counts in one game: moves, moves made when not already lost, and mistakes.
    Moves(String, [u64; 3]),
    /// A file in no folder, or a game whose players have no names.
    Ungrouped,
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

impl Count {
    /// A count for each player who moved in `game`. A player with no name goes by their disc's symbol.
    pub fn of_moves(game: &ReviewedGame) -> impl Iterator<Item = Self> {
        Player::BOTH.into_iter().map(Some).filter_map(|player| {
            let moves = || game.moves.iter().filter(|reviewed| reviewed.player == player);
            let chances = moves()
                .filter_map(ReviewedMove::review)
                .filter(|review| review.before() != Value::Loss);
            let counts = [
                moves().count(),
                chances.count(),
                moves().filter(|reviewed| reviewed.is_mistake()).count(),
            ];
            let name = game
                .name(player)
                .map(str::to_owned)
                .or_else(|| Some(game.symbol(player)?.to_string()));
            (counts[0] > 0).then(|| {
                name.map_or(Self::Ungrouped, |name| {
                    Self::Moves(name, counts.map(|count| count as u64))
                })
            })
        })
    }

    /// The count for the game in `row`.
    pub fn of_game(row: &Row<'_>) -> Self {
        let Some(details) = row.details().filter(|details| details.players.is_some()) else {
            return Self::Ungrouped;
        };
        let ends = row.outcome.ok().zip(row.record).and_then(|(finding, record)| {
            match finding.result(record)? {
                Claim::Nobody => Some([GameEnd::Drawn; 2]),
                Claim::One(winner) => {
                    let mut ends = [if finding.winner == Claim::Nobody {
                        GameEnd::Forfeited
                    } else {
                        GameEnd::Lost
                    }; 2];
                    ends[record.seats().seat_of(winner)? as usize] = GameEnd::Won;
                    Some(ends)
                }
                Claim::Both => None,
            }
        });
        Self::Game(Arc::clone(details), ends.unwrap_or([GameEnd::Undecided; 2]))
    }
}

/// The finished table of totals, with a row for each folder or player, sorted by name.
#[derive(Default)]
pub struct Totals {
    /// The header. Its first column is for the names, and the others are for the numbers in `rows`.
    pub columns: &'static [&'static str],
    pub rows: Vec<(String, Vec<u64>)>,
    /// How many files or games are in no group.
    pub ungrouped: u64,
}

#[derive(Clone, Copy, Default)]
struct FolderTotal {
    files: u64,
    passed: u64,
    flagged: u64,
    /// How many of the key's paths and patterns matched nothing in the folder.
    missing: u64,
}

/// Adds up counts as they arrive, in the order of the report.
pub struct TotalsBuilder<'a> {
    grouping: &'a Grouping,
    key: Option<FolderAnswers<'a>>,
    folders: Vec<FolderTotal>,
    /// The folder of the last file, and the patterns that have matched a file in it.
    open: Option<(usize, BTreeSet<PatternId>)>,
    /// Each player's numbers, in the order of the columns in [`Self::finish`]. A review uses only the first three.
    players: BTreeMap<String, [u64; 5]>,
    ungrouped: u64,
}

impl<'a> TotalsBuilder<'a> {
    pub fn new(grouping: &'a Grouping, key: Option<&'a Key>) -> anyhow::Result<Self> {
        let paths = if let Grouping::Folder(folders) = grouping { &folders.paths[..] } else { &[] };
        let key = key.map(|key| key.for_folders(paths)).transpose()?;
        let asked = |folder| key.as_ref().map_or(0, |key| key.patterns(folder).len() as u64);
        let folders = (0..paths.len())
            .map(|folder| FolderTotal { missing: asked(folder), ..FolderTotal::default() })
            .collect();
        Ok(Self { grouping, key, folders, open: None, players: BTreeMap::new(), ungrouped: 0 })
    }

    pub fn add(&mut self, count: Count) {
        match count {
            Count::File(folder, patterns) => self.add_file(folder, &patterns),
            Count::Row { folder, is_passed, is_flagged } => {
                self.folders[folder].passed += u64::from(is_passed);
                self.folders[folder].flagged += u64::from(is_flagged);
            }
            Count::Game(details, ends) => {
                for (name, end) in details.players.iter().flatten().zip(ends) {
                    let is_lost = matches!(end, GameEnd::Lost | GameEnd::Forfeited);
                    let counts = [
                        true,
                        end == GameEnd::Won,
                        end == GameEnd::Drawn,
                        is_lost,
                        end == GameEnd::Forfeited,
                    ];
                    let totals = self.players.entry(name.clone()).or_default();
                    totals
                        .iter_mut()
                        .zip(counts)
                        .for_each(|(total, count)| *total += u64::from(count));
                }
            }
            Count::Moves(name, counts) => {
                self.players
                    .entry(name)
                    .or_default()
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(total, count)| *total += count);
            }
            Count::Ungrouped => self.ungrouped += 1,
        }
    }

    /// Counts a file in `folder` that matches the key's `patterns`. The walk yields a folder's files one after another,
    /// so only one folder's matches need to be held.
    fn add_file(&mut self, folder: usize, patterns: &[PatternId]) {
        let total = &mut self.folders[folder];
        total.files += 1;
        let Some(key) = &self.key else { return };
        self.open.take_if(|(open, _)| *open != folder);
        let (_, matched) = self.open.get_or_insert_with(|| (folder, BTreeSet::new()));
        if !patterns.iter().all(|pattern| matched.contains(pattern)) {
            let asked = key.patterns(folder);
            matched.extend(patterns.iter().filter(|pattern| asked.contains(**pattern)));
            total.missing = total.missing.min((asked.len() - matched.len()) as u64);
        }
    }

    /// Counts a file that the key names by its path, and that was not found. Call it after all the files.
    pub fn add_unanswered(&mut self, id: AnswerId) {
        if let Some(folder) = self.key.as_ref().and_then(|key| key.folder_of[id]) {
            self.folders[folder].missing += 1;
        }
    }

    pub fn finish(self) -> Totals {
        let (columns, rows): (&[_], _) = match self.grouping {
            Grouping::Folder(Folders { paths, .. }) => {
                let counts = self
                    .folders
                    .iter()
                    .map(|total| vec![total.files, total.passed, total.flagged, total.missing]);
                (
                    &["folder", "files", "passed", "flagged", "missing"],
                    paths.iter().cloned().zip(counts).collect(),
                )
            }
            Grouping::Mover => {
                let rows =
                    self.players.into_iter().map(|(name, counts)| (name, counts[..3].to_vec()));
                (&["player", "moves", "chances", "mistakes"], rows.collect())
            }
            Grouping::Player => {
                let rows = self.players.into_iter().map(|(name, counts)| (name, counts.to_vec()));
                (&["player", "games", "won", "drawn", "lost", "forfeited"], rows.collect())
            }
        };
        Totals { columns, rows, ungrouped: self.ungrouped }
    }
}
