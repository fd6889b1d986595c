//! Every entry of a zip gets its rows or an error row, whatever wrote it.

use crate::support::{Folder, GREEN_WINS, RED_WINS, Run};

/// An entry by its raw fields, since no library writes the archives that these tests need.
#[derive(Clone)]
pub struct Entry {
    name: Vec<u8>,
    contents: Vec<u8>,
    packed: Vec<u8>,
    method: u16,
    mode: u32,
    extra: Vec<u8>,
}

pub fn stored(name: impl AsRef<[u8]>, contents: &str) -> Entry {
    let (name, packed) = (name.as_ref().into(), contents.into());
    Entry { name, contents: contents.into(), packed, method: 0, mode: 0o100_644, extra: Vec::new() }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// An archive as from a Unix writer that knows no zip64.
pub fn zip(entries: &[Entry]) -> Vec<u8> {
    let short = |number: usize| (number as u16).to_le_bytes();
    let long = |number: usize| (number as u32).to_le_bytes();
    let (mut bytes, mut directory) = (Vec::new(), Vec::new());
    for Entry { name, contents, packed, method, mode, extra } in entries {
        let header = [
            &[20, 0, 0, 0][..],
            &method.to_le_bytes(),
            &[0, 0, 0x21, 0],
            &checksum(contents),
            &long(packed.len()),
            &long(contents.len()),
            &short(name.len()),
            &short(extra.len()),
        ]
        .concat();
        let (mode, offset) = ((mode << 16).to_le_bytes(), long(bytes.len()));
        directory.extend(
            [&b"PK\x01\x02\x14\x03"[..], &header, &[0; 6], &mode, &offset, name, extra].concat(),
        );
        bytes.extend([&b"PK\x03\x04"[..], &header, name, extra, packed].concat());
    }
    let (count, size, offset) = (short(entries.len()), long(directory.len()), long(bytes.len()));
    [&bytes[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &offset, &[0; 2]]
        .concat()
}

fn audit_zip(bytes: Vec<u8>) -> Run {
    let folder = Folder::new();
    folder.write("outside", GREEN_WINS);
    folder.write("z.zip", bytes);
    folder.run("audit z.zip")
}

#[test]
fn a_count_of_entries_that_has_wrapped_loses_none() {
    let entries: Vec<_> =
        (0..65_540).map(|number| stored(format!("{number:05}"), RED_WINS)).collect();
    let rows = audit_zip(zip(&entries)).exits(0).pick("path winner");
    assert!(rows.into_iter().eq((0..65_540).map(|number| format!("z.zip/{number:05} R"))));
}

#[test]
fn entries_of_one_name_each_get_rows_in_the_order_of_the_archive() {
    let entries = [stored("b", RED_WINS), stored("a", RED_WINS), stored("b", GREEN_WINS)];
    let run = audit_zip(zip(&entries)).exits(0);
    assert_eq!(run.pick("path winner"), ["z.zip/a R", "z.zip/b R", "z.zip/b G"]);
}

#[test]
fn half_a_shift_jis_character_is_no_backslash() {
    // These bytes are 表. Cut at the second, the first name would be a folder's and the other hidden.
    let entries = [stored(b"\x95\x5c", RED_WINS), stored(b"d\\\x95\x5c.txt", GREEN_WINS)];
    let rows = audit_zip(zip(&entries)).exits(0).pick("path winner");
    let expected = if cfg!(windows) {
        ["z.zip/d/ò/.txt G", "z.zip/ò/ R"]
    } else {
        [r"z.zip/d/ò\.txt G", r"z.zip/ò\ R"]
    };
    assert_eq!(rows, expected);
}

#[test]
fn a_backslash_after_an_accent_splits_a_name() {
    let entries = [stored(b"Jos\x82\\", ""), stored(b"Jos\x82\\game1.txt", RED_WINS)];
    assert_eq!(audit_zip(zip(&entries)).exits(0).pick("path"), ["z.zip/José/game1.txt"]);
}

#[test]
fn a_name_with_a_drive_stays_in_its_archive() {
    let folder = Folder::new();
    folder.write("z.zip", zip(&[stored("C:x/a", RED_WINS), stored("d/C:y", RED_WINS)]));
    assert_eq!(folder.run("audit z.zip").pick("path"), ["z.zip/C:x/a", "z.zip/d/C:y"]);
    let totals = folder.run("audit z.zip --totals folder");
    assert_eq!(totals.pick("folder files"), ["z.zip/C:x 1", "z.zip/d 1"]);
}

#[test]
fn entries_that_overlap_get_error_rows() {
    let sound = zip(&[stored("a", RED_WINS), stored("b", RED_WINS), stored("c", RED_WINS)]);
    let first = sound.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let (size_of_a, offset_of_b) = (first + 20, first + 47 + 42);
    for (field, value, statuses) in
        [(offset_of_b, 0, ["error", "error", "win"]), (size_of_a, 49, ["error", "win", "win"])]
    {
        let mut bytes = sound.clone();
        bytes[field] = value;
        let run = audit_zip(bytes).exits(1).prints("it overlaps another entry");
        assert_eq!(run.pick("status"), statuses);
    }
}

#[test]
fn bytes_before_an_archive_are_no_overlap() {
    let archive = zip(&[stored("b", RED_WINS), stored("a", RED_WINS)]);
    let run = audit_zip([vec![b'#'; 500], archive].concat()).exits(0);
    assert_eq!(run.pick("status"), ["win", "win"]);
}

#[test]
fn a_name_is_utf_8_or_has_a_utf_8_field_or_is_code_page_437() {
    let with_field = |name: &[u8], made_for: &[u8]| Entry {
        extra: [&b"up\x08\0\x01"[..], &checksum(made_for), "表".as_bytes()].concat(),
        ..stored(name, RED_WINS)
    };
    let entries = [
        stored("a\\", ""),
        stored("a\\é\\b", RED_WINS),
        stored(b"m\x81ller", RED_WINS),
        with_field(b"renamed", b"\x95\x5c"),
        with_field(b"\x95\x5c", b"\x95\x5c"),
    ];
    let paths = audit_zip(zip(&entries)).exits(0).pick("path");
    assert_eq!(paths, ["z.zip/a/é/b", "z.zip/müller", "z.zip/renamed", "z.zip/表"]);
}

#[test]
fn a_name_that_leads_out_or_looks_like_a_folder_hides_no_board() {
    let entries = [stored("../outside", RED_WINS), stored("d/", RED_WINS), stored("e/", "")];
    let run = audit_zip(zip(&entries)).exits(0);
    assert_eq!(run.pick("path winner"), ["z.zip/d R", "z.zip/outside R"]);
}

#[test]
fn deflate64_is_read_and_another_method_is_named() {
    // "4455667\n", and then a match of 792 bytes, which plain deflate would take for one of 258.
    let packed = b"\x33\x31\x31\x35\x35\x33\x33\xe7\x1a\xad\x18\xa0\x01".to_vec();
    let entries = [
        Entry { packed, method: 9, ..stored("a", &"4455667\n".repeat(100)) },
        Entry { method: 12, ..stored("b", RED_WINS) },
    ];
    let run = audit_zip(zip(&entries)).exits(1).prints("method is 12 (BZIP2)");
    assert_eq!(run.pick("path status"), [vec!["z.zip/a win"; 100], vec!["z.zip/b error"]].concat());
}

#[test]
fn a_link_is_an_error_row_that_names_its_target() {
    let link = |name, target| Entry { mode: 0o120_777, ..stored(name, target) };
    let entries = [stored("4455667", RED_WINS), link("in", "4455667"), link("out", "../outside")];
    let run = audit_zip(zip(&entries)).exits(1);
    assert_eq!(run.pick("path status"), ["z.zip/4455667 win", "z.zip/in error", "z.zip/out error"]);
    assert!(run.rows()[2]["message"].contains(r#"a symbolic link to "../outside""#));
}

#[test]
fn a_list_of_entries_that_breaks_off_costs_an_error_row_and_not_the_entries_before() {
    let sound = zip(&[stored("a", RED_WINS), stored("b", GREEN_WINS)]);
    let mut damaged = sound.clone();
    damaged[sound.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap()] = b'?';
    let run = audit_zip(damaged).exits(1).prints("breaks off after 1");
    assert_eq!(run.pick("path status"), ["z.zip/a win", "z.zip error"]);

    let mut short = sound.clone();
    short[sound.len() - 14..][..4].copy_from_slice(&[3, 0, 3, 0]);
    let run = audit_zip(short).exits(1).prints("after 2 (it should have 3)");
    assert_eq!(run.pick("path status"), ["z.zip/a win", "z.zip/b win", "z.zip error"]);
}

fn inner(name: &str, entries: &[Entry]) -> Entry {
    let contents = zip(entries);
    Entry { packed: contents.clone(), contents, ..stored(name, "") }
}

#[test]
fn a_zip_inside_a_zip_is_a_folder_and_a_third_is_an_error() {
    let deeper = inner("more.zip", &[stored("a.txt", RED_WINS)]);
    let ann =
        inner("ann.zip", &[stored("a.txt", RED_WINS), deeper, stored("out/b.txt", GREEN_WINS)]);
    let bob = inner("bob.ZIP", &[stored("a.txt", GREEN_WINS)]);
    let folder = Folder::new();
    folder.write("c.zip", zip(&[ann, bob, stored("cy.zip", "not an archive")]));
    let run = folder.run("audit c.zip").exits(1).prints("nested too deeply");
    let rows =
        ["ann.zip/a.txt R", "ann.zip/more.zip", "ann.zip/out/b.txt G", "bob.ZIP/a.txt G", "cy.zip"];
    assert_eq!(run.pick("path winner"), rows.map(|row| format!("c.zip/{row}")));
    assert_eq!(
        folder.run("audit c.zip --totals folder").pick("passed flagged"),
        ["2 1", "1 0", "0 1"]
    );
    assert_eq!(
        folder.run("audit c.zip/ann.zip/out c.zip/bob.ZIP").exits(0).pick("winner"),
        ["G", "G"]
    );
    assert_eq!(folder.run("audit c.zip -g b.txt").pick("winner"), ["", "G", ""]);
}

#[test]
fn an_inner_zip_past_a_limit_is_one_error_row() {
    // Only the sizes that the directory states are large.
    let claiming = |mut bytes: Vec<u8>, size: u32| {
        let record = bytes.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
        bytes[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let board = [stored("a.txt", RED_WINS)];
    audit_zip(claiming(zip(&[inner("a.zip", &board)]), 65 << 20)).refuses("the limit is 64 MiB");
    let bomb = claiming(zip(&board), 257 << 20);
    audit_zip(zip(&[Entry { packed: bomb.clone(), contents: bomb, ..stored("a.zip", "") }]))
        .refuses("256 MiB unpacked");
    audit_zip(zip(&[inner("a.zip", &vec![stored("a", ""); 16_385])])).refuses("16384 entries");
}
