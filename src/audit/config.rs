//! The settings of one audit or review, which the command line builds and every thread shares.

use std::sync::Mutex;

use super::cards::PageRoom;
use super::duplicates::SeenPositions;
use super::grouping::Grouping;
use super::key::Key;
use super::solver_pool::SolverPool;
use super::totals::Counted;
use crate::format::{Need, Options};
use crate::input::walk::Selection;
use crate::input::{AnswerPattern, FromPath, MapPolicy};
use crate::record::Criteria;

pub struct Config {
    /// Which files to read.
    pub selection: Selection,
    /// How to read them.
    pub options: Options,
    /// What to check on each board.
    pub criteria: Criteria,
    /// `Some` if boards are solved or moves are reviewed.
    pub solvers: Option<SolverPool>,
    pub key: Option<Key>,
    /// The pattern of `--answer`. It finds the results that programs have printed, which are then judged.
    pub answer: Option<AnswerPattern>,
    /// The pattern that finds fields in each file's path.
    pub from_path: Option<FromPath>,
    /// What to add rows up by. A run with a key always has one, for its marks.
    pub grouping: Option<Grouping>,
    /// With `--duplicates`, the positions so far. Rows are then made one after another, in the order of the report.
    pub seen: Option<Mutex<SeenPositions>>,
    /// `Some` if an HTML page is wanted.
    pub page: Option<PageRoom>,
    pub threads: usize,
    pub map_policy: MapPolicy,
    pub choice: RowChoice,
}

/// Which rows are written, and what they hold.
#[derive(Clone, Copy, Default)]
pub struct RowChoice {
    /// Whether the sink needs each board's record, and not only its finding.
    pub needs_records: bool,
    /// Whether a row holds all the cells of its board.
    pub writes_cells: bool,
    pub only_flagged: bool,
    /// Whether the writer is told each row's line, and whether it is flagged.
    pub lists_lines: bool,
    /// Whether each move gets a row, rather than each board.
    pub reviews: bool,
    /// Whether totals are written in place of the rows.
    pub only_totals: bool,
    /// Whether a file with no board in it is skipped, rather than an error.
    pub skips_boardless_files: bool,
}

impl Config {
    /// The solvers, if moves are being reviewed.
    pub fn review_pool(&self) -> Option<&SolverPool> {
        self.solvers.as_ref().filter(|_| self.choice.reviews)
    }

    pub fn counted(&self) -> Counted {
        match self.grouping {
            _ if self.choice.reviews => Counted::Moves,
            Some(Grouping::Player) => Counted::Games,
            Some(Grouping::Path(_) | Grouping::Field(..))
                if self.options.games && self.key.is_none() =>
            {
                Counted::Games
            }
            _ if self.key.is_some() => Counted::Marks,
            _ => Counted::Rows,
        }
    }

    /// Whether the readers must keep each board's cells, or a scan of the grid is enough.
    pub fn need(&self) -> Need {
        if self.criteria.legal
            || self.solvers.is_some()
            || self.options.games
            || self.choice.needs_records
            || self.answer.is_some()
        {
            Need::Cells
        } else {
            Need::Scan
        }
    }
}
