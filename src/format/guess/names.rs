//! What the name of a field says about its role, that is, about what the field means.
//!
//! For the field with the positions, a name is evidence of some strength: `board` is clear, `next_state` is a hint,
//! and `x7` says nothing. That strength is a [`Naming`]. The winner and the players' names are recognised by their
//! names alone, in [`roles_by_name`].

use crate::format::container::splitter::Container;
use crate::record::Role;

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

/// The fields of `container` whose names make them the winner or the players' names.
pub fn roles_by_name(container: &Container) -> Vec<(Role, String)> {
    const PLAYERS: [[&str; 2]; 5] = [
        ["player1", "player2"],
        ["p1", "p2"],
        ["first", "second"],
        ["red", "yellow"],
        ["home", "away"],
    ];
    let names = container.field_names();
    let find = |wanted: &str| {
        names.iter().find(|name| name.replace(['_', ' '], "").eq_ignore_ascii_case(wanted)).cloned()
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
    winner
        .map(|name| (Role::Winner, name))
        .into_iter()
        .chain(players.into_iter().flatten())
        .collect()
}
