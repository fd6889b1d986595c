//! The counts behind the summary and the exit status, and the formats in which the files were read. Each buffer of rows
//! has its own, and the writer adds them up. Their memory does not grow with the number of files.

use super::sink::{AnswerRow, Row};
use crate::board::Verdict;
use crate::format::ReadAs;
use crate::game::legality::Legality;
use crate::record::review::{MoveVerdict, ReviewedGame};
use crate::record::{
    Claim, Finding, ForfeitReason, Format, Problem, Problems, Record, Role, Symbol, Unknown,
};
use crate::solve::Grade;

/// How many of the skipped files the summary names.
const MAX_SKIPPED_NAMES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub files: u64,
    /// Rows that have a board, which leaves out errors.
    pub boards: u64,
    /// How many boards each symbol has won.
    pub wins: Vec<(Symbol, u64)>,
    pub draws: u64,
    pub unfinished: u64,
    pub conflicts: u64,
    /// Boards with any problem.
    pub problems: u64,
    pub errors: u64,
    /// Rows with an error, a conflict or a problem.
    pub flagged: u64,
    /// Rows that are flagged or forfeited, or have a bad move. They are counted only for the HTML page.
    pub notable: u64,
    /// How many rows have each problem.
    by_problem: [u64; Problem::ALL.len()],
    /// Files that were skipped as holding no board, and the paths of the first few.
    pub skipped_files: u64,
    pub skipped_names: Vec<String>,
    /// Files with no board that got an error row instead.
    pub boardless_files: u64,
    /// How many games were forfeited for each reason, and last for any other.
    by_forfeit: [u64; ForfeitReason::ALL.len() + 1],
    /// Boards whose value is unknown only because the turn is.
    pub open_turns: u64,
    /// Boards with a wrong label, by whether they have an even number of discs or an odd one.
    pub wrong_by_turn: [u64; 2],
    /// Boards that `--legal` found impossible, and those that it could not decide.
    pub illegal: u64,
    pub undecided: u64,
    /// Boards by their value under perfect play.
    pub forced_wins: u64,
    pub forced_draws: u64,
    pub unsolved: u64,
    /// Boards and printed answers that the key has a test for.
    pub keyed: u64,
    /// Files that answer no test, and were not read.
    pub extra_files: u64,
    /// Files with no board that were judged by what they print.
    pub answer_files: u64,
    /// The rows of those files.
    pub answer_rows: u64,
    /// The results that files state, and how many of those were checked and found wrong.
    pub labels: u64,
    pub checked_labels: u64,
    pub wrong_labels: u64,
    pub formats: Formats,
    pub moves: MoveTally,
}

/// The rows of a review, by grade.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveTally {
    pub ok: u64,
    pub mistakes: u64,
    pub lost: u64,
    pub illegal: u64,
    pub unread: u64,
    pub unknown: u64,
    /// Moves of any grade that miss a win in one or give one away.
    pub blunders: u64,
}

impl MoveTally {
    fn add(&mut self, other: &Self) {
        self.ok += other.ok;
        self.mistakes += other.mistakes;
        self.lost += other.lost;
        self.illegal += other.illegal;
        self.unread += other.unread;
        self.unknown += other.unknown;
        self.blunders += other.blunders;
    }
}

fn forfeit_index(reason: Option<ForfeitReason>) -> usize {
    reason.map_or(ForfeitReason::ALL.len(), |reason| reason as usize)
}

fn add_each<const N: usize>(totals: &mut [u64; N], counts: &[u64; N]) {
    totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
}

impl Tally {
    /// Counts one board or error.
    #[inline(always)]
    pub fn count(&mut self, row: &Row<'_>) {
        self.flagged += u64::from(row.is_flagged());
        let Ok(finding) = row.outcome else {
            self.errors += 1;
            return;
        };
        self.boards += 1;
        if let Some(record) = row.record {
            self.labels += record.labels.len() as u64;
            self.checked_labels += u64::from(finding.labels.checked_count());
            self.wrong_labels += finding.labels.wrong(&record.labels).count() as u64;
        }
        self.count_result(finding, row.record);
        self.problems += u64::from(!finding.problems.is_empty());
        self.illegal += u64::from(matches!(finding.legality, Some(Legality::No(_))));
        self.undecided += u64::from(matches!(finding.legality, Some(Legality::Unknown)));
        if let Some(solution) = &finding.solution {
            match solution.value {
                Ok(Claim::Nobody) => self.forced_draws += 1,
                Ok(_) => self.forced_wins += 1,
                Err(unknown) => {
                    self.unsolved += 1;
                    self.open_turns += u64::from(unknown == Unknown::OpenTurn);
                }
            }
        }
        if row.expected.is_some() || !finding.problems.is_empty() {
            self.wrong_by_turn[finding.discs % 2] +=
                u64::from(finding.problems.contains(Problem::WrongLabel));
            self.count_grade(finding.problems, row.expected.is_some());
        }
    }

    #[inline(always)]
    fn count_result(&mut self, finding: &Finding, record: Option<&Record>) {
        if let Claim::One(symbol) = finding.winner {
            self.add_wins(symbol, 1);
        }
        self.draws += u64::from(matches!(finding.verdict, Verdict::Draw));
        self.unfinished += u64::from(matches!(finding.verdict, Verdict::Unfinished));
        self.conflicts += u64::from(matches!(finding.verdict, Verdict::Conflict));
        if let Some(forfeit) = record.and_then(Record::forfeit)
            && finding.verdict == Verdict::Unfinished
        {
            self.by_forfeit[forfeit_index(forfeit.reason)] += 1;
        }
    }

    /// Counts a reviewed `game`, and the result in its `row`.
    pub fn count_game(&mut self, game: &ReviewedGame, row: &Row<'_>) {
        self.boards += 1;
        // A position with a chosen move is reviewed for that move alone.
        if let (Ok(finding), Some(Record { chosen: None, .. })) = (row.outcome, row.record) {
            self.count_result(finding, row.record);
            self.count_grade(finding.problems, false);
        }
        for reviewed in &game.moves {
            self.moves.blunders += u64::from(reviewed.blunder.is_some());
            match &reviewed.verdict {
                MoveVerdict::Unread(_) => self.moves.unread += 1,
                MoveVerdict::Graded(review) => match review.grade() {
                    Grade::Ok => self.moves.ok += 1,
                    Grade::Mistake => self.moves.mistakes += 1,
                    Grade::Lost => self.moves.lost += 1,
                },
                MoveVerdict::Illegal(_) => self.moves.illegal += 1,
                MoveVerdict::Unknown(_) => self.moves.unknown += 1,
            }
        }
    }

    pub fn count_skipped(&mut self, path: &str) {
        self.skipped_files += 1;
        self.add_skipped_name(path);
    }

    fn add_skipped_name(&mut self, path: &str) {
        if self.skipped_names.len() < MAX_SKIPPED_NAMES {
            self.skipped_names.push(path.to_owned());
        }
    }

    pub fn count_answer(&mut self, row: &AnswerRow<'_>) {
        let is_flagged = !row.problems.is_empty();
        self.answer_rows += 1;
        self.flagged += u64::from(is_flagged);
        self.problems += u64::from(is_flagged);
        self.count_grade(row.problems, row.expected.is_some());
    }

    /// Counts how a row did against the key. `is_keyed` says whether the key has an answer for it.
    #[inline]
    fn count_grade(&mut self, problems: Problems, is_keyed: bool) {
        self.keyed += u64::from(is_keyed);
        problems.iter().for_each(|problem| self.by_problem[problem as usize] += 1);
    }

    /// How many rows have `problem`.
    pub fn with(&self, problem: Problem) -> u64 {
        self.by_problem[problem as usize]
    }

    /// How many games were forfeited. They count as unfinished boards too.
    pub fn forfeits(&self) -> u64 {
        self.by_forfeit.iter().sum()
    }

    pub fn forfeits_by(&self, reason: Option<ForfeitReason>) -> u64 {
        self.by_forfeit[forfeit_index(reason)]
    }

    pub fn rows(&self) -> u64 {
        self.boards + self.answer_rows + self.errors
    }

    pub fn add(&mut self, other: &Self) {
        let Self {
            files,
            boards,
            wins,
            draws,
            unfinished,
            conflicts,
            problems,
            errors,
            flagged,
            notable,
            by_problem,
            skipped_files,
            skipped_names,
            boardless_files,
            by_forfeit,
            open_turns,
            wrong_by_turn,
            illegal,
            undecided,
            forced_wins,
            forced_draws,
            unsolved,
            keyed,
            answer_files,
            answer_rows,
            extra_files,
            labels,
            checked_labels,
            wrong_labels,
            formats,
            moves,
        } = other;
        wins.iter().for_each(|(symbol, count)| self.add_wins(*symbol, *count));
        self.files += files;
        self.boards += boards;
        self.draws += draws;
        self.unfinished += unfinished;
        self.conflicts += conflicts;
        self.problems += problems;
        self.errors += errors;
        self.flagged += flagged;
        self.notable += notable;
        add_each(&mut self.by_problem, by_problem);
        self.skipped_files += skipped_files;
        skipped_names.iter().for_each(|path| self.add_skipped_name(path));
        self.boardless_files += boardless_files;
        add_each(&mut self.by_forfeit, by_forfeit);
        self.open_turns += open_turns;
        add_each(&mut self.wrong_by_turn, wrong_by_turn);
        self.illegal += illegal;
        self.undecided += undecided;
        self.forced_wins += forced_wins;
        self.forced_draws += forced_draws;
        self.unsolved += unsolved;
        self.keyed += keyed;
        self.answer_files += answer_files;
        self.answer_rows += answer_rows;
        self.extra_files += extra_files;
        self.labels += labels;
        self.checked_labels += checked_labels;
        self.wrong_labels += wrong_labels;
        self.formats.add(formats);
        self.moves.add(moves);
    }

    #[inline]
    fn add_wins(&mut self, symbol: Symbol, count: u64) {
        match self.wins.iter_mut().find(|(known, _)| *known == symbol) {
            Some((_, wins)) => *wins += count,
            None => self.wins.push((symbol, count)),
        }
    }
}

/// Only this many distinct [`ReadMethod`]s are listed. Files that are read in any further way are just counted.
const MAX_METHODS: usize = 16;

/// Only this many names are kept in each list of fields.
const MAX_FIELDS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Formats {
    /// How many files were text grids. They have a plain counter because this common case must be fast.
    pub grids: u64,
    /// The ways in which the other files were read, in the order of first appearance.
    pub methods: Vec<ReadMethod>,
    /// How many files were read in a way that `methods` had no room for.
    pub others: u64,
    /// How many files have moves that do not show whether columns count from 0 or 1.
    pub open_numberings: u64,
    /// The fields that have no role and are not kept.
    pub unused_fields: Vec<String>,
    /// The fields that the user asked to keep and that some file had.
    pub kept_fields: Vec<String>,
}

/// One way to read a file: its kind and the roles of its fields, with the number of files that were read so.
#[derive(Clone, Debug)]
pub struct ReadMethod {
    pub kind: &'static str,
    pub roles: Vec<(Role, String)>,
    pub files: u64,
}

impl Formats {
    #[inline]
    pub fn count(&mut self, read_as: &ReadAs) {
        if read_as.format == Format::Grid {
            self.grids += 1;
        } else {
            self.add_method(read_as.kind, &read_as.roles, 1);
            self.open_numberings += u64::from(read_as.is_numbering_open);
            add_new(&mut self.unused_fields, &read_as.unused_fields);
            add_new(&mut self.kept_fields, &read_as.kept_fields);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.grids += other.grids;
        self.others += other.others;
        self.open_numberings += other.open_numberings;
        other
            .methods
            .iter()
            .for_each(|method| self.add_method(method.kind, &method.roles, method.files));
        add_new(&mut self.unused_fields, &other.unused_fields);
        add_new(&mut self.kept_fields, &other.kept_fields);
    }

    fn add_method(&mut self, kind: &'static str, roles: &[(Role, String)], files: u64) {
        match self.methods.iter().position(|method| method.kind == kind && method.roles == roles) {
            Some(index) => self.methods[index].files += files,
            None if self.methods.len() < MAX_METHODS => {
                self.methods.push(ReadMethod { kind, roles: roles.to_vec(), files })
            }
            None => self.others += files,
        }
    }
}

/// Appends the names in `more` that `fields` lacks, up to [`MAX_FIELDS`].
fn add_new(fields: &mut Vec<String>, more: &[String]) {
    for field in more {
        if fields.len() < MAX_FIELDS && !fields.contains(field) {
            fields.push(field.clone());
        }
    }
}
