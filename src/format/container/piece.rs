//! What a container is asked for, and what it hands on.

use std::borrow::Cow;

use crate::board::Size;
use crate::record::{EpisodeStep, ReadError, Role, RoleMap, Symbol};

/// The field that has a role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// A JSON path, a column or a group, as `--field ROLE=NAME` takes it. It is empty for the whole record.
    pub name: String,
    /// Whether the role was guessed, rather than given by the caller.
    pub is_guessed: bool,
}

/// Which fields are wanted of each record.
#[derive(Clone, Debug)]
pub struct Request {
    pub fields: RoleMap<Field>,
    /// The role that the position comes from, which is one of [`Role::MAIN`].
    pub main: Role,
    pub shape: FieldShape,
    /// The names of the fields that are copied into the report.
    pub keep: Vec<String>,
    /// What holds for every record, unless it says otherwise.
    pub context: Context,
}

impl Request {
    pub fn main_name(&self) -> &str {
        self.fields[self.main].as_ref().map_or("", |field| &field.name)
    }

    pub fn is_guessed(&self, role: Role) -> bool {
        self.fields[role].as_ref().is_some_and(|field| field.is_guessed)
    }
}

/// What one value of the main field looks like, which tells a list that is one value from a list of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldShape {
    /// A board: a list of rows, or a flat list of the cells of a board of this size.
    Cells(Size),
    /// Lists that are up to three deep.
    Planes,
    /// A string, or a list of single numbers or letters.
    Flat,
    /// One move. Records add up to a game.
    OneMove,
    /// One cell. So many records add up to a board.
    OneCell(usize),
}

impl FieldShape {
    /// Whether it takes several records to make a position.
    pub fn is_partial(self) -> bool {
        matches!(self, Self::OneMove | Self::OneCell(_))
    }
}

/// What a file says around a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Context {
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub connect: Option<usize>,
    pub bottom_first: bool,
    /// Who began.
    pub first: Option<Symbol>,
}

/// The fields of one record.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a> {
    pub line: u64,
    pub texts: RoleMap<Cow<'a, str>>,
    /// In the order of [`Request::keep`].
    pub kept: Vec<Cow<'a, str>>,
    pub context: Context,
    pub episode: Option<EpisodeStep>,
    /// What stands between the parts of the main field, if that is several columns.
    pub separator: Option<char>,
    /// The line of the list that it is an item of, if any. A [`Piece::Break`] follows the end of that list.
    pub list_line: Option<u64>,
    /// Whether it was found under a `board` key, in JSON that another record has in its board field.
    pub is_embedded: bool,
    /// The text that it came from, if that may be a title or a sentence rather than a record.
    pub maybe_words: Option<Cow<'a, str>>,
}

impl Fields<'_> {
    /// The text of a field without the blanks around it, unless it is missing or blank.
    #[inline]
    pub fn value(&self, role: Role) -> Option<&str> {
        Some(self.texts[role].as_deref()?.trim()).filter(|text| !text.is_empty())
    }

    pub fn to_static(&self) -> Fields<'static> {
        let owned = |text: &Cow<'_, str>| Cow::Owned(text.to_string());
        Fields {
            texts: self.texts.iter().map(|(role, text)| (role, owned(text))).collect(),
            kept: self.kept.iter().map(owned).collect(),
            maybe_words: self.maybe_words.as_ref().map(owned),
            ..*self
        }
    }
}

/// A container accounts for all of its text, so that nothing is dropped without a look.
pub enum Piece<'p, 'a> {
    Record(&'p Fields<'a>),
    /// A blank line or the end of a list, which ends a game whose records have no id.
    Break,
    /// Text on this line that is no record: a comment, a title, or a line that does not match.
    Other(u64, &'a str),
    /// A record that could not be split, and its text if that may be a title instead.
    Damaged(ReadError, Option<&'a str>),
    /// The end of a JSON value that starts on this line.
    EndOfValue {
        line: u64,
        needs_board: bool,
    },
}

pub type Sink<'s> = &'s mut dyn FnMut(Piece<'_, '_>);
