//! How a file is written: decided once, from a sample, and then never changed.

use super::batch::Batch;
use super::container::splitter::Container;
use super::options::Options;
use super::schema::Schema;
use super::state::ParserState;
use super::text::window::Text;
use super::{assemble, grid};
use crate::record::{Format, Role};

#[derive(Clone, Debug)]
pub enum Dialect {
    Grid(grid::Dialect),
    Records(Box<Schema>),
}

/// What a summary says about how a file was read.
#[derive(Clone, Debug)]
pub struct ReadAs {
    pub format: Format,
    /// What the file is, in a word or two.
    pub kind: &'static str,
    /// Each role that the file has, with the name of its field.
    pub roles: Vec<(Role, String)>,
    /// The fields that have no role and are not kept.
    pub unused_fields: Vec<String>,
    /// Those of the fields to keep that the file has.
    pub kept_fields: Vec<String>,
}

impl ReadAs {
    pub const GRID: Self = Self {
        format: Format::Grid,
        kind: "text grid",
        roles: Vec::new(),
        unused_fields: Vec::new(),
        kept_fields: Vec::new(),
    };
}

impl Dialect {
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
        }
    }

    /// Fills `batch`, and leaves `text` at the end of a record. Gives `false` at the end of the text.
    ///
    /// What it reads depends on nothing but `self`, `state` and the text from here on. That is what makes
    /// the rows the same however a file is cut up.
    pub fn read(
        &self,
        text: &mut Text<'_>,
        state: &mut ParserState,
        batch: &mut Batch<'_>,
    ) -> bool {
        match self {
            Self::Grid(dialect) => dialect.read(text, state, batch),
            Self::Records(schema) => assemble::read(schema, text, state, batch),
        }
    }

    /// A place among the first `within` bytes of `text`, which may start anywhere, from which reading is
    /// likely to fall into step.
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
                    json.next_item(&text[..within])
                }
                _ => line_starts.next(),
            },
        }
    }
}
