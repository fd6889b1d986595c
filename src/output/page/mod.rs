//! The HTML pages that `--html` writes for an audit and for a review. Each page is one file that needs no network,
//! and can be read without colour.

mod audit;
mod board;
mod card;
mod colours;
mod game;
mod layout;
mod review;

pub use self::audit::{MAX_CARDS, audit_page};
pub use self::card::card;
pub use self::game::game_card;
pub use self::review::{MAX_GAMES, review_page};
