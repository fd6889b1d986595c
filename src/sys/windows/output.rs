//! The Windows parts of replacing an output file safely.

use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;

use tempfile::NamedTempFile;
use windows_sys::Win32::Security::{DACL_SECURITY_INFORMATION, GetFileSecurityW, SetFileSecurityW};

const INVALID_FUNCTION: i32 = 1;
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const NOT_SUPPORTED: i32 = 50;

/// Room for a security descriptor, whose ACL has at most 64 KiB.
const DESCRIPTOR_BYTES: u32 = 128 << 10;

/// `NUL`, `CON` and named pipes all resolve to the device namespace.
pub fn is_descriptor(path: &Path) -> bool {
    std::path::absolute(path)
        .is_ok_and(|path| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

pub fn temporary_builder(_: bool) -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

#[allow(unsafe_code)]
pub fn copy_permissions(old: &Path, new: &NamedTempFile) -> io::Result<()> {
    let (old, new) = (wide(old)?, wide(new.path())?);
    let copy = || {
        let mut wanted = descriptor(&old)?;
        // A share may forbid setting an ACL, so one that is already right is left alone.
        if descriptor(&new)? == wanted {
            return Ok(());
        }
        // SAFETY: the name ends in NUL, and `wanted` holds a whole descriptor that the system wrote.
        let is_set = unsafe {
            SetFileSecurityW(new.as_ptr(), DACL_SECURITY_INFORMATION, wanted.as_mut_ptr().cast())
                != 0
        };
        if is_set { Ok(()) } else { Err(io::Error::last_os_error()) }
    };
    ignore_unsupported(copy()).map_err(|error| {
        io::Error::other(format!("cannot give its permissions to the new file: {error}"))
    })
}

/// The security descriptor that has the ACL of the file with this [`wide`] name, padded with zeros.
#[allow(unsafe_code)]
fn descriptor(name: &[u16]) -> io::Result<Vec<u32>> {
    let (mut words, mut needed) = (vec![0u32; DESCRIPTOR_BYTES as usize / size_of::<u32>()], 0);
    // SAFETY: the name ends in NUL, and the buffer is aligned for a descriptor and as long as stated.
    let is_read = unsafe {
        GetFileSecurityW(
            name.as_ptr(),
            DACL_SECURITY_INFORMATION,
            words.as_mut_ptr().cast(),
            DESCRIPTOR_BYTES,
            &mut needed,
        ) != 0
    };
    if is_read { Ok(words) } else { Err(io::Error::last_os_error()) }
}

/// The name of a file that exists, ending in NUL. It is verbatim where possible, which lifts the limit on its length.
fn wide(path: &Path) -> io::Result<Vec<u16>> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    Ok(path.as_os_str().encode_wide().chain([0]).collect())
}

pub fn sync_file(file: &File) -> io::Result<()> {
    ignore_unsupported(file.sync_all())
}

fn ignore_unsupported(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED)) => {
            Ok(())
        }
        result => result,
    }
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
