//! Pages to look at in a browser. Each is one file that needs no network, and reads well without colour.

mod audit;
mod board;
mod card;
mod colours;
mod game;
mod layout;
mod review;

pub use self::audit::{MOST_CARDS, audit_page};
pub use self::card::card;
pub use self::game::game_card;
pub use self::review::{MOST_GAMES, review_page};
