//! Files that change under the audit, outputs that fail, and runs that are stopped.

use std::fs::{self, OpenOptions};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;

use crate::support::{Folder, GREEN_WINS, RED_WINS, Run};

/// Far more rows than the pipe and the audit's queues hold.
const BOARDS: usize = 400_000;

/// Audits a large file and then a small one, and calls `meddle` while the report's unread pipe holds the audit mid-file.
fn audit_while(flags: &str, board: &str, meddle: impl FnOnce(&Folder)) -> Run {
    let folder = Folder::with(&[("a", &format!("{board}\n").repeat(BOARDS)), ("b", GREEN_WINS)]);
    let mut child = folder
        .command(&format!("audit a b -j2 --columns path,winner,status,message {flags}"))
        .spawn()
        .unwrap();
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
        assert_change_is_reported(audit_while(flags, board, |folder| {
            OpenOptions::new().write(true).open(folder.path("a")).unwrap().set_len(100).unwrap()
        }));
    });
}

#[test]
fn a_file_that_is_rewritten_costs_one_error_row() {
    each_way_of_reading(|flags, board| {
        assert_change_is_reported(audit_while(flags, board, |folder| {
            let file = OpenOptions::new().write(true).open(folder.path("a")).unwrap();
            // Time stamps advance in ticks.
            std::thread::sleep(Duration::from_millis(20));
            file.write_all_at(GREEN_WINS.as_bytes(), ((board.len() + 1) * BOARDS - 49) as u64)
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
fn a_file_that_vanishes_before_it_is_opened_is_an_error_row() {
    let folder = Folder::with(&[("board", RED_WINS), ("gone", RED_WINS)]);
    let run = folder.shell("mkfifo pipe; (exec 3> pipe; rm gone; cat board >&3) & fourscan audit -j1 pipe gone board").exits(1);
    assert_eq!(
        run.prints("cannot open the file").pick("path status"),
        ["pipe win", "gone error", "board win"]
    );
}

#[test]
fn a_report_that_cannot_be_written_leaves_the_old_one() {
    let folder = Folder::with(&[("a", &format!("{RED_WINS}\n").repeat(5000)), ("r.csv", "old")]);
    folder
        .shell("ulimit -f 8; fourscan audit a -o r.csv")
        .exits(2)
        .says("cannot write the report to r.csv: File too large");
    folder.run("audit a -o missing/r.csv").exits(2).says("missing/r.csv");
    folder.run("audit a -o .").exits(2).says("Is a directory");
    assert_eq!(
        (folder.read("r.csv"), folder.names()),
        ("old".to_owned(), vec!["a".to_owned(), "r.csv".to_owned()])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_status_2() {
    let folder = Folder::with(&[("a", RED_WINS)]);
    folder.run("audit a -o /dev/full").exits(2).says("No space left on device");
    folder.shell("fourscan audit a > /dev/full").exits(2).says("No space left on device");
}

/// An audit that has begun its report and waits for more input.
fn start_unfinished_report(folder: &Folder) -> Child {
    let child = folder.command("audit - -o r.csv").spawn().unwrap();
    let has_begun = || {
        folder
            .names()
            .iter()
            .any(|name| name != "r.csv" && fs::metadata(folder.path(name)).unwrap().len() > 0)
    };
    assert!((0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        has_begun()
    }));
    child
}

#[test]
fn a_stopped_run_leaves_the_old_report() {
    for (signal, number, is_tidy) in [("INT", 2, true), ("TERM", 15, true), ("KILL", 9, false)] {
        let folder = Folder::with(&[("r.csv", "old")]);
        let mut child = start_unfinished_report(&folder);
        let _open_input = child.stdin.take();
        folder.shell(&format!("kill -{signal} {}", child.id())).exits(0);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.read("r.csv"), "old");
        assert_eq!(folder.names() == ["r.csv"], is_tidy);
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_though_input_is_endless() {
    let mut child = Folder::new().command("audit -").current_dir("/").spawn().unwrap();
    drop(child.stdout.take());
    let (mut stdin, boards) = (child.stdin.take().unwrap(), format!("{RED_WINS}\n").repeat(1000));
    while stdin.write_all(boards.as_bytes()).is_ok() {}
    assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn output_goes_through_links_and_keeps_permissions() {
    let folder = Folder::with(&[("a", RED_WINS), ("kept/r.csv", "old")]);
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.path("kept/r.csv"), fs::Permissions::from_mode(0o664)).unwrap();
    folder.link("link", "kept/r.csv");
    folder.link("dangling", "kept/new.csv");
    folder.shell("umask 027; fourscan audit a -o link && fourscan audit a -o dangling").exits(0);
    assert!(folder.path("link").is_symlink() && folder.path("dangling").is_symlink());
    assert!(
        folder.read("kept/r.csv").contains("a,1,1")
            && folder.read("kept/new.csv").contains("a,1,1")
    );
    assert_eq!((mode("kept/r.csv"), mode("kept/new.csv")), (0o664, 0o640));
}

#[test]
fn output_to_a_device_or_a_pipe_is_written_in_place() {
    let folder = Folder::with(&[("a", RED_WINS), ("log", "before\n")]);
    folder.run("audit a -o /dev/null").exits(0);
    folder
        .shell("mkfifo pipe; cat pipe & fourscan audit a -o pipe; wait; test -p pipe")
        .exits(0)
        .prints("a,1,1");
    folder.shell("fourscan audit a -o /dev/stdout >> log").exits(0);
    assert!(folder.read("log").starts_with("before\npath,"));
}

#[test]
fn output_never_replaces_an_input_board() {
    let folder = Folder::with(&[("d/a", RED_WINS), ("d/damaged", "....\n.R?.\n....\n....\n")]);
    folder.link("link", "d/a");
    for script in [
        "fourscan audit d/a -o d/a",
        "fourscan audit d -o d/a",
        "fourscan audit d -o link",
        "fourscan audit - -o d/a < d/a",
        "fourscan audit d -o d/damaged",
    ] {
        folder.shell(script).exits(2).says("holds boards");
        assert_eq!(folder.read("d/a"), RED_WINS);
    }
    assert_eq!(folder.shell("ls -A d").stdout, "a\ndamaged\n");
}
