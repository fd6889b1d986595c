//! The search behind the levels that can be beaten, which looks so far ahead and then estimates.

mod search;
mod state;
mod table;

pub use self::search::{Effort, best_column, best_columns};
pub use self::state::with_state;
