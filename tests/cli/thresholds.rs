//! Each file in `fixtures/thresholds` lies near one of the grid reader's thresholds, and is named after it.

use std::fs;

use crate::support::{audit, project, typed_in};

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
        // The quoted line and the advice at the end of a message are left out.
        let row = row.split("; ").next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(row == expected || row.starts_with(&format!("{expected}: '")), "{row}");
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
