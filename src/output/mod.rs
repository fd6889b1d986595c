//! What comes out: the CSV report, the page, where they go, and boards drawn for a terminal.

mod column;
mod destination;
mod drawing;
mod explanation;
mod fields;
mod kept;
mod label;
mod message;
mod page;
mod picture;
mod report;
mod review_report;
mod solution;
mod story;
mod summary;
mod totals;

pub use self::column::Column;
pub use self::destination::Destination;
pub use self::drawing::{Drawing, Highlight, Spacing, View};
pub use self::explanation::Explanation;
pub use self::page::{MOST_CARDS, MOST_GAMES, audit_page, review_page};
pub use self::report::{Report, header_of};
pub use self::review_report::{ReviewColumn, ReviewReport};
pub use self::summary::{Summary, counted};
pub use self::totals::{is_totals_or_review, totals_csv};
