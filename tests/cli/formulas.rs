//! No text from a file becomes a formula, whatever a spreadsheet splits the report at.

use crate::support::{Folder, RED_WINS};

#[track_caller]
fn assert_no_formula(report: &str) {
    assert!(report.contains("1+1"), "{report}");
    let mut reader = csv::Reader::from_reader(report.as_bytes());
    let records: Vec<_> = reader.records().map(Result::unwrap).collect();
    for cell in records.iter().flatten().chain(report.split([';', '\t', '\n', '\r'])) {
        assert!(!cell.trim_start_matches(['"', ' ']).starts_with(['=', '+', '@']), "{report}");
    }
}

#[test]
fn paths_names_values_and_messages_stay_text() {
    let game = r#"{"note":"x\t=1+1\n@y","red":"a;=1+1;","yellow":"b;+1+1","moves":"1212121"}"#;
    let folder = Folder::with(&[
        ("d/a;=1+1;/b;@c;.txt", RED_WINS),
        ("game.json", game),
        ("other.json", r#"{"b;=1+1;":"words"}"#),
    ]);
    for args in [
        "audit d",
        "audit d --totals folder",
        "audit game.json --games --keep note",
        "audit game.json --games --totals player",
        "review game.json --rows 4 --cols 4 --moves-from 1 --keep note",
        "audit other.json",
    ] {
        assert_no_formula(&folder.run(args).stdout);
    }
}

#[test]
fn numbers_between_semicolons_are_kept_as_they_are() {
    let folder = Folder::with(&[("g.csv", "note,moves\n0;-1;-1,4455667\n")]);
    let run = folder.run("audit g.csv --columns winner --keep note").exits(0);
    assert_eq!(run.stdout, "winner,note\n1,\"0;-1;-1\"\n");
}
