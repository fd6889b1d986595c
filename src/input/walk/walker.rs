//! The walk itself, depth first and by name.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt as _;
use std::path::{Path, PathBuf};

use anyhow::Context;
use walkdir::os::unix::MetadataExt;

use super::archive::{Archive, is_archive};
use super::folder::{self, Handles, Kind, Listing};
use super::found::{Access, Found, STDIN};
use super::globs::{Filter, Globs};
use super::own_files::{OwnFiles, regular_file};
use crate::record::ReadError;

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
        if let Ok(stdin) = same_file::Handle::stdin() {
            self.selection.own_files.claim(&stdin, path)?;
        }
        self.emit(path, Access::Stdin);
        Ok(())
    }

    /// A named file is read whatever its name or kind.
    fn path(&mut self, path: &Path) -> anyhow::Result<()> {
        let (metadata, own_files) = (fs::metadata(path).ok(), &self.selection.own_files);
        if metadata.as_ref().is_some_and(fs::Metadata::is_dir) {
            return self.tree(path);
        }
        let may_be_own =
            metadata.is_some_and(|metadata| own_files.has_inode(metadata.ino() as u32));
        match may_be_own.then(|| regular_file(path)).flatten() {
            Some(file) if own_files.claim(&file, path)? => self.skipped.own_files += 1,
            _ if is_archive(path) && path.is_file() => {
                self.archive(path, File::open(path), &self.selection.globs.below(path)?)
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
        let (filter, own_files) = (self.selection.globs.below(root)?, &self.selection.own_files);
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
            let target = is_link.then(|| folder::metadata(handle, whole));
            let (kind, inode) = match &target {
                Some(Ok(metadata)) => (Kind::of(metadata.file_type()), metadata.ino() as u32),
                _ => (kind, inode),
            };
            let is_selected = filter.admits(whole, kind == Kind::Folder || is_archive(whole));
            match (kind, own_files.has_inode(inode).then(|| regular_file(whole)).flatten()) {
                // The report's temporary file is no concern of the user's.
                (_, Some(file)) if is_hidden && own_files.is_being_written(&file) => {}
                _ if is_hidden && !self.selection.hidden => self.skipped.hidden += 1,
                _ if !is_selected => self.skipped.by_glob += 1,
                (_, Some(file)) if own_files.claim(&file, whole)? => self.skipped.own_files += 1,
                (Kind::Special, _) => self.skipped.special += 1,
                (Kind::Folder, _) if is_link && !self.selection.follow => {
                    self.skipped.linked_folders += 1
                }
                (Kind::Folder, _) => self.descend(&mut levels, &mut path),
                (Kind::File, _) if is_archive(whole) => self.archive(
                    whole,
                    folder::open_file(handle.map(|handle| &**handle), whole),
                    &filter,
                ),
                (Kind::File, _) => self.emit(whole, Access::InFolder(handle.cloned())),
                (Kind::Link, _) => {
                    let cause =
                        target.and_then(Result::err).unwrap_or(io::ErrorKind::NotFound.into());
                    self.emit(
                        whole,
                        Access::Failed(ReadError::io("follow the link", &cause).into()),
                    );
                }
            }
        }
        Ok(())
    }

    fn archive(&mut self, path: &Path, file: io::Result<File>, filter: &Filter) {
        let archive = match file.and_then(Archive::new) {
            Ok(archive) => archive,
            Err(error) => {
                return self
                    .emit(path, Access::Failed(ReadError::io("read the archive", &error).into()));
            }
        };
        for (parts, index) in archive.files() {
            let mut entry = path.to_owned();
            let is_selected = parts.iter().enumerate().all(|(depth, part)| {
                entry.push(part);
                filter.admits(&entry, depth + 1 < parts.len())
            });
            let is_hidden = |part: &String| {
                part == "__MACOSX" || (part.starts_with('.') && !self.selection.hidden)
            };
            match () {
                () if parts.iter().any(is_hidden) => self.skipped.hidden += 1,
                () if !is_selected => self.skipped.by_glob += 1,
                () => self.emit(&entry, Access::InArchive(Box::new(archive.clone()), index)),
            }
        }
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
                self.emit(whole, Access::Failed(ReadError::io("read the folder", &error).into()))
            }
        }
    }
}
