//! A place is somewhere in a file's records that might hold the positions, which are boards or lists of moves.
//!
//! It may be a column, a range of columns, a JSON path, a group of a pattern, or the whole line. `table`, `json` and
//! `log` list the places in a file, each with the kinds of [`Content`] that it might hold. [`Place::schema`] turns a
//! place and one content into a schema, the full description of how to read the file, which `search` then tries.

use crate::format::assemble::schema::{BoardEncoding, Schema};
use crate::format::container::fields::{Field, FieldShape, Request};
use crate::format::container::json::context::RULE_NAMES;
use crate::format::container::splitter::Container;
use crate::format::encoding::moves::{self, Numbering};
use crate::format::options::{Context, Options};
use crate::format::order::Order;
use crate::format::text::words::{
    is_between_moves, may_hold_board, may_hold_position, starts_with_fraction,
};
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
        }
    }

    /// The place with only the contents that some of its `values` could be. Unless its name or a flag says what it holds,
    /// its positions will have to be too good to be chance, which short ones never are. `None` if that leaves nothing.
    pub fn screened<'a>(
        self,
        mut values: impl Iterator<Item = &'a str> + Clone,
        options: &Options,
    ) -> Option<Self> {
        let is_vouched_for = options.format.is_some()
            || [Role::Board, Role::Move]
                .into_iter()
                .any(|role| Naming::of(&self.title, role) != Naming::Unnamed);
        let contents: &[_] = match self.contents {
            [] => return None,
            _ if is_vouched_for => self.contents,
            Content::SINGLE_ITEMS => {
                let is_item =
                    |value: &&str| Symbol::parse(value).is_some_and(Symbol::could_be_cell);
                (2 * values.clone().filter(is_item).count() > values.count())
                    .then_some(self.contents)?
            }
            _ => match (
                values.clone().any(|value| may_hold_board(value) || value.contains('{')),
                values.any(may_be_game),
            ) {
                (true, true) => self.contents,
                (true, false) => Content::BOARDS,
                (false, true) => &[Content::Moves],
                (false, false) => return None,
            },
        };
        Some(Self { contents, ..self })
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
    /// their names imply. The encoding and the numbering are only defaults, which `search` goes on to guess.
    pub fn schema(&self, content: Content, options: &Options) -> Schema {
        let main = content.role();
        let mut fields = RoleMap::default();
        for (role, name) in roles_by_name(&self.container) {
            let is_of_use = match role {
                Role::Reason => options.games,
                Role::Player => options.relative || name == "to_move",
                _ => true,
            };
            if is_of_use && options.may_guess(role, &name) && name != self.name {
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
            board_template: None,
            record_template: None,
            winner_styles: RoleMap::default(),
            are_players_from_zero: false,
        }
    }
}

/// Whether `text` has the moves of a game that is under way, and next to nothing else.
pub fn may_be_game(text: &str) -> bool {
    const FEWEST_MOVES: usize = 5;
    let start = || {
        text.bytes()
            .filter(|byte| !is_between_moves(char::from(*byte)) && !b"-.".contains(byte))
            .take(FEWEST_MOVES)
    };
    let numbering = match start().filter(u8::is_ascii_digit).count() {
        FEWEST_MOVES if !starts_with_fraction(text) => Numbering::FromOne,
        0 if start().all(|byte| matches!(byte | 0x20, b'a'..=b'l')) => Numbering::Letters,
        _ => return false,
    };
    moves::parse(text, numbering).is_ok_and(|moves| moves.len() >= FEWEST_MOVES)
}

/// How strongly a field is said to hold the positions, from the weakest to the strongest. Among the fields that can
/// be read, the strongest is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// The caller has named it as the `move`. It ranks lowest because a move may be the one chosen in a position
    /// beside it. Single moves are added up to games only if no such position is found.
    GivenMove,
    Unnamed,
    /// The name hints at moves, as `action_history` does.
    HintedMoves,
    /// The name is `moves`.
    SureMoves,
    /// The name hints at a board, as `next_state` does.
    HintedBoard,
    /// The name is `board` or `cells`.
    SureBoard,
    /// The caller has named it, or a header clearly has a column for each cell.
    Given,
}

impl Naming {
    /// For a field with this `name`, when it is read in this `role`.
    pub fn of(name: &str, role: Role) -> Self {
        const BOARD: [&str; 6] = ["board", "grid", "position", "state", "cells", "observation"];
        const MOVES: [&str; 7] = ["move", "action", "history", "seq", "played", "column", "col"];
        const NOT_PLAYED: [&str; 7] =
            ["legal", "valid", "best", "possible", "available", "count", "num"];
        let name = name.to_lowercase();
        let has = |known: &[&str]| {
            name.split(|c: char| !c.is_alphabetic()).any(|word| {
                known.contains(&word.trim_end_matches('s'))
                    || known.iter().any(|known| known.len() > 3 && word.contains(known))
            })
        };
        match (role, last_key(&name)) {
            (Role::Board, "board" | "cells") => Self::SureBoard,
            (Role::Board, _) if has(&BOARD) => Self::HintedBoard,
            (Role::Board, _) => Self::Unnamed,
            (Role::Moves, "moves") => Self::SureMoves,
            _ if has(&MOVES) && !NOT_PLAYED.iter().any(|word| name.contains(word)) => {
                Self::HintedMoves
            }
            _ => Self::Unnamed,
        }
    }

    /// Whether the field is trusted even if its positions break the rules of the game.
    pub fn is_sure(self) -> bool {
        matches!(self, Self::GivenMove | Self::SureMoves | Self::SureBoard | Self::Given)
    }
}

/// The end of a JSON path, or all of any other name.
pub fn last_key(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// The fields of `container` whose names make them the winner, the players' names, the rules, the reason or the turn.
pub fn roles_by_name(container: &Container) -> Vec<(Role, String)> {
    const PLAYERS: [[&str; 2]; 5] = [
        ["player1", "player2"],
        ["p1", "p2"],
        ["first", "second"],
        ["red", "yellow"],
        ["home", "away"],
    ];
    let names = container.field_names();
    let letters =
        |name: &'_ str| name.trim_start_matches("*.").replace(['_', ' '], "").to_ascii_lowercase();
    let plain_names: Vec<_> = names.iter().map(|name| letters(name)).collect();
    let find = |wanted: &str| {
        let is_wanted =
            |name: &String| name.bytes().eq(wanted.bytes().filter(|byte| *byte != b'_'));
        Some(names[plain_names.iter().position(is_wanted)?].clone())
    };
    let winner = match container {
        Container::Lines(_) | Container::Matches(_) => return Vec::new(),
        // In fourscan's own report, `claimed` is the file's label and `winner` is what the audit found.
        Container::Table(_) => find("claimed").or_else(|| find("winner")),
        // Only the last record of a game may have the key, so it is asked for whether or not the sample has it.
        Container::Json(_) => Some("winner".to_owned()),
    };
    let players = PLAYERS.iter().find_map(|[first, second]| {
        Some([(Role::Player1, find(first)?), (Role::Player2, find(second)?)])
    });
    // JSON's rules are found as it is read, since they may stand in any object around a board.
    let rules = Role::RULES
        .into_iter()
        .zip(RULE_NAMES)
        .filter(|_| matches!(container, Container::Table(_)));
    let rules =
        rules.filter_map(|(role, names)| Some((role, names.iter().find_map(|name| find(name))?)));
    let reason = match container {
        Container::Json(_) => find("termination").or(Some("reason".to_owned())),
        _ => ["reason", "termination", "end_reason"].into_iter().find_map(find),
    };
    // PettingZoo's agent is the one who sees the board.
    let is_report = matches!(container, Container::Table(table) if table.is_report());
    let player = find(if is_report { "to_move" } else { "agent" });
    winner
        .map(|name| (Role::Winner, name))
        .into_iter()
        .chain(players.into_iter().flatten())
        .chain(rules)
        .chain(reason.map(|name| (Role::Reason, name)))
        .chain(player.map(|name| (Role::Player, name)))
        .collect()
}
