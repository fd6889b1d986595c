//! Keeping an audit from replacing a file that it reads.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::ensure;

use crate::format::{Options, Text};
use crate::input::walk::{FileId, Holding, OwnFiles, is_archive};
use crate::input::{Records, decode};
use crate::output::{Column, header_of};
use crate::record::ReadError;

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
    } else if let Some(columns) = header_of(start) {
        // With its cells a report is a data set too, and only another such can be its successor.
        return match (columns.contains(&Column::Cells), writes_cells) {
            (false, _) => Holding::Output,
            (true, true) => Holding::Other,
            (true, false) => Holding::Boards,
        };
    } else if start.is_empty() || start.starts_with(b"<!DOCTYPE html>") {
        return Holding::Output;
    }
    match Records::new(text, &Options { format: None, ..options.clone() }).next() {
        None | Some(Err(ReadError { board_line: None, .. })) => Holding::Other,
        Some(_) => Holding::Boards,
    }
}
