//! Keeps an audit from replacing or adding to a file that it reads, as `-o boards.txt` or `>> boards.txt` would.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use crate::format::{Options, Text};
use crate::input::walk::{
    self, FileContents, FileId, OwnFiles, STDIN, Selection, enclosing_archive, is_archive,
};
use crate::input::{Records, decode};
use crate::output::{Column, header_of, is_totals_or_review};
use crate::record::ReadError;
use crate::sys::Fingerprint;

/// The files that a run will replace or consult. `outputs` are the report and the page.
pub fn own_files(
    outputs: [Option<&Path>; 2],
    key: Option<&Path>,
    list: Option<FileId>,
    options: &Options,
    writes_cells: bool,
) -> anyhow::Result<OwnFiles> {
    let (replaced, key) = (outputs.map(|path| FileId::at(path?)), key.and_then(FileId::at));
    for (input, name) in [(key, "key"), (list, "list of files")] {
        ensure!(
            input.is_none() || !replaced.contains(&input),
            "the report would replace the {name}; choose another file for it"
        );
    }
    ensure!(
        !are_same(replaced) && !are_same(outputs.map(|path| canonical(path?))),
        "--html and --output name the same file"
    );
    let replaced = replaced.into_iter().zip(outputs);
    let replaced = replaced
        .filter_map(|(file, path)| Some((file?, contents_of(path?, options, writes_cells))))
        .collect();
    Ok(OwnFiles { being_written: Vec::new(), replaced, key })
}

/// Fails if `output`, which the shell has opened, is an input. An earlier report among other files is not one.
pub fn check_redirection(
    output: &File,
    selection: &Selection,
    list: Option<FileId>,
    options: &Options,
    writes_cells: bool,
) -> anyhow::Result<()> {
    let Some(id) = FileId::of(output) else { return Ok(()) };
    let refuse = |input: &str| {
        bail!("the report would be written into {input}; redirect it to another file")
    };
    let reads_stdin = selection.paths.iter().any(|path| path == Path::new(STDIN));
    if selection.own_files.key == Some(id) {
        return refuse("the key");
    } else if list == Some(id) {
        return refuse("the list of files");
    } else if reads_stdin && FileId::of_stdin() == Some(id) {
        return refuse("standard input");
    }
    let input = match (&selection.paths[..], &selection.list) {
        ([only], None) if FileId::at(only) == Some(id) => Some(only.clone()),
        // After `>` the file is already empty, so only `>>` needs the extra walk.
        _ if output.metadata()?.len() == 0 => None,
        _ => find(id, selection)?
            .filter(|path| contents_of(path, options, writes_cells) == FileContents::Boards),
    };
    input.map_or(Ok(()), |path| refuse(&format!("the input {}", path.display())))
}

/// The path by which the walk will reach `file`. A list from a pipe is left out, as it can be read only once.
fn find(file: FileId, selection: &Selection) -> anyhow::Result<Option<PathBuf>> {
    let selection = Selection {
        paths: selection.paths.clone(),
        list: selection.list.clone().filter(|(list, _)| list != Path::new(STDIN) && list.is_file()),
        globs: selection.globs.clone(),
        archives_as_files: true,
        own_files: OwnFiles::default(),
        ..*selection
    };
    let (wanted, mut reached) =
        (OwnFiles { being_written: vec![file], ..OwnFiles::default() }, None);
    walk::walk(&selection, 0, |found| {
        let path = enclosing_archive(&found.path).map_or(&*found.path, |(archive, _)| archive);
        let fingerprint = path.metadata().ok().map(|metadata| Fingerprint::of(&metadata));
        if wanted.candidate_id(path, fingerprint) != Some(file) {
            return ControlFlow::Continue(());
        }
        reached = Some(path.to_owned());
        ControlFlow::Break(())
    })?;
    Ok(reached)
}

/// Whether both values are there, and equal.
fn are_same<T: PartialEq>([first, second]: [Option<T>; 2]) -> bool {
    first.is_some() && first == second
}

/// The canonical path of a file that need not exist yet.
fn canonical(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// Looks at the start of the file at `path` to see whether it is safe to replace. A damaged board counts as a board.
fn contents_of(path: &Path, options: &Options, writes_cells: bool) -> FileContents {
    let Ok(file) = File::open(path) else { return FileContents::Other };
    let mut text = decode(Text::stream(file.take(1 << 20)), None);
    let start = text.peek(1024);
    if is_archive(path) {
        return FileContents::Boards;
    } else if let Some(columns) = header_of(start, &options.keep) {
        // A report with `cells` is also a data set, so only another report with `cells` may replace it.
        return match (columns.contains(&Column::Cells), writes_cells) {
            (false, _) => FileContents::Output,
            (true, true) => FileContents::Other,
            (true, false) => FileContents::Boards,
        };
    } else if start.is_empty()
        || is_totals_or_review(start)
        || start.starts_with(b"<!DOCTYPE html>")
    {
        return FileContents::Output;
    }
    match Records::new(text, &Options { format: None, ..options.clone() }).next() {
        None | Some(Err(ReadError { board_line: None, .. })) => FileContents::Other,
        Some(_) => FileContents::Boards,
    }
}
