//! What comes out: the CSV report, the page, where they go, and boards drawn for a terminal.

mod column;
mod destination;
mod drawing;
mod explanation;
mod fields;
mod label;
mod message;
mod page;
mod picture;
mod report;
mod solution;
mod story;
mod summary;
mod totals;

pub use self::column::Column;
pub use self::destination::Destination;
pub use self::drawing::{Drawing, Mark, Spacing, View};
pub use self::explanation::Explanation;
pub use self::page::{MOST_CARDS, audit_page};
pub use self::report::{Report, header_of};
pub use self::summary::Summary;
pub use self::totals::{is_totals, totals_csv};
