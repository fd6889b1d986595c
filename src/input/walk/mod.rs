//! From the paths that a user names to the files to audit, in report order.

mod archive;
mod entry_name;
mod folder;
mod found;
mod globs;
mod own_files;
mod subfolders;
mod walker;

pub use self::archive::{archive_around, is_archive};
pub use self::found::{Found, STDIN, position_in};
pub use self::globs::{Globs, drive};
pub use self::own_files::{FileId, Holding, OwnFiles};
pub use self::subfolders::{subfolders, wrapping_folder};
pub use self::walker::{Selection, Skipped, walk};
