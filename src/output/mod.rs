//! Everything that shows results to the user: the CSV reports, the HTML page, the summary of a run, and boards drawn
//! and explained for a terminal. [`Destination`] writes a report or a page to its file.

mod clean;
mod destination;
mod drawing;
mod explanation;
mod fields;
mod kept;
mod message;
mod page;
mod picture;
mod report;
mod review_report;
mod summary;
mod totals;
mod words;

pub use self::clean::Cleaner;
pub use self::destination::Destination;
pub use self::drawing::{Drawing, Highlight, Spacing, View};
pub use self::explanation::Explanation;
pub use self::page::{page, test_figure};
pub use self::report::Column;
pub use self::report::Report;
pub use self::review_report::{ReviewColumn, ReviewReport};
pub use self::summary::Summary;
pub use self::totals::{FIRST_TOTALS_COLUMNS, totals_csv};
pub use self::words::counted;
pub use self::words::in_moves;
