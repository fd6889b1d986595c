//! A place is somewhere in a file's records that might hold the positions, which are boards or lists of moves.
//!
//! It may be a column, a range of columns, a JSON path, a group of a pattern, or the whole line. `table`, `json` and
//! `log` list the places in a file, each with the kinds of [`Content`] that it might hold. [`Place::schema`] turns a
//! place and one content into a schema, the full description of how to read the file, which `candidate` then tries.

use super::names::{Naming, roles_by_name};
use crate::format::container::fields::{Context, Field, FieldShape, Request};
use crate::format::container::splitter::Container;
use crate::format::encoding::board::BoardEncoding;
use crate::format::encoding::moves::Numbering;
use crate::format::encoding::order::Order;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::text::words::may_hold_position;
use crate::record::{Format, Role, RoleMap, Symbol};

/// What each record has in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A board with a symbol for each cell, such as `..../XO..` or a list of numbers.
    Cells,
    /// A board drawn as several lines of text.
    Drawing,
    /// A board as a layer of 0 and 1 for each player.
    Planes,
    /// A whole game, such as `4455667`.
    Moves,
    /// One move. Several records add up to a game.
    OneMove,
    /// One cell. Several records add up to a board.
    OneCell,
}

impl Content {
    pub const BOARDS: &[Self] = &[Self::Cells, Self::Drawing, Self::Planes];
    pub const POSITIONS: &[Self] = &[Self::Cells, Self::Drawing, Self::Planes, Self::Moves];
    pub const SINGLE_ITEMS: &[Self] = &[Self::OneMove, Self::OneCell];

    /// The contents worth trying for a field with these `values`. If four in five are a single symbol, it may hold
    /// one move or cell. Otherwise it may hold positions if any value looks like one, and else nothing.
    pub fn possible_for<'a>(values: impl Iterator<Item = &'a str> + Clone) -> &'static [Self] {
        let is_single = |value: &&str| {
            Symbol::parse(value).is_some_and(|symbol| value.len() <= 2 || symbol.could_be_cell())
        };
        let holds_json = |value: &str| {
            value.trim_start_matches(['[', '"', ' ', '\n']).starts_with('{')
                && value.contains("board")
        };
        let filled = values.filter(|value| !value.is_empty());
        if 5 * filled.clone().filter(is_single).count() >= 4 * filled.clone().count().max(1) {
            Self::SINGLE_ITEMS
        } else if filled.clone().any(|value| may_hold_position(value) || holds_json(value)) {
            Self::POSITIONS
        } else {
            &[]
        }
    }

    pub fn role(self) -> Role {
        match self {
            Self::Cells | Self::Drawing | Self::Planes | Self::OneCell => Role::Board,
            Self::Moves => Role::Moves,
            Self::OneMove => Role::Move,
        }
    }
}

#[derive(Clone)]
pub struct Place {
    pub container: Container,
    /// The name of the field, as `--field` takes it. It is empty for the whole record.
    pub name: String,
    /// The word that the file has for the field, from which its meaning is guessed. In a log, this is the word before
    /// the position. It is empty if there is none.
    pub title: String,
    /// What it may hold, with the likeliest first.
    pub contents: &'static [Content],
    /// The rules that the file states for this place.
    pub context: Context,
    /// This and the next three are set if they are already known. With `None` they are guessed.
    pub naming: Option<Naming>,
    pub encoding: Option<BoardEncoding>,
    pub order: Option<Order>,
    pub numbering: Option<Numbering>,
    /// Whether a board here starts its record, as in most tables of cells. Such a place needs less evidence.
    pub starts_record: bool,
    /// Whether the place may be suggested in an error, but never chosen. That is so for a column of single digits in
    /// a table with no header, since nearly any such column reads as a game.
    pub is_only_suggested: bool,
}

impl Place {
    pub fn new(container: &Container, name: &str, contents: &'static [Content]) -> Self {
        Self {
            container: container.clone(),
            name: name.to_owned(),
            title: name.to_owned(),
            contents,
            context: Context::default(),
            naming: None,
            encoding: None,
            order: None,
            numbering: None,
            starts_record: false,
            is_only_suggested: false,
        }
    }

    /// Whether the options allow the place to hold `content`. `--format` and `--field ROLE=` rule some out.
    pub fn may_hold(&self, content: Content, options: &Options) -> bool {
        let is_turned_off = options.roles[content.role()].as_deref() == Some("");
        !is_turned_off
            && match (options.format, &self.container) {
                (None, _) | (Some(Format::Json), Container::Json(_)) => true,
                (Some(Format::Moves), _) => content.role() != Role::Board,
                (Some(Format::Table), Container::Table(table)) if table.header.is_some() => true,
                (Some(Format::Table), _) => content.role() == Role::Board || self.naming.is_some(),
                (Some(Format::Json | Format::Grid), _) => false,
            }
    }

    /// The schema that reads `content` from this place. Other fields get the roles that the caller gave them, or that
    /// their names imply. The encoding and the numbering are only defaults, which `candidate` goes on to guess.
    pub fn schema(&self, content: Content, options: &Options) -> Schema {
        let main = content.role();
        let mut fields = RoleMap::default();
        for (role, name) in roles_by_name(&self.container) {
            if options.may_guess(role, &name) && name != self.name {
                fields[role] = Some(Field { name, is_guessed: true });
            }
        }
        for role in Role::ALL {
            if let Some(name) = options.field_with(role).and_then(|name| self.container.find(name))
            {
                fields[role] = Some(Field { name: name.to_owned(), is_guessed: false });
            }
        }
        let is_guessed = options.field.is_none() && options.field_with(main).is_none();
        fields[main] = Some(Field { name: self.name.clone(), is_guessed });

        let size = options.size_given(self.context.rows, self.context.cols);
        let shape = match content {
            Content::Cells => FieldShape::Cells(size),
            Content::Planes => FieldShape::Planes,
            Content::Drawing | Content::Moves => FieldShape::Flat,
            Content::OneMove => FieldShape::OneMove,
            Content::OneCell => FieldShape::OneCell(size.cells()),
        };
        let keep = options
            .keep
            .iter()
            .map(|name| self.container.find(name).unwrap_or(name).to_owned())
            .collect();
        let cells = BoardEncoding::Cells {
            order: options.order().unwrap_or_default(),
            symbols: options.symbols,
        };
        Schema {
            container: self.container.clone(),
            request: Request { fields, main, shape, keep, context: self.context },
            encoding: self.encoding.unwrap_or(cells),
            numbering: options
                .moves_from
                .map(Numbering::from_origin)
                .or(self.numbering)
                .unwrap_or_default(),
            template: None,
            winner_styles: RoleMap::default(),
        }
    }
}
