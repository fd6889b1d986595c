//! Working out from a sample whatever the caller has not said about a file.
//!
//! A guess is a [`Schema`](super::schema::Schema) that the caller could have given as flags, and it is tried by
//! reading the sample with it. [`decide`](mod@decide) has the order of the steps. [`search`] lists each [`place`] that might
//! hold boards, and a [`candidate`] is the best reading of one place.

mod advice;
mod candidate;
mod decide;
mod encoding;
mod groups;
mod header;
mod json;
mod json_shape;
mod labels;
mod log;
mod move_list;
mod names;
mod numbering;
mod pieces;
mod place;
mod repeat;
mod search;
mod table;
mod template;
mod trial;

pub use self::advice::Remedies;
pub use self::decide::decide;
pub use self::repeat::settings_that_repeat;
pub use self::trial::Trial;
