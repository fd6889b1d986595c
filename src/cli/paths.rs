//! The PATHs that a command is given.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::bail;

use crate::input::walk::{STDIN, archive_around};

/// Fails on one that does not exist. One that may be there, but is out of reach, fails later and by itself.
pub fn check<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
    let mut has_stdin = false;
    for path in paths {
        if path == Path::new(STDIN) {
            if std::mem::replace(&mut has_stdin, true) {
                bail!("standard input can be read only once");
            }
        } else if let Err(error) = path.metadata()
            && error.kind() != ErrorKind::PermissionDenied
            && archive_around(path).is_none()
        {
            let hint = if path == Path::new("exact") { "; --solve=exact needs its =" } else { "" };
            bail!("cannot find {}: {error}{hint}", path.display());
        }
    }
    Ok(())
}
