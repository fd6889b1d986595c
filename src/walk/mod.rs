//! From the paths that a user names to the files to audit, in report order.

mod folder;
mod globs;
mod own_files;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use walkdir::os::unix::MetadataExt;

use self::folder::{Handle, Handles, Kind, Listing};
pub use self::globs::Globs;
pub use self::own_files::{FileId, OwnFiles};

/// The name that stands for standard input.
pub const STDIN: &str = "-";

#[derive(Default)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    /// A file of more paths, and the byte that ends each.
    pub list: Option<(PathBuf, u8)>,
    pub globs: Globs,
    pub hidden: bool,
    pub follow: bool,
    pub own_files: OwnFiles,
}

/// A file to audit, or a place where the walk failed.
pub struct Found {
    pub path: PathBuf,
    access: Access,
}

enum Access {
    Stdin,
    ByPath,
    /// Opening by name within an open folder spares the kernel a walk down the whole path.
    InFolder(Option<Arc<Handle>>),
    Failed(String),
}

impl Found {
    /// Whether its folder lists it as a regular file.
    pub fn is_regular(&self) -> bool {
        matches!(self.access, Access::InFolder(_))
    }

    /// The open file, `None` for standard input, or a message.
    pub fn open(&self) -> Result<Option<File>, String> {
        let file = match &self.access {
            Access::Stdin => return Ok(None),
            Access::Failed(message) => return Err(message.clone()),
            Access::ByPath => File::open(&self.path),
            Access::InFolder(handle) => folder::open_file(handle.as_deref(), &self.path),
        };
        file.map(Some).map_err(|error| format!("cannot open the file: {error}"))
    }
}

/// How many entries were passed over, by reason.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    pub hidden: u64,
    pub by_glob: u64,
    pub special: u64,
    pub linked_folders: u64,
    pub link_loops: u64,
    /// The report and the key.
    pub own_files: u64,
}

/// Calls `visit` with each file until it breaks. At most `most_open` folders are held open.
pub fn walk(
    selection: &Selection,
    most_open: usize,
    visit: impl FnMut(Found) -> ControlFlow<()>,
) -> anyhow::Result<Skipped> {
    let mut walker = Walker {
        selection,
        visit,
        handles: Handles::new(most_open),
        skipped: Skipped::default(),
        is_stopped: false,
    };
    for path in &selection.paths {
        walker.argument(path)?;
    }
    if let Some((list, end)) = &selection.list {
        let context = || format!("cannot read the list of files {}", list.display());
        let reader: Box<dyn BufRead> = match list == Path::new(STDIN) {
            true => Box::new(io::stdin().lock()),
            false => Box::new(BufReader::new(File::open(list).with_context(context)?)),
        };
        for (index, entry) in reader.split(*end).enumerate() {
            let entry = entry.with_context(context)?;
            let entry =
                entry.strip_prefix(b"\xef\xbb\xbf").filter(|_| index == 0).unwrap_or(&entry);
            let entry = entry.strip_suffix(b"\r").filter(|_| *end == b'\n').unwrap_or(entry);
            if walker.is_stopped {
                break;
            } else if !entry.is_empty() {
                walker.path(Path::new(OsStr::from_bytes(entry)))?;
            }
        }
    }
    Ok(walker.skipped)
}

struct Walker<'a, V> {
    selection: &'a Selection,
    visit: V,
    handles: Handles,
    skipped: Skipped,
    is_stopped: bool,
}

/// A folder that the walk is in.
struct Level {
    listing: Listing,
    /// The length of its path, up to and with the slash before an entry's name.
    prefix_len: usize,
}

impl<V: FnMut(Found) -> ControlFlow<()>> Walker<'_, V> {
    fn emit(&mut self, path: &Path, access: Access) {
        self.is_stopped =
            self.is_stopped || (self.visit)(Found { path: path.to_owned(), access }).is_break();
    }

    fn argument(&mut self, path: &Path) -> anyhow::Result<()> {
        if path != Path::new(STDIN) {
            return self.path(path);
        }
        self.selection.own_files.check_stdin()?;
        self.emit(path, Access::Stdin);
        Ok(())
    }

    /// A named file is read whatever its name or kind.
    fn path(&mut self, path: &Path) -> anyhow::Result<()> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.tree(path)?,
            Ok(metadata) if self.selection.own_files.claim(FileId::of(&metadata), path)? => {
                self.skipped.own_files += 1
            }
            _ => self.emit(path, Access::ByPath),
        }
        Ok(())
    }

    /// Walks with a stack of its own, so that depth costs neither call frames nor descriptors.
    fn tree(&mut self, root: &Path) -> anyhow::Result<()> {
        let mut path = root.as_os_str().as_bytes().to_vec();
        let mut levels = Vec::new();
        self.descend(&mut levels, &mut path);
        let root_len = path.len();
        while let Some(level) = levels.last_mut().filter(|_| !self.is_stopped) {
            let Some((name, kind, inode)) = level.listing.next() else {
                levels.pop();
                continue;
            };
            let is_hidden = name.starts_with(b".");
            path.truncate(level.prefix_len);
            path.extend_from_slice(name);
            let (whole, handle) = (Path::new(OsStr::from_bytes(&path)), level.listing.handle());

            let is_link = kind == Kind::Link;
            let target = (is_link || self.selection.own_files.has_inode(inode))
                .then(|| folder::metadata(handle, whole));
            let (kind, id) = match &target {
                Some(Ok(metadata)) => (
                    Kind::of(metadata.file_type()),
                    Some(FileId { device: metadata.dev(), inode: metadata.ino() }),
                ),
                _ => (kind, None),
            };
            let is_selected = self.selection.globs.admit(
                whole,
                Path::new(OsStr::from_bytes(&path[root_len..])),
                kind == Kind::Folder,
            );
            match (kind, id) {
                // The report's temporary file is no concern of the user's.
                (_, Some(id)) if is_hidden && self.selection.own_files.is_being_written(id) => {}
                _ if is_hidden && !self.selection.hidden => self.skipped.hidden += 1,
                _ if !is_selected => self.skipped.by_glob += 1,
                (_, Some(id)) if self.selection.own_files.claim(id, whole)? => {
                    self.skipped.own_files += 1
                }
                (Kind::Special, _) => self.skipped.special += 1,
                (Kind::Folder, _) if is_link && !self.selection.follow => {
                    self.skipped.linked_folders += 1
                }
                (Kind::Folder, _) => self.descend(&mut levels, &mut path),
                (Kind::File, _) => self.emit(whole, Access::InFolder(handle.cloned())),
                (Kind::Link, _) => {
                    let cause = target
                        .and_then(Result::err)
                        .map_or_else(String::new, |error| error.to_string());
                    self.emit(whole, Access::Failed(format!("cannot follow the link: {cause}")));
                }
            }
        }
        Ok(())
    }

    /// Enters the folder at `path`, and adds the slash that its entries' paths need.
    fn descend(&mut self, levels: &mut Vec<Level>, path: &mut Vec<u8>) {
        let whole = Path::new(OsStr::from_bytes(path));
        let parent = levels.last().and_then(|level| level.listing.handle());
        match Listing::read(parent, whole, &self.handles, self.selection.follow) {
            Ok(listing)
                if listing.id.is_some()
                    && levels.iter().any(|level| level.listing.id == listing.id) =>
            {
                self.skipped.link_loops += 1
            }
            Ok(listing) => {
                if !path.ends_with(b"/") {
                    path.push(b'/');
                }
                levels.push(Level { listing, prefix_len: path.len() });
            }
            Err(error) => {
                self.emit(whole, Access::Failed(format!("cannot read the folder: {error}")))
            }
        }
    }
}
