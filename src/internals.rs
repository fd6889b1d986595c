//! For this repository's tests, benchmarks and fuzz targets. Any of it may change in any release.

pub use crate::audit::probe::{audited_rows, tolerant_rows};
pub use crate::board::{Board, Coord, Player, Size};
pub use crate::detect::plain::first_lines;
pub use crate::detect::scan;
pub use crate::format::{Format, Options};
pub use crate::game::{Game, Rules};
pub use crate::key::Key;
pub use crate::legality::{Legality, decide};
pub use crate::opponent::matches::{Contestant, play_match};
pub use crate::opponent::{Level, Prospect, hint};
pub use crate::play::SavedGame;
pub use crate::testing::{Dice, lineless, random_game};
