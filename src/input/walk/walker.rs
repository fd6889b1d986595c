//! Walks the named paths depth first, with each folder's entries sorted by name, and passes each file to a callback.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Context;

use super::archive::{
    self, Directory, RecentArchives, enclosing_archive, is_archive, is_hidden_entry,
};
use super::folder::{self, EntryKind, Handles, Listing};
use super::found::{Access, Found, STDIN, position_in};
use super::globs::{Filter, Globs};
use super::own_files::OwnFiles;
use crate::record::ReadError;
use crate::sys::{Fingerprint, path_from_bytes};

const UTF_8_BOM: &[u8] = b"\xef\xbb\xbf";

/// Which files to audit, as the command line says.
#[derive(Clone, Default)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    /// A file that lists more paths, and the byte that ends each path in it: a newline or NUL.
    pub list: Option<(PathBuf, u8)>,
    /// The bytes of the list, once [`Self::hold_list`] has read it.
    pub held_list: Option<Arc<Vec<u8>>>,
    pub globs: Globs,
    /// Whether to include hidden files and folders.
    pub hidden: bool,
    /// Whether to follow the symbolic links that are in a folder or in the list.
    pub follow: bool,
    /// Whether a zip archive is passed on as one file, instead of being entered like a folder.
    pub archives_as_files: bool,
    pub own_files: OwnFiles,
    /// Whether the paths are positions, such as `4453`, rather than files.
    pub has_positions: bool,
}

impl Selection {
    /// Reads a list that comes through a pipe into memory, so that it can be gone through more than once.
    pub fn hold_list(&mut self) -> anyhow::Result<()> {
        if let (Some((list, _)), None) = (&self.list, &self.held_list)
            && (list == Path::new(STDIN) || !list.is_file())
        {
            let mut bytes = Vec::new();
            open_list(list)
                .and_then(|mut list| list.read_to_end(&mut bytes))
                .with_context(|| cannot_read_list(list))?;
            self.held_list = Some(bytes.into());
        }
        Ok(())
    }

    /// The paths in the list of files, if there is one.
    pub fn listed(&self) -> anyhow::Result<impl Iterator<Item = anyhow::Result<PathBuf>>> {
        let (list, end) = self.list.clone().unwrap_or_default();
        let reader: Box<dyn BufRead> = match (&self.list, &self.held_list) {
            (None, _) => Box::new(io::empty()),
            (_, Some(bytes)) => Box::new(&bytes[..]),
            (_, None) => open_list(&list).with_context(|| cannot_read_list(&list))?,
        };
        let paths = reader.split(end).enumerate().map(move |(index, entry)| {
            let entry = entry.with_context(|| cannot_read_list(&list))?;
            let entry = entry.strip_prefix(UTF_8_BOM).filter(|_| index == 0).unwrap_or(&entry);
            let entry = entry.strip_suffix(b"\r").filter(|_| end == b'\n').unwrap_or(entry);
            Ok((!entry.is_empty()).then(|| path_from_bytes(entry).into_owned()))
        });
        Ok(paths.filter_map(Result::transpose))
    }
}

fn open_list(list: &Path) -> io::Result<Box<dyn BufRead>> {
    if list == Path::new(STDIN) {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(BufReader::new(File::open(list)?)))
}

fn cannot_read_list(list: &Path) -> String {
    format!("cannot read the list of files {}", list.display())
}

/// How many entries were passed over, by reason.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skipped {
    pub hidden: u64,
    pub by_glob: u64,
    pub special: u64,
    pub link_loops: u64,
    /// The report and the key.
    pub own_files: u64,
}

/// Calls `visit` with each file until it returns `Break`. At most `most_open` folders are held open, and a quarter as
/// many archives.
pub fn walk(
    selection: &Selection,
    most_open: usize,
    mut visit: impl FnMut(Found) -> ControlFlow<()>,
) -> anyhow::Result<Skipped> {
    let mut walker = Walker {
        selection,
        visit: &mut visit,
        handles: Handles::new(most_open),
        archives: RecentArchives::new(most_open / 4),
        skipped: Skipped::default(),
        is_stopped: false,
    };
    for path in &selection.paths {
        walker.walk_argument(path)?;
    }
    for path in selection.listed()? {
        if walker.is_stopped {
            break;
        }
        walker.walk_listed(&path?)?;
    }
    Ok(walker.skipped)
}

struct Walker<'a> {
    selection: &'a Selection,
    visit: &'a mut dyn FnMut(Found) -> ControlFlow<()>,
    handles: Handles,
    archives: RecentArchives,
    skipped: Skipped,
    is_stopped: bool,
}

/// A folder that the walk is in.
struct OpenFolder {
    listing: Listing,
    /// The length in bytes of the folder's path, including the slash before an entry's name.
    prefix_len: usize,
}

impl Walker<'_> {
    fn emit(&mut self, path: &Path, access: Access) {
        self.is_stopped =
            self.is_stopped || (self.visit)(Found { path: path.to_owned(), access }).is_break();
    }

    fn fail(&mut self, path: &Path, action: &'static str, cause: &io::Error) {
        let cause = io::Error::new(cause.kind(), cause.to_string());
        self.emit(path, Access::Failed(ReadError::io(action, cause).into()));
    }

    /// Whoever made a link may have pointed it at a file that only the user can read.
    fn refuse_link(&mut self, path: &Path) {
        let cause = io::Error::other("it could lead to any file, so it needs --follow");
        self.fail(path, "follow the link", &cause);
    }

    fn walk_argument(&mut self, path: &Path) -> anyhow::Result<()> {
        if self.selection.has_positions
            && let Some(moves) = position_in(path)
        {
            self.emit(path, Access::Position(moves.to_owned()));
            return Ok(());
        } else if path != Path::new(STDIN) {
            return self.walk_path(path);
        }
        self.emit(path, Access::Stdin);
        Ok(())
    }

    /// Handles a path in the list of files. A list is mostly made by searching folders, so its links are like theirs.
    fn walk_listed(&mut self, path: &Path) -> anyhow::Result<()> {
        if self.selection.follow || !path.is_symlink() {
            return self.walk_path(path);
        }
        self.refuse_link(path);
        Ok(())
    }

    /// Handles a path that the user named. Such a file is read even if it is hidden, special or excluded by a glob.
    fn walk_path(&mut self, path: &Path) -> anyhow::Result<()> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.walk_folder(path)?,
            Ok(metadata) => self.walk_file(path, &metadata, path)?,
            Err(cause) if path.is_symlink() => self.fail(path, "follow the link", &cause),
            Err(_) => match enclosing_archive(path) {
                Some((archive, metadata)) => self.walk_file(archive, &metadata, path)?,
                None => self.emit(path, Access::ByPath),
            },
        }
        Ok(())
    }

    /// Handles the named `path`. `file` is the file on disk: `path` itself, or the archive that `path` leads into.
    fn walk_file(&mut self, file: &Path, metadata: &Metadata, path: &Path) -> anyhow::Result<()> {
        let Selection { own_files, globs, .. } = self.selection;
        match own_files.find(file, Some(Fingerprint::of(metadata))) {
            Some(_) => self.skipped.own_files += 1,
            _ if is_archive(file) && metadata.is_file() => self.walk_archive(
                file,
                path,
                &|| Directory::read(File::open(file)?),
                &globs.below(path)?,
            ),
            _ => self.emit(path, Access::ByPath),
        }
        Ok(())
    }

    /// Visits everything below `root`. It keeps an explicit stack, so a deep tree exhausts neither the call stack nor
    /// the file descriptors.
    fn walk_folder(&mut self, root: &Path) -> anyhow::Result<()> {
        let mut levels = Vec::new();
        let mut path = self.descend(&mut levels, root).unwrap_or_default();
        let (filter, own_files) = (self.selection.globs.below(root)?, &self.selection.own_files);
        while let Some(level) = levels.last_mut().filter(|_| !self.is_stopped) {
            let Some((entry, name)) = level.listing.next() else {
                levels.pop();
                continue;
            };
            path.truncate(level.prefix_len);
            path.extend_from_slice(name);
            let decoded_path = path_from_bytes(&path);
            let (entry_path, handle) = (&*decoded_path, level.listing.handle());

            let (is_link, is_hidden) = (entry.kind == EntryKind::Link, entry.is_hidden);
            let target = is_link.then(|| folder::metadata(handle, entry_path));
            let (kind, fingerprint) = match &target {
                Some(Ok(metadata)) => (EntryKind::of(metadata.file_type()), None),
                _ => (entry.kind, Some(entry.fingerprint)),
            };
            let is_selected =
                filter.admits(entry_path, kind == EntryKind::Folder || is_archive(entry_path));
            match (kind, own_files.find(entry_path, fingerprint)) {
                // The report's temporary file is not counted as skipped, because the user never sees it.
                (_, Some(file)) if is_hidden && own_files.being_written.contains(&file) => {}
                _ if is_hidden && !self.selection.hidden => self.skipped.hidden += 1,
                _ if !is_selected => self.skipped.by_glob += 1,
                (_, Some(_)) => self.skipped.own_files += 1,
                _ if is_link && !self.selection.follow => self.refuse_link(entry_path),
                (EntryKind::Special, _) => self.skipped.special += 1,
                (EntryKind::Folder, _) => {
                    if let Some(inside) = self.descend(&mut levels, entry_path) {
                        path = inside;
                    }
                }
                (EntryKind::File, _) if is_archive(entry_path) => self.walk_archive(
                    entry_path,
                    entry_path,
                    &|| {
                        Directory::read(folder::open_file(
                            handle.map(|handle| &**handle),
                            entry_path,
                        )?)
                    },
                    &filter,
                ),
                (EntryKind::File, _) => {
                    self.emit(entry_path, Access::InFolder { handle: handle.cloned(), is_link })
                }
                (EntryKind::Link, _) => {
                    let cause =
                        target.and_then(Result::err).unwrap_or(io::ErrorKind::NotFound.into());
                    self.fail(entry_path, "follow the link", &cause);
                }
            }
        }
        Ok(())
    }

    /// Visits the entries of the archive at `path` that are at or below `wanted`. `wanted` is `path` itself, or a
    /// path inside it such as `class.zip/ann`.
    fn walk_archive(
        &mut self,
        path: &Path,
        wanted: &Path,
        read: &dyn Fn() -> io::Result<Directory>,
        filter: &Filter,
    ) {
        if self.selection.archives_as_files {
            return self.emit(wanted, Access::ByPath);
        }
        let named: Vec<_> = wanted.iter().skip(path.iter().count()).collect();
        let directory = match named[..] {
            [] => read().map(Rc::new),
            _ => self.archives.directory(path, read),
        };
        let directory = match directory {
            Ok(directory) => directory,
            Err(error) => return self.fail(path, "read the archive", &error),
        };
        // `wanted` may be an inner archive, or lead into one.
        for depth in (1..=named.len()).filter(|depth| is_archive(named[depth - 1].as_ref())) {
            if let [(parts, inner), ..] = directory.files_at(&named[..depth])
                && parts.len() == depth
            {
                let inner_path = wanted.ancestors().nth(named.len() - depth).unwrap_or(wanted);
                return self.walk_archive(inner_path, wanted, &|| Directory::inside(inner), filter);
            }
        }
        let files = directory.files_at(&named);
        for (parts, file) in files {
            let parts = &parts[named.len()..];
            let mut entry = wanted.to_owned();
            let is_selected = parts.iter().enumerate().all(|(depth, part)| {
                archive::push(&mut entry, part);
                filter.admits(&entry, depth + 1 < parts.len() || is_archive(&entry))
            });
            let is_hidden = |part: &String| is_hidden_entry(part, self.selection.hidden);
            if parts.iter().any(is_hidden) {
                self.skipped.hidden += 1;
            } else if !is_selected {
                self.skipped.by_glob += 1;
            } else if is_archive(&entry) && !self.is_stopped {
                self.walk_archive(&entry, &entry, &|| Directory::inside(file), filter);
            } else {
                self.emit(&entry, Access::InArchive(Box::new(file.clone())));
            }
        }
        if let Some(damage) = &directory.damage {
            self.fail(path, "read the archive", damage);
        } else if files.is_empty() && !named.is_empty() {
            self.fail(wanted, "open the file", &io::Error::other("the archive has no such entry"));
        }
    }

    /// Lists the folder at `path` and pushes it on `levels`. Returns its path with a trailing slash, or `None` if it
    /// cannot be read or is a link loop.
    fn descend(&mut self, levels: &mut Vec<OpenFolder>, path: &Path) -> Option<Vec<u8>> {
        let parent = levels.last().and_then(|level| level.listing.handle());
        let listing = Listing::read(parent, path, &self.handles, self.selection.follow)
            .inspect_err(|error| self.fail(path, "read the folder", error))
            .ok()?;
        if listing.id.is_some() && levels.iter().any(|level| level.listing.id == listing.id) {
            self.skipped.link_loops += 1;
            return None;
        }
        let prefix = path.join("").into_os_string().into_encoded_bytes();
        levels.push(OpenFolder { listing, prefix_len: prefix.len() });
        Some(prefix)
    }
}
