//! Each threshold in `src/format/grid` has a file in `fixtures/thresholds` that would be misread without it.

use std::fs;

use crate::support::{audit, project, typed_in};

/// These constants limit time or memory, or what a template learns. They do not decide what a small file means.
const NOT_THRESHOLDS: [&str; 14] = [
    "ANY_NUMBER",
    "CAPTION_BYTES",
    "CORNER",
    "FIRST_BYTES_CHECKED",
    "LINES_SEARCHED",
    "LOOK_AHEAD_BYTES",
    "MARKED_BYTES",
    "MARKED_ROWS",
    "MEMORY_CHECK_CELLS",
    "MAX_BYTES",
    "MAX_SEPARATORS",
    "MAX_TITLE_DIGITS",
    "MAX_TITLE_NUMBERS",
    "TAIL_BYTES",
];

#[test]
fn each_threshold_has_a_fixture() {
    let expected = fs::read_to_string(project().join("fixtures/thresholds/expected")).unwrap();
    let mut count = 0;
    for entry in fs::read_dir(project().join("src/format/grid")).unwrap() {
        let code = fs::read_to_string(entry.unwrap().path()).unwrap();
        let constants =
            code.lines().filter_map(|line| line.split_once("const ")?.1.split_once(": "));
        for (name, _) in constants.filter(|(_, kind)| !kind.starts_with(['[', 'c'])) {
            let has_fixture = expected.contains(&format!("/{}.txt ", name.to_lowercase()));
            assert_ne!(has_fixture, NOT_THRESHOLDS.contains(&name), "{name}");
            count += 1;
        }
    }
    assert!(count > NOT_THRESHOLDS.len());
}

#[test]
fn each_fixture_gives_its_expected_rows() {
    let folder = project().join("fixtures");
    let mut rows = Vec::new();
    for args in ["thresholds -g '*.txt' -g '!games'", "thresholds/games --games"] {
        let run = typed_in(&folder, &format!("audit {args}"));
        rows.extend(run.pick("path line rows cols winner problems message"));
    }
    let expected = fs::read_to_string(folder.join("thresholds/expected")).unwrap();
    assert_eq!(rows.len(), expected.lines().count());
    for (row, expected) in rows.iter().zip(expected.lines()) {
        // The advice at the end of a message is left out.
        let row = row.split("; ").next().unwrap().split_whitespace().collect::<Vec<_>>();
        assert_eq!(row.join(" "), expected);
    }
}

#[test]
fn a_row_with_a_note_after_it_is_never_dropped() {
    let rows = [".......", ".......", ".......", ".......", "..XO...", "XXXXOOO"];
    for (open, between, close) in [("", "", ""), ("", " ", ""), ("", ",", ""), ("|", "|", "|")] {
        for note in [" <- winner", " X has won here", "\t(the last row that was played)"] {
            for noted in [0, 5] {
                let line = |(index, row): (usize, &str)| {
                    let cells = row.chars().map(String::from).collect::<Vec<_>>().join(between);
                    format!("{open}{cells}{close}{}\n", if index == noted { note } else { "" })
                };
                let text: String = rows.into_iter().enumerate().map(line).collect();
                audit(&text, "").refuses(&format!("line {}", noted + 1));
            }
        }
    }
    let banner = "----- Game 1 -----\n-----\n-----\n-----\nOOO--\nXXXX-\n";
    assert_eq!(audit(banner, "").exits(0).pick("rows winner"), ["5 X"]);
}
