//! `fourscan show`.

use fourscan::{Board, Coord, Player, Size};

use crate::support::{Folder, GREEN_WINS, RED_WINS, Run};

fn show(text: impl AsRef<[u8]>, flags: &str) -> Run {
    Folder::new().feed(&format!("show - {flags}"), text)
}

#[test]
fn lines_and_floating_discs_are_marked_without_colour() {
    let run = show("0 -1 0 0 0\n0 0 0 0 0\n0 -1 -1 -1 0\n1 1 1 1 1\n", "").exits(0);
    assert!(run.stdout.starts_with("-, board 1, line 1\n") && !run.stdout.contains('\x1b'));
    run.prints("0 |    |{-1}|    |")
        .prints("3 |[1] |[1] |[1] |[1] |[1] |")
        .prints("1 wins with 5 in a row, horizontal, from row 3, column 0")
        .prints("Problem:  floating")
        .prints("text grid, 4x5, discs '-1' and '1', '0' for empty");
}

#[test]
fn colour_keeps_the_letters() {
    show(RED_WINS, "--color always").prints("\x1b[31m[R]").prints("\x1b[32mG");
}

#[test]
fn a_board_is_chosen_by_number() {
    let two = format!("{RED_WINS}\n{GREEN_WINS}");
    show(&two, "").prints("R wins").prints("--board");
    show(&two, "--board 2").prints("board 2, line 8").prints("G wins with 4 in a row, vertical");
    show(&two, "--last").prints("G wins");
    show(&two, "--board 3").exits(2).says("only 2");
}

#[test]
fn legality_comes_with_its_order_or_its_reason() {
    show("4453\n", "--legal").prints("yes, with 1 first: 3 3 4 2").prints("move list");
    show("G...\nG...\nR...\nR...\n", "--legal").prints("no: no order");
}

#[test]
fn a_large_board_is_a_window_on_its_line() {
    let mut board = Board::empty(Size { rows: 1200, cols: 1500 });
    (0..4).for_each(|step| board.set(Coord { row: 700 + step, col: 1400 + step }, Some(Player::A)));
    let run = show(board.to_string(), "").prints("Window:").prints("1401");
    assert_eq!(run.stdout.matches("[A]").count(), 4);
    assert!(
        run.stdout.lines().count() <= 50
            && run.stdout.lines().all(|line| line.chars().count() <= 120)
    );
}

#[test]
fn what_cannot_be_shown_is_explained() {
    show("....\n.R?.\n....\n....\n", "").exits(1).says("line 2, column 3");
    Folder::new().run("show missing").exits(2).says("missing");
    Folder::new().run("show .").exits(2).says("folder");
}
