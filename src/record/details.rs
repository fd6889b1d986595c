//! The parts of a record that are only copied to the report, and play no part in judging the board.

/// The players' names and the fields named by `--keep`. An error carries them too, so that its row can show them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The names of the first mover and the second.
    pub players: Option<[String; 2]>,
    /// The fields that the caller asked to keep, in that order.
    pub kept: Vec<String>,
}
