//! Who plays which colour.

use crate::board::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Disk {
    Red,
    Yellow,
}

impl Disk {
    /// Red starts.
    pub fn of(player: Player) -> Self {
        [Self::Red, Self::Yellow][player]
    }

    pub fn letter(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Yellow => 'Y',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    /// The person has this disk, and the computer the other.
    Against(Disk),
    TwoPlayers,
}

impl Seats {
    pub fn is_person(self, player: Player) -> bool {
        self == Self::TwoPlayers || self == Self::Against(Disk::of(player))
    }
}
