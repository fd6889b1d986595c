//! How Unix systems encode and compare paths.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// Whether names that differ only in case are usually one file.
pub const IGNORES_CASE: bool = cfg!(target_os = "macos");

/// Whether a name in NFC and the same name in NFD are usually one file.
pub const IGNORES_NORMALIZATION: bool = cfg!(target_os = "macos");

/// The reverse of [`OsStr::as_encoded_bytes`].
#[inline]
pub fn path_from_bytes(bytes: &[u8]) -> Cow<'_, Path> {
    Cow::Borrowed(Path::new(OsStr::from_bytes(bytes)))
}

/// A path or a pattern with `/` between its parts.
#[inline]
pub fn with_slashes(path: Cow<'_, str>) -> Cow<'_, str> {
    path
}

/// Expands wildcards in path arguments. On Unix the shell has already done so.
pub fn expand_wildcards(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.to_vec()
}
