//! Files that change under the audit, and outputs that fail.

use std::fs::{self, OpenOptions};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::time::Duration;

use crate::support::{Folder, GREEN_WINS, RED_WINS, Run};

/// Far more rows than the pipe and the audit's queues hold.
const BOARDS: usize = 400_000;

/// Audits a large file and then a small one, and calls `meddle` while the report's unread pipe holds the audit mid-file.
fn audit_while(flags: &str, board: &str, meddle: impl FnOnce(&Folder)) -> Run {
    let folder = Folder::with(&[("a", &format!("{board}\n").repeat(BOARDS)), ("b", GREEN_WINS)]);
    let mut child =
        folder.start(&format!("audit a b -j2 --columns path,winner,status,message {flags}"));
    let (mut stdout, mut report) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    (0..2).for_each(|_| _ = stdout.read_line(&mut report).unwrap());
    meddle(&folder);
    stdout.read_to_string(&mut report).unwrap();
    Run { stdout: report, ..child.wait_with_output().unwrap().into() }
}

fn each_way_of_reading(check: impl Fn(&str, &str)) {
    for (flags, board) in ["--mmap always", "--mmap never"].iter().flat_map(|flags| {
        [RED_WINS.to_owned(), format!("Game\n{RED_WINS}")].map(|board| (flags, board))
    }) {
        check(flags, &board);
    }
}

#[track_caller]
fn assert_change_is_reported(run: Run) {
    let rows: Vec<_> = run.stdout.lines().skip(1).collect();
    let (before, last_two) = rows.split_at(rows.len() - 2);
    assert_eq!(last_two, ["a,,error,the file changed while it was being read", "b,G,win,"]);
    assert!(before.len() < BOARDS && before.iter().all(|row| *row == "a,R,win,"));
    run.exits(1);
}

#[test]
fn a_file_that_shrinks_costs_one_error_row() {
    each_way_of_reading(|flags, board| {
        // Windows lets nobody cut a mapped file short.
        if cfg!(windows) && flags.ends_with("always") {
            return;
        }
        assert_change_is_reported(audit_while(flags, board, |folder| {
            OpenOptions::new().write(true).open(folder.path("a")).unwrap().set_len(100).unwrap()
        }));
    });
}

#[test]
fn a_file_that_is_rewritten_costs_one_error_row() {
    each_way_of_reading(|flags, board| {
        assert_change_is_reported(audit_while(flags, board, |folder| {
            let mut file = OpenOptions::new().write(true).open(folder.path("a")).unwrap();
            // Time stamps advance in ticks.
            std::thread::sleep(Duration::from_millis(20));
            file.seek(SeekFrom::End(-49))
                .and_then(|_| file.write_all(GREEN_WINS.as_bytes()))
                .unwrap();
        }));
    });
}

#[test]
fn a_file_that_vanishes_while_open_is_read_to_its_end() {
    each_way_of_reading(|flags, board| {
        let run =
            audit_while(flags, board, |folder| fs::remove_file(folder.path("a")).unwrap()).exits(0);
        assert_eq!(run.stdout.lines().count(), BOARDS + 2);
    });
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_though_input_is_endless() {
    let folder = Folder::new();
    let mut child = folder.start("audit -");
    drop(child.stdout.take());
    let (mut stdin, boards) = (child.stdin.take().unwrap(), format!("{RED_WINS}\n").repeat(1000));
    while stdin.write_all(boards.as_bytes()).is_ok() {}
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn a_report_with_no_place_to_go_says_why() {
    let folder = Folder::with(&[("a", RED_WINS)]);
    folder.run("audit a -o missing/r.csv").exits(2).says("the folder missing does not exist");
    folder.run("audit a -o .").exits(2).says("Is a directory");
    folder.run("audit a --html -").exits(2).says("needs a file's name");
}
