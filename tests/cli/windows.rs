//! Wildcards, drives, backslashes, names and locks as Windows has them.

use std::ffi::OsString;
use std::fs::OpenOptions;
use std::io::Write;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::OpenOptionsExt;

use crate::choosing::boards;
use crate::support::RED_WINS;

#[test]
fn wildcards_are_expanded_in_paths_only() {
    let folder = boards(&["a.txt", "B.TXT", "c.log", "d/[1].txt", "d/e.txt"]);
    assert_eq!(folder.run("audit *.txt").exits(0).rows().len(), 2);
    assert_eq!(folder.run(r"audit d\[?].* ?.log").pick("path"), ["d/[1].txt", "c.log"]);
    assert_eq!(folder.run("audit d -g *.txt").pick("path"), ["d/[1].txt", "d/e.txt"]);
    folder.run("show *.log").exits(0).prints("c.log, board 1");
    folder.run("audit *.json").exits(2).says("cannot find *.json");
}

#[test]
fn keys_and_globs_take_either_slash_and_drives() {
    let folder = boards(&["class/ann/out.txt", "class/bob/out.txt", "class/cy/out.txt"]);
    let (root, bob) = (folder.path("class"), folder.path(r"class\bob\out.txt"));
    folder.write(
        "key.csv",
        format!("path,winner\nANN\\out.txt,R\n{},R\nc*\\out.txt,R\n", bob.display()),
    );
    for root in [r".\class\", "class/", root.to_str().unwrap()] {
        let run = folder.typed(&format!("audit '{root}' --expect key.csv")).exits(0);
        assert_eq!(run.pick("expected"), ["R"; 3], "{root}");
        let run = folder.typed(&format!(r"audit '{root}' -g 'ann\*' -g 'cy/*'"));
        assert_eq!(run.rows().len(), 2, "{root}");
    }
}

/// Wine cannot store such a name, and so can show only that it is carried through.
#[test]
fn a_name_that_is_not_unicode_is_written_with_escapes() {
    let (folder, name) = (boards(&[]), OsString::from_wide(&[0x61, 0xd800]));
    let _ = std::fs::write(folder.path(&name), RED_WINS);
    let run = folder.feed("audit --files-from -", name.as_encoded_bytes());
    assert_eq!(run.pick("path"), [r"a\xED\xA0\x80"]);
}

#[test]
fn a_report_that_is_open_in_a_spreadsheet_stays_whole() {
    // A spreadsheet shares its file for reading, and some programs for writing too, but neither for deleting.
    for shared in [1, 3] {
        let folder = boards(&["a"]);
        folder.write("r.csv", "old");
        let _open =
            OpenOptions::new().read(true).share_mode(shared).open(folder.path("r.csv")).unwrap();
        folder.run("audit a -o r.csv --force").exits(2).says("open in another program");
        assert_eq!((folder.read("r.csv"), folder.names().len()), ("old".to_owned(), 2));
    }
}

#[test]
fn a_file_with_the_hidden_attribute_is_skipped() {
    const HIDDEN: u32 = 2;
    let folder = boards(&["a"]);
    let file =
        OpenOptions::new().write(true).create_new(true).attributes(HIDDEN).open(folder.path("b"));
    file.unwrap().write_all(RED_WINS.as_bytes()).unwrap();
    assert_eq!(folder.run("audit").says("1 hidden").pick("path"), ["./a"]);
    assert_eq!(folder.run("audit --hidden").pick("path"), ["./a", "./b"]);
}

#[test]
fn the_null_device_takes_a_report() {
    let folder = boards(&["a"]);
    folder.run("audit a -o NUL").exits(0);
    assert_eq!(folder.names(), ["a"]);
}
