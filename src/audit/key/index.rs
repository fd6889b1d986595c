//! Loads a key, and indexes it so that the tests of any file, and those that are set for any student, can be looked up.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::boards::{self, TestReading};
use super::locate::{Locator, folded, nfc};
use super::parse;
use super::patterns::{PathPattern, PatternId, Patterns};
use super::test::{Test, TestId, file_name, stems};
use crate::audit::grouping::{Group, Grouping};
use crate::format::Text;
use crate::input::walk::is_archive;
use crate::input::{FromPath, PathFields, escape};
use crate::record::{Seats, WinnerWord};
use crate::sys;

/// About how much memory a row takes while the key is read.
const ROW_BYTES: u64 = 300;

/// The group of `--from-path` that names a file's test, in place of its stem.
const TEST_GROUP: &str = "test";

pub struct Key {
    tests: Vec<Test>,
    locator: Locator,
    /// Sorted by file, and then by board.
    index: Vec<KeyEntry>,
    patterns: Patterns,
    /// The folder parts of the patterns, such as `s*` for `s*/out.txt`, and for each the patterns that start with it.
    folder_patterns: (Patterns, Vec<Vec<PatternId>>),
    /// The tests whose paths lie in each group.
    own_tests: HashMap<Group, Vec<TestId>>,
    has_rewards: bool,
}

/// The run that a key is for.
#[derive(Clone, Copy)]
pub struct KeyUse<'a> {
    /// The paths being audited, or none if those are not known.
    pub roots: &'a [&'a Path],
    pub reading: TestReading<'a>,
    pub grouping: &'a Grouping,
    pub from_path: Option<&'a FromPath>,
}

/// Links a file's name, a pattern's text or a stem to one test.
struct KeyEntry {
    spelling: PathSpelling,
    name: Box<str>,
    id: TestId,
}

/// How a test is matched against files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PathSpelling {
    /// The path names a file that exists.
    Exact,
    /// No file exists under exactly this path, so it matches whatever the letter case. The name is [`folded`].
    Loose,
    /// The path is a glob, with `*` or `?`.
    Pattern,
    /// The path is the test's own, and any file with its stem answers it. The name is [`folded`].
    Stem,
}

impl KeyEntry {
    fn file(&self) -> (PathSpelling, &str) {
        (self.spelling, &self.name)
    }
}

impl Key {
    /// Reads the key at `path`, which is a table, or a file or a folder of boards.
    pub fn load(path: &Path, run: KeyUse<'_>) -> anyhow::Result<Self> {
        let load = || match path.is_dir() || is_archive(path) {
            true => Self::of_boards(boards::in_folder(path, run.reading, most_tests())?, path, run),
            false => Self::read(&fs::read(path)?, path, run),
        };
        load().with_context(|| format!("cannot use the key {}", path.display()))
    }

    /// Like [`Self::load`], for the `bytes` of one file.
    pub fn read(bytes: &[u8], path: &Path, run: KeyUse<'_>) -> anyhow::Result<Self> {
        const NO_HEADER: &str = "no row names both a path and a winner column";
        if let Some(tests) = parse::tests(bytes, most_tests())? {
            return Self::of_table(tests, path, run);
        }
        let tests =
            boards::in_file(Text::whole(bytes), &escape::path(path), run.reading, most_tests());
        let tests =
            tests.with_context(|| format!("{NO_HEADER}, and it cannot be read as boards"))?;
        ensure!(!tests.is_empty(), "{NO_HEADER}, and it has no board");
        Self::of_boards(tests, path, run)
    }

    fn of_boards(tests: Vec<Test>, path: &Path, run: KeyUse<'_>) -> anyhow::Result<Self> {
        let index = by_stem(&tests)?;
        Self::new(tests, index, Locator::new(path, run.roots)?, HashMap::new())
    }

    fn of_table(mut tests: Vec<Test>, path: &Path, run: KeyUse<'_>) -> anyhow::Result<Self> {
        let (locator, mut index) =
            (Locator::new(path, run.roots)?, Vec::with_capacity(tests.len()));
        let folders: HashMap<_, _> =
            run.grouping.known().map(|folder| (folded(&locator.name(folder)), folder)).collect();
        let mut groups = HashMap::new();
        for (id, test) in tests.iter().enumerate() {
            let place =
                locator.locate(&test.path).with_context(|| format!("line {}", test.line))?;
            let loose = folded(&place.name);
            if !place.exists && test.path.contains(['*', '?']) {
                let name = nfc(test.path.replace('\\', "/").trim_start_matches("./").to_owned());
                index.push(KeyEntry { spelling: PathSpelling::Pattern, name: name.into(), id });
                continue;
            }
            let fields = run.from_path.and_then(|pattern| pattern.fields(&test.path));
            let folder = loose.match_indices('/').find_map(|(end, _)| folders.get(&loose[..end]));
            let group = folder
                .copied()
                .cloned()
                .or_else(|| run.grouping.of_file(&test.path, fields.as_ref()));
            groups.extend(group.map(|group| (id, group)));
            let (spelling, name) = if place.exists {
                (PathSpelling::Exact, place.name)
            } else {
                (PathSpelling::Loose, loose)
            };
            index.push(KeyEntry { spelling, name: name.into(), id });
        }
        // A table that names no student's file, as a report on the tests does not, lists the tests themselves.
        let has_students = !folders.is_empty() || matches!(run.grouping, Grouping::Path(_));
        let is_test = |entry: &KeyEntry| match entry.spelling {
            PathSpelling::Loose => has_students || Path::new(&tests[entry.id].path).is_file(),
            PathSpelling::Pattern => run.from_path.is_some_and(|pattern| pattern.has(TEST_GROUP)),
            _ => false,
        };
        if groups.is_empty() && index.iter().all(is_test) {
            index = by_stem(&tests).unwrap_or(index);
            if run.reading.draw.is_some() {
                boards::add_figures(&mut tests, run.reading);
            }
        }
        Self::new(tests, index, locator, groups)
    }

    /// `groups` has the group of each test whose path lies in one.
    fn new(
        mut tests: Vec<Test>,
        mut index: Vec<KeyEntry>,
        locator: Locator,
        mut groups: HashMap<TestId, Group>,
    ) -> anyhow::Result<Self> {
        let (mut patterns, mut seen) = (Vec::new(), HashSet::new());
        for entry in index.iter().filter(|entry| entry.spelling == PathSpelling::Pattern) {
            if seen.insert(&entry.name) {
                let at_line = || format!("line {}", tests[entry.id].line);
                patterns.push(PathPattern::new(&entry.name).with_context(at_line)?);
            }
        }
        let order = |entry: &KeyEntry| (tests[entry.id].board, entry.id);
        index.sort_unstable_by(|a, b| (a.file(), order(a)).cmp(&(b.file(), order(b))));
        for file in index.chunk_by(|a, b| a.file() == b.file()) {
            check_agreement(file, &tests)?;
            let has_several = file.iter().any(|entry| tests[entry.id].board > Some(1));
            file.iter().for_each(|entry| tests[entry.id].is_one_of_several = has_several);
        }
        let mut own_tests = HashMap::<_, Vec<_>>::new();
        for (id, old_id) in drop_repeats(&mut index, &mut tests).into_iter().enumerate() {
            if let Some(group) = groups.remove(&old_id) {
                own_tests.entry(group).or_default().push(id);
            }
        }
        let patterns = Patterns::new(patterns)?;
        let has_rewards = tests.iter().any(|test| matches!(test.winner, WinnerWord::Reward(_)));
        let folder_patterns = patterns.folders()?;
        Ok(Self { tests, locator, index, patterns, folder_patterns, own_tests, has_rewards })
    }

    /// The index entries for one file, pattern or stem.
    fn entries(&self, file: (PathSpelling, &str)) -> &[KeyEntry] {
        let rest = &self.index[self.index.partition_point(|entry| entry.file() < file)..];
        &rest[..rest.partition_point(|entry| entry.file() == file)]
    }

    fn entries_of_pattern(&self, id: PatternId) -> &[KeyEntry] {
        self.entries((PathSpelling::Pattern, self.patterns.text(id)))
    }

    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// Whether it is the tests themselves, which files answer by their stems.
    pub fn is_by_stem(&self) -> bool {
        self.index.first().is_some_and(|entry| entry.spelling == PathSpelling::Stem)
    }

    /// Whether the winners are rewards, so that `-1` is a winner in the printed answers too.
    pub fn has_rewards(&self) -> bool {
        self.has_rewards
    }

    /// The tests that the file answers which the report calls `path`, and which has these `fields`.
    pub fn for_file(&self, path: &str, fields: Option<&PathFields<'_, '_>>) -> FileTests<'_> {
        if self.is_by_stem() {
            let name =
                folded(fields.and_then(|fields| fields.get(TEST_GROUP)).unwrap_or(file_name(path)));
            let mut lists = stems(&name).map(|stem| self.entries((PathSpelling::Stem, stem)));
            return FileTests {
                tests: &self.tests,
                lists: Vec::from_iter(lists.find(|list| !list.is_empty())),
            };
        }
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
        let by_pattern = patterns.into_iter().map(|id| self.entries_of_pattern(id));
        FileTests { tests: &self.tests, lists: by_pattern.chain([own]).collect() }
    }

    fn spellings(&self, name: &str) -> Vec<String> {
        self.locator.spellings(name).collect()
    }

    /// The tests that are set for `group`, whatever files it has. `*/out.txt` is set for any folder, but `ann/*.txt`
    /// only for one. A test may come more than once.
    pub fn tests_for(&self, group: &str, grouping: &Grouping) -> Vec<TestId> {
        let own = self.own_tests.get(group).into_iter().flatten().copied();
        let (folders, leading_through) = &self.folder_patterns;
        match grouping {
            Grouping::Field(..) | Grouping::Player => Vec::new(),
            _ if self.is_by_stem() => (0..self.tests.len()).collect(),
            Grouping::Folder(_) => {
                let matching = folders.matching(&self.spellings(&self.locator.name(group)));
                let patterns = matching.into_iter().flat_map(|folder| &leading_through[folder]);
                patterns
                    .flat_map(|id| self.entries_of_pattern(*id))
                    .map(|entry| entry.id)
                    .chain(own)
                    .collect()
            }
            Grouping::Path(_) => {
                let first =
                    self.index.partition_point(|entry| entry.spelling < PathSpelling::Pattern);
                self.index[first..].iter().map(|entry| entry.id).chain(own).collect()
            }
        }
    }
}

/// The most tests that there is memory for.
fn most_tests() -> u64 {
    sys::address_limit().map_or(u64::MAX, |limit| limit / 2 / ROW_BYTES)
}

/// An entry for the stem of each test. Fails if two paths have one stem.
fn by_stem(tests: &[Test]) -> anyhow::Result<Vec<KeyEntry>> {
    let mut paths = HashMap::new();
    let entry = |(id, test): (TestId, &Test)| {
        let stem = folded(test.stem());
        let first = paths.entry(stem.clone()).or_insert_with(|| test.path.clone());
        ensure!(
            *first == test.path,
            "{first:?} and {:?} have one stem, so a file could answer either",
            test.path
        );
        Ok(KeyEntry { spelling: PathSpelling::Stem, name: stem.into(), id })
    };
    tests.iter().enumerate().map(entry).collect()
}

/// Fails if two tests for the same board contradict each other. `file` is all the index entries of one file.
fn check_agreement(file: &[KeyEntry], tests: &[Test]) -> anyhow::Result<()> {
    let test = |entry: &KeyEntry| &tests[entry.id];
    let winner = |test: &Test| Seats::UNKNOWN.winner(test.winner);
    let for_all = Some(test(&file[0])).filter(|first| first.board.is_none());
    for board in file.chunk_by(|a, b| test(a).board == test(b).board) {
        let first = for_all.unwrap_or(test(&board[0]));
        if let Some(other) =
            board.iter().map(test).find(|other| !winner(other).agrees_with(winner(first)))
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

/// Keeps only the first test for each file and board, and renumbers the tests that remain. Returns their old ids.
fn drop_repeats(index: &mut Vec<KeyEntry>, tests: &mut Vec<Test>) -> Vec<TestId> {
    index.dedup_by(|b, a| (a.file(), tests[a.id].board) == (b.file(), tests[b.id].board));
    let mut kept: Vec<_> = index.iter().map(|entry| entry.id).collect();
    kept.sort_unstable();
    index.iter_mut().for_each(|entry| entry.id = kept.partition_point(|id| *id < entry.id));
    kept.iter().enumerate().for_each(|(new, old)| tests.swap(new, *old));
    tests.truncate(kept.len());
    kept
}

/// The tests that one file answers.
pub struct FileTests<'a> {
    tests: &'a [Test],
    /// The index entries of each pattern that matches, and last those of the file's own path or stem.
    lists: Vec<&'a [KeyEntry]>,
}

impl FileTests<'_> {
    pub fn is_empty(&self) -> bool {
        self.lists.iter().all(|list| list.is_empty())
    }

    /// The numbers of the boards that have a test of their own, in no order.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.lists.iter().copied().flatten().filter_map(|entry| self.tests[entry.id].board)
    }

    /// The tests of board `number`, from 1. The last one takes precedence: the file's own path overrides a pattern, and
    /// within each, a row for this board overrides a row for all boards.
    pub fn for_board(&self, number: u64) -> impl Iterator<Item = (TestId, WinnerWord)> {
        let rows = self.lists.iter().flat_map(move |list| [(list, None), (list, Some(number))]);
        rows.filter_map(|(list, board)| {
            let index =
                list.binary_search_by_key(&board, |entry| self.tests[entry.id].board).ok()?;
            Some((list[index].id, self.tests[list[index].id].winner))
        })
    }
}
