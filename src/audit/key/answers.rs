//! Looking up the answers for a file and for a board.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};
use globset::{GlobBuilder, GlobMatcher};

use super::locate::Locator;
use super::parse::{self, Answer};
use crate::record::Claim;

/// An index into [`Key::answers`].
pub type AnswerId = usize;

pub struct Key {
    answers: Vec<Answer>,
    locator: Locator,
    /// Each file's answers, sorted by board.
    by_file: HashMap<String, Vec<AnswerId>>,
    /// The entries of `by_file` that no file is spelt as, by their lower case.
    misspelt: HashMap<String, String>,
    /// The paths that are patterns, in the key's order, with their entries in `by_file`.
    patterns: Vec<(GlobMatcher, String)>,
}

impl Key {
    /// Reads the key at `path` for an audit of `roots`, which are empty if they are not known.
    pub fn load(path: &Path, roots: &[&Path]) -> anyhow::Result<Self> {
        let load = || Self::read(File::open(path)?, path, roots);
        load().with_context(|| format!("cannot use the key {}", path.display()))
    }

    /// Like [`Self::load`], for a key that is already open.
    pub fn read(key: impl Read + Send, path: &Path, roots: &[&Path]) -> anyhow::Result<Self> {
        let (listed, locator) = (parse::answers(key)?, Locator::new(path, roots)?);
        let (mut answers, mut misspelt) = (Vec::<Answer>::new(), HashMap::new());
        let mut files: HashMap<String, BTreeMap<Option<u64>, AnswerId>> = HashMap::new();
        let mut patterns = Vec::new();
        for answer in listed {
            let place =
                locator.locate(&answer.path).with_context(|| format!("line {}", answer.line))?;
            let is_pattern = !place.exists && answer.path.contains(['*', '?']);
            let name = match place.exists {
                _ if is_pattern => {
                    answer.path.replace('\\', "/").trim_start_matches("./").to_owned()
                }
                true => place.name,
                false => misspelt.entry(place.name.to_lowercase()).or_insert(place.name).clone(),
            };
            if is_pattern && !files.contains_key(&name) {
                let glob =
                    GlobBuilder::new(&name).literal_separator(true).case_insensitive(true).build();
                patterns.push((
                    glob.with_context(|| format!("line {}", answer.line))?.compile_matcher(),
                    name.clone(),
                ));
            }
            let file = files.entry(name).or_default();
            let overlapping: Vec<_> = match answer.board {
                None => file.values().collect(),
                board => [None, board].iter().filter_map(|board| file.get(board)).collect(),
            };
            if let Some(other) = overlapping
                .into_iter()
                .map(|id| &answers[*id])
                .find(|other| !other.winner.agrees_with(answer.winner))
            {
                let hint = if answer.board.is_none() {
                    "; a board column tells a file's boards apart"
                } else {
                    ""
                };
                bail!(
                    "lines {} and {} contradict each other about {:?}{hint}",
                    other.line,
                    answer.line,
                    answer.path
                );
            }
            file.entry(answer.board).or_insert_with(|| {
                answers.push(answer);
                answers.len() - 1
            });
        }
        let by_file =
            files.into_iter().map(|(name, ids)| (name, ids.into_values().collect())).collect();
        Ok(Self { answers, locator, by_file, misspelt, patterns })
    }

    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// The answers for the file that the report calls `path`.
    pub fn for_file(&self, path: &str) -> FileAnswers<'_> {
        let name = self.locator.name(path);
        let ids = self
            .by_file
            .get(&name)
            .or_else(|| self.by_file.get(self.misspelt.get(&name.to_lowercase())?));
        let is_match =
            |glob: &GlobMatcher| self.locator.spellings(&name).any(|path| glob.is_match(path));
        let by_pattern = self
            .patterns
            .iter()
            .filter(|(glob, _)| is_match(glob))
            .filter_map(|(_, name)| self.by_file.get(name));
        FileAnswers {
            answers: &self.answers,
            ids: by_pattern.chain(ids).map(Vec::as_slice).collect(),
        }
    }
}

pub struct FileAnswers<'a> {
    answers: &'a [Answer],
    /// For each pattern that matches, and then for the file's own path.
    ids: Vec<&'a [AnswerId]>,
}

impl FileAnswers<'_> {
    /// The answers that speak of this board, of which the last counts.
    pub fn for_board(&self, number: u64) -> impl Iterator<Item = (AnswerId, Claim)> {
        let rows = self.ids.iter().flat_map(move |ids| [(ids, None), (ids, Some(number))]);
        rows.filter_map(|(ids, board)| {
            let id = ids[ids.binary_search_by_key(&board, |id| self.answers[*id].board).ok()?];
            Some((id, self.answers[id].winner))
        })
    }
}
