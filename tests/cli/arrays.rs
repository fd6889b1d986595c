//! NumPy's `.npy` and `.npz` files. `fixtures/binary/make.py` shows what each file holds.

use crate::spreadsheets::{assert_refused, fixture, zipped};
use crate::support::{Folder, audit, gzip};

const RED: &str = "......./......./......./......./222..../1111...";
const GREEN: &str = "......./......./2....../2....../21...../211...1";

fn npy(dtype: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn cells(name: &str) -> Vec<String> {
    audit(fixture(&format!("{name}.npy")), "--columns line,cells").pick("line cells")
}

#[test]
fn every_type_and_layout_gives_the_same_boards() {
    let expected =
        [(1, RED), (2, GREEN), (3, RED), (4, GREEN)].map(|(n, cells)| format!("{n} {cells}"));
    let names = "big_endian fortran floats halves flat channel planes_first planes_last characters strings rows records";
    for name in names.split(' ') {
        assert_eq!(cells(name), expected, "{name}");
    }
    for name in ["one", "one_flat", "one_planes", "one_planes_last"] {
        assert_eq!(cells(name), expected[..1], "{name}");
    }
}

#[test]
fn flat_boards_of_another_size_are_not_taken_for_one_grid() {
    let bytes = npy("|i1", false, "(3, 64)", &[0; 3 * 64]);
    assert_eq!(audit(&bytes, "").pick("status"), ["error"; 3]);
    assert_eq!(audit(&bytes, "--rows 8 --cols 8").pick("rows"), ["8"; 3]);
    assert_eq!(audit(&bytes, "--rows 3 --cols 64").pick("cols"), ["64"]);
}

#[test]
fn a_list_of_numbers_is_a_game_only_if_it_is_said_to_be() {
    assert!(audit(fixture("labels.npy"), "--skip-other").exits(0).rows().is_empty());
    let game = npy("|i1", false, "(7,)", &[0, 1, 0, 1, 0, 1, 0]);
    assert_eq!(audit(game, "--field moves=array").pick("discs winner"), ["7 1"]);
}

#[test]
fn arrays_of_the_same_length_are_fields_and_others_are_parts() {
    let run = audit(fixture("split.npz"), "--keep y_train --keep y_test");
    assert_eq!(
        run.pick("board line y_train y_test"),
        ["1 1 1", "2 2 2", "3 3 1", "4 4 1", "5 1  1", "6 2  2"]
    );
    let run = audit(fixture("split.npz"), "--field board=x_train --field winner=y_train");
    assert_eq!(run.pick("problems"), ["", "", "", "wrong-label"]);
    assert_eq!(audit(fixture("each.npz"), "").pick("board problems"), ["1", "2", "3 floating"]);
}

#[test]
fn a_scalar_is_a_field_of_every_board_and_a_pickled_array_costs_only_its_own_row() {
    let run = audit(fixture("rules.npz"), "--keep names");
    assert_eq!(run.pick("status names"), ["unfinished ann", "unfinished bob", "error"]);
    run.prints("array 'meta': the array holds pickled");
}

#[test]
fn an_array_is_known_by_its_content_however_it_arrives() {
    for name in ["fortran.npy", "split.npz"] {
        let (folder, bytes) = (Folder::new(), fixture(name));
        folder.write("data.zip", zipped([("boards", bytes.clone())]));
        let expected = audit(&bytes, "").pick("winner");
        assert_eq!(folder.feed("audit -", gzip(&bytes)).pick("winner"), expected);
        assert_eq!(folder.run("audit data.zip").pick("winner"), expected);
    }
}

#[test]
fn boards_before_the_damage_are_reported() {
    let run = audit(gzip(npy("|i1", false, "(1000000000000, 6, 7)", &[0; 42 * 3000 + 9])), "-j2");
    assert_eq!(run.pick("board")[2999..], ["3000", ""]);
    run.exits(1).prints("the array is damaged: it is cut off");
    let run = audit(fixture("one.npy").repeat(2), "").prints("more data follows");
    assert_eq!(run.pick("status"), ["win", "error"]);
}

#[test]
fn an_array_that_cannot_be_read_is_refused() {
    for (bytes, words) in [
        (fixture("pickled.npy"), "pickled"),
        (fixture("complex.npy"), "not plain numbers"),
        (fixture("split.npz")[..500].to_vec(), "the .npz file is damaged"),
        (b"\x93NUMPY\x01\0".to_vec(), "cut off"),
        (b"\x93NUMPY\x02\0\xff\xff\xff\xff{".to_vec(), "too long"),
        (npy("|i1", false, &"[".repeat(100), &[]), "nested too deeply"),
        (npy("|i1", false, "(10000000000000, 10000000000000)", &[]), "impossibly large"),
        (npy("|i1", false, "(2, 100000, 100000)", &[]), "8 MiB for each board"),
        (npy("<U1000000000", false, "(1,)", &[]), "8 MiB for each board"),
        (npy("|i1", true, "(100000000, 6, 7)", &[]), "in Fortran order"),
        (zipped([("x.npy", npy("|i1", false, "(100000000, 6, 7)", &[]))]), "array 'x': "),
    ] {
        assert_refused(&bytes, words);
    }
}
