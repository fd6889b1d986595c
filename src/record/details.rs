//! What a record says that has no bearing on its board.

/// It goes with a board's row, and also with the error row of a board that could not be read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The names of the first mover and the second.
    pub players: Option<[String; 2]>,
    /// The fields that the caller asked to keep, in that order.
    pub kept: Vec<String>,
}
