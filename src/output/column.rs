//! The names and the order of the audit report's columns. `report` writes their values.

use strum::{Display, EnumString, VariantArray};

/// A column of the audit's report. They are listed in the order of a report that has them all.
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
    MoverValue,
}

impl Column {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The default report has this many columns, taken from the start of [`Self::ALL`].
    pub const USUAL: usize = 13;

    /// Whether writing this column needs the board's `Record`, and not only its `Finding`.
    #[inline(always)]
    pub fn needs_record(self) -> bool {
        matches!(self, Self::Claimed | Self::Moves | Self::Step | Self::Reason | Self::Cells)
    }
}
