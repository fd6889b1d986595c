//! Marking a class: each student has one result for each test, whatever was handed in.

use crate::archives::{stored, zip};
use crate::support::{Folder, GREEN_WINS, RED_WINS, Run, UNFINISHED};

const MARKS: &str = "passed tests missing failed extra";

fn class(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    for (name, text) in
        [("red.txt", RED_WINS), ("green.txt", GREEN_WINS), ("README", "The tests for week one\n")]
    {
        folder.write(format!("tests/{name}"), text);
    }
    folder.write("key.csv", "path,winner\n*/green.txt,G\n*/red.txt,R\n");
    folder
}

fn mark(folder: &Folder, flags: &str) -> Run {
    folder.typed(&format!("audit --answer 'Winner: (\\S+)' {flags}"))
}

#[test]
fn every_kind_of_key_gives_the_same_marks() {
    let thrice = format!("{RED_WINS}\n{RED_WINS}\n{RED_WINS}Winner: red\n");
    let folder = class(&[
        ("class/ann/green.txt", "Winner: G\n"),
        ("class/ann/red.txt", &thrice),
        ("class/ann/winner.py", "print('Winner: ' + winner)\n"),
        ("class/bob/red.txt", "Winner: R\nWinner: G\n"),
        ("class/cy/.keep", ""),
    ]);
    folder.run("audit tests --skip-other -o report.csv").exits(0);
    for key in ["tests", "key.csv", "report.csv"] {
        let run =
            mark(&folder, &format!("class --expect {key} --totals folder")).exits(1).says("2 of 6");
        assert_eq!(
            run.pick(MARKS),
            ["2 2 0  winner.py", "0 2 1 green;red", "0 2 2 green;red"],
            "{key}"
        );
        assert_eq!(run.pick("flagged"), ["0", "1", "0"], "{key}");
        mark(&folder, &format!("class --expect {key}")).exits(1).says("2 of 6");
    }
}

#[test]
fn an_absent_student_fails_the_run_and_source_files_do_not() {
    let folder = class(&[
        ("class/ann/out/Green.txt.out", "Winner: G\n"),
        ("class/ann/out/red.out", "Winner: R\n"),
        ("class/ann/red.txt", RED_WINS),
        ("class/ann/again/RED.out", "Winner: red\n"),
        ("class/ann/Main.class", "\0\0\0\0"),
    ]);
    let run = mark(&folder, "class --expect tests --totals folder").exits(0).says("2 of 2");
    assert_eq!(run.pick(MARKS), ["2 2 0  Main.class"]);
    folder.write("class/bob/notes.txt", "I was ill\n");
    mark(&folder, "class --expect tests").exits(1).says("2 of 4").says("--totals folder");
}

#[test]
fn one_students_folder_is_not_a_class() {
    let folder = class(&[
        ("ann/green.out", "Winner: G\n"),
        ("ann/red.out", "Winner: R\n"),
        ("ann/src/a.py", "pass\n"),
    ]);
    mark(&folder, "ann --expect tests").exits(0).says("2 of 2");
    std::fs::remove_file(folder.path("ann/red.out")).unwrap();
    mark(&folder, "ann --expect tests").exits(1).says("1 of 2").prints("no file answers this test");
}

#[test]
fn the_nth_answer_is_for_the_nth_board() {
    let folder = class(&[
        ("all.txt", &format!("{RED_WINS}\n{UNFINISHED}\n{GREEN_WINS}")),
        ("all.csv", "path,board,winner\n*/all.out,1,R\n*/all.out,2,-\n*/all.out,3,G\n"),
        ("class/ann/all.out", "Winner: R\nWinner: -\nWinner: G\n"),
        ("class/bob/all.out", "Winner: R\nWinner: R\nSegmentation fault\n"),
    ]);
    for key in ["all.txt", "all.csv"] {
        let run = mark(&folder, &format!("class --expect {key} --totals folder"));
        assert_eq!(run.pick(MARKS), ["3 3 0", "1 3 0 all#2;all#3"]);
        let run = mark(&folder, &format!("class --expect {key} --flagged"));
        assert_eq!(run.pick("board problems"), ["2 mismatch", "3 no-answer"]);
    }
}

#[test]
fn a_missing_answer_says_how_the_output_ends() {
    let crash = format!("{RED_WINS}Traceback:\nIndexError: out of range\n\n");
    let folder = class(&[
        ("class/a/red.txt", &crash),
        ("class/b/red.txt", ""),
        ("class/c/red.txt", "Winner: You\n"),
    ]);
    for key in ["tests", "key.csv"] {
        let run = mark(&folder, &format!("class --expect {key}")).exits(1);
        assert_eq!(run.pick("problems")[..3], ["no-answer"; 3]);
        let endings = [
            r"Traceback:\nIndexError: out of range'",
            "the output is empty",
            "'You' names no player",
        ];
        run.pick("message")
            .iter()
            .zip(endings)
            .for_each(|(message, end)| assert!(message.ends_with(end), "{message}"));
    }
}

#[test]
fn tests_that_are_damaged_or_share_a_stem_are_refused() {
    let folder = class(&[("class/ann/red.txt", "Winner: R\n"), ("tests/more/red.in", RED_WINS)]);
    mark(&folder, "class --expect tests").exits(2).says("one stem");
    folder.write("tests/more/red.in", RED_WINS.replace("GGG.", "GG?."));
    mark(&folder, "class --expect tests").exits(2).says("red.in").says("line 5");
}

#[test]
fn students_and_tests_may_come_from_flat_names() {
    let folder = class(&[]);
    let names = [
        ("=ann_12_34_red.out", "R"),
        ("=ann_12_35_green-1.out", "G"),
        ("bob_LATE_13_36_red.out", "G"),
    ];
    folder.write(
        "canvas.zip",
        zip(&names.map(|(name, disc)| stored(name, &format!("Winner: {disc}\n")))),
    );
    let pattern = r"--from-path '/(?<student>[^_/]+)_(LATE_)?\d+_\d+_(?<test>\w+)'";
    for key in ["tests", "key.csv"] {
        for _ in 0..2 {
            mark(
                &folder,
                &format!("canvas.zip --expect {key} {pattern} --totals student -o marks.csv"),
            )
            .exits(1);
        }
        let header = "student,files,passed,flagged,missing,tests,failed,extra";
        assert_eq!(
            folder.read("marks.csv"),
            format!("{header}\n'=ann,2,2,0,0,2,,\nbob,1,0,1,1,2,green;red,\n")
        );
    }
    let run =
        mark(&folder, &format!("canvas.zip --expect tests {pattern} --keep student --flagged"));
    assert_eq!(run.pick("student problems"), ["bob mismatch"]);
    mark(&folder, "canvas.zip --expect tests --totals folder").says("--from-path");
}

#[test]
fn a_paths_groups_are_fields_with_roles_in_any_format() {
    let folder = Folder::with(&[
        ("g/ann-bob-G-4.txt", RED_WINS),
        ("g/bob-ann-1-3.csv", "id,moves\n7,44556\n"),
    ]);
    let pattern = r"--from-path '(?<player1>\w+)-(?<player2>\w+)-(?<winner>\w)-(?<connect>\d)'";
    let run = folder.typed(&format!("audit g --games {pattern} --keep id,player2"));
    assert_eq!(
        run.pick("player1 winner problems id in_player2"),
        ["ann R wrong-label  bob", "bob 1  7 ann"]
    );
    let run = folder.typed(&format!("audit g --games {pattern} --totals player"));
    assert_eq!(run.pick("player games won"), ["ann 2 1", "bob 2 1"]);
    folder.typed(r"audit g --from-path '(\w+)'").exits(2).says("no named group");
    folder.typed(r"audit g --from-path '(?<moves>\d+)'").exits(2).says("another name");
}

#[test]
fn totals_go_by_any_field() {
    let table =
        "split,moves,winner\ntrain,4455667,1\ntest,4455667,2\ntrain,1212121,1\n,4455667,1\n";
    let folder = Folder::with(&[("a.csv", table), ("b.csv", table)]);
    let run = folder.run("audit . --totals split").says("2 rows with no split");
    assert_eq!(run.pick("split files passed flagged"), ["test 2 0 2", "train 2 4 0"]);
    assert_eq!(
        folder.run("audit a.csv --games --totals split").pick("split games won"),
        ["test 1 1", "train 2 2"]
    );
    assert_eq!(
        folder.run("review a.csv --moves-from 1 --totals split").pick("split moves"),
        ["test 7", "train 14"]
    );
    folder.run("audit . --totals spilt").exits(2).says("no record has the field");
}
