//! The Windows parts of replacing an output file safely. A new file inherits its permissions from its folder.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;

/// `NUL`, `CON` and named pipes all resolve to the device namespace.
pub fn is_descriptor(path: &Path) -> bool {
    std::path::absolute(path)
        .is_ok_and(|path| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

pub fn temporary_builder(_: Option<&Metadata>) -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

pub fn copy_permissions(_: &Metadata, _: &File) -> io::Result<()> {
    Ok(())
}

/// Windows has no such call: NTFS logs a rename by itself.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn reword_write_error(error: io::Error, path: &Path) -> io::Error {
    let is_writable = || path.metadata().is_ok_and(|file| !file.permissions().readonly());
    let cause = match error.raw_os_error() {
        Some(ACCESS_DENIED) if path.is_dir() => "Is a directory",
        Some(SHARING_VIOLATION) => {
            "it is open in another program, such as a spreadsheet; close it there"
        }
        Some(ACCESS_DENIED) if is_writable() => {
            "access is denied; if it is open in another program, such as a spreadsheet, close it there"
        }
        _ => return error,
    };
    io::Error::new(error.kind(), cause)
}
