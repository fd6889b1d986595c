//! Keeping an audit from replacing or adding to a file that it reads.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use crate::format::{Options, Text};
use crate::input::walk::{
    self, FileId, Holding, OwnFiles, STDIN, Selection, archive_around, is_archive,
};
use crate::input::{Records, decode};
use crate::output::{Column, header_of, is_totals_or_review};
use crate::record::ReadError;
use crate::sys::Mark;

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
        !are_one(replaced) && !are_one(outputs.map(|path| place(path?))),
        "--html and --output name the same file"
    );
    let replaced = replaced.into_iter().zip(outputs);
    let replaced = replaced
        .filter_map(|(file, path)| Some((file?, holding(path?, options, writes_cells))))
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
        // Only `>>` leaves anything to lose, so `>` is spared a second walk.
        _ if output.metadata()?.len() == 0 => None,
        _ => find(id, selection)?
            .filter(|path| holding(path, options, writes_cells) == Holding::Boards),
    };
    input.map_or(Ok(()), |path| refuse(&format!("the input {}", path.display())))
}

/// The path by which the walk will reach `file`. A list from a pipe is left out, as it can be read only once.
fn find(file: FileId, selection: &Selection) -> anyhow::Result<Option<PathBuf>> {
    let selection = Selection {
        paths: selection.paths.clone(),
        list: selection.list.clone().filter(|(list, _)| list != Path::new(STDIN) && list.is_file()),
        globs: selection.globs.clone(),
        keeps_archives_shut: true,
        own_files: OwnFiles::default(),
        ..*selection
    };
    let (wanted, mut reached) =
        (OwnFiles { being_written: vec![file], ..OwnFiles::default() }, None);
    walk::walk(&selection, 0, |found| {
        let path = archive_around(&found.path).map_or(&*found.path, |(archive, _)| archive);
        let mark = path.metadata().ok().map(|metadata| Mark::of(&metadata));
        if wanted.suspect(path, mark) != Some(file) {
            return ControlFlow::Continue(());
        }
        reached = Some(path.to_owned());
        ControlFlow::Break(())
    })?;
    Ok(reached)
}

fn are_one<T: PartialEq>([first, second]: [Option<T>; 2]) -> bool {
    first.is_some() && first == second
}

/// One spelling for a file that need not exist yet.
fn place(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// A damaged board counts as a board.
fn holding(path: &Path, options: &Options, writes_cells: bool) -> Holding {
    let Ok(file) = File::open(path) else { return Holding::Other };
    let mut text = decode(Text::stream(file.take(1 << 20)));
    let start = text.peek(1024);
    if is_archive(path) {
        return Holding::Boards;
    } else if let Some(columns) = header_of(start, &options.keep) {
        // With its cells a report is a data set too, and only another such can be its successor.
        return match (columns.contains(&Column::Cells), writes_cells) {
            (false, _) => Holding::Output,
            (true, true) => Holding::Other,
            (true, false) => Holding::Boards,
        };
    } else if start.is_empty()
        || is_totals_or_review(start)
        || start.starts_with(b"<!DOCTYPE html>")
    {
        return Holding::Output;
    }
    match Records::new(text, &Options { format: None, ..options.clone() }).next() {
        None | Some(Err(ReadError { board_line: None, .. })) => Holding::Other,
        Some(_) => Holding::Boards,
    }
}
