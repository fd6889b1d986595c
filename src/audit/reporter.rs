//! Turns one file's readings into rows of the report. The [`Reporter`] judges each board, solves it and compares it
//! with the key if asked to, and has the sink format the row into a [`RowBuffer`].

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, PoisonError};

use rayon::prelude::*;

use super::chunks::Helpers;
use super::config::Config;
use super::duplicates::Original;
use super::grouping::{Group, Grouping};
use super::key::{FileTests, Key};
use super::large_board;
use super::marks::Outcome;
use super::rows::{RowBuffer, RowLine};
use super::sink::{AnyRow, PageRow, Row, Sink};
use super::solver_pool::SolverPool;
use super::totals::{Count, Counted, GameEnd, MoveTotal, Share};
use crate::board::Player;
use crate::format::GivenFields;
use crate::input::escape;
use crate::record::review::{ReviewedGame, ReviewedMove};
use crate::record::{Details, Finding, GameResult, Judge, Problem, ReadError, Reading, WinnerWord};

/// About how many bytes a row takes besides its path.
const ROW_BYTES_WITHOUT_PATH: usize = 64;

/// Makes the rows of one file, and holds what they have in common.
pub struct Reporter<'a, S: Sink> {
    pub config: &'a Config,
    pub helpers: &'a Helpers,
    pub(super) sink: &'a S,
    path: &'a Path,
    /// The path as the report writes it.
    name: Cow<'a, str>,
    pub(super) file: S::File<'a>,
    /// The tests that this file answers, if there is a key.
    pub(super) tests: Option<FileTests<'a>>,
    /// The group that the file's path puts it in.
    pub(super) group: Option<Group>,
    /// The fields in the file's path.
    pub(super) given: Option<GivenFields>,
    /// About how many bytes a row takes.
    pub row_bytes: usize,
}

impl<'a, S: Sink> Reporter<'a, S> {
    pub fn new(config: &'a Config, helpers: &'a Helpers, sink: &'a S, path: &'a Path) -> Self {
        let name = escape::path(path);
        let fields = config.from_path.as_ref().and_then(|pattern| pattern.fields(&name));
        let fields = fields.as_ref();
        Self {
            config,
            helpers,
            sink,
            tests: config.key.as_ref().map(|key| key.for_file(&name, fields)),
            group: config.grouping.as_ref().and_then(|grouping| grouping.of_file(&name, fields)),
            given: fields
                .and_then(|fields| GivenFields::new(|name| fields.get(name), &config.options)),
            path,
            row_bytes: name.len() + ROW_BYTES_WITHOUT_PATH,
            file: sink.file(name.clone()),
            name,
        }
    }

    /// Whether the file may be skipped if it has no board. It may not if the key has an answer for it.
    pub fn may_skip(&self) -> bool {
        self.config.choice.skips_boardless_files
            && self.tests.as_ref().is_none_or(FileTests::is_empty)
    }

    /// Whether the file was handed in but answers no test, as a student's source does not. It is then not read.
    pub fn is_extra(&self) -> bool {
        let is_marked = |key: &Key| {
            key.is_by_stem() || (self.config.choice.only_totals && self.group.is_some())
        };
        self.tests.as_ref().is_some_and(FileTests::is_empty)
            && self.config.key.as_ref().is_some_and(is_marked)
    }

    /// Counts the file as skipped, because it has no board.
    pub fn skip(&self, rows: &mut RowBuffer) {
        rows.tally.count_skipped(&self.name);
    }

    /// Counts the file itself. Call this after adding its rows.
    pub fn add_file(&self, rows: &mut RowBuffer) {
        rows.tally.files += 1;
        if self.config.grouping.is_some() {
            let name = self
                .path
                .file_name()
                .filter(|_| self.tests.as_ref().is_some_and(FileTests::is_empty));
            let extra = name.map(|name| escape::path(name.as_ref()).into_owned());
            rows.counts.push((self.group.clone(), Count::File { extra }));
        }
    }

    /// Draws `row` for the page, if there is one. Call it after the row has been counted in the tally.
    #[inline(never)]
    pub(super) fn add_card(&self, rows: &mut RowBuffer, row: AnyRow<'_>, is_notable: bool) {
        rows.add_card(self.config, is_notable, || {
            let (number, details) = match row {
                AnyRow::Board(row) | AnyRow::Game(_, row) => (row.number, row.details()),
                AnyRow::Answer(row) => (row.number, row.details),
            };
            let test = self.tests.as_ref().and_then(|it| it.for_board(number.unwrap_or(1)).last());
            let shares = self.shares(row).into_iter();
            self.sink.card(PageRow {
                path: &self.name,
                row,
                group: self.group_of(details).as_ref(),
                test: test.map(|(id, _)| id),
                shares: &Vec::from_iter(shares.filter_map(|(group, share)| Some((group?, share)))),
            })
        });
    }

    /// The group of a record with these `details`, by its file's path or by one of its fields.
    fn group_of(&self, details: Option<&Arc<Details>>) -> Option<Group> {
        self.group.clone().or_else(|| self.config.grouping.as_ref()?.of_record(details))
    }

    /// How the game in `row` and its reviewed moves count for each group, or for none.
    fn shares(&self, row: AnyRow<'_>) -> Vec<(Option<Group>, Share)> {
        let (row, review) = match row {
            AnyRow::Board(row)
                if matches!(self.config.counted(), Counted::Games | Counted::Moves) =>
            {
                (row, None)
            }
            AnyRow::Game(game, row) => (row, Some(game)),
            _ => return Vec::new(),
        };
        let is_by_player = matches!(self.config.grouping, Some(Grouping::Player));
        let names = row.details().and_then(|details| details.players.as_ref());
        let ends = GameEnd::of(row.result(), row.record);
        let mut shares = match names.filter(|_| is_by_player) {
            Some(names) => {
                let names = names
                    .each_ref()
                    .map(|name| (!name.is_empty()).then(|| Group::from(name.as_str())));
                let share = |seat: usize| {
                    let opponent = self.config.page.as_ref().and(names[1 - seat].clone());
                    Some((Some(names[seat].clone()?), Share::Game(ends[seat], opponent)))
                };
                match [share(0), share(1)] {
                    [None, None] if !self.config.choice.reviews => {
                        vec![(None, Share::Game(ends[0], None))]
                    }
                    shares => shares.into_iter().flatten().collect(),
                }
            }
            None if self.config.choice.reviews => Vec::new(),
            // Any other group sees a game as its first player does.
            None => vec![(self.group_of(row.details()), Share::Game(ends[0], None))],
        };
        let Some(game) = review else { return shares };
        for player in [Some(Player::A), Some(Player::B), None] {
            let moves = MoveTotal::of(game, player);
            let group = match game.name(player).filter(|name| !name.is_empty()) {
                _ if !is_by_player => self.group_of(row.details()),
                Some(name) => Some(name.into()),
                // A player with no name goes by their disc's symbol.
                None => game.symbol(player).map(|disc| disc.to_string().into()),
            };
            shares.extend((moves.moves > 0).then_some((group, Share::Moves(moves))));
        }
        shares
    }

    fn count_shares(&self, rows: &mut RowBuffer, row: AnyRow<'_>) {
        let shares = self.shares(row).into_iter();
        rows.counts.extend(shares.map(|(group, share)| (group, Count::Share(share))));
    }

    /// Adds the rows of the `game` in `reading`, which has been reviewed.
    pub fn add_game(&self, rows: &mut RowBuffer, game: &ReviewedGame, reading: &Reading) {
        let outcome = Judge::new(&self.config.criteria).judge(reading);
        let board = Row {
            number: Some(game.number),
            line: reading.line(),
            outcome: outcome.as_ref(),
            record: reading.record(),
            repeats: None,
            expected: None,
        };
        let row = AnyRow::Game(game, &board);
        rows.tally.count_game(game, &board);
        if self.config.grouping.is_some() {
            self.count_shares(rows, row);
        }
        let is_forfeit = matches!(board.result(), Some(GameResult::Forfeit(_)));
        let is_bad = |played: &ReviewedMove| played.is_flagged() || played.blunder.is_some();
        self.add_card(rows, row, is_forfeit || game.moves.iter().any(is_bad));
        if !self.config.choice.only_totals {
            self.sink.add_other(&mut rows.bytes, &self.file, row);
        }
    }

    /// Counts a board's row in the totals.
    #[inline(never)]
    fn count_board(&self, rows: &mut RowBuffer, row: &Row<'_>) {
        self.count_shares(rows, AnyRow::Board(row));
        let group = self.group_of(row.details());
        self.count_row(rows, group.as_ref(), row.number, row.is_flagged(), row.test_outcome());
    }

    /// Counts the row for board `number` in its `group`, and gives its test this `outcome`.
    pub(super) fn count_row(
        &self,
        rows: &mut RowBuffer,
        group: Option<&Group>,
        number: Option<u64>,
        mut is_flagged: bool,
        outcome: Outcome,
    ) {
        let mut tests =
            self.tests.iter().flat_map(|tests| tests.for_board(number.unwrap_or(1))).peekable();
        while let Some((test, _)) = tests.next() {
            let outcome = if tests.peek().is_some() { Outcome::Overridden } else { outcome };
            is_flagged &= outcome != Outcome::Silent;
            rows.counts.push((group.cloned(), Count::Test(test, outcome)));
        }
        match rows.counts.last_mut() {
            _ if !matches!(self.config.counted(), Counted::Rows | Counted::Marks) => {}
            Some((last, Count::Rows { rows, flagged })) if last.as_ref() == group => {
                *rows += 1;
                *flagged += u64::from(is_flagged);
            }
            _ => rows
                .counts
                .push((group.cloned(), Count::Rows { rows: 1, flagged: is_flagged.into() })),
        }
    }

    /// Adds a row for each of `readings`, which come after `boards` boards in their file.
    pub fn add(&self, rows: &mut RowBuffer, readings: &[Reading], mut boards: u64) {
        let numbered = readings.iter().map(|reading| {
            boards += u64::from(reading.line().is_some());
            (reading, boards)
        });
        self.add_numbered(rows, numbered);
    }

    /// Adds a row for each reading, which is paired with its board's number in the file.
    #[inline(always)]
    pub fn add_numbered<'r>(
        &self,
        rows: &mut RowBuffer,
        readings: impl Iterator<Item = (&'r Reading, u64)>,
    ) {
        if self.config.solvers.is_some() || self.config.seen.is_some() {
            return self.add_in_stages(rows, &readings.collect::<Vec<_>>());
        }
        let mut judge = Judge::new(&self.config.criteria);
        for (reading, number) in readings {
            // A scanned grid has a branch of its own so that its finding is never copied. That saves a tenth of the
            // time for clean grids.
            if let Reading::Scanned(scanned) = reading
                && !self.config.criteria.legal
            {
                self.add_row(
                    rows,
                    reading,
                    number,
                    &mut Ok(Finding::of_scan(
                        scanned.size,
                        &scanned.scan,
                        &scanned.legend,
                        self.config.criteria.no_gravity,
                    )),
                    None,
                );
                continue;
            }
            let mut outcome = match large_board::check_legality(reading, &self.config.criteria) {
                Ok(()) => judge.judge(reading),
                Err(error) => Err(error),
            };
            self.add_row(rows, reading, number, &mut outcome, None);
        }
    }

    /// Finds the duplicates among all of `readings` and solves them all, as far as those are asked for, and then adds
    /// their rows in order.
    #[inline(never)]
    fn add_in_stages(&self, rows: &mut RowBuffer, readings: &[(&Reading, u64)]) {
        let Config { seen, solvers, criteria, .. } = self.config;
        let originals = seen.as_ref().map_or(Vec::new(), |seen| {
            let records = readings.iter().map(|(reading, _)| reading.record());
            seen.lock().unwrap_or_else(PoisonError::into_inner).add_all(records, &self.name)
        });
        let mut solved = solvers.iter().flat_map(|solvers| self.solve(readings, solvers));
        let mut judge = Judge::new(criteria);
        for (index, (reading, number)) in readings.iter().enumerate() {
            let mut outcome = solved.next().unwrap_or_else(|| {
                large_board::check_legality(reading, criteria)?;
                judge.judge(reading)
            });
            let original = originals.get(index).and_then(Option::as_ref);
            outcome.iter_mut().for_each(|finding| {
                finding.problems.add_if(Problem::Duplicate, original.is_some())
            });
            self.add_row(rows, reading, *number, &mut outcome, original);
        }
    }

    /// Judges and solves `readings` on the helper threads. Each board is a separate task, since one may cost a million
    /// times as much as another.
    fn solve(
        &self,
        readings: &[(&Reading, u64)],
        solvers: &SolverPool,
    ) -> Vec<Result<Finding, ReadError>> {
        let criteria = &self.config.criteria;
        let solve = |(reading, _): &(&Reading, u64)| {
            large_board::check_legality(reading, criteria)?;
            solvers.solve(Judge::new(criteria).judge(reading)?, reading.record(), criteria)
        };
        match self.helpers.pool() {
            Some(pool) => pool.install(|| readings.par_iter().with_max_len(1).map(solve).collect()),
            None => readings.iter().map(solve).collect(),
        }
    }

    /// Compares the `outcome` of one reading with the key, counts it, and writes its row if that is wanted.
    #[inline(always)]
    fn add_row(
        &self,
        rows: &mut RowBuffer,
        reading: &Reading,
        number: u64,
        outcome: &mut Result<Finding, ReadError>,
        repeats: Option<&Original>,
    ) {
        let (line, record) = (reading.line(), reading.record());
        let number = line.map(|_| number);
        let expected = self.expected(number.unwrap_or(1)).map(|word| reading.seats().winner(word));
        if let (Ok(finding), Some(expected)) = (&mut *outcome, expected) {
            let is_mismatch = match record.filter(|_| self.config.answer.is_some()) {
                Some(record) => record.answers().any(|answer| answer.contradicts(expected)),
                None => !expected.agrees_with(finding.winner),
            };
            finding.problems.add_if(Problem::Mismatch, is_mismatch);
        }
        let choice = &self.config.choice;
        if choice.writes_cells
            && outcome.as_ref().is_ok_and(|finding| !choice.only_flagged || finding.is_flagged())
            && let Err(error) = large_board::check_cells(reading, rows.bytes.len())
        {
            *outcome = Err(error);
        }
        let row = Row { number, line, outcome: outcome.as_ref(), record, repeats, expected };
        rows.tally.count(&row);
        let is_listed = row.is_flagged()
            || (self.config.options.games && matches!(row.result(), Some(GameResult::Forfeit(_))));
        if choice.lists_lines {
            rows.lines.push(RowLine { line, is_flagged: row.is_flagged() });
        }
        if self.config.page.is_some() {
            self.add_card(rows, AnyRow::Board(&row), is_listed);
        }
        if self.config.grouping.is_some() {
            self.count_board(rows, &row);
        }
        if !choice.only_totals && (!choice.only_flagged || is_listed) {
            self.sink.add(&mut rows.bytes, &self.file, &row);
        }
    }

    /// The winner that the key expects for board `number`, if any.
    #[inline(always)]
    pub(super) fn expected(&self, number: u64) -> Option<WinnerWord> {
        self.tests.as_ref()?.for_board(number).last().map(|(_, winner)| winner)
    }
}
