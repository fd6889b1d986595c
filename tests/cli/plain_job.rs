//! A folder of square boards whose discs need not fall, with other files among them.

use crate::support::{Folder, audit};

const SCATTERED: &str = "G..R\n.G..\nR.G.\n...G\n";
const README: &str = "Dear class, here are the boards, one in each file.\n\
                      Read each, find the winner, and print it.\n\
                      If you are stuck, ask a friend, or ask me.\n";
const IMAGE: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0";

#[test]
fn without_gravity_discs_lie_anywhere_and_in_any_number() {
    for text in [
        SCATTERED,
        "['G..R', '.G..', 'R.G.', '...G']\n",
        "{\"grid\": [\"G..R\", \".G..\", \"R.G.\", \"...G\"]}\n",
        "id,state\n1,G..R/.G../R.G./...G\n",
    ] {
        let run = audit(text, "--no-gravity --strict").exits(0);
        assert_eq!(run.pick("winner win_direction problems"), ["G diagonal-down"], "{text}");
        assert!(!run.stderr.contains("Hint"), "{}", run.stderr);
    }
    assert_eq!(audit(SCATTERED, "").says("--no-gravity").pick("problems"), ["floating;counts"]);
}

#[test]
fn without_gravity_a_board_is_never_turned_over_and_zero_is_empty() {
    let hanging = format!("board\n1111222{}\n", "0".repeat(35));
    assert_eq!(audit(hanging, "--no-gravity").pick("winner win_row"), ["1 0"]);
    let digits = "1 1 1 1\n1 1 1 1\n0 2 0 2\n2 0 2 0\n";
    assert_eq!(audit(digits, "--no-gravity").pick("discs winner"), ["12 1"]);
}

#[test]
fn no_gravity_excludes_the_checks_that_need_it() {
    for flag in ["--legal", "--games", "--solve"] {
        audit(SCATTERED, &format!("--no-gravity {flag}")).exits(2).says("cannot be used with");
    }
}

#[test]
fn other_files_are_explained_and_then_named_as_skipped() {
    let folder = Folder::with(&[("a.txt", SCATTERED), ("README.md", README)]);
    folder.write("photo.png", IMAGE);
    let run = folder.run("audit").exits(1).says("2 files had no board. Add --skip-other");
    assert!(!run.stdout.contains("table"), "{}", run.stdout);
    folder.run("audit --skip-other").exits(0).says("2 with no board (./README.md, ./photo.png)");
}

#[test]
fn a_file_that_may_hold_boards_is_never_skipped() {
    for (start, advice) in [
        (&b"PAR1\x15\x04\0\0"[..], "Parquet"),
        (b"7z\xbc\xaf\x27\x1c\0\x04", "unpack it"),
        (b"\x80\x04\x95\0\0\0", "pickle"),
        (b"SQLite format 3\0", "export it"),
        (b"%PDF-1.7\n", "plain text"),
    ] {
        audit(start, "--skip-other").refuses(advice);
    }
}
