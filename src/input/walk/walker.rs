//! The walk itself, depth first and by name.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::archive::{Directory, archive_around, is_archive, is_hidden_entry};
use super::folder::{self, EntryKind, Handles, Listing};
use super::found::{Access, Found, STDIN, position_in};
use super::globs::{Filter, Globs};
use super::own_files::{FileId, OwnFiles, Reach};
use crate::record::ReadError;
use crate::sys::{Mark, path_from_bytes};

#[derive(Default)]
pub struct Selection {
    pub paths: Vec<PathBuf>,
    /// A file of more paths, and the byte that ends each.
    pub list: Option<(PathBuf, u8)>,
    pub globs: Globs,
    pub hidden: bool,
    pub follow: bool,
    /// Whether an archive is one file, rather than a folder.
    pub keeps_archives_shut: bool,
    pub own_files: OwnFiles,
    /// Whether the paths are positions, such as `4453`, rather than files.
    pub has_positions: bool,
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
                walker.path(&path_from_bytes(entry), Reach::Named)?;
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
struct OpenFolder {
    listing: Listing,
    /// The length of its path, up to and with the slash before an entry's name.
    prefix_len: usize,
}

impl<V: FnMut(Found) -> ControlFlow<()>> Walker<'_, V> {
    fn emit(&mut self, path: &Path, access: Access) {
        self.is_stopped =
            self.is_stopped || (self.visit)(Found { path: path.to_owned(), access }).is_break();
    }

    fn fail(&mut self, path: &Path, action: &'static str, cause: &io::Error) {
        self.emit(path, Access::Failed(ReadError::io(action, cause).into()));
    }

    fn argument(&mut self, path: &Path) -> anyhow::Result<()> {
        let is_alone = self.selection.paths.len() == 1 && self.selection.list.is_none();
        if let Some(moves) = self.selection.has_positions.then(|| position_in(path)).flatten() {
            self.emit(path, Access::Position(moves.to_owned()));
            return Ok(());
        } else if path != Path::new(STDIN) {
            return self.path(path, if is_alone { Reach::Alone } else { Reach::Named });
        }
        if let Some(stdin) = FileId::of_stdin() {
            self.selection.own_files.claim(&stdin, path, Reach::Alone)?;
        }
        self.emit(path, Access::Stdin);
        Ok(())
    }

    /// A named file is read whatever its name or kind.
    fn path(&mut self, path: &Path, reach: Reach) -> anyhow::Result<()> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.tree(path)?,
            Ok(metadata) => self.file(path, &metadata, path, reach)?,
            Err(cause) if path.is_symlink() => self.fail(path, "follow the link", &cause),
            Err(_) => match archive_around(path) {
                Some((archive, metadata)) => self.file(archive, &metadata, path, reach)?,
                None => self.emit(path, Access::ByPath),
            },
        }
        Ok(())
    }

    /// Takes `path`, which is `file` or lies in that archive.
    fn file(
        &mut self,
        file: &Path,
        metadata: &Metadata,
        path: &Path,
        reach: Reach,
    ) -> anyhow::Result<()> {
        let Selection { own_files, globs, .. } = self.selection;
        match own_files.suspect(file, Some(Mark::of(metadata))) {
            Some(id) if own_files.claim(&id, file, reach)? => self.skipped.own_files += 1,
            _ if is_archive(file) && metadata.is_file() => {
                self.archive(file, path, File::open(file), &globs.below(path)?)
            }
            _ => self.emit(path, Access::ByPath),
        }
        Ok(())
    }

    /// Walks with a stack of its own, so that depth costs neither call frames nor descriptors.
    fn tree(&mut self, root: &Path) -> anyhow::Result<()> {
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
            let spelt = path_from_bytes(&path);
            let (whole, handle) = (&*spelt, level.listing.handle());

            let (is_link, is_hidden) = (entry.kind == EntryKind::Link, entry.is_hidden);
            let target = is_link.then(|| folder::metadata(handle, whole));
            let (kind, mark) = match &target {
                Some(Ok(metadata)) => (EntryKind::of(metadata.file_type()), None),
                _ => (entry.kind, Some(entry.mark)),
            };
            let is_selected = filter.admits(whole, kind == EntryKind::Folder || is_archive(whole));
            match (kind, own_files.suspect(whole, mark)) {
                // The report's temporary file is no concern of the user's.
                (_, Some(file)) if is_hidden && own_files.being_written.contains(&file) => {}
                _ if is_hidden && !self.selection.hidden => self.skipped.hidden += 1,
                _ if !is_selected => self.skipped.by_glob += 1,
                (_, Some(file)) if own_files.claim(&file, whole, Reach::InFolder)? => {
                    self.skipped.own_files += 1
                }
                (EntryKind::Special, _) => self.skipped.special += 1,
                (EntryKind::Folder, _) if is_link && !self.selection.follow => {
                    self.skipped.linked_folders += 1
                }
                (EntryKind::Folder, _) => {
                    if let Some(inside) = self.descend(&mut levels, whole) {
                        path = inside;
                    }
                }
                (EntryKind::File, _) if is_archive(whole) => self.archive(
                    whole,
                    whole,
                    folder::open_file(handle.map(|handle| &**handle), whole),
                    &filter,
                ),
                (EntryKind::File, _) => {
                    self.emit(whole, Access::InFolder { handle: handle.cloned(), is_link })
                }
                (EntryKind::Link, _) => {
                    let cause =
                        target.and_then(Result::err).unwrap_or(io::ErrorKind::NotFound.into());
                    self.fail(whole, "follow the link", &cause);
                }
            }
        }
        Ok(())
    }

    /// Takes the entries at or below `wanted`, which is `path` or lies in it.
    fn archive(&mut self, path: &Path, wanted: &Path, file: io::Result<File>, filter: &Filter) {
        if self.selection.keeps_archives_shut {
            return self.emit(wanted, Access::ByPath);
        }
        let Directory { files, damage, .. } = match file.and_then(Directory::read) {
            Ok(directory) => directory,
            Err(error) => return self.fail(path, "read the archive", &error),
        };
        let named: Vec<_> = wanted.iter().skip(path.iter().count()).collect();
        let mut is_found = named.is_empty();
        for (parts, file) in files {
            let Some((start, parts)) = parts.split_at_checked(named.len()) else { continue };
            if !named.iter().zip(start).all(|(name, part)| **name == **part) {
                continue;
            }
            is_found = true;
            let mut entry = wanted.to_owned();
            let is_selected = parts.iter().enumerate().all(|(depth, part)| {
                entry.push(part);
                filter.admits(&entry, depth + 1 < parts.len())
            });
            let is_hidden = |part: &String| is_hidden_entry(part, self.selection.hidden);
            if parts.iter().any(is_hidden) {
                self.skipped.hidden += 1;
            } else if is_selected {
                self.emit(&entry, Access::InArchive(Box::new(file)));
            } else {
                self.skipped.by_glob += 1;
            }
        }
        if let Some(damage) = damage {
            self.fail(path, "read the archive", &damage);
        } else if !is_found {
            self.fail(wanted, "open the file", &io::Error::other("the archive has no such entry"));
        }
    }

    /// Enters the folder at `path`, and gives what its entries' paths start with.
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
