//! The PATHs that a command is given.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use crate::format::Options;
use crate::input::walk::{STDIN, enclosing_archive, position_in};
use crate::record::Format;

/// Fails if a PATH does not exist. One that cannot be reached for lack of permission passes, and gets an error row later.
pub fn check<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
    let mut has_stdin = false;
    for path in paths {
        if path == Path::new(STDIN) {
            if std::mem::replace(&mut has_stdin, true) {
                bail!("standard input can be read only once");
            }
        } else if let Err(error) = path.metadata()
            && error.kind() != ErrorKind::PermissionDenied
            && enclosing_archive(path).is_none()
        {
            let hint = if path == Path::new("exact") { "; --solve=exact needs its =" } else { "" };
            bail!("cannot find {}: {error}{hint}", path.display());
        }
    }
    Ok(())
}

/// Whether `paths` are positions, such as `4453`, rather than files. If so, `options` are set to read them.
pub fn expect_positions(paths: &[PathBuf], options: &mut Options) -> anyhow::Result<bool> {
    let positions = paths.iter().filter(|path| position_in(path).is_some()).count();
    if positions > 0 {
        ensure!(positions == paths.len(), "give either positions or files, not both");
        (options.format, options.moves_from) = (Some(Format::Moves), Some(1));
    }
    Ok(positions > 0)
}
