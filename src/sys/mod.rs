//! All that is bound to an operating system or a processor.

mod memory;

pub use self::memory::{prefer_huge_pages, prefetch};
