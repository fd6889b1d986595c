//! What the fuzz targets share.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use fourscan::Role;
use fourscan::internals::{AnswerPattern, Format, Options, Pattern, Setting, Symbol, fuzzed_rows};
use zip::write::SimpleFileOptions;

// Compiling a pattern takes longer than a run.
static MATCH: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r"(?<player>[A-Z])[ :,]*(?<move>[0-9a-g])").unwrap());
static ANSWER: LazyLock<AnswerPattern> =
    LazyLock::new(|| AnswerPattern::new("[Ww]in[a-z]*[: ]+([^ ]+)").unwrap());

/// Flags drawn from the input's length, so that a seed file can be used as it is and many runs have none.
pub fn options(bytes: &[u8], format: Option<Format>) -> Options {
    let options = Options { format, ..Options::default() };
    let roles = |roles: &[(Role, &str)]| -> Vec<_> {
        roles.iter().map(|(role, name)| Setting::Role(*role, (*name).to_owned())).collect()
    };
    match bytes.len() % 29 {
        1 => Options { bottom_first: true, ..options },
        2 => Options { no_gravity: true, ..options },
        3 => Options { rows: Some(3), cols: Some(4), connect: Some(3), ..options },
        5 => Options { square: true, ..options },
        6 => Options { by_columns: true, ..options },
        7 => Options { rows: Some(1), moves_from: Some(0), ..options },
        9 => Options { last: true, connect: Some(2), ..options },
        10 | 11 => Options { games: true, ..options },
        12 => Options { symbols: Some(['.', 'X', 'O'].map(Symbol::from_char)), ..options },
        13 => Options {
            symbols: Some(['0', '1', '2'].map(Symbol::from_char)),
            games: true,
            ..options
        },
        15 => options.with(&roles(&[(Role::Game, "1"), (Role::Player, "2"), (Role::Move, "3")])),
        17 => options.with(&roles(&[(Role::Board, "board"), (Role::Winner, "winner")])),
        19 => Options { games: true, ..options }
            .with(&roles(&[(Role::Moves, "1"), (Role::Outcome, "2")])),
        20 => options.with(&roles(&[(Role::Move, "1"), (Role::Row, "2"), (Role::Player, "3")])),
        21 => Options { pattern: Some(MATCH.clone()), ..options },
        22 => Options { relative: true, keep: vec!["id".to_owned()], ..options },
        24 => Options { first: Some(Symbol::Number(2)), ..options }
            .with(&roles(&[(Role::Moves, "*.moves")])),
        26 => options.with(&roles(&[(Role::Rows, "1"), (Role::Cols, "2"), (Role::Moves, "3")])),
        _ => options,
    }
}

/// Audits `bytes`: as whatever they seem to be, or for a third of the lengths as `format`. Other lengths add `--legal`,
/// `--answer` and `--html`. Every file has at least one row.
pub fn read(bytes: &[u8], format: Option<Format>) {
    let has = |period| bytes.len().is_multiple_of(period);
    let options = options(bytes, format.filter(|_| has(3)));
    let legal = has(2) && bytes.len() < 200 && !options.no_gravity;
    assert!(
        fuzzed_rows(bytes, &options, legal, has(7).then(|| ANSWER.clone()), has(5))
            .starts_with("in,")
    );
}

/// A zip of `entries`. A fuzzer cannot get past checksums, so it makes an entry and this makes the rest.
pub fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(
            *name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
