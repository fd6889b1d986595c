//! Loads an answer key, and indexes it so that the expected winner of any file and board can be looked up.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};

use super::locate::Locator;
use super::normalize::{folded, nfc};
use super::parse::{self, Answer};
use super::patterns::{PathPattern, PatternId, Patterns};
use crate::record::{Seats, WinnerWord};
use crate::sys;

/// An index into [`Key::answers`].
pub type AnswerId = usize;

/// About how much memory a row takes while the key is read.
const ROW_BYTES: u64 = 300;

/// A loaded answer key.
pub struct Key {
    answers: Vec<Answer>,
    locator: Locator,
    /// Sorted by file, and then by board.
    index: Vec<KeyEntry>,
    patterns: Patterns,
}

/// Links a file's name, or a pattern's text, to one answer.
struct KeyEntry {
    spelling: PathSpelling,
    name: Box<str>,
    id: AnswerId,
}

/// How the path in a key's row is matched against files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PathSpelling {
    /// The path names a file that exists.
    Exact,
    /// No file exists under exactly this path, so it matches whatever the letter case. The name is [`folded`].
    Loose,
    /// The path is a glob, with `*` or `?`.
    Pattern,
}

impl KeyEntry {
    fn file(&self) -> (PathSpelling, &str) {
        (self.spelling, &self.name)
    }
}

impl Key {
    /// Reads the key at `path`. `roots` are the paths being audited, or empty if those are not known.
    pub fn load(path: &Path, roots: &[&Path]) -> anyhow::Result<Self> {
        let load = || Self::read(File::open(path)?, path, roots);
        load().with_context(|| format!("cannot use the key {}", path.display()))
    }

    /// Like [`Self::load`], for a key that is already open.
    pub fn read(key: impl Read + Send, path: &Path, roots: &[&Path]) -> anyhow::Result<Self> {
        let most_rows = sys::address_limit().map_or(u64::MAX, |limit| limit / 2 / ROW_BYTES);
        let (mut answers, locator) = (parse::answers(key, most_rows)?, Locator::new(path, roots)?);
        let (mut index, mut patterns, mut seen) =
            (Vec::with_capacity(answers.len()), Vec::new(), HashSet::new());
        for (id, answer) in answers.iter().enumerate() {
            let at_line = || format!("line {}", answer.line);
            let place = locator.locate(&answer.path).with_context(at_line)?;
            let (spelling, name) = if place.exists {
                (PathSpelling::Exact, place.name)
            } else if answer.path.contains(['*', '?']) {
                (
                    PathSpelling::Pattern,
                    nfc(answer.path.replace('\\', "/").trim_start_matches("./").to_owned()),
                )
            } else {
                (PathSpelling::Loose, folded(&place.name))
            };
            if spelling == PathSpelling::Pattern && seen.insert(name.clone()) {
                patterns.push(PathPattern::new(&name).with_context(at_line)?);
            }
            index.push(KeyEntry { spelling, name: name.as_str().into(), id });
        }
        let order = |entry: &KeyEntry| (answers[entry.id].board, entry.id);
        index.sort_unstable_by(|a, b| (a.file(), order(a)).cmp(&(b.file(), order(b))));
        index
            .chunk_by(|a, b| a.file() == b.file())
            .try_for_each(|file| check_agreement(file, &answers))?;
        drop_repeats(&mut index, &mut answers);
        Ok(Self { answers, locator, index, patterns: Patterns::new(patterns)? })
    }

    /// The index entries for one file or pattern.
    fn entries(&self, file: (PathSpelling, &str)) -> &[KeyEntry] {
        let rest = &self.index[self.index.partition_point(|entry| entry.file() < file)..];
        &rest[..rest.partition_point(|entry| entry.file() == file)]
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// Whether the winners are rewards, so that `-1` is a winner in the printed answers too.
    pub fn has_rewards(&self) -> bool {
        self.answers.iter().any(|answer| matches!(answer.winner, WinnerWord::Reward(_)))
    }

    /// The answers for the file that the report calls `path`.
    pub fn for_file(&self, path: &str) -> FileAnswers<'_> {
        let name = self.locator.name(path);
        let own = match self.entries((PathSpelling::Exact, &name)) {
            [] => self.entries((PathSpelling::Loose, &folded(&name))),
            exact => exact,
        };
        let patterns = if self.patterns.is_empty() {
            Vec::new()
        } else {
            self.patterns.matching(&self.spellings(&name))
        };
        let by_pattern = patterns
            .iter()
            .map(|id| self.entries((PathSpelling::Pattern, self.patterns.text(*id))));
        FileAnswers { answers: &self.answers, lists: by_pattern.chain([own]).collect(), patterns }
    }

    fn spellings(&self, name: &str) -> Vec<String> {
        self.locator.spellings(name).collect()
    }

    /// Works out which of the key's answers belong to each of the folders that the report calls `paths`.
    pub fn for_folders<'a>(&'a self, paths: &[String]) -> anyhow::Result<FolderAnswers<'a>> {
        let names: Vec<_> = paths.iter().map(|path| self.locator.name(path)).collect();
        let by_name: HashMap<_, _> =
            names.iter().enumerate().map(|(folder, name)| (folded(name), folder)).collect();
        let mut folder_of = vec![None; self.answers.len()];
        for entry in self.index.iter().filter(|entry| entry.spelling != PathSpelling::Pattern) {
            let name = folded(&entry.name);
            folder_of[entry.id] =
                name.match_indices('/').find_map(|(end, _)| by_name.get(&name[..end]).copied());
        }
        let (folder_patterns, leading_through) = self.patterns.folders()?;
        Ok(FolderAnswers { key: self, names, folder_of, folder_patterns, leading_through })
    }
}

/// A key's answers by folder, for the totals. A folder is identified by its index in the list of folders.
pub struct FolderAnswers<'a> {
    key: &'a Key,
    names: Vec<String>,
    /// For each answer that is not a pattern's, the folder that its file lies in.
    pub folder_of: Vec<Option<usize>>,
    /// The folder parts of the key's patterns, such as `s*` for `s*/out.txt`.
    folder_patterns: Patterns,
    /// For each of `folder_patterns`, the key's patterns that start with it.
    leading_through: Vec<Vec<PatternId>>,
}

impl FolderAnswers<'_> {
    /// The patterns that could match a file in `folder`. `*/out.txt` could in any, but `ann/*.txt` only in one.
    pub fn patterns(&self, folder: usize) -> FolderPatterns<'_> {
        let matching = self.folder_patterns.matching(&self.key.spellings(&self.names[folder]));
        let text = |id: &PatternId| self.folder_patterns.text(*id);
        let texts: HashSet<_> = matching.iter().map(text).collect();
        // The patterns that start with `**/week1` are among those that start with `**`.
        let is_outermost = |id: &&PatternId| {
            text(id).match_indices('/').all(|(end, _)| !texts.contains(&text(id)[..end]))
        };
        let outermost = matching.iter().filter(is_outermost);
        FolderPatterns(outermost.map(|id| &self.leading_through[*id][..]).collect())
    }
}

/// A set of patterns, as sorted lists with none in common. Many folders share a list, so it is never copied.
pub struct FolderPatterns<'a>(Vec<&'a [PatternId]>);

impl FolderPatterns<'_> {
    pub fn len(&self) -> usize {
        self.0.iter().map(|list| list.len()).sum()
    }

    pub fn contains(&self, id: PatternId) -> bool {
        self.0.iter().any(|list| list.binary_search(&id).is_ok())
    }
}

/// Fails if two answers for the same board contradict each other. `file` is all the index entries of one file.
fn check_agreement(file: &[KeyEntry], answers: &[Answer]) -> anyhow::Result<()> {
    let answer = |entry: &KeyEntry| &answers[entry.id];
    let winner = |answer: &Answer| Seats::UNKNOWN.winner(answer.winner);
    let for_all = Some(answer(&file[0])).filter(|first| first.board.is_none());
    for board in file.chunk_by(|a, b| answer(a).board == answer(b).board) {
        let first = for_all.unwrap_or(answer(&board[0]));
        if let Some(other) =
            board.iter().map(answer).find(|other| !winner(other).agrees_with(winner(first)))
        {
            let (earlier, later) =
                if first.line < other.line { (first, other) } else { (other, first) };
            let hint = if later.board.is_none() {
                "; a board column tells a file's boards apart"
            } else {
                ""
            };
            bail!(
                "lines {} and {} contradict each other about {:?}{hint}",
                earlier.line,
                later.line,
                later.path
            );
        }
    }
    Ok(())
}

/// Keeps only the first answer for each file and board, and renumbers the answers that remain.
fn drop_repeats(index: &mut Vec<KeyEntry>, answers: &mut Vec<Answer>) {
    index.dedup_by(|b, a| (a.file(), answers[a.id].board) == (b.file(), answers[b.id].board));
    let mut kept: Vec<_> = index.iter().map(|entry| entry.id).collect();
    kept.sort_unstable();
    index.iter_mut().for_each(|entry| entry.id = kept.partition_point(|id| *id < entry.id));
    kept.iter().enumerate().for_each(|(new, old)| answers.swap(new, *old));
    answers.truncate(kept.len());
}

/// The answers that apply to one file.
pub struct FileAnswers<'a> {
    answers: &'a [Answer],
    /// The index entries of each pattern that matches, and last those of the file's own path.
    lists: Vec<&'a [KeyEntry]>,
    /// The patterns that match.
    pub patterns: Vec<PatternId>,
}

impl FileAnswers<'_> {
    pub fn is_empty(&self) -> bool {
        self.lists.iter().all(|list| list.is_empty())
    }

    /// The answers that apply to board `number`, from 1. The last one takes precedence: the file's own path overrides a
    /// pattern, and within each, a row for this board overrides a row for all boards.
    pub fn for_board(&self, number: u64) -> impl Iterator<Item = (AnswerId, WinnerWord)> {
        let rows = self.lists.iter().flat_map(move |list| [(list, None), (list, Some(number))]);
        rows.filter_map(|(list, board)| {
            let id = list
                [list.binary_search_by_key(&board, |entry| self.answers[entry.id].board).ok()?]
            .id;
            Some((id, self.answers[id].winner))
        })
    }
}
