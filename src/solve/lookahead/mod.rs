//! The heuristic search behind every level but the perfect one. It looks a limited number of moves ahead and estimates
//! the positions there. It is separate from the exact solver.

mod search;
mod state;
mod table;

pub use self::search::{Effort, best_column, best_columns};
pub use self::state::with_state;
