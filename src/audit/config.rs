//! What an audit is to do.

use super::key::Key;
use super::solvers::Solvers;
use crate::format::{Need, Options};
use crate::input::MapPolicy;
use crate::input::walk::Selection;
use crate::record::Criteria;

pub struct Config {
    pub selection: Selection,
    pub options: Options,
    pub criteria: Criteria,
    pub solvers: Option<Solvers>,
    pub key: Option<Key>,
    pub threads: usize,
    pub map_policy: MapPolicy,
    pub choice: Choice,
}

/// What is wanted of the rows.
#[derive(Clone, Copy, Default)]
pub struct Choice {
    /// Whether the sink needs more of a board than its finding.
    pub needs_records: bool,
    /// Whether a row holds all the cells of its board.
    pub writes_cells: bool,
    pub only_flagged: bool,
    /// Whether a file with no board in it is skipped, rather than an error.
    pub skips_other: bool,
    /// How many flagged rows to keep for the caller.
    pub kept_flagged: usize,
}

impl Config {
    pub fn need(&self) -> Need {
        if self.criteria.legal
            || self.solvers.is_some()
            || self.options.games
            || self.choice.needs_records
            || self.choice.kept_flagged > 0
        {
            Need::Cells
        } else {
            Need::Scan
        }
    }
}
