//! Expands the paths that a user names into the files to audit, in the order of the report. It enters folders and zip
//! archives, and skips hidden files, files excluded by `--glob`, and the audit's own output.

mod archive;
mod folder;
mod found;
mod globs;
mod lookup;
mod own_files;
mod subfolders;
mod walker;

pub use self::archive::{enclosing_archive, is_archive};
pub use self::found::{Found, STDIN, position_in};
pub use self::globs::{Globs, drive};
pub use self::own_files::{FileId, OwnFiles};
pub use self::subfolders::{subfolders, wrapping_folder};
pub use self::walker::{Selection, Skipped, walk};

/// How many folders a walk keeps open if it reads one file at a time.
pub const FEW_OPEN_FOLDERS: usize = 4;
