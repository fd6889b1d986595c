//! How a file is written: decided once, from a sample, and then never changed.

use super::batch::Batch;
use super::state::ParserState;
use super::text::window::Text;
use super::{grid, json, moves, table, wrapped};
use crate::record::{Format, Setting};

#[derive(Clone, Debug)]
pub enum Dialect {
    Grid(grid::Dialect),
    Moves(moves::Dialect),
    Table(Box<table::Schema>),
    Json(json::Dialect),
    Wrapped(Box<wrapped::Dialect>),
}

impl Dialect {
    /// What a caller could say to get this reading, besides its format.
    pub fn settings(&self) -> Vec<Setting> {
        match self {
            Self::Grid(_) => Vec::new(),
            Self::Moves(dialect) => vec![Setting::MovesFrom(dialect.origin)],
            Self::Table(schema) => schema.order.settings(),
            Self::Json(dialect) => dialect.settings(),
            Self::Wrapped(dialect) => dialect.settings(),
        }
    }

    pub fn format(&self) -> Format {
        match self {
            Self::Grid(_) => Format::Grid,
            Self::Moves(_) => Format::Moves,
            Self::Table(_) => Format::Table,
            Self::Json(_) => Format::Json,
            Self::Wrapped(dialect) => dialect.format(),
        }
    }

    /// Fills `batch`, and leaves `text` at the end of a record. Gives `false` at the end of the text.
    ///
    /// What it reads depends on nothing but `self`, `carry` and the text from here on. That is what makes
    /// the rows the same however a file is cut up.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        match self {
            Self::Grid(dialect) => dialect.read(text, state, batch),
            Self::Moves(dialect) => dialect.read(text, state, batch),
            Self::Wrapped(dialect) => dialect.read(text, state, batch),
            Self::Table(schema) => schema.read(text, state, batch),
            Self::Json(dialect) => dialect.read(text, state, batch),
        }
    }

    /// A place among the first `within` bytes of `text`, which may start anywhere, from which reading is
    /// likely to fall into step.
    pub fn sync_point(&self, text: &[u8], within: usize, state: &ParserState) -> Option<usize> {
        let mut line_starts = memchr::memchr2_iter(b'\n', b'\r', &text[..within])
            .map(|end| end + 1)
            .filter(|start| text[start - 1] == b'\n' || text.get(*start) != Some(&b'\n'));
        match self {
            Self::Json(dialect) if state.is_in_list => dialect.next_item(&text[..within]),
            Self::Grid(dialect) => line_starts
                .clone()
                .find(|start| dialect.is_at_board(&text[*start..]))
                .or(line_starts.next()),
            _ => line_starts.next(),
        }
    }
}
