//! Which files are read, in what order and under what names.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::support::{Folder, RED_WINS};

fn boards(names: &[&str]) -> Folder {
    Folder::with(&names.iter().map(|name| (*name, RED_WINS)).collect::<Vec<_>>())
}

#[test]
fn arguments_keep_their_order_and_folders_go_depth_first_by_bytes() {
    let folder = boards(&["d/a.txt", "d/a/z", "d/B", "d/é", "d/10", "d/9", "c"]);
    assert_eq!(
        folder.feed("audit d/ - c", RED_WINS).pick("path"),
        ["d/10", "d/9", "d/B", "d/a/z", "d/a.txt", "d/é", "-", "c"]
    );
}

#[test]
fn what_is_skipped_is_counted() {
    let folder = boards(&["d/a", "d/.secret", "d/.git/b", "other/c"]);
    folder.link("d/file-link", "a");
    folder.link("d/folder-link", "../other");
    let run = folder.shell("mkfifo d/pipe; fourscan audit d").exits(0);
    assert_eq!(run.pick("path"), ["d/a", "d/file-link"]);
    run.says("2 hidden (see --hidden), 1 special file, 1 linked folder");
    assert_eq!(
        folder.run("audit d --hidden -L").pick("path"),
        ["d/.git/b", "d/.secret", "d/a", "d/file-link", "d/folder-link/c"]
    );
    assert_eq!(
        folder.run("audit d/.secret d/folder-link").pick("path"),
        ["d/.secret", "d/folder-link/c"]
    );
}

#[test]
fn globs_include_and_exclude() {
    let folder = boards(&["d/a.txt", "d/b.csv", "d/old/c.txt", "d/new/d.txt"]);
    let paths = |flags: &str| folder.run(&format!("audit d {flags}")).pick("path").join(" ");
    assert_eq!(paths("-g *.txt"), "d/a.txt d/new/d.txt d/old/c.txt");
    assert_eq!(paths("-g *.txt -g !old"), "d/a.txt d/new/d.txt");
    assert_eq!(paths("-g !*.txt -g a.*"), "d/a.txt");
    assert_eq!(paths("-g new/*"), "d/new/d.txt");
    assert_eq!(paths("-g d/new/* -g !/a.txt -g !/c.txt"), "d/new/d.txt");
    assert_eq!(paths("-g !/old -g !/d.txt"), "d/a.txt d/b.csv d/new/d.txt");
    folder.run("audit d -g *.json").exits(0).says("no files found").says("4 by --glob");
}

#[test]
fn a_list_of_files_is_read_in_its_own_order() {
    let folder = boards(&["a", "b", "line\nbreak", "d/c"]);
    let run = folder.feed("audit --files-from -", "b\r\n\nmissing\nd\na").exits(1);
    assert_eq!(run.pick("path status"), ["b win", "missing error", "d/c win", "a win"]);
    folder.write("list", "line\nbreak\0a\0");
    assert_eq!(folder.run("audit b --files-from list -0").pick("path"), ["b", "line\nbreak", "a"]);
    assert_eq!(folder.run("audit --files-from -").exits(0).rows().len(), 0);
}

#[test]
fn the_report_is_not_its_own_input() {
    let folder = boards(&["a"]);
    for script in [
        "fourscan audit -o r.csv",
        "fourscan audit --hidden -o r.csv",
        "fourscan audit * -o r.csv",
        "fourscan audit > r.csv",
    ] {
        let run = folder.shell(script).exits(0).says("1 board in 1 file");
        assert!(
            !run.stderr.contains("hidden") && folder.read("r.csv").lines().count() == 2,
            "{script}"
        );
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
#[ignore = "needs GNU parallel; .ci/run installs it and runs this"]
fn reports_made_by_gnu_parallel_merge_into_a_single_runs() {
    let folder = Folder::new();
    for index in 0..300 {
        folder.write(
            format!("boards/{}{}/{index},\n.txt", index % 3, ["", ".x", "-y"][index % 5 % 3]),
            [RED_WINS, "", "4453\n11\n"][index % 3],
        );
    }
    folder.write("boards/.hidden/a", RED_WINS);
    folder.link("boards/link", "0/0,\n.txt");
    let recipe = crate::manual::shell_block("docs/many-machines.md");
    folder.shell(&format!(
        "export PARALLEL='--will-cite' HOME=$PWD; {}",
        recipe.replace("-N 10000", "-N 17")
    ));
    assert_eq!(folder.read("report.csv"), folder.run("audit boards").says("301 files").stdout);
}
