//! All code that is specific to an operating system or a processor, and all unsafe code. The `unix` and `windows`
//! folders define the same names, and one of them is compiled as `platform`.

#[cfg(feature = "cli")]
mod interrupt;
mod memory;
#[cfg(feature = "cli")]
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;

#[cfg(feature = "cli")]
pub use self::interrupt::on_interrupt;
#[cfg(feature = "cli")]
pub use self::memory::SMALL_COPY_BYTES;
pub use self::memory::{has_memory, prefer_huge_pages, prefetch};
#[cfg(feature = "cli")]
pub use self::platform::{
    files::{Fingerprint, folder_id, open_options, read, read_at, short_read_means_eof},
    files::{IGNORES_CASE, IGNORES_NORMALIZATION, expand_wildcards, path_from_bytes, with_slashes},
    mapping::Mapping,
    output::{
        copy_permissions, is_descriptor, reword_write_error, sync_file, sync_folder,
        temporary_builder,
    },
    process::{address_limit, duplicate, most_open_files, suspend, understands_ansi},
};
