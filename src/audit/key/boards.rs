//! Makes a key from the tests themselves, which are boards in a file, a folder or a zip. Their winners are the answers.

use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, ensure};

use super::test::Test;
use crate::format::{Options, Text};
use crate::input::walk::{self, Found, Selection};
use crate::input::{MapPolicy, ReadBuffer, Records, decode, escape};
use crate::record::{Claim, Fault, ReadError, Record, WinnerWord};

/// How a key's boards are read.
#[derive(Clone, Copy)]
pub struct TestReading<'a> {
    pub options: &'a Options,
    /// Draws a test's board for the HTML page, if there is one.
    pub draw: Option<fn(&Record) -> String>,
}

/// The tests in the files of `folder`. Fails if there are more than `most`.
pub fn in_folder(folder: &Path, reading: TestReading<'_>, most: u64) -> anyhow::Result<Vec<Test>> {
    let selection = Selection { paths: vec![folder.to_owned()], ..Selection::default() };
    let (mut tests, mut buffer, mut result) = (Vec::new(), ReadBuffer::default(), Ok(()));
    let mut add = |found: Found| {
        let (path, room) = (escape::path(&found.path), most - tests.len() as u64);
        let read = found.read(MapPolicy::Never, &mut buffer, |source| {
            in_file(source.bytes(), &path, reading, room)
        });
        tests.extend(read.map_err(Into::into).flatten().with_context(|| path.to_string())?);
        anyhow::Ok(())
    };
    walk::walk(&selection, walk::FEW_OPEN_FOLDERS, |found| {
        result = add(found);
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    result?;
    ensure!(!tests.is_empty(), "it has no board");
    Ok(tests)
}

/// The tests in the `bytes` of the file at `path`. Text with nothing like a board in it, such as a README, has none. Any
/// other error fails the key, since a lost test would change every mark.
pub fn in_file(
    bytes: Text<'_>,
    path: &str,
    TestReading { options, draw }: TestReading<'_>,
    most: u64,
) -> anyhow::Result<Vec<Test>> {
    let mut tests = Vec::new();
    for (record, number) in Records::new(decode(bytes, options, None), options).zip(1..) {
        let record = match record {
            Err(ReadError { fault: Fault::NoBoard | Fault::NoBoardAmong(_), .. }) => continue,
            record => record?,
        };
        ensure!(number <= most, "it has more boards than the limit on memory allows");
        let winner = match record.legend.claim_for(record.verdict()) {
            Claim::Nobody => WinnerWord::Nobody,
            Claim::One(disc) => WinnerWord::Symbol(disc),
            Claim::Both => WinnerWord::Both,
        };
        let (path, board) = (path.to_owned(), Some(number));
        let (line, figure) = (record.line, draw.map(|draw| draw(&record).into()));
        tests.push(Test { path, board, is_one_of_several: false, winner, line, figure });
    }
    Ok(tests)
}

/// Gives the `tests` of a table their boards, where their paths are files that can be read.
pub fn add_figures(tests: &mut [Test], reading: TestReading<'_>) {
    for file in tests.chunk_by_mut(|a, b| a.path == b.path) {
        let path = &file[0].path;
        let bytes = Path::new(path).is_file().then(|| fs::read(path).ok()).flatten();
        let boards = bytes.and_then(|it| in_file(Text::whole(&it), path, reading, u64::MAX).ok());
        for test in file {
            let index = usize::try_from(test.board.unwrap_or(1) - 1).ok();
            let board = boards.as_ref().zip(index).and_then(|(boards, index)| boards.get(index));
            test.figure = board.and_then(|board| board.figure.clone());
        }
    }
}
