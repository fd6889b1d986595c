//! Everything that shows results to the user: the CSV reports, the HTML page, the summary of a run, and boards drawn
//! and explained for a terminal. [`Destination`] writes a report or a page to its file.

mod clean;
mod column;
mod counted;
mod destination;
mod drawing;
mod explanation;
mod fact;
mod fields;
mod hints;
mod kept;
mod label;
mod message;
mod move_text;
mod page;
mod picture;
mod report;
mod review_report;
mod solution;
mod summary;
mod totals;

pub use self::clean::Cleaner;
pub use self::column::Column;
pub use self::counted::counted;
pub use self::destination::Destination;
pub use self::drawing::{Drawing, Highlight, Spacing, View};
pub use self::explanation::Explanation;
pub use self::page::{page, test_figure};
pub use self::report::Report;
pub use self::review_report::{ReviewColumn, ReviewReport};
pub use self::summary::Summary;
pub use self::totals::{FIRST_TOTALS_COLUMNS, totals_csv};
