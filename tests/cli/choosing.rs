//! Which files are read, in what order and under what names.

use crate::support::{Folder, RED_WINS};

pub fn boards(names: &[&str]) -> Folder {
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
    let folder = boards(&["a", "b", "two words", "d/c"]);
    let run = folder.feed("audit --files-from -", "b\r\n\nmissing\nd\na").exits(1);
    assert_eq!(run.pick("path status"), ["b win", "missing error", "d/c win", "a win"]);
    folder.write("list", "two words\0a\0");
    assert_eq!(folder.run("audit b --files-from list -0").pick("path"), ["b", "two words", "a"]);
    assert_eq!(folder.run("audit --files-from -").exits(0).rows().len(), 0);
}

#[test]
fn the_report_is_not_its_own_input() {
    let folder = boards(&["a"]);
    for script in
        ["audit -o r.csv", "audit --hidden -o r.csv", "audit a r.csv -o r.csv", "audit > r.csv"]
    {
        let run = folder.typed(script).exits(0).says("1 board in 1 file");
        assert!(
            !run.stderr.contains("hidden") && folder.read("r.csv").lines().count() == 2,
            "{script}"
        );
    }
}

#[test]
fn files_are_listed_in_the_reports_order_without_being_read() {
    let folder = boards(&["d/b", "d/a/z", "d/.hidden", "d/c.zip", "d/skip"]);
    let listed = |flags| {
        folder.run(&format!("audit d --files -g !skip {flags}")).exits(0).stdout.replace('\\', "/")
    };
    assert_eq!(listed(""), "d/a/z\nd/b\nd/c.zip\n");
    assert_eq!(listed("-0"), "d/a/z\0d/b\0d/c.zip\0");
}
