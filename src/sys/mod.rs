//! All that is bound to an operating system or a processor.

mod memory;
#[cfg(feature = "cli")]
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;

pub use self::memory::{has_memory, prefer_huge_pages, prefetch};
#[cfg(feature = "cli")]
pub use self::platform::{
    files::{Mark, folder_id, open_options, read, read_at, reads_to_the_end},
    mapping::Mapping,
    output::{copy_permissions, explain, is_descriptor, sync_folder, temporary_builder},
    paths::{IGNORES_CASE, IGNORES_NORMALIZATION, expand_wildcards, path_from_bytes, with_slashes},
    process::{address_limit, duplicate, most_open_files, on_interrupt},
};
