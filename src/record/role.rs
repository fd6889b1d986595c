//! The roles that a field can have, such as holding the board or the winner. A field is a table's column, a JSON key
//! or a group of a pattern. Roles are guessed, or set with `--field`.

use std::fmt;
use std::ops::{Index, IndexMut};

/// What a field holds. [`ReadOptions::field`](crate::ReadOptions::field) gives a field its role.
///
/// ```
/// assert_eq!(fourscan::Role::Winner.to_string(), "winner");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The cells.
    Board,
    /// The game so far. Columns are digits, or letters from `a`.
    Moves,
    /// One column. If the record also has a board or moves, this is the move chosen in that position. Otherwise
    /// consecutive records are the moves of one game.
    Move,
    /// The row that goes with [`Self::Move`]. The record then describes one disc at that row and column.
    Row,
    /// Who plays the move, or else who is to move.
    Player,
    /// The game's id. A new game starts whenever the value changes.
    Game,
    /// Who has won on this board.
    Winner,
    /// How the game that the board came from ended.
    Outcome,
    /// The value under perfect play for the player to move: a number's sign, or `win`, `draw` or `loss`.
    Value,
    /// Pascal Pons's score for the player to move.
    Score,
    /// The name of the first player. It goes with the disc that the field is called after, as `red` and `player1`
    /// are, or else with whoever began.
    Player1,
    /// The name of the other player.
    Player2,
    /// How many rows the board has.
    Rows,
    /// How many columns the board has.
    Cols,
    /// How many discs in a row win.
    Connect,
    /// Why the game ended, such as `timeout`. With a winner, it makes a game that is not over a forfeit.
    Reason,
}

impl Role {
    pub(crate) const ALL: [Self; 16] = [
        Self::Board,
        Self::Moves,
        Self::Move,
        Self::Row,
        Self::Player,
        Self::Game,
        Self::Winner,
        Self::Outcome,
        Self::Value,
        Self::Score,
        Self::Player1,
        Self::Player2,
        Self::Rows,
        Self::Cols,
        Self::Connect,
        Self::Reason,
    ];
    /// The roles of the fields that state the rules.
    pub(crate) const RULES: [Self; 3] = [Self::Rows, Self::Cols, Self::Connect];

    /// The roles that a position can come from. The first that a file has is its main role.
    pub(crate) const MAIN: [Self; 3] = [Self::Board, Self::Moves, Self::Move];

    /// The roles of the fields that state a result.
    pub(crate) const LABELS: [Self; 4] = [Self::Winner, Self::Outcome, Self::Value, Self::Score];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Moves => "moves",
            Self::Move => "move",
            Self::Row => "row",
            Self::Player => "player",
            Self::Game => "game",
            Self::Winner => "winner",
            Self::Outcome => "outcome",
            Self::Value => "value",
            Self::Score => "score",
            Self::Player1 => "player1",
            Self::Player2 => "player2",
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Connect => "connect",
            Self::Reason => "reason",
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A map from [`Role`] to `T`, stored as an array. Indexing gives `None` for a role that has no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoleMap<T>([Option<T>; Role::ALL.len()]);

impl<T> Default for RoleMap<T> {
    #[inline]
    fn default() -> Self {
        Self([const { None }; _])
    }
}

impl<T> RoleMap<T> {
    pub fn iter(&self) -> impl Iterator<Item = (Role, &T)> {
        Role::ALL.into_iter().zip(&self.0).filter_map(|(role, value)| Some((role, value.as_ref()?)))
    }
}

impl<T> FromIterator<(Role, T)> for RoleMap<T> {
    fn from_iter<I: IntoIterator<Item = (Role, T)>>(values: I) -> Self {
        let mut map = Self::default();
        values.into_iter().for_each(|(role, value)| map[role] = Some(value));
        map
    }
}

impl<T> Index<Role> for RoleMap<T> {
    type Output = Option<T>;

    #[inline]
    fn index(&self, role: Role) -> &Option<T> {
        &self.0[role as usize]
    }
}

impl<T> IndexMut<Role> for RoleMap<T> {
    #[inline]
    fn index_mut(&mut self, role: Role) -> &mut Option<T> {
        &mut self.0[role as usize]
    }
}
