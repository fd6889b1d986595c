//! All that is bound to an operating system or a processor. `unix` and `windows` offer the same names.

mod memory;
#[cfg(all(feature = "cli", unix))]
mod unix;
#[cfg(all(feature = "cli", windows))]
mod windows;

pub use self::memory::{prefer_huge_pages, prefetch};
#[cfg(all(feature = "cli", unix))]
pub use self::unix::*;
#[cfg(all(feature = "cli", windows))]
pub use self::windows::*;
