//! Workbooks as boards, tables and keys. `fixtures/binary/make.py` shows what each file holds.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Folder, GREEN_WINS, RED_WINS, audit, gzip, project};

const KINDS: [&str; 3] = ["xlsx", "xls", "ods"];
const SHEET: &str = "xl/worksheets/sheet1.xml";

pub fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(project().join("fixtures/binary").join(name)).unwrap()
}

pub fn zipped<'a>(entries: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The fixture `name`, with `xml` put before the first `mark` in one of its entries.
fn with_xml(name: &str, entry: &str, mark: &str, xml: &str) -> Vec<u8> {
    let mut zip = ZipArchive::new(Cursor::new(fixture(name))).unwrap();
    let names: Vec<_> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    zipped(names.iter().map(|name| {
        let mut text = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        if name == entry {
            text.insert_str(text.find(mark).unwrap(), xml);
        }
        (name.as_str(), text.into_bytes())
    }))
}

/// Asserts that several copies of a file are each refused with `words`, under a cap on memory where there is one.
#[track_caller]
pub fn assert_refused(bytes: &[u8], words: &str) {
    let folder = Folder::new();
    (0..4).for_each(|copy| folder.write(copy.to_string(), bytes));
    let run = match crate::support::emulator() {
        #[cfg(target_os = "linux")]
        None => folder.shell("ulimit -v 1048576; fourscan audit -j4 --skip-other"),
        _ => folder.run("audit -j4 --skip-other"),
    };
    let messages = run.exits(1).pick("message");
    assert_eq!(messages.len(), 4, "{messages:?}");
    assert!(messages.iter().all(|message| message.contains(words)), "{messages:?}");
}

#[test]
fn each_sheet_is_read_on_its_own_and_boards_are_numbered_on() {
    for kind in KINDS {
        let run = audit(fixture(&format!("sheets.{kind}")), "--keep day");
        assert_eq!(
            run.pick("board line rows cols winner"),
            ["1 10 6 7 R", "2 1 6 7 G", "3 4 6 7 1", "4 5 6 7 -", "5 6", "6 7 6 7 2", "7 1 6 7 G"],
            "{kind}"
        );
        assert_eq!(run.pick("day")[2], "2023-07-16");
        run.prints("sheet 'games', line 6: '44x3'");
    }
}

#[test]
fn a_workbook_is_known_by_its_content_however_it_arrives() {
    for kind in KINDS {
        let (folder, bytes) = (Folder::new(), fixture(&format!("sheets.{kind}")));
        folder.write("packed", gzip(&bytes));
        folder.write("class.zip", zipped([("ann/work", bytes.clone())]));
        let expected = audit(&bytes, "").pick("board line winner");
        for run in [
            folder.feed("audit -", &bytes),
            folder.run("audit packed"),
            folder.run("audit class.zip"),
        ] {
            assert_eq!(run.pick("board line winner"), expected, "{kind}");
        }
    }
}

#[test]
fn the_other_commands_open_workbooks_too() {
    let folder = Folder::new();
    folder.write("sheets", fixture("sheets.ods"));
    folder.write("one", fixture("outlined.xlsx"));
    folder.run("show sheets --board 3").exits(0).prints("board 3, sheet 'games', line 4");
    folder.run("review sheets --rows 4 --cols 4").prints("sheet 'games', line 6");
    folder.run("play --load one").exits(0);
    assert_eq!(folder.run("audit sheets --last").pick("board winner"), ["7 G"]);
    assert_eq!(fourscan::read(&fixture("sheets.xls")[..]).count(), 7);
}

#[test]
fn borders_show_the_size_of_a_board_of_blanks_and_a_formula_gives_its_result() {
    assert_eq!(audit(fixture("outlined.xlsx"), "").pick("line rows cols winner"), ["10 6 7 R"]);
}

#[test]
fn a_cell_of_several_lines_is_still_one_row() {
    let rows = audit(fixture("cells.xlsx"), "").pick("line winner");
    assert_eq!(rows[..4], ["2 R", "3 G", "1 R", "2 G"]);
}

#[test]
fn a_value_that_is_lost_is_an_error() {
    audit(fixture("cells.xlsx"), "")
        .prints("line 5: '1.23457E+18'")
        .prints("line 6: '#REF!'")
        .prints("line 7: '=uncalculated'");
}

#[test]
fn sheets_with_no_board_are_reported_if_there_is_no_other() {
    audit(fixture("notes.xlsx"), "").exits(1).prints("sheet 'one': no board").prints("sheet 'two'");
    assert!(audit(fixture("notes.xlsx"), "--skip-other").exits(0).rows().is_empty());
}

#[test]
fn a_key_is_the_first_visible_sheet_with_its_header() {
    for kind in KINDS {
        let folder = Folder::with(&[("a", RED_WINS), ("b", GREEN_WINS)]);
        folder.write("key", fixture(&format!("key.{kind}")));
        assert_eq!(folder.run("audit a b --expect key").pick("problems"), ["", "mismatch"]);
        folder.run("audit a --expect key").prints("line 6 of the key");
    }
}

#[test]
fn a_damaged_or_encrypted_workbook_is_refused() {
    assert_refused(&fixture("encrypted.xlsx"), "the workbook is encrypted");
    for kind in KINDS {
        let bytes = fixture(&format!("sheets.{kind}"));
        assert_refused(&bytes[..bytes.len() * 3 / 4], "the workbook is damaged");
    }
}

#[test]
fn a_small_file_that_declares_much_is_refused() {
    for kind in KINDS {
        assert_refused(&fixture(&format!("far.{kind}")), "cells, counting blanks");
    }
    let repeated = |rows: usize, text: &str| {
        let row = format!(
            r#"<table:table table:name="x"><table:table-row table:number-rows-repeated="{rows}">
            <table:table-cell table:number-columns-repeated="1000" office:value-type="string">
            <text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
        );
        with_xml("key.ods", "content.xml", "<table:table ", &row)
    };
    assert_refused(&repeated(1_000_000, "R"), "cells, counting blanks");
    assert_refused(&repeated(1000, &"R".repeat(30_000)), "64 MiB of text");
    let styles = with_xml("outlined.xlsx", "xl/styles.xml", "</cellXfs>", &"<xf/>".repeat(200_000));
    assert_refused(&styles, "64 MiB of styles");
}

#[test]
fn an_entry_is_held_to_its_stated_size() {
    let stating = |size: u32| {
        let mut bytes = fixture("outlined.xlsx");
        // In the directory, an entry's size lies this far before its name.
        let at = memchr::memmem::rfind(&bytes, SHEET.as_bytes()).unwrap() - 22;
        bytes[at..at + 4].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    assert_refused(&stating(1 << 30), "128 MiB unpacked");
    assert_refused(&stating(100), "wrong size or checksum");
}

#[test]
fn declared_rows_that_are_empty_cost_nothing() {
    let last_row = r#"<row r="1048576"><c r="XFD1048576"/></row>"#;
    let bytes = with_xml("cells.xlsx", SHEET, "</sheetData>", last_row);
    assert_eq!(audit(bytes, "").stdout, audit(fixture("cells.xlsx"), "").stdout);
}
