//! The kernel: SIMD code that finds lines, disc counts and floating discs in one pass over a clean grid.
//!
//! A clean grid is lines of equal length that hold `.` and at most two letters. The kernel turns its
//! bytes into one set of bits per letter. Line ends stay in as guard bits that no player owns, so a
//! run found by taking equal steps never wraps round an edge.

mod bands;
mod long_lines;
#[cfg(any(test, feature = "internals"))]
pub mod plain;
mod planes;
mod scan;
mod scanner;
#[cfg(test)]
mod tests;
mod vector;
mod word;

pub use self::scan::Bytes;
pub use self::scan::{GridLayout, LineEnding, Scan};
pub use self::scanner::{Scanner, scan};
