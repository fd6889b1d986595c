//! Choosing rows and columns, archives, patterns in keys, and the page.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{Folder, GREEN_WINS, RED_WINS, UNFINISHED, audit};

const FLOATING: &str = "R...\n....\n....\nG...\n";

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn a_report_with_cells_reads_back_to_the_same_boards() {
    let folder = Folder::with(&[
        ("d/a", RED_WINS),
        ("d/b", FLOATING),
        ("d/c", "4455667\n4453\n"),
        ("d/d", "0 0 0 0\n0 0 0 0\n0 -1 0 0\n0 1 1 0\n"),
        ("d/e", "⚪⚪⚪\n⚪🟡⚪\n🔴🔴⚪\n"),
        ("d/f", "@XX\nX@@\n@XX\n"),
    ]);
    for flags in ["+cells", "cells", "+cells,+claimed --legal", "+cells --games"] {
        folder.run(&format!("audit d -o r.csv --force --columns {flags}")).exits(0);
        let cells = |path| {
            folder
                .run(&format!("audit {path} --columns cells,status"))
                .exits(0)
                .pick("cells status")
        };
        assert_eq!(cells("r.csv"), cells("d"), "{flags}");
    }
    assert_eq!(
        folder.run("audit d/d d/f --columns cells").pick("cells"),
        ["..../..../.2../.11.", "1XX/X11/1XX"]
    );
}

#[test]
fn flagged_and_skipped_rows_still_count() {
    let folder = Folder::with(&[
        ("a", RED_WINS),
        ("b", FLOATING),
        ("c.py", "print(1)\n"),
        ("d", "....\n.R?.\n....\n....\n"),
    ]);
    let run = folder.run("audit --flagged --skip-other").exits(1);
    assert_eq!(run.pick("path status"), ["./b unfinished", "./d error"]);
    run.says("2 boards in 3 files").says("1 with no board");
    folder.run("audit a c.py --skip-other").exits(0);
    folder.run("show . --flagged").exits(1).prints("./b, board 1").says("./d: line 2");
    folder.run("show a --flagged").exits(0).prints("Nothing is flagged");
    folder.run("show a b").exits(0).prints("R wins").prints("floating");
}

#[test]
fn an_archive_is_a_folder() {
    let (folder, many) = (Folder::new(), format!("{UNFINISHED}\n").repeat(20_000));
    let files = [
        ("9/b.txt", GREEN_WINS),
        ("17/b.txt", RED_WINS),
        ("17.txt", &many),
        (".git/x", RED_WINS),
        ("__MACOSX/17/b.txt", ""),
        ("17/n.md", "hi"),
    ];
    folder.write("d/class.zip", zip(&files));
    let run = folder.run("audit d -g *.txt --last").exits(0).says("2 hidden").says("1 by --glob");
    assert_eq!(
        run.pick("path board"),
        ["d/class.zip/17/b.txt 1", "d/class.zip/17.txt 20000", "d/class.zip/9/b.txt 1"]
    );

    folder.write("key.csv", "path,winner\n*/b.txt,R\n9/b.txt,G\n");
    let graded = folder.run("audit d/class.zip -g b.txt --expect key.csv").exits(0);
    assert_eq!(graded.pick("expected problems"), ["R", "G"]);
    folder.run("audit d -o d/class.zip").exits(2).says("not .zip");
}

#[test]
fn a_path_may_lead_into_an_archive() {
    let folder = Folder::new();
    folder.write("c.zip", zip(&[("1/a", RED_WINS), ("1/.b", RED_WINS), ("17/a", GREEN_WINS)]));
    folder.run("show c.zip/17/a").exits(0).prints("G wins");
    let run = folder.run("audit c.zip/1 ./c.zip/1/.b c.zip/2").exits(1).prints("no such entry");
    assert_eq!(run.pick("path status"), ["c.zip/1/a win", "./c.zip/1/.b win", "c.zip/2 error"]);
    folder.run("audit c.zip/1/a -o c.zip --force").exits(2).says("not .zip");
}

#[test]
fn a_file_in_which_the_key_expects_a_board_is_not_skipped() {
    let folder = Folder::with(&[
        ("c/ann/out.txt", RED_WINS),
        ("c/ann/notes.txt", "words\n"),
        ("c/bob/out.txt", "Segmentation fault\n"),
        ("key.csv", "path,winner\n*/out.txt,red\n"),
    ]);
    let run = folder.run("audit c --expect key.csv --skip-other").exits(1).says("1 with no board");
    assert_eq!(run.pick("path status"), ["c/ann/out.txt win", "c/bob/out.txt error"]);
}

#[test]
fn the_moves_in_a_report_read_back_to_the_same_game() {
    let report = audit("4455667\n", "--legal").stdout;
    assert_eq!(audit(report, "").pick("winner win_col"), ["1 3"]);
}

#[test]
fn a_damaged_or_encrypted_entry_costs_its_own_row() {
    let sound = zip(&[("a", RED_WINS), ("b", GREEN_WINS)]);
    let directory = sound.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (offset, words) in [(directory + 16, "cannot unpack"), (directory + 8, "assword")] {
        let (folder, mut bytes) = (Folder::new(), sound.clone());
        bytes[offset] ^= 1;
        folder.write("in.zip", bytes);
        assert_eq!(
            folder.run("audit in.zip").exits(1).prints(words).pick("path status"),
            ["in.zip/a error", "in.zip/b win"]
        );
    }
    Folder::with(&[("in.zip", "no archive")]).run("audit").refuses("cannot read the archive");
}

#[test]
fn a_pattern_grades_a_class_and_an_exact_path_wins() {
    let folder = Folder::with(&[
        ("c/ann/out.txt", RED_WINS),
        ("c/bob/out.txt", GREEN_WINS),
        ("c/cy/out.txt", GREEN_WINS),
        ("c/cy/x/out.txt", RED_WINS),
    ]);
    folder.write("key.csv", "path,winner\ncy/out.txt,G\n*/out.txt,red\n*/gone.txt,R\n");
    let run = folder.run("audit c --expect key.csv").exits(1);
    assert_eq!(
        run.pick("expected problems status"),
        ["RED  win", "RED mismatch win", "G  win", "  win", "R  error"]
    );
}

#[test]
fn a_key_drops_no_row_silently() {
    let folder =
        Folder::with(&[("a", "⚪⚪⚪⚪\n⚪⚪⚪⚪\n🟡🟡🟡⚪\n🔴🔴🔴🔴\n"), ("b", RED_WINS)]);
    let graded = |key: &str| {
        folder.write("key.csv", key);
        folder.run("audit a b --expect key.csv")
    };
    graded("path,winner,note\na,red,\"two\nlines\"\nb,🔴,\n").exits(0);
    graded("path,winner\na,yellow\n").exits(1);
    graded("path,winner,note\na,red,\"oops\nb,G,\n").exits(2).says("line 2: a quote is not closed");
    graded("path,winner\na,red\nb;G\n").exits(2).says("line 3: the row has another delimiter");
}

#[test]
fn a_key_finds_its_files_among_many_folders() {
    let (folder, names) = (Folder::new(), (0..40).map(|index| format!("s{index}")));
    names.clone().for_each(|name| folder.write(format!("c/{name}/{name}.txt"), RED_WINS));
    let folders: String = names.clone().map(|name| format!("c/{name} ")).collect();
    let rows = names.enumerate().map(|(index, name)| {
        if index % 2 == 0 { format!("{name}.txt,R\n") } else { format!("{name}/{name}.txt,R\n") }
    });
    folder.write("key.csv", "path,winner\n".to_owned() + &rows.collect::<String>());
    assert_eq!(
        folder.run(&format!("audit {folders} --expect key.csv")).exits(0).pick("expected"),
        ["R"; 40]
    );
}
