//! `--legal` and `--first`.

use crate::support::{RED_WINS, audit};

#[test]
fn each_impossible_board_has_its_problem_and_reason() {
    for (board, problems, words) in [
        ("....\n.R..\n....\nG...\n", "floating", "floats"),
        ("....\n....\n....\nRR..\n", "counts", "differ"),
        ("....\n....\nGGGG\nRRRR\n", "play-after-win", "both players"),
        ("G....\nR....\nR....\nRG...\nRG...\n", "play-after-win", "no single last move"),
        (".....\n.....\nG....\nGGG..\nRRRRG\n", "play-after-win", "loser moved"),
        ("G...\nG...\nR...\nR...\n", "unreachable", "no order"),
        ("343434343\n", "play-after-win", "2 moves after"),
    ] {
        assert_eq!(
            audit(board, "--legal").exits(0).prints(words).pick("problems legal moves"),
            [format!("{problems} no")]
        );
        audit(board, "--legal --strict").exits(1);
    }
}

#[test]
fn the_moves_replay_to_the_board() {
    let moves = audit(RED_WINS, "--legal").pick("moves").remove(0);
    assert_eq!(moves, audit(format!("Title\n{RED_WINS}"), "--legal").pick("moves")[0]);
    let replayed = audit(&moves, "--format moves --moves-from 0");
    assert_eq!(
        replayed.pick("discs winner win_row win_col win_direction problems"),
        ["7 1 5 0 horizontal"]
    );
}

#[test]
fn a_move_list_gives_its_own_order() {
    assert_eq!(audit("7153\n", "--legal").pick("legal moves"), ["yes 6 0 4 2"]);
}

#[test]
fn the_starter_comes_from_the_flag_or_the_format() {
    let green_started = "....\n....\nR...\nG...\n";
    let legal = |board: &str, flags: &str| {
        audit(board, &format!("--legal {flags}")).pick("legal problems").remove(0)
    };
    assert_eq!(legal(green_started, ""), "yes");
    assert_eq!(legal(green_started, "--first g"), "yes");
    assert_eq!(legal(green_started, "--first R"), "no unreachable");
    assert_eq!(legal("....\n....\n....\nG...\n", "--first R"), "no unreachable");
    audit(green_started, "--legal --first X").refuses("--first is 'X'");

    let o_started = format!("o,x,{}win\n", "b,".repeat(40));
    assert_eq!(legal(&o_started, ""), "no unreachable");
    assert_eq!(legal(&o_started, "--first o"), "yes");
}
