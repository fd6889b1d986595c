//! A file's dialect: the description of how the file is written.
//!
//! `guess::decide` works it out once from the start of the file, and it never changes afterwards. That is why threads
//! can share it and read different parts of the file. This file passes each call on to the code for the right kind of
//! dialect.

use super::assemble::read::read_records;
use super::assemble::schema::Schema;
use super::batch::Batch;
use super::container::json::splitter::Shape;
use super::container::splitter::Container;
use super::encoding::moves::Numbering;
use super::grid;
use super::options::Options;
use super::state::ParserState;
use super::text::window::Text;
use crate::record::{Format, Role};

#[derive(Clone, Debug)]
pub enum Dialect {
    /// Boards drawn as text, with a line for each row.
    Grid(grid::GridDialect),
    /// A table, JSON, a move list or a log, whose records have fields.
    Records(Box<Schema>),
}

/// What a summary says about how a file was read.
#[derive(Clone, Debug)]
pub struct ReadAs {
    pub format: Format,
    /// The kind of file in a word or two, such as `move list`.
    pub kind: &'static str,
    /// Each role that the file has, with the name of its field.
    pub roles: Vec<(Role, String)>,
    /// The fields that have no role and are not named by `--keep`.
    pub unused_fields: Vec<String>,
    /// The fields named by `--keep` that the file has.
    pub kept_fields: Vec<String>,
    /// Whether its columns were counted from 1, though its moves do not show that.
    pub is_numbering_open: bool,
    /// The names of all its fields.
    pub fields: Vec<String>,
    /// Whether no line has parts of two records, or of a list around them.
    pub has_whole_lines: bool,
}

impl ReadAs {
    pub const GRID: Self = Self {
        format: Format::Grid,
        kind: "text grid",
        roles: Vec::new(),
        unused_fields: Vec::new(),
        kept_fields: Vec::new(),
        is_numbering_open: false,
        fields: Vec::new(),
        has_whole_lines: true,
    };
}

impl Dialect {
    /// Describes this dialect for the summary.
    pub fn read_as(&self, options: &Options) -> ReadAs {
        let Self::Records(schema) = self else { return ReadAs::GRID };
        let roles = schema.roles().map(|(role, name)| (role, name.to_owned())).collect();
        let kept_fields = options
            .keep
            .iter()
            .filter(|name| schema.container.find(name).is_some())
            .cloned()
            .collect();
        let kind = match &schema.container {
            Container::Lines(None) => "a record a line",
            Container::Lines(Some(_)) => "move list",
            Container::Table(_) => "table",
            Container::Json(json) if json.is_episode => "Kaggle episode",
            Container::Json(_) => "JSON",
            Container::Matches(_) => "matches of a pattern",
        };
        ReadAs {
            format: schema.format(),
            kind,
            roles,
            unused_fields: schema.unused_fields(),
            kept_fields,
            is_numbering_open: schema.numbering == Numbering::Open,
            fields: schema
                .container
                .field_names()
                .into_iter()
                .filter(|name| !name.is_empty() && !name.contains('*'))
                .collect(),
            has_whole_lines: !matches!(&schema.container, Container::Json(json) if !matches!(json.shape, Shape::Lines | Shape::InLines)),
        }
    }

    /// Reads records until `batch` is full, and leaves `text` at the end of a record. Returns `false` at the end of
    /// the text.
    ///
    /// The result depends on nothing but `self`, `state` and the text from here on. That is what makes the rows the
    /// same however a file is cut into chunks.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        match self {
            Self::Grid(dialect) => dialect.read(text, state, batch),
            Self::Records(schema) => read_records(schema, text, state, batch),
        }
    }

    /// Guesses an offset in the first `within` bytes of `text` at which a record starts. `text` may begin in the
    /// middle of a record. A wrong guess is caught when the chunk is confirmed.
    pub fn sync_point(&self, text: &[u8], within: usize, state: &ParserState) -> Option<usize> {
        let mut line_starts = memchr::memchr2_iter(b'\n', b'\r', &text[..within])
            .map(|end| end + 1)
            .filter(|start| text[start - 1] == b'\n' || text.get(*start) != Some(&b'\n'));
        match self {
            Self::Grid(dialect) => line_starts
                .clone()
                .find(|start| dialect.is_at_board(&text[*start..]))
                .or(line_starts.next()),
            Self::Records(schema) => match &schema.container {
                Container::Json(json) if state.nesting.is_in_list => {
                    json.find_item_start(&text[..within])
                }
                _ => line_starts.next(),
            },
        }
    }
}
