//! `--expect`.

use crate::support::{Folder, GREEN_WINS, RED_WINS, Run, UNFINISHED, project, typed_in};

fn class() -> Folder {
    Folder::with(&[
        ("class/a.txt", RED_WINS),
        ("class/sub/b.txt", &format!("{GREEN_WINS}\n{UNFINISHED}")),
    ])
}

fn grade(key: impl AsRef<[u8]>) -> Run {
    let folder = class();
    folder.write("key.csv", key);
    folder.run("audit class --expect key.csv")
}

#[test]
fn an_earlier_report_is_a_key_from_any_folder() {
    let folder = class();
    folder.write("class/=odd, 'name'", RED_WINS);
    folder.run("audit class --legal -o key.csv").exits(0);
    let whole_path = format!("audit '{}' --expect key.csv", folder.path("class").display());
    for run in [
        folder.typed("audit class --expect key.csv"),
        typed_in(&folder.path("class"), "audit --expect ../key.csv"),
        folder.typed(&whole_path),
    ] {
        assert_eq!(run.exits(0).says("not in key  0").pick("expected"), ["R", "R", "G", "-"]);
    }
}

#[test]
fn a_stored_report_opens_as_a_key() {
    let run = typed_in(&project().join("fixtures"), "audit boards --expect stored/report-1.csv");
    run.exits(0).says("mismatches  0").says("not in key  0");
}

#[test]
fn a_key_typed_in_a_spreadsheet_is_read() {
    let key = "\u{feff}Week 3;;\r\n Winner ;PATH;Board\r\n\r\nr;A.TXT;\r\n;;\r\ngreen;sub\\b.txt;1.0\r\nnone; .\\sub\\b.txt ;2\r\n";
    assert_eq!(grade(key).exits(0).pick("expected problems"), ["R", "GREEN", "-"]);
    let utf_16: Vec<_> = key.replace(';', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect();
    grade(utf_16).exits(0).says("not in key  0");
}

#[test]
fn a_differing_answer_is_a_mismatch_and_a_missing_one_is_counted() {
    let run = grade("path,winner\na.txt,G\n").exits(1).says("mismatches  1").says("not in key  2");
    assert_eq!(run.pick("winner expected problems"), ["R G mismatch", "G", "-"]);
}

#[test]
fn an_answer_without_a_board_number_is_for_every_board_in_its_file() {
    assert_eq!(
        grade("path,winner\nsub/b.txt,G\n").pick("expected problems"),
        ["", "G", "G mismatch"]
    );
}

#[test]
fn an_answer_with_no_board_is_an_error_row() {
    let run = grade("path,board,winner\n=gone.txt,,R\n\nsub/b.txt,3,G\n")
        .exits(1)
        .prints("line 4 of the key");
    assert_eq!(
        run.pick("path board status expected")[3..],
        ["./=gone.txt  error R", "sub/b.txt 3 error G"]
    );
}

#[test]
fn a_bad_key_is_refused_before_anything_is_written() {
    for (key, cause) in [
        ("path,winner\na.txt,R\nclass/a.txt,G\n", "lines 2 and 3 contradict"),
        ("path,board,winner\nsub/b.txt,2,-\nsub/b.txt,,G\n", "lines 2 and 3 contradict"),
        ("file,result\na.txt,R\n", "path and a winner"),
        ("path,board,winner\na.txt,first,R\n", "line 2: the board"),
        ("path,winner\na.txt,Alice\n", "line 2: the winner"),
    ] {
        assert_eq!(grade(key).exits(2).says(cause).stdout, "");
    }
    grade("path,winner\na.txt,R\n./a.txt,r\n").exits(0);
}

#[test]
fn the_key_is_neither_audited_nor_replaced() {
    let folder = class();
    folder.write("class/key.csv", "path,winner\na.txt,R\n");
    assert_eq!(folder.run("audit class --expect class/key.csv").exits(0).rows().len(), 3);
    folder
        .run("audit class --expect class/key.csv -o class/key.csv")
        .exits(2)
        .says("replace the key");
}
