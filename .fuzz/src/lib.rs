//! What the fuzz targets share.

use fourscan::Role;
use fourscan::internals::{Format, Options, Setting, Symbol, answered_rows, chunked_rows};

/// Flags drawn from the input's length, so that a seed file can be used as it is and most runs have none.
pub fn options(bytes: &[u8], format: Option<Format>) -> Options {
    let options = Options { format, ..Options::default() };
    let roles = |roles: &[(Role, &str)]| -> Vec<_> {
        roles.iter().map(|(role, name)| Setting::Role(*role, (*name).to_owned())).collect()
    };
    match bytes.len() % 24 {
        1 => Options { bottom_first: true, ..options },
        3 => Options { rows: Some(3), cols: Some(4), connect: Some(3), ..options },
        5 => Options { square: true, ..options },
        7 => Options { rows: Some(1), moves_from: Some(0), ..options },
        9 => Options { last: true, connect: Some(2), ..options },
        11 => Options { games: true, ..options },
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
        21 => options.with(&[Setting::Match(r"(?<player>[A-Z])\W*(?<move>\w)".to_owned())]),
        22 => Options { relative: true, keep: vec!["id".to_owned()], ..options },
        _ => options,
    }
}

/// Reads `bytes` as `format` and as whatever they seem to be. Every file has at least one row.
pub fn read(bytes: &[u8], format: Format) {
    for format in [Some(format), None] {
        assert!(
            chunked_rows(bytes, &options(bytes, format), bytes.len() < 200, 1 << 20)
                .starts_with("in,")
        );
    }
    // Compiling the pattern is slow, so only some inputs get it.
    if bytes.len().is_multiple_of(5) {
        let answered = answered_rows(bytes, &options(bytes, None), "[Ww]in[a-z]*[: ]+([^ ]+)");
        assert!(answered.starts_with("in,"));
    }
}
