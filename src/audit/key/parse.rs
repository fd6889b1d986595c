//! Parses an answer key, which is CSV, such as an earlier report, or a sheet of a workbook.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use csv::{ReaderBuilder, StringRecord};
use serde::Deserialize;

use super::test::Test;
use crate::format::{DELIMITERS, Text, into_text};
use crate::input::{Origin, decode_carefully};
use crate::record::{Symbol, WinnerWord};

/// The header must be among this many rows at the top. Those above it are titles.
const MAX_TITLES: usize = 20;

#[derive(Deserialize)]
struct KeyRow {
    path: Option<String>,
    board: Option<String>,
    winner: Option<String>,
}

/// Reads all the tests in `key`, and fails if there are more than `most_rows`. In a workbook, they are in the first
/// sheet that has the header. `None` if there is no header.
pub fn tests(key: &[u8], most_rows: u64) -> anyhow::Result<Option<Vec<Test>>> {
    let (parts, mut trailing_error) = decode_carefully(Text::whole(key)).into_parts();
    for mut part in parts {
        let mut bytes = Vec::new();
        part.text.read_to_end(&mut bytes)?;
        if let Some(error) = trailing_error.take() {
            return Err(error.into());
        }
        match (tests_in(&into_text(bytes), part.origin.as_ref(), most_rows), part.origin) {
            (Ok(None), _) => {}
            (Ok(Some(tests)), _) => return Ok(Some(tests)),
            (Err(error), Some(origin)) => return Err(error.context(origin.name)),
            (Err(error), None) => return Err(error),
        }
    }
    Ok(None)
}

/// `None` if `text` has no header.
fn tests_in(
    text: &str,
    origin: Option<&Origin>,
    most_rows: u64,
) -> anyhow::Result<Option<Vec<Test>>> {
    let Some((header, records)) =
        DELIMITERS.into_iter().find_map(|delimiter| below_header(text, delimiter))
    else {
        return Ok(None);
    };
    if let Some(twice) = ["path", "board", "winner"]
        .iter()
        .find(|name| header.iter().filter(|column| column == *name).count() > 1)
    {
        bail!("two columns are named {twice}");
    }

    let (mut tests, mut line, mut counted) = (Vec::new(), 1, 0);
    for record in records {
        ensure!(
            (tests.len() as u64) < most_rows,
            "it has over {most_rows} rows, which is all that the limit on memory allows"
        );
        let mut record = record?;
        // csv places a record before the blank lines above it, and counts only line feeds.
        let after_previous = record.position().map_or(counted, |position| position.byte() as usize);
        let start = text.len() - text[after_previous..].trim_start_matches(['\r', '\n']).len();
        line += text[counted..start].replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
        counted = start;
        let line = origin.map_or(line, |origin| origin.row(line));
        check_shape(&record, header.len(), text.get(start..).unwrap_or_default())
            .with_context(|| format!("line {line}"))?;
        (record.len()..header.len()).for_each(|_| record.push_field(""));
        let row = record.deserialize(Some(&header))?;
        tests.extend(test(row, line).with_context(|| format!("line {line}"))?);
    }
    if WinnerWord::are_rewards(tests.iter().map(|test: &Test| test.winner)) {
        tests.iter_mut().for_each(|test| test.winner = test.winner.as_reward());
    }
    Ok(Some(tests))
}

/// Fails if `record` has an unclosed quote that swallows later rows, or uses another delimiter and so would be ignored.
/// `width` is the header's number of columns, and `text` is the key from this record on.
fn check_shape(record: &StringRecord, width: usize, text: &str) -> anyhow::Result<()> {
    let has_fields =
        |text: &str| text.bytes().filter(|byte| DELIMITERS.contains(byte)).count() + 1 >= width;
    let later_lines = || record.iter().flat_map(|field| field.lines().skip(1));
    let is_open = || {
        text.lines()
            .take(1 + later_lines().count())
            .map(|line| line.matches('"').count())
            .sum::<usize>()
            % 2
            == 1
    };
    let has_line_break = record.iter().any(|field| field.contains('\n'));
    if has_line_break && (is_open() || later_lines().any(has_fields)) {
        bail!("a quote is not closed, and would hide the rows below it");
    }
    if record.len() == 1 && has_fields(&record[0]) {
        bail!("the row has another delimiter than the header");
    }
    Ok(())
}

/// Returns the header's names in lower case and the records after it, or `None` if `delimiter` gives no header.
fn below_header(
    text: &str,
    delimiter: u8,
) -> Option<(StringRecord, impl Iterator<Item = csv::Result<StringRecord>>)> {
    let mut records = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
        .into_records();
    let names = |record: StringRecord| {
        record
            .iter()
            .map(|name| name.trim().trim_matches('"').to_lowercase())
            .collect::<StringRecord>()
    };
    let is_header = |names: &StringRecord| {
        ["path", "winner"].iter().all(|wanted| names.iter().any(|name| name == *wanted))
    };
    let header = records.by_ref().take(MAX_TITLES).flatten().map(names).find(is_header)?;
    Some((header, records))
}

/// `None` for a row with no winner, such as a blank row or an earlier report's error.
fn test(row: KeyRow, line: u64) -> anyhow::Result<Option<Test>> {
    let [path, board, winner] =
        [row.path, row.board, row.winner].map(|field| field.filter(|text| !text.trim().is_empty()));
    let Some(winner) = winner else { return Ok(None) };
    let path = path.context("the row has a winner but no path")?;
    let winner = WinnerWord::parse(&winner)
        .with_context(|| format!("the winner {winner:?} is not a symbol, \"-\" or \"both\""))?;
    let board = match board.as_deref().map(|text| (text, Symbol::parse(text))) {
        None => None,
        Some((_, Some(Symbol::Number(number @ 1..)))) => Some(number as u64),
        Some((text, _)) => bail!("the board {text:?} is not a number from 1"),
    };
    // Spaces around a path are taken for typing errors, unless a file really has them in its name.
    let path = if Path::new(&path).exists() { path } else { path.trim_matches(' ').to_owned() };
    Ok(Some(Test { path, board, is_one_of_several: false, winner, line, figure: None }))
}
