//! The input and the output of every container, which is the code that splits a file into records and fields.
//!
//! A [`Request`] goes in. It says which field has which *role*, such as `board` or `winner`. The field that holds the
//! position is called the *main* field. A series of [`SplitEvent`]s comes out, most of which are the [`Fields`] of a
//! record.

use std::borrow::Cow;

use crate::board::Size;
use crate::format::options::Context;
use crate::format::text::announcement::Announcement;
use crate::format::text::lines::plain_text;
use crate::format::text::words::parse_length;
use crate::record::{EpisodeStep, Excerpt, Fault, Forfeit, ReadError, Role, RoleMap, unquoted};

/// The name of a field that has been given a role.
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
    /// The role of the field that holds the position. It is one of [`Role::MAIN`].
    pub main: Role,
    pub shape: FieldShape,
    /// The names of the fields that are copied into the report.
    pub keep: Vec<String>,
    /// The rules that hold for every record that does not state its own.
    pub context: Context,
}

impl Request {
    /// The name of the main field.
    pub fn main_name(&self) -> &str {
        self.fields[self.main].as_ref().map_or("", |field| &field.name)
    }

    /// Whether `role` has a field, and got it by a guess.
    pub fn is_guessed(&self, role: Role) -> bool {
        self.fields[role].as_ref().is_some_and(|field| field.is_guessed)
    }
}

/// What one value of the main field looks like. JSON needs this to tell a list that is one value, such as a board's
/// rows, from a list of several values, such as many boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldShape {
    /// A board: a list of rows, or a flat list of the cells of a board of this size.
    Cells(Size),
    /// A board as a layer of 0 and 1 for each player, in lists that are up to three deep.
    Planes,
    /// A string, or a list of single numbers or letters.
    Flat,
    /// One move. Records add up to a game.
    OneMove,
    /// One cell. The number is how many such records make up a board.
    OneCell(usize),
}

impl FieldShape {
    /// Whether it takes several records to make a position.
    pub fn is_partial(self) -> bool {
        matches!(self, Self::OneMove | Self::OneCell(_))
    }
}

/// The fields of one record.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a> {
    pub line: u64,
    /// The text of each requested field that the record has.
    pub texts: RoleMap<Cow<'a, str>>,
    /// The text of each field named by `--keep`, in the order of [`Request::keep`].
    pub kept: Vec<Cow<'a, str>>,
    pub context: Context,
    /// The result that the text beside the position announces.
    pub announced: Option<Announcement>,
    /// Set if the record is a step of a Kaggle episode.
    pub episode: Option<EpisodeStep>,
    /// Set if the episode ends there by a forfeit.
    pub forfeit: Option<Box<Forfeit>>,
    /// If the main field is made of several columns, the character between them.
    pub separator: Option<char>,
    /// If the record is in a JSON list, the line on which that list starts. A [`SplitEvent::Break`] follows the list.
    pub list_line: Option<u64>,
    /// Whether the board came from a JSON object inside another record's board field, such as a CSV column that holds
    /// `{"board": ...}`.
    pub is_embedded: bool,
    /// The text that the record came from, if that might be a title or a sentence. Should the record fail to decode,
    /// this text decides whether it is skipped or gets an error.
    pub maybe_title: Option<Cow<'a, str>>,
}

impl Fields<'_> {
    /// The text of a field without the blanks around it, unless it is missing or blank.
    #[inline]
    pub fn value(&self, role: Role) -> Option<&str> {
        Some(self.texts[role].as_deref()?.trim()).filter(|text| !text.is_empty())
    }

    /// The record's context, with the rules that its own fields state. A guessed field that is no length is ignored.
    pub fn rules(&self, request: &Request) -> Result<Context, Fault> {
        let mut context = self.context;
        for (role, rule) in Role::RULES.into_iter().zip([
            &mut context.rows,
            &mut context.cols,
            &mut context.connect,
        ]) {
            let Some(text) = self.value(role) else { continue };
            match parse_length(text) {
                None if !request.is_guessed(role) => {
                    return Err(Fault::NotA(Excerpt::of(text), "number of cells"));
                }
                length => *rule = length.or(*rule),
            }
        }
        Ok(context)
    }

    /// Cleans the fields that are parsed, as a line is cleaned. Names and kept fields stay as they were written.
    pub fn clean(&mut self) {
        for role in Role::ALL.into_iter().filter(|role| {
            !matches!(role, Role::Player1 | Role::Player2 | Role::Player | Role::Game)
        }) {
            if let Some(text) = self.texts[role].as_mut().filter(|text| !text.is_ascii()) {
                *text = unquoted(&plain_text(text)).to_owned().into();
            }
        }
    }

    /// A copy that owns its text.
    pub fn to_static(&self) -> Fields<'static> {
        let owned = |text: &Cow<'_, str>| Cow::Owned(text.to_string());
        Fields {
            texts: self.texts.iter().map(|(role, text)| (role, owned(text))).collect(),
            kept: self.kept.iter().map(owned).collect(),
            maybe_title: self.maybe_title.as_ref().map(owned),
            forfeit: self.forfeit.clone(),
            ..*self
        }
    }
}

/// What a container finds in the text. Text that is not a record is passed on too, so that it can be checked for
/// boards that would be lost.
pub enum SplitEvent<'p, 'a> {
    Record(&'p Fields<'a>),
    /// A blank line or the end of a list, which ends a game whose records have no id.
    Break,
    /// A line number and some text that is not a record: a comment, a title, or text that does not match the pattern.
    Other(u64, &'a str),
    /// A record that could not be split. Its text is included if it might be a title instead.
    Damaged(ReadError, Option<&'a str>),
    /// The end of a JSON value that starts on `line`. With `needs_board`, it is an error if the value had no record.
    EndOfValue {
        line: u64,
        needs_board: bool,
    },
}

/// The callback to which a container passes what it finds.
pub type EventSink<'s> = &'s mut dyn FnMut(SplitEvent<'_, '_>);
