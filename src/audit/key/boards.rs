//! Makes a key from the tests themselves, which are boards in a file, a folder or a zip. Their winners are the answers.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, ensure};

use super::test::Test;
use crate::format::{Options, Text};
use crate::input::walk::{self, Found, Selection};
use crate::input::{MapPolicy, ReadBuffer, Records, decode, escape};
use crate::record::{Claim, Fault, ReadError, WinnerWord};

/// How many folders the walk may keep open.
const OPEN_FOLDERS: usize = 4;

/// The tests in the files of `folder`. Fails if there are more than `most`.
pub fn in_folder(folder: &Path, options: &Options, most: u64) -> anyhow::Result<Vec<Test>> {
    let selection = Selection { paths: vec![folder.to_owned()], ..Selection::default() };
    let (mut tests, mut buffer, mut result) = (Vec::new(), ReadBuffer::default(), Ok(()));
    let mut add = |found: Found| {
        let (path, room) = (escape::path(&found.path), most - tests.len() as u64);
        let read = found.read(MapPolicy::Never, &mut buffer, |source| {
            in_file(source.bytes(), &path, options, room)
        });
        tests.extend(read.map_err(Into::into).flatten().with_context(|| path.to_string())?);
        anyhow::Ok(())
    };
    walk::walk(&selection, OPEN_FOLDERS, |found| {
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
    options: &Options,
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
        tests.push(Test { path, board, is_one_of_several: false, winner, line: record.line });
    }
    Ok(tests)
}
