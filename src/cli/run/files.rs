//! The flags that choose the files of an audit, and `--files`, which lists them.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::ArgGroup;

use crate::cli::paths;
use crate::input::escape;
use crate::input::walk::{self, FileId, Globs, OwnFiles, Selection};
use crate::sys;

#[derive(clap::Args)]
#[command(group(ArgGroup::new("lists").args(["files_from", "files"]).multiple(true)))]
pub struct FileFlags {
    /// Files, folders, or - for standard input [default: the current folder]
    #[arg(value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,

    /// In folders, take only files that match; !GLOB leaves out files and folders. The last match decides
    #[arg(short, long, help_heading = "Choosing files")]
    glob: Vec<String>,

    /// Take files and folders whose names start with a dot
    #[arg(long, help_heading = "Choosing files")]
    hidden: bool,

    /// Follow the symbolic links that are in folders or in --files-from
    #[arg(short = 'L', long, help_heading = "Choosing files")]
    follow: bool,

    /// Take more PATHs from FILE, one per line; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Choosing files")]
    files_from: Option<PathBuf>,

    /// List the files that would be audited, for --files-from, and audit none
    #[arg(long, conflicts_with_all = ["output", "html"], help_heading = "Choosing files")]
    pub files: bool,

    /// The paths in --files-from and --files end in NUL, as from find -print0
    #[arg(short = '0', long, requires = "lists", help_heading = "Choosing files")]
    null: bool,
}

impl FileFlags {
    pub fn selection(&self, key: Option<&Path>, has_positions: bool) -> anyhow::Result<Selection> {
        let paths = sys::expand_wildcards(&self.paths);
        let named = || paths.iter().chain(&self.files_from);
        paths::check(named().filter(|_| !has_positions))?;
        Ok(Selection {
            paths: if named().next().is_none() { vec![".".into()] } else { paths },
            list: self.files_from.clone().map(|list| (list, self.terminator())),
            held_list: None,
            globs: Globs::new(&self.glob).map_err(|error| anyhow!("--glob: {error}"))?,
            hidden: self.hidden,
            follow: self.follow,
            archives_as_files: self.files,
            own_files: OwnFiles { key: key.and_then(FileId::at), ..OwnFiles::default() },
            has_positions,
        })
    }

    /// Implements `--files`. Each path is written as its exact bytes, except that a terminal gets it escaped.
    pub fn list(&self, selection: &Selection) -> anyhow::Result<()> {
        let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
        let is_terminal = io::stdout().is_terminal();
        walk::walk(selection, walk::FEW_OPEN_FOLDERS, |found| {
            let shown = is_terminal.then(|| escape::for_terminal(escape::path(&found.path)));
            let bytes =
                shown.as_deref().map_or(found.path.as_os_str().as_encoded_bytes(), str::as_bytes);
            written = out.write_all(bytes).and_then(|()| out.write_all(&[self.terminator()]));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written.and_then(|()| out.flush()).context("cannot write the list of files")
    }

    /// The byte that ends each path in a list.
    fn terminator(&self) -> u8 {
        if self.null { b'\0' } else { b'\n' }
    }
}
