//! No file passes with a reading that leaves boards out or that nobody would have stored.

use crate::support::{GREEN_WINS, RED_WINS, audit};

fn flat(board: &str) -> String {
    board.replace('\n', "")
}

#[test]
fn a_board_among_the_words_around_grids_is_not_dropped() {
    let later = GREEN_WINS.replacen("GR.....", "GR....R", 1).replacen("GRR....", "GRR...G", 1);
    let text = format!("{RED_WINS}\nand then: {}\n\n{GREEN_WINS}", flat(&later));
    assert_eq!(audit(text, "").exits(1).pick("line status"), ["1 win", "8 error", "10 win"]);
    // One that only repeats a grid is no loss, and a comment is left out on purpose.
    let repeated = format!(
        "{RED_WINS}\nas a string: {}\n# was {}\n\n{GREEN_WINS}",
        flat(RED_WINS),
        flat(&later)
    );
    assert_eq!(audit(repeated, "").exits(0).pick("winner"), ["R", "G"]);
}

#[test]
fn a_second_board_on_a_line_of_a_log_is_not_dropped() {
    let (red, green) = (flat(RED_WINS), flat(GREEN_WINS));
    let other = red.replace("RRRR...", "RRRRG..");
    let log = format!("turn board {red}\nturn board {green} earlier {other}\nturn board {red}\n");
    assert_eq!(audit(log, "").exits(1).pick("line status"), ["1 win", "2 win", "2 error", "3 win"]);
}

#[test]
fn a_record_that_has_lost_its_key_is_not_dropped() {
    let (red, green) = (flat(RED_WINS), flat(GREEN_WINS));
    let json = format!(
        "[{{\"board\": \"{red}\"}},\n{{\"baord\": \"{green}\"}},\n{{\"board\": \"{red}\"}}]"
    );
    assert_eq!(audit(json, "").exits(1).pick("line status"), ["1 win", "2 error", "3 win"]);
}

#[test]
fn many_games_of_one_move_are_refused() {
    audit("100\n4\n4\n5\n5\n4\n5\n", "").exits(1);
    audit("445\n4\n4\n5\n5\n4\n5\n", "").refuses("games of only a move or two");
    // A list of openings has each once.
    assert_eq!(audit("1\n2\n3\n4\n41\n42\n445\n", "").exits(0).rows().len(), 7);
}

#[test]
fn a_cell_a_line_is_a_board() {
    let text: String = flat(RED_WINS).chars().map(|cell| format!("{cell}\n")).collect();
    assert_eq!(audit(text, "").exits(0).pick("rows cols winner"), ["6 7 R"]);
}

#[test]
fn a_few_discs_among_trimmed_blanks_are_no_draw() {
    audit("\n\n\n\n\n  XO\n", "").refuses("blanks around it may be empty cells");
}

#[test]
fn a_winner_that_is_mostly_wrong_is_reported_once() {
    let text = "moves,winner\n".to_owned()
        + &(1..=7).map(|column| format!("445{column},1\n")).collect::<String>();
    let run = audit(&text, "").exits(1);
    assert_eq!(run.pick("status problems"), [&["unfinished"; 7][..], &["error"]].concat());
    run.prints("is not the winner on 7 of the first 7").prints("`--field outcome=winner`");
    assert_eq!(audit(&text, "--field winner=winner").pick("problems"), ["wrong-label"; 7]);
}

#[test]
fn a_refusal_says_what_the_file_has_and_what_to_try() {
    audit("name,age\nann,31\nbob,45\n", "")
        .refuses(r#"a table with the columns "name", "age"; say which holds what with --field"#);
    audit(r#"{"user": {"name": "ann"}}"#, "").refuses(r#"JSON with the keys "user.name""#);
    audit("Dear all,\nsee you on Monday\n", "").refuses(
        "lines like 'see you on Monday'; if it has boards or games, pick them out with --match",
    );
}

#[test]
fn a_column_of_moves_that_a_spreadsheet_has_spoilt_gives_an_error_for_each() {
    let run = audit("id,moves\n1,7.27327E+21\n2,2.31417E+16\n", "").exits(1);
    assert_eq!(run.pick("line status"), ["2 error", "3 error"]);
}

#[test]
fn a_column_of_cells_or_of_counts_is_not_a_game() {
    let rows = "0,0,0,1,0,0,0\n0,0,0,2,0,0,0\n0,0,1,1,2,0,0\n0,2,1,2,1,2,1\n0,2,2,1,1,1,2\n2,1,2!,1,2,1,2\n";
    audit(format!("col1,col2,col3,col4,col5,col6,col7\n{rows}"), "").refuses("line 7");
    let report = audit("4455667\n1212121\n".repeat(2), "").stdout;
    audit(report, "").refuses("no board found");
}
