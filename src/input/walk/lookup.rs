//! Finds out, before a run begins, whether it would read a given file.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::archive::enclosing_archive;
use super::found::STDIN;
use super::own_files::{FileId, OwnFiles};
use super::walker::{Selection, walk};
use crate::sys::Fingerprint;

impl Selection {
    /// What to call `file` if the run cannot do without it, whatever it holds.
    pub fn essential_input(&self, file: FileId) -> Option<String> {
        let Self { paths, list, own_files, .. } = self;
        let is_at = |path: &Path| {
            Some(file)
                == if path == Path::new(STDIN) { FileId::of_stdin() } else { FileId::at(path) }
        };
        if own_files.key == Some(file) {
            return Some("the key".to_owned());
        } else if list.as_ref().is_some_and(|(list, _)| is_at(list)) {
            return Some("the list of files".to_owned());
        } else if paths.iter().any(|path| path == Path::new(STDIN) && is_at(path)) {
            return Some("standard input".to_owned());
        }
        let ([only], None) = (&paths[..], list) else { return None };
        is_at(only).then(|| format!("the input {}", only.display()))
    }

    /// The path by which an argument or the list of files names `file`.
    pub fn named_input(&mut self, file: FileId) -> anyhow::Result<Option<PathBuf>> {
        self.hold_list()?;
        let mut named = self.paths.iter().cloned().map(Ok).chain(self.listed()?);
        named.find_map(|path| path.map(|path| reaches(&path, file)).transpose()).transpose()
    }

    /// The path by which the run would read `file`, in a folder too.
    pub fn walk_to(&mut self, file: FileId) -> anyhow::Result<Option<PathBuf>> {
        self.hold_list()?;
        let selection =
            Self { archives_as_files: true, own_files: OwnFiles::default(), ..self.clone() };
        let mut reached = None;
        walk(&selection, 0, |found| {
            reached = reaches(&found.path, file);
            if reached.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(reached)
    }
}

/// The path of `file`, if `path` leads to it, or into it as into an archive.
fn reaches(path: &Path, file: FileId) -> Option<PathBuf> {
    let path = enclosing_archive(path).map_or(path, |(archive, _)| archive);
    let may_be = file.may_have(Fingerprint::of(&path.metadata().ok()?));
    (may_be && FileId::at(path) == Some(file)).then(|| path.to_owned())
}
