//! Linux, macOS and their kin.

mod files;
mod mapping;
mod output;
mod paths;
mod process;

pub use self::files::{Mark, folder_id, open_options, read, read_at, reads_to_the_end};
pub use self::mapping::Mapping;
pub use self::output::{copy_permissions, explain, is_descriptor, sync_folder, temporary_builder};
pub use self::paths::{IGNORES_CASE, expand_wildcards, path_from_bytes, with_slashes};
pub use self::process::{address_limit, duplicate, most_open_files, on_interrupt};
