//! Every part of a file is accounted for, and its rows do not depend on how it is read or on what stands above it.

use std::fs;

use fourscan::internals::{Options, Rng, Setting, careful_rows, chunked_rows, random_game};
use fourscan::{Board, Size};
use proptest::prelude::*;
use walkdir::WalkDir;

use crate::forms::random_file;
use crate::support::{Row, pick, project, seeded};
use crate::writers::{GRID_FORMS, RECORD_FORMS, cells, text};

/// The report's rows for `text`, read as an audit would.
fn rows(text: &str, options: &Options) -> Vec<Row> {
    let header = "path,board,line,rows,cols,discs,winner,status,win_row,win_col,win_direction,problems,message\n";
    let report = header.to_owned() + &chunked_rows(text.as_bytes(), options, false, 1 << 20);
    csv::Reader::from_reader(report.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// What each row says, with its line moved up by `lines_added`.
fn findings(text: &str, options: &Options, lines_added: u64) -> Vec<String> {
    let finding = |row: &Row| {
        let line = row["line"].parse().map_or(0, |line: u64| line - lines_added);
        format!("{line} {}", pick(row, "rows cols discs winner status win_row win_col problems"))
    };
    rows(text, options).iter().map(finding).collect()
}

/// The ways in which each of the harmless changes alters the rows of `text`.
fn changes(text: &str) -> Vec<String> {
    let (plain, keeps_all) =
        (Options::default(), Options::default().with(&[Setting::Match("(.*)".into())]));
    let wanted = findings(text, &plain, 0);
    let changed = [
        ("a blank line", findings(&format!("\n{text}"), &plain, 1)),
        ("a title", findings(&format!("Spring tournament\n\n{text}"), &plain, 2)),
        ("a pattern", findings(text, &keeps_all, 0)),
    ];
    let differing = changed.into_iter().filter(|(_, found)| *found != wanted);
    differing
        .map(|(change, found)| {
            format!("{change}: {:.200} for {:.200}", found.join("; "), wanted.join("; "))
        })
        .collect()
}

/// The fixtures that are small enough to be read many times, each with its name.
fn fixtures() -> Vec<(String, Vec<u8>)> {
    let root = project().join("fixtures");
    let paths = WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file());
    let files = paths.map(|path| {
        (path.strip_prefix(&root).unwrap().display().to_string(), fs::read(&path).unwrap())
    });
    let files: Vec<_> = files
        .filter(|(name, bytes)| {
            bytes.len() < 20_000
                && !name.ends_with(".gz")
                && !bytes.starts_with(b"PK")
                && !bytes.starts_with(b"\x93NUMPY")
                && !name.starts_with("binary")
        })
        .collect();
    assert!(files.len() > 250);
    files
}

#[test]
fn every_fixture_gives_the_same_rows_down_every_path() {
    for (name, bytes) in fixtures() {
        for options in [Options::default(), Options { games: true, ..Options::default() }] {
            let careful = careful_rows(&bytes, &options, false);
            for chunk_bytes in [37, 500, 1 << 20] {
                assert_eq!(
                    chunked_rows(&bytes, &options, false, chunk_bytes),
                    careful,
                    "{name}, {chunk_bytes}"
                );
            }
        }
    }
}

#[test]
fn a_blank_line_a_title_or_a_pattern_that_keeps_everything_changes_no_case() {
    let cases = fixtures()
        .into_iter()
        .filter(|(name, _)| name.starts_with("cases") && !name.ends_with("expected.json"));
    let texts = cases.filter_map(|(name, bytes)| Some((name, String::from_utf8(bytes).ok()?)));
    // A board of one or two rows is one only where it stands alone.
    let is_board = |row: &Row| row["rows"].parse().is_ok_and(|rows: usize| rows > 2);
    let is_read = |text: &str| {
        !text.contains(['\u{feff}', '\0']) && rows(text, &Options::default()).iter().any(is_board)
    };
    let failures = texts.filter(|(_, text)| is_read(text)).flat_map(|(name, text)| {
        changes(&text).into_iter().map(move |change| format!("{name}, {change}\n"))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

/// A played board that has too many discs to be valid by chance, and its moves.
fn game_under_way(rng: &mut Rng) -> (Board, Vec<usize>) {
    std::iter::repeat_with(|| random_game(Size::STANDARD, rng))
        .find(|(_, moves)| moves.len() > 14)
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_blank_line_a_title_or_a_pattern_that_keeps_everything_changes_no_row(seed: u64) {
        let text = random_file(&mut Rng::new(seed));
        prop_assert_eq!(changes(&text), [""; 0], "{:.600}", text);
    }

    #[test]
    fn a_board_in_a_file_of_another_form_is_read_or_reported(seed: u64) {
        let mut rng = Rng::new(seed);
        let record_forms: Vec<_> = RECORD_FORMS.iter().filter(|form| form.file[1] == "\n").collect();
        // The text of each game in a random form, and the form's header.
        let mut write = |count: usize| {
            let games: Vec<_> = (0..count).map(|_| game_under_way(&mut rng)).collect();
            let (grid, record) = (&GRID_FORMS[rng.below(GRID_FORMS.len())], rng.pick(&record_forms).unwrap());
            let (symbols, is_grid) = (rng.pick(grid.symbols).unwrap(), rng.chance(50));
            let texts = games.iter().map(|(board, moves)| match is_grid {
                true => format!("\n{}\n", text(&grid.lines(board, symbols))),
                false => (record.record)(&cells(board, record.symbols), moves) + "\n",
            });
            (if is_grid { "" } else { record.file[0] }, texts.collect::<Vec<_>>(), games[0].1.len(), rng.below(count + 1))
        };
        let ((header, mut texts, _, place), (_, guest, discs, _)) = (write(12), write(1));
        let first_line = 1 + (header.to_owned() + &texts[..place].concat()).lines().count();
        let lines = first_line..first_line + guest[0].lines().count();
        texts.insert(place, guest[0].clone());
        let file = header.to_owned() + &texts.concat();
        let is_accounted_for = |row: &Row| {
            let is_here = row["line"].parse().map_or(true, |line| lines.contains(&line));
            is_here && (row["status"] == "error" || row["discs"] == discs.to_string())
        };
        prop_assert!(rows(&file, &Options::default()).iter().any(is_accounted_for), "lines {:?} of\n{}", lines, file);
    }
}
