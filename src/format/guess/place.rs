//! A place in a file that might hold its positions, such as a column or a JSON path.

use super::names::{Naming, roles_by_name};
use crate::format::container::piece::{Context, Field, FieldShape, Request};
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
    Cells,
    Drawing,
    Planes,
    Moves,
    OneMove,
    OneCell,
}

impl Content {
    pub const BOARDS: &[Self] = &[Self::Cells, Self::Drawing, Self::Planes];
    pub const POSITIONS: &[Self] = &[Self::Cells, Self::Drawing, Self::Planes, Self::Moves];
    pub const SINGLE_ITEMS: &[Self] = &[Self::OneMove, Self::OneCell];

    /// What a field with these values may hold.
    pub fn suiting<'a>(values: impl Iterator<Item = &'a str> + Clone) -> &'static [Self] {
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
    /// As `--field` takes it. It is empty for the whole record.
    pub name: String,
    /// The word that the file has for it, if there is one. In a log, this is the word before it.
    pub title: String,
    /// What it may hold, with the likeliest first.
    pub contents: &'static [Content],
    pub context: Context,
    /// These four are set where they need no guess.
    pub naming: Option<Naming>,
    pub encoding: Option<BoardEncoding>,
    pub order: Option<Order>,
    pub numbering: Option<Numbering>,
    /// Whether a board here starts its record, as in most tables of cells. Such a place needs less evidence.
    pub starts_record: bool,
    /// Whether nothing but its values speaks for it, so that it is only offered in an error and never chosen.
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

    /// Whether the options leave it open that the place has this content.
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

    /// The schema that reads this content here, with the roles that the caller gave and those that go by name.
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
            has_unmatched_winners: false,
        }
    }
}
