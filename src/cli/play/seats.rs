//! The two disc colours, and which of them are played by a person.

use crate::board::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Colour {
    Red,
    Yellow,
}

impl Colour {
    /// The colour of `player`. Red starts.
    pub fn of(player: Player) -> Self {
        [Self::Red, Self::Yellow][player]
    }

    pub fn player(self) -> Player {
        Player::BOTH[self as usize]
    }

    pub fn letter(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Yellow => 'Y',
        }
    }
}

/// Who is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    /// One person plays this colour, and the computer plays the other.
    Against(Colour),
    TwoPlayers,
}

impl Seats {
    pub fn is_person(self, player: Player) -> bool {
        self == Self::TwoPlayers || self == Self::Against(Colour::of(player))
    }
}
