//! `--solve`, in `audit` and `show`.

use crate::support::{Folder, RED_WINS, audit};

/// Either player wins at once, given the move.
const OPEN_TURN: &str = ".......\n.......\n.......\nX.....O\nX.....O\nX.....O\n";

/// A row of the UCI set, from its columns as they stand from the bottom up.
fn uci_row(columns: [&str; 7], label: &str) -> String {
    let cells =
        columns.iter().flat_map(|column| format!("{column:b<6}").chars().collect::<Vec<_>>());
    cells.map(|cell| format!("{cell},")).collect::<String>() + label + "\n"
}

#[test]
fn values_scores_and_best_moves_are_added_only_on_request() {
    let games = "3344\n4\n3\n4455667\n33445\n";
    let run =
        audit(games, "--solve=exact --columns +best").exits(0).says("4 won, 1 drawn, 0 unknown");
    assert_eq!(
        run.pick("to_move value score best"),
        ["1 1 18 1 4", "2 1 -1 3", "2 - 0 2 3 4 5", " 1", "2 1 -18 0 1 2 3 4 5 6"]
    );
    assert!(
        audit(games, "--solve").stdout.lines().next().unwrap().ends_with(",message,to_move,value")
    );
    assert!(audit(games, "--solve --columns +best,+best").stdout.contains(",value,best\n"));
    audit(games, "--solve --columns score").exits(2).says("needs --solve=exact");
    audit(games, "--columns +best").exits(2).says("needs --solve");
}

#[test]
fn the_turn_comes_from_counts_the_only_starter_or_the_flag() {
    let solved = |text: &str, flags: &str| {
        audit(text, &format!("--solve {flags}")).exits(0).pick("to_move value")
    };
    assert_eq!(solved(".......\n.......\n.......\n.......\n..OO...\n..XXX..\n", ""), ["O X"]);
    assert_eq!(solved(".......\n.......\n.......\n.......\n..OO...\n..XX...\n", ""), ["X X"]);
    assert_eq!(solved(OPEN_TURN, "--first o"), ["O O"]);
    assert_eq!(solved(OPEN_TURN, ""), [" unknown"]);
    audit(OPEN_TURN, "--solve").prints("--first");
    // X wins whoever moves.
    assert_eq!(solved(".......\n.......\n.......\n.......\nO......\nO.XXX.O\n", ""), [" X"]);
}

#[test]
fn what_cannot_be_solved_is_unknown_with_its_reason() {
    let empty_rows = |rows, cols| format!("{}\n", ".".repeat(cols)).repeat(rows);
    for (text, flags, reason) in [
        ("....\n.X..\n....\nO...\n".to_owned(), "", "floats"),
        ("....\n....\n....\nXXX.\n".to_owned(), "", "counts differ"),
        ("....\n....\nOOOO\nXXXX\n".to_owned(), "", "both players"),
        (empty_rows(11, 12) + "XO..........\n", "", "too large"),
        ("4453\n".to_owned(), "--no-book --solve-limit 1000", "limit of 1000 positions"),
        (empty_rows(5, 7) + "X......\n", "", "--symbols"),
    ] {
        let run = audit(&text, &format!("--solve=exact {flags}")).exits(0).prints(reason);
        assert_eq!(run.pick("value"), ["unknown"], "{text}");
    }
    assert_eq!(audit(RED_WINS, "--solve=exact").pick("value to_move score"), ["R"]);
}

#[test]
fn a_false_score_is_a_wrong_label() {
    let scores = "3344 18\n3344 17\n3344 -18\n3344 1\n 1\n4 0\n4455667 -3\n3344,5\n";
    let flagged = |flags: &str| {
        audit(scores, &format!("--flagged --columns +claimed {flags}")).pick("line claimed")
    };
    assert_eq!(flagged("--solve=exact"), ["2 1", "3 2", "4 1", "6 -"]);
    assert_eq!(flagged("--solve"), ["2 1", "3 2", "6 -"]);
    assert!(flagged("--solve --no-labels").is_empty() && flagged("").is_empty());
    audit("3344 17\n", "--solve --strict")
        .exits(1)
        .prints("field 2 says that the score is 17, but it is 18");
}

#[test]
fn a_false_uci_label_is_a_wrong_label() {
    let columns = ["", "", "xo", "xoxoxo", "", "", ""];
    let table = ["win", "loss", "draw"].map(|label| uci_row(columns, label)).concat();
    assert_eq!(
        audit(&table, "--solve --columns +claimed").pick("to_move value claimed problems"),
        ["X X X", "X X O wrong-label", "X X - wrong-label"]
    );
    audit(&table, "--strict").exits(0);
    audit(&table, "--strict --solve --no-labels").exits(0);
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let games: String = (0..150)
        .map(|n| format!("44444{}{}{}335566\n", 1 + n % 7, 1 + n / 7 % 3, 5 + n / 50))
        .collect();
    let report = |threads| audit(&games, &format!("--solve=exact --solve-limit 20000 -j{threads}"));
    let values = report(1).pick("value");
    assert!(values.contains(&"unknown".to_owned()) && values.contains(&"1".to_owned()));
    assert_eq!(report(1).stdout, report(3).stdout);
}

#[test]
fn games_are_solved_at_their_last_board() {
    let run = audit("3344\n4455667\n33445\n3\n", "--games --solve -j2");
    assert_eq!(run.pick("value"), ["1", "1", "1", "-"]);
}

#[test]
fn show_gives_each_columns_outcome() {
    Folder::new()
        .feed("show - --solve=exact --first X", OPEN_TURN)
        .exits(0)
        .prints("To move:  X\nValue:    X wins in 1 move with perfect play (score 18)\n")
        .prints("Column 0: X wins in 1 move (best)\nColumn 1: X loses in 1 move\n");
    Folder::new().feed("show - --solve", "444444\n").prints("Column 3: full\n");
}

#[test]
fn moves_that_run_past_the_limit_cost_neither_the_value_nor_the_label() {
    let run = audit("444455551177 -200\n", "--solve --solve-limit 10 --columns +best")
        .prints("limit of 10");
    assert_eq!(run.pick("value best problems"), ["1  wrong-label"]);
}

#[test]
fn a_uci_label_that_names_no_value_is_a_wrong_label() {
    let columns = ["", "", "xo", "xoxoxo", "", "", ""];
    let table = ["win", "wim", ""].map(|label| uci_row(columns, label)).concat();
    let run = audit(&table, "--solve").prints("field 43 says 'wim', which is no value");
    assert_eq!(run.pick("value problems"), ["X", "X wrong-label", "X"]);
    audit(&table, "--strict --solve --no-labels").exits(0);
}

#[test]
fn the_page_counts_values() {
    let folder = Folder::with(&[("in", "3344\n4\n3\n")]);
    folder.run("audit in --html plain.html").exits(0);
    folder.run("audit in --solve --html solved.html").exits(0);
    assert!(folder.read("solved.html").contains(">2 won, "));
    assert!(!folder.read("plain.html").contains(" won, "));
}

#[test]
fn a_precision_after_a_space_is_pointed_out() {
    audit("3344\n", "--solve exact").exits(2).says("--solve=exact");
}
