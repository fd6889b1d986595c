//! Where output goes. A file is replaced only once its successor is whole.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use tempfile::NamedTempFile;

/// Linux follows no more links than this.
const MOST_LINKS: usize = 40;

/// The temporary files to remove if the run is interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub enum Destination {
    /// Standard output, a device or a pipe, which cannot be replaced.
    Direct(File),
    Replacing {
        temporary: NamedTempFile,
        target: PathBuf,
    },
}

impl Destination {
    /// Standard output, without the line buffer that [`io::Stdout`] would put in the way.
    pub fn stdout() -> io::Result<Self> {
        Ok(Self::Direct(io::stdout().as_fd().try_clone_to_owned()?.into()))
    }

    pub fn file(path: &Path) -> io::Result<Self> {
        // Opening without truncating also finds out whether an old file may be written.
        let old = match OpenOptions::new().append(true).open(path) {
            Ok(file) => Some((file.metadata()?, file)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = match (follow_links(path), old.as_ref()) {
            (Some(target), None) => target,
            (Some(target), Some((metadata, _))) if metadata.is_file() => target,
            (_, _) => {
                return old
                    .map(|(_, file)| Self::Direct(file))
                    .ok_or_else(|| io::ErrorKind::NotFound.into());
            }
        };

        remove_unfinished_on_interrupt();
        let mut unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let mode = old.as_ref().map_or(0o666, |(metadata, _)| metadata.mode() & 0o7777);
        let mut builder = tempfile::Builder::new();
        builder.prefix(".fourscan-").suffix(".tmp").permissions(Permissions::from_mode(mode));
        // tempfile's own message would name a file that the user never asked for.
        let temporary =
            builder.tempfile_in(folder).map_err(|error| io::Error::from(error.kind()))?;
        if let Some((metadata, _)) = old {
            // Only root may give a file away; for anyone else it is already theirs.
            let _ = std::os::unix::fs::fchown(
                temporary.as_file(),
                Some(metadata.uid()),
                Some(metadata.gid()),
            );
            temporary.as_file().set_permissions(metadata.permissions())?;
        }
        unfinished.push(temporary.path().to_owned());
        Ok(Self::Replacing { temporary, target })
    }

    /// The file that is being written.
    pub fn as_file(&self) -> &File {
        match self {
            Self::Direct(file) => file,
            Self::Replacing { temporary, .. } => temporary.as_file(),
        }
    }

    pub fn write_all(&self, bytes: &[u8]) -> io::Result<()> {
        self.as_file().write_all(bytes)
    }

    /// Puts the new file in the old one's place. Dropping it instead leaves the old one as it was.
    pub fn finish(self) -> io::Result<()> {
        if let Self::Replacing { temporary, target } = self {
            temporary.as_file().sync_all()?;
            temporary.persist(target)?;
        }
        Ok(())
    }
}

/// The file that writing to `path` reaches, whether or not it exists yet.
/// `None` if that is an open descriptor, as with `/dev/stdout`, which has to be written as it is.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/proc") || path.starts_with("/dev/fd") {
            return None;
        }
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Some(path)
}

fn remove_unfinished_on_interrupt() {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| {
        // With SIGXFSZ caught, passing the file size limit is a write error like a full disk.
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else { return };
        std::thread::spawn(move || {
            for signal in signals.forever().filter(|signal| *signal != SIGXFSZ) {
                let unfinished = UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
                for path in &*unfinished {
                    let _ = fs::remove_file(path);
                }
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    });
}
