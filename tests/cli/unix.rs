//! Links, pipes, devices, signals, permissions and names that only Unix has.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::sync::Arc;
use std::time::Duration;

use crate::choosing::boards;
use crate::support::{Folder, RED_WINS};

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
        .shell("ulimit -f 8; fourscan audit a -o r.csv --force")
        .exits(2)
        .says("cannot write the report to r.csv: File too large");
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
    let child = folder.start("audit - -o r.csv --force");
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
    // As a background job the tests ignore SIGINT, and so would their children. A handler is not inherited.
    signal_hook::flag::register_conditional_default(2, Arc::new(true.into())).unwrap();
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
#[cfg(target_os = "linux")]
#[ignore = "needs strace; .ci/run installs it and runs this"]
fn a_report_is_synced_and_renamed_and_then_its_folder_is_synced() {
    let folder = Folder::with(&[("a", RED_WINS), ("out/r.csv", "")]);
    let script =
        "strace -f -y -e trace=fsync,/^rename -o calls bash -c 'fourscan audit a -o out/r.csv'";
    folder.shell(script).exits(0);
    let calls = folder.read("calls");
    let is_call = |line: &&str| line.contains("fsync(") || line.contains(" rename");
    let [file, rename, parent] = calls.lines().filter(is_call).collect::<Vec<_>>()[..] else {
        panic!("{calls}")
    };
    assert!(
        file.contains(".tmp>") && rename.contains("out/r.csv") && parent.contains("/out>"),
        "{calls}"
    );
}

#[test]
fn output_goes_through_links_and_keeps_permissions() {
    let folder = Folder::with(&[("a", RED_WINS), ("kept/r.csv", "")]);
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
#[cfg(target_os = "linux")]
#[ignore = "needs strace; .ci/run installs it and runs this"]
fn a_share_that_cannot_sync_gets_the_report_and_a_failing_disk_does_not() {
    for (error, status) in [("EOPNOTSUPP", 0), ("EINVAL", 0), ("EIO", 2)] {
        let folder = Folder::with(&[("a", RED_WINS), ("r.csv", "")]);
        let strace = format!("strace -f -o /dev/null -e inject=fsync:error={error}");
        folder.shell(&format!("{strace} bash -c 'fourscan audit a -o r.csv'")).exits(status);
        assert_eq!(folder.read("r.csv").contains("a,1,1"), status == 0);
    }
}

#[cfg(target_os = "linux")]
mod acl {
    use std::os::unix::fs::{MetadataExt, chown};

    use rustix::fs::{XattrFlags, getxattr, setxattr};

    use super::*;

    const ACCESS: &str = "system.posix_acl_access";

    /// Lets user 1234 read the file, and not its group.
    fn set(folder: &Folder, name: &str, attribute: &str) {
        let entries = [(1u16, 6u16, !0u32), (2, 4, 1234), (4, 0, !0), (16, 4, !0), (32, 0, !0)];
        let mut acl = 2u32.to_le_bytes().to_vec();
        for (tag, access, id) in entries {
            acl.extend([&tag.to_le_bytes()[..], &access.to_le_bytes(), &id.to_le_bytes()].concat());
        }
        setxattr(folder.path(name), attribute, &acl, XattrFlags::empty()).unwrap();
    }

    fn get(folder: &Folder, name: &str) -> Option<Vec<u8>> {
        let mut acl = [0; 256];
        getxattr(folder.path(name), ACCESS, &mut acl[..]).ok().map(|len| acl[..len].to_vec())
    }

    #[test]
    fn a_replaced_file_keeps_its_own_and_gains_none_from_its_folder() {
        let folder = Folder::with(&[("a", RED_WINS), ("with", ""), ("d/without", "")]);
        set(&folder, "with", ACCESS);
        set(&folder, "d", "system.posix_acl_default");
        let before = get(&folder, "with").unwrap();
        folder.run("audit a -o with --html d/without").exits(0);
        assert_eq!((get(&folder, "with"), get(&folder, "d/without")), (Some(before), None));
    }

    #[test]
    #[ignore = "needs strace; .ci/run installs it and runs this"]
    fn a_file_that_cannot_keep_it_becomes_private() {
        let folder = Folder::with(&[("a", RED_WINS), ("r.csv", "")]);
        set(&folder, "r.csv", ACCESS);
        let strace = "strace -f -o /dev/null -e inject=fsetxattr:error=EPERM";
        folder.shell(&format!("{strace} bash -c 'fourscan audit a -o r.csv'")).exits(0);
        assert_eq!(folder.path("r.csv").metadata().unwrap().mode() & 0o777, 0o600);
    }

    #[test]
    #[ignore = "needs strace, and root or a second group; .ci/run runs this"]
    fn a_file_keeps_its_group_or_becomes_private() {
        let folder = Folder::with(&[("a", RED_WINS), ("r.csv", "")]);
        let (path, own) = (folder.path("r.csv"), rustix::process::getegid().as_raw());
        let groups = rustix::process::getgroups().unwrap();
        let other = groups.iter().map(|group| group.as_raw()).find(|group| *group != own);
        let other = other.unwrap_or(1234);
        chown(&path, None, Some(other)).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        let refusing = "strace -f -o /dev/null -e inject=fchown:error=EPERM";
        for (wrapper, expected) in [("", (other, 0o640)), (refusing, (own, 0o600))] {
            folder.shell(&format!("{wrapper} bash -c 'fourscan audit a -o r.csv'")).exits(0);
            let metadata = path.metadata().unwrap();
            assert_eq!((metadata.gid(), metadata.mode() & 0o777), expected);
        }
    }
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
fn what_is_skipped_is_counted() {
    let folder = boards(&["d/a", "d/.secret", "d/.git/b"]);
    let run = folder.shell("mkfifo d/pipe; fourscan audit d").exits(0);
    assert_eq!(run.pick("path"), ["d/a"]);
    run.says("2 hidden (see --hidden), 1 special file");
    assert_eq!(folder.run("audit d --hidden").pick("path"), ["d/.git/b", "d/.secret", "d/a"]);
    assert_eq!(folder.run("audit d/.secret").pick("path"), ["d/.secret"]);
}

#[test]
fn a_link_that_is_found_is_followed_only_on_request() {
    let folder = boards(&["d/ann/a", "other/c"]);
    folder.write("private", "name,secret\nann,1234\n");
    folder.link("d/ann/b", "../../private");
    folder.link("d/bob", "../other");
    for script in ["audit d --skip-other", "audit d --files | fourscan audit --files-from -"] {
        let run = folder.shell(&format!("fourscan {script}")).exits(1).prints("needs --follow");
        assert_eq!(run.pick("path status"), ["d/ann/a win", "d/ann/b error", "d/bob error"]);
        assert!(!run.stdout.contains("secret"));
    }
    assert_eq!(
        folder.run("audit d --totals folder").pick("folder flagged"),
        ["d/ann 1", "d/bob 1"]
    );
    folder.run("show d").exits(1).says("needs --follow");
    folder.run("show d -L").prints("d/bob/c");
    for args in ["audit d -L", "audit d/ann/a d/ann/b d/bob"] {
        let run = folder.run(args).prints("secret");
        assert_eq!(run.pick("path"), ["d/ann/a", "d/ann/b", "d/bob/c"]);
    }
}

#[test]
fn awkward_names_stay_text() {
    let folder = boards(&["a,\"b\"\nc", "=cmd", "-x", "@y", "\tz", "e\x1b[2J"]);
    folder.write(OsStr::from_bytes(b"caf\xe9"), RED_WINS);
    let mut paths = folder.shell("fourscan audit -- *").exits(0).pick("path");
    paths.sort();
    assert_eq!(paths, ["./\tz", "./-x", "./=cmd", "./@y", "a,\"b\"\nc", "caf\\xE9", "e\x1b[2J"]);
    folder.shell("fourscan audit $'gone\\e[2J'").exits(2).says("gone\\u{1b}[2J");
}

#[test]
fn a_named_pipe_is_read_when_it_is_named() {
    let folder = boards(&["a"]);
    let run = folder.shell("mkfifo pipe; (head -c 9 a; sleep 0.1; tail -c +10 a) > pipe & fourscan audit --mmap always pipe <(cat a)");
    assert_eq!(run.exits(0).pick("winner"), ["R", "R"]);
}

#[test]
fn bad_links_cost_a_row_and_loops_end() {
    let folder = boards(&["d/e/a"]);
    folder.link("d/dangling", "nowhere");
    folder.link("d/self", "self");
    folder.link("d/e/up", "..");
    let run =
        folder.run("audit d -L").exits(1).says("1 link loop").prints("cannot follow the link");
    assert_eq!(run.pick("path status"), ["d/dangling error", "d/e/a win", "d/self error"]);
}

#[test]
fn a_tree_deeper_than_any_path_is_walked_with_few_descriptors() {
    let folder = boards(&["board"]);
    let build = "text=$(cat board); mkdir deep; cd deep; for i in $(seq 60); do \
                 name=$(printf 'a%.0s' $(seq 100)); echo \"$text\" > z; mkdir $name; cd $name; done";
    folder.shell(build).exits(0);
    for limit in [12, 20, 1024] {
        let run = folder
            .shell(&format!("ulimit -n {limit}; fourscan audit deep -j 16 -o r.csv && cat r.csv"))
            .exits(0);
        assert_eq!(run.pick("winner"), ["R"; 60]);
        assert!(run.rows()[0]["path"].len() > 5900);
    }
}

#[test]
fn an_interrupt_that_the_parent_ignores_is_ignored() {
    let folder = boards(&["a"]);
    let script = "mkfifo pipe; trap '' INT; fourscan audit pipe -o r.csv & exec 3> pipe; \
                  kill -INT $! $(pgrep -P $!); sleep 0.2; cat a >&3; exec 3>&-; wait $!";
    folder.shell(script).exits(0);
    assert!(folder.read("r.csv").contains("pipe,1,1"));
}

/// Folders whose order is not that of their paths, with links, an archive and names that need NUL.
fn awkward_tree() -> Folder {
    let folder = Folder::new();
    for index in 0..300 {
        folder.write(
            format!("boards/{}{}/{index},\n.txt", index % 3, ["", ".x", "-y"][index % 5 % 3]),
            [RED_WINS, "", "4453\n11\n"][index % 3],
        );
    }
    folder.write("boards/.hidden/a", RED_WINS);
    folder.write(
        "boards/class.zip",
        fs::read(crate::support::project().join("fixtures/class.zip")).unwrap(),
    );
    folder.link("boards/link", "0/0,\n.txt");
    folder.link("boards/dangling", "nowhere");
    folder.link("linked", "boards");
    folder
}

#[test]
fn listed_files_give_the_report_of_their_root() {
    let folder = awkward_tree();
    for root in ["boards", "linked", "."] {
        let listed = folder
            .shell(&format!("fourscan audit --files -0 {root} | fourscan audit --files-from - -0"));
        assert_eq!(
            listed.prints("cannot follow the link").stdout,
            folder.run(&format!("audit {root}")).stdout
        );
    }
}

#[test]
#[ignore = "needs GNU parallel; .ci/run installs it and runs this"]
fn reports_made_by_gnu_parallel_merge_into_a_single_runs() {
    let folder = awkward_tree();
    for root in ["boards", "linked", "."] {
        let recipe = crate::manual::shell_block("docs/many-machines.md").replace("boards", root);
        folder.shell(&format!("export PARALLEL=--will-cite HOME=$PWD; {recipe}"));
        let single =
            folder.run(&format!("audit {root} --solve -g !report.csv")).prints("unfinished");
        assert_eq!(folder.read("report.csv"), single.stdout);
    }
}
