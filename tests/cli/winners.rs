//! A word for the winner means the same wherever it stands, and a name goes with its disc.

use crate::support::{Folder, audit, project, typed_in};

const FIRST_WINS: &str = "4455667";
const SECOND_WINS: &str = "12121232";
const UNFINISHED: &str = "1771";

/// Whether `word` is accepted as the winner of `moves` in a field, an answer, a key and an announcement.
fn is_accepted(moves: &str, word: &str) -> [bool; 4] {
    let folder = Folder::with(&[
        ("field.csv", &format!("moves,winner\n{moves},{word}\n")),
        ("printed.txt", &format!("{moves}\nWinner: {word}\n")),
        ("game.txt", moves),
        ("key.csv", &format!("path,winner\ngame.txt,{word}\n")),
    ]);
    [
        "field.csv",
        r"printed.txt --answer Winner:\s(\S+)",
        "game.txt --expect key.csv",
        "printed.txt --games",
    ]
    .map(|args| folder.run(&format!("audit --strict {args}")).status == Some(0))
}

#[test]
fn each_word_means_the_same_everywhere() {
    let games = [FIRST_WINS, SECOND_WINS, UNFINISHED];
    for (word, meant) in
        [("1", 0), ("1-0", 0), ("2", 1), ("0-1", 1), ("0", 2), ("-1", 2), ("none", 2)]
    {
        for (index, moves) in games.into_iter().enumerate() {
            assert_eq!(is_accepted(moves, word), [index == meant; 4], "{word} after {moves}");
        }
    }
}

#[test]
fn a_result_after_the_moves_is_checked_in_any_container() {
    for text in ["4455667 0-1\n", "4,4,5,5,6,6,7 0-1\n", "id,moves\na,4 4 5 5 6 6 7 0-1\n"] {
        assert_eq!(audit(text, "").pick("problems"), ["wrong-label"], "{text}");
        assert_eq!(audit(text.replace("0-1", "1-0"), "").pick("problems"), [""], "{text}");
    }
}

#[test]
fn rewards_name_two_winners() {
    let table = format!(
        "moves,winner\n{FIRST_WINS},1\n{SECOND_WINS},-1\n{UNFINISHED},0\n{FIRST_WINS},-1\n"
    );
    assert_eq!(audit(table, "").pick("problems"), ["", "", "", "wrong-label"]);
}

#[test]
fn a_name_goes_with_its_disc_whoever_began() {
    for (header, board) in [
        ("red,yellow", "..../..../RRR./YYYY"),
        ("player1,player2", "0000/0000/1110/2222"),
        ("p1,p2", "0000/0000/1110/2222"),
    ] {
        let table = format!("{header},board\nann,bob,{board}\n");
        assert_eq!(audit(table, "--games --totals player").pick("player won"), ["ann 0", "bob 1"]);
    }
}

#[test]
fn a_colour_names_its_player_beside_a_list_of_moves() {
    let table = format!("red,yellow,moves,winner\nann,bob,{FIRST_WINS},yellow\n");
    assert_eq!(audit(&table, "").pick("problems"), ["wrong-label"]);
    let standings = audit(table, "--games --totals player --first yellow");
    assert_eq!(standings.pick("player won"), ["ann 0", "bob 1"]);
}

#[test]
fn a_short_word_is_announced_below_a_grid() {
    for word in ["Red", "tie", "none", "0-1"] {
        let run = audit(format!("....\n....\nRRR.\nGGGG\nWinner: {word}\n"), "--games");
        assert_eq!(run.pick("problems"), ["wrong-label"], "{word}");
    }
}

#[test]
fn a_report_that_is_read_back_credits_no_game_to_its_loser() {
    let report = audit(
        "red,yellow,board\nann,bob,..../..../RRR./YYYY\ncy,dee,..../..../YYY./RRRR\n",
        "--games --columns +cells",
    );
    let standings =
        audit(report.stdout, "--games --totals player").says("1 row with no players' names");
    assert_eq!(standings.pick("player won"), ["cy 1", "dee 0"]);
}

#[test]
fn a_message_names_the_stated_player_and_line() {
    let turns = ["X,4", "O,4", "X,5", "O,5", "X,6", "O,6", "X,7", "X,1"].join("\n");
    let run = audit(format!("who,col\n{turns}\n"), "--games --field player=who --field move=col");
    run.prints("line 9: move 8 by X comes after the game was won");
}

#[test]
fn a_report_that_is_read_back_does_not_accuse_itself() {
    typed_in(&project().join("fixtures/stored"), "audit report-1.csv --columns problems")
        .pick("problems")
        .iter()
        .for_each(|problems| assert!(!problems.contains("wrong-label")));
    let report = audit("0 0 0 0\n0 0 0 0\n1 1 1 0\n-1 -1 -1 -1\n", "--columns +cells");
    assert_eq!(report.pick("winner"), ["-1"]);
    assert_eq!(audit(report.stdout, "--strict").exits(0).pick("status"), ["win"]);
}
