//! Tables with a board per row, as data sets are published.

mod header;
mod reader;
mod row;
mod schema;

pub use self::row::is_title;
pub use self::schema::Schema;
