//! The library does what the command does.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};

use fourscan::{
    ErrorKind, Format, Game, IllegalMove, Player, ReadOptions, Record, Role, Rules, Size,
};
use serde_json::Value;

use crate::support::{project, typed_in};

/// The options for the command's `flags`. `None` if one of them is not about reading.
fn options(flags: &[&str]) -> Option<ReadOptions> {
    let (mut options, mut flags) = (ReadOptions::new(), flags.iter().copied());
    while let Some(flag) = flags.next() {
        let mut value = || flags.next().unwrap();
        options = match flag {
            "--rows" => options.rows(value().parse().ok()?),
            "--cols" => options.cols(value().parse().ok()?),
            "--connect" => options.connect(value().parse().ok()?),
            "--moves-from" => options.moves_from(value().parse().ok()?),
            "--symbols" => {
                options.symbols(<[_; 3]>::try_from(Vec::from_iter(value().split(','))).ok()?)
            }
            "--first" => options.first(value()),
            "--encoding" => options.encoding(value()),
            "--match" => options.pattern(value()).ok()?,
            "--format" => options.format(match value() {
                "grid" => Format::Grid,
                "moves" => Format::Moves,
                "table" => Format::Table,
                _ => Format::Json,
            }),
            "--field" => match value().split_once('=')? {
                ("board", name) => options.field(Role::Board, name),
                ("moves", name) => options.field(Role::Moves, name),
                ("winner", name) => options.field(Role::Winner, name),
                _ => return None,
            },
            "--square" => options.square(true),
            "--bottom-first" => options.bottom_first(true),
            "--by-columns" => options.by_columns(true),
            "--relative" => options.relative(true),
            "--games" => options.games(true),
            "--last" => options.last(true),
            "--legal" => options.legal(true),
            "--no-gravity" => options.no_gravity(true),
            "--no-labels" => options.no_labels(true),
            _ => return None,
        };
    }
    Some(options)
}

fn as_in_report(record: Record) -> String {
    let Size { rows, cols } = record.board().size();
    format!("{} {rows} {cols} {}", record.line(), record.problems()).trim_end().to_owned()
}

#[test]
fn each_case_has_the_boards_and_the_problems_that_the_audit_finds() {
    let folder = project().join("fixtures/cases");
    let cases: Vec<Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let (mut compared, mut with_problems) = (0, 0);
    for case in &cases {
        let file = case["file"].as_str().unwrap();
        let flags = Vec::from_iter(
            case["args"].as_array().into_iter().flatten().map(|it| it.as_str().unwrap()),
        );
        let is_one_file = folder.join(file).is_file() && !file.ends_with(".zip");
        let Some(options) = options(&flags).filter(|_| is_one_file) else { continue };
        let run =
            typed_in(&folder, &shlex::try_join(["audit", file].into_iter().chain(flags)).unwrap());
        let statuses = run.pick("status").into_iter();
        let reported = run.pick("line rows cols problems").into_iter().zip(statuses);
        let reported =
            Vec::from_iter(reported.map(|(row, status)| (status != "error").then_some(row)));
        let records = options.read(File::open(folder.join(file)).unwrap());
        assert_eq!(
            Vec::from_iter(records.map(|record| record.ok().map(as_in_report))),
            reported,
            "{case}"
        );
        compared += 1;
        with_problems += usize::from(run.pick("problems").iter().any(|it| !it.is_empty()));
    }
    assert!(compared > 100 && with_problems > 20, "{compared} and {with_problems}");
}

#[test]
fn an_option_that_cannot_be_used_is_one_error() {
    let new = ReadOptions::new;
    for (options, name) in [
        (new().rows(0), "rows"),
        (new().cols(usize::MAX), "cols"),
        (new().connect(0), "connect"),
        (new().moves_from(2), "moves_from"),
        (new().symbols(['.', 'x', 'X']), "symbols"),
        (new().first("both"), "first"),
        (new().encoding("klingon"), "encoding"),
        (new().no_gravity(true).legal(true), "no_gravity"),
        (new().square(true).rows(4).cols(5), "square"),
    ] {
        let [Err(error)] = &Vec::from_iter(options.read(&b"4453\n445\n"[..]))[..] else {
            panic!("{name}")
        };
        assert_eq!(error.kind(), ErrorKind::InvalidOption);
        assert!(error.to_string().starts_with(&format!("the option {name} cannot")), "{error}");
    }
}

#[test]
fn errors_keep_their_source() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let error = fourscan::read(Failing).next().unwrap().unwrap_err();
    let source: &io::Error = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!((error.kind(), source.kind()), (ErrorKind::Io, io::ErrorKind::TimedOut));

    let error = "48".parse::<Game>().unwrap_err();
    assert_eq!(error.source().unwrap().downcast_ref(), Some(&IllegalMove::NoSuchColumn));
}

#[test]
fn a_board_is_read_with_the_players_that_it_is_parsed_with() {
    for rows in ["....\n....\n.B..\n.AA.\n", "....\n....\no...\nxx..\n", "....\n....\n....\n.Y..\n"]
    {
        let record = fourscan::read(rows.as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.board(), &rows.parse().unwrap());
    }
    let named =
        ReadOptions::new().symbols(['.', 'O', 'X']).read(&b"....\n....\no...\nxx..\n"[..]).next();
    assert_eq!(named.unwrap().unwrap().symbol(Player::A).as_deref(), Some("O"));
}

#[test]
fn a_forfeit_names_its_loser() {
    let games = ReadOptions::new()
        .games(true)
        .read(File::open(project().join("fixtures/club.csv")).unwrap());
    let losers = Vec::from_iter(games.map(|game| game.unwrap().forfeited_by()));
    assert_eq!(losers, [None, Some(Player::A), Some(Player::A), Some(Player::B), None]);
}

#[test]
fn a_game_of_any_width_is_read_back_from_its_text() {
    for (cols, text) in [(9, "919"), (12, "12 1 12")] {
        let mut game = Game::new(Rules::new(Size { rows: 5, cols }, 4).unwrap());
        [cols - 1, 0, cols - 1].into_iter().try_for_each(|column| game.play(column)).unwrap();
        assert_eq!(game.to_string(), text);
        let options = ReadOptions::new().rows(5).cols(cols).moves_from(1);
        assert_eq!(options.read(text.as_bytes()).next().unwrap().unwrap().game(), Some(game));
    }
}
