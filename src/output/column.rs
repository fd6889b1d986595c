//! The report's columns.

use strum::{Display, EnumString, VariantArray};

/// In the order of a report that has them all. [`Report`](super::Report) says what each holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Column {
    Path,
    Board,
    Line,
    Rows,
    Cols,
    Discs,
    Winner,
    Status,
    WinRow,
    WinCol,
    WinDirection,
    Problems,
    Message,
    Legal,
    Player1,
    Player2,
    Result,
    Ending,
    Claimed,
    Moves,
    Expected,
    ToMove,
    Value,
    Score,
    Best,
    Cells,
    Step,
    Reason,
}

impl Column {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// How many of [`Self::ALL`] a report has with no flag.
    pub const USUAL: usize = 13;

    /// Whether it is written from the board's record, and not only from what judging found.
    #[inline(always)]
    pub fn needs_record(self) -> bool {
        matches!(self, Self::Claimed | Self::Moves | Self::Step | Self::Reason | Self::Cells)
    }
}
