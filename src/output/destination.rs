//! Opens the place where a report or a page goes. Output for a regular file is written to a temporary file and
//! renamed at the end, so a run that fails leaves the old file as it was.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

use crate::sys;

/// Linux follows no more links than this.
const MAX_LINKS: usize = 40;

/// The temporary files to remove if the run is interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub enum Destination {
    /// Standard output on a screen, which on Windows takes text rather than bytes.
    Console,
    /// Standard output, a device or a pipe, which cannot be replaced.
    Direct(File),
    /// A temporary file that [`Self::finish`] renames to `target`.
    Replacing { temporary: NamedTempFile, target: PathBuf },
}

impl Destination {
    /// Standard output, without the line buffer that [`io::Stdout`] would put in the way.
    pub fn stdout() -> io::Result<Self> {
        let stdout = io::stdout();
        Ok(if stdout.is_terminal() { Self::Console } else { Self::Direct(sys::duplicate(stdout)?) })
    }

    pub fn file(path: &Path) -> io::Result<Self> {
        // Opening without truncating also finds out whether an old file may be written.
        let old = OpenOptions::new().append(true).open(path);
        let Some(target) = follow_links(path) else { return old.map(Self::Direct) };
        let is_replacing = match old {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Direct(file)),
            Ok(_) => true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(sys::reword_write_error(error, path)),
        };

        static WATCH: Once = Once::new();
        WATCH.call_once(|| sys::on_interrupt(remove_unfinished));
        let (mut unfinished, folder) = (unfinished(), folder_of(&target));
        let mut builder = sys::temporary_builder(is_replacing);
        // tempfile's own message would name a file that the user never asked for.
        let temporary =
            builder.prefix(".fourscan-").suffix(".tmp").tempfile_in(folder).map_err(|error| {
                io::Error::other(match error.kind() {
                    io::ErrorKind::NotFound => {
                        format!("the folder {} does not exist", folder.display())
                    }
                    kind => {
                        format!("cannot make a file in the folder {}: {kind}", folder.display())
                    }
                })
            })?;
        if is_replacing {
            sys::copy_permissions(&target, &temporary)?;
        }
        unfinished.push(temporary.path().to_owned());
        Ok(Self::Replacing { temporary, target })
    }

    /// The file that is being written. `None` for the console.
    pub fn as_file(&self) -> Option<&File> {
        match self {
            Self::Console => None,
            Self::Direct(file) => Some(file),
            Self::Replacing { temporary, .. } => Some(temporary.as_file()),
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.as_file().is_none_or(File::is_terminal)
    }

    /// Puts the new file in place of the old one. Dropping the destination without this call leaves the old file as
    /// it was.
    pub fn finish(self) -> io::Result<()> {
        let Self::Replacing { temporary, target } = self else { return Ok(()) };
        sys::sync_file(temporary.as_file())?;
        temporary
            .persist(&target)
            .map_err(|failure| sys::reword_write_error(failure.error, &target))?;
        sys::sync_folder(folder_of(&target))
    }
}

impl Write for &Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.as_file() {
            Some(mut file) => file.write(bytes),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows symbolic links to the file that a write to `path` would reach, whether or not it exists yet. Returns
/// `None` if the path leads to an open descriptor, as `/dev/stdout` does.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if sys::is_descriptor(&path) {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Some(path)
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files when the run is interrupted. It never releases the lock, so that no new one can
/// be made before the process exits.
fn remove_unfinished() {
    let unfinished = unfinished();
    unfinished.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(unfinished);
}
