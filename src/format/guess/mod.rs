//! Working out how a file is written from a *sample*, which is the start of the file.
//!
//! The answer is either a kind of drawn grid or a [`Schema`](super::assemble::schema::Schema), which says how to split the
//! records, which field means what, and how to decode the board or the moves. Whatever the caller has stated by flags
//! is taken as given. The rest is found by trial: the sample is read in each likely way, and the results are scored
//! by the rules of the game.
//!
//! The terms, in the order in which they come up:
//!
//! - A *position* is a board or a list of moves.
//! - A [`place`] is somewhere that positions might be, such as a column, a JSON path or the text after a word in a
//!   log. `table`, `json` and `log` list the places in a sample.
//! - A *candidate* is the best way found to read one place, with its score. [`search`] picks the best candidate.
//! - A [`trial`] is the result of reading the sample in one way, with the same code that will read the file.
//!
//! Start at [`decide`](mod@decide), which has the order of the steps.

mod decide;
mod encoding;
mod groups;
mod json;
mod labels;
mod log;
mod move_list;
mod numbering;
mod place;
mod plausibility;
mod search;
mod split_sample;
mod table;
mod trial;

pub use self::decide::{decide, settings_that_repeat};
pub use self::trial::Trial;
