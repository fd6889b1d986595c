//! Standard output that is one of the audit's own inputs.

use std::fs::{self, File};

use crate::archives::{stored, zip};
use crate::support::{Folder, RED_WINS, Run};

/// Runs `fourscan audit ARGS < m.txt >> OUTPUT`.
fn append(folder: &Folder, args: &str, output: &str) -> Run {
    let output = File::options().read(true).append(true).create(true).open(folder.path(output));
    let mut command = folder.command(&format!("audit {args}"));
    command.stdin(File::open(folder.path("m.txt")).unwrap()).stdout(output.unwrap());
    command.output().unwrap().into()
}

#[test]
fn an_input_is_refused_and_left_untouched() {
    let folder = Folder::with(&[
        ("a.txt", RED_WINS),
        ("m.txt", "4455667\n"),
        ("notes", "words\n"),
        ("set.csv", "moves,winner\n4455667,1\n"),
        ("list", "a.txt\nm.txt\n"),
        ("key", "path,winner\na.txt,R\n"),
    ]);
    folder.write("z.zip", zip(&[stored("a", RED_WINS)]));
    for (args, output, words) in [
        ("m.txt", "m.txt", "written into the input m.txt"),
        ("notes", "notes", "the input notes"),
        ("a.txt m.txt", "m.txt", "the input m.txt"),
        (".", "m.txt", "m.txt"),
        (".", "notes", "add to it with --force"),
        ("a.txt notes --force", "notes", "the input notes"),
        (". --games --columns moves,winner", "set.csv", "set.csv"),
        ("--files-from list", "m.txt", "the input m.txt"),
        ("z.zip/a", "z.zip", "the input z.zip"),
        ("a.txt -", "m.txt", "standard input"),
        ("--files-from list", "list", "the list of files"),
        ("a.txt --expect key", "key", "the key"),
    ] {
        let before = fs::read(folder.path(output)).unwrap();
        append(&folder, args, output).exits(2).says(words);
        assert_eq!(fs::read(folder.path(output)).unwrap(), before, "{args}");
    }
}

#[test]
fn an_input_that_a_piped_list_names_is_refused_too() {
    let folder = Folder::with(&[("a.txt", RED_WINS), ("m.txt", "a.txt\n")]);
    append(&folder, "--files-from -", "a.txt").exits(2).says("the input a.txt");
    assert_eq!(folder.read("a.txt"), RED_WINS);
}

#[test]
fn another_file_is_added_to_if_it_is_no_input_or_by_force() {
    let folder = Folder::with(&[("m.txt", "4455667\n"), ("log", "words\n")]);
    append(&folder, "m.txt", "log").exits(0);
    append(&folder, ". --force", "log").exits(0);
    assert_eq!(folder.read("log").matches("m.txt").count(), 2);
}

#[test]
fn a_report_in_the_audited_folder_can_be_added_to() {
    for flags in [
        "",
        "--no-header",
        "--legal",
        "--legal --no-header",
        "--games --no-header",
        "--columns +cells",
    ] {
        let folder = Folder::with(&[("m.txt", "4455667\n")]);
        for paths in [".", ".", "m.txt r.csv", ".", "."] {
            append(&folder, &format!("{paths} {flags}"), "r.csv").exits(0).says(" in 1 file");
        }
        assert_eq!(folder.read("r.csv").matches("m.txt").count(), 5, "{flags}");
    }
}
