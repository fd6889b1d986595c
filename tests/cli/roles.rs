//! Saying what fields mean, and what the report and the summary then say.

use crate::support::{Folder, Run};

fn run(text: &str, flags: &str) -> Run {
    Folder::with(&[("in", text)]).typed(&format!("audit in {flags}"))
}

const LABELLED: &str =
    "id,moves,winner,note\na,4455667,1,=1+1\nb,4455667,2,-3\nc,44x,1,\"two\nlines\"\n";

#[test]
fn a_wrong_label_names_its_field_what_it_says_and_what_is_true() {
    assert_eq!(
        run(LABELLED, "").pick("message")[1],
        "the field 'winner' says that 2 won, but 1 has won"
    );
    let values = "{\"moves\": \"445566\", \"z\": -0.5}\n";
    assert_eq!(
        run(values, "--field value=z --solve").pick("message"),
        [
            "the field 'z' says that this is a loss for the player to move, but 1, who is to move, wins with perfect play"
        ]
    );
}

#[test]
fn kept_fields_stay_text_and_follow_a_damaged_record() {
    let run = run(LABELLED, "--keep id,winner,note,nope").exits(1);
    assert_eq!(
        run.pick("status id in_winner note"),
        ["win a 1 '=1+1", "win b 2 -3", "error c 1 two\nlines"]
    );
    run.says("Fields to keep that were not found: nope\n");
}

#[test]
fn a_report_with_kept_fields_can_be_written_again() {
    let folder = Folder::with(&[("in", LABELLED)]);
    for _ in 0..2 {
        folder
            .run("audit . -o report.csv --columns path,winner --keep id")
            .exits(1)
            .says("2 boards in 1 file");
    }
}

#[test]
fn the_summary_says_how_files_were_read_and_what_was_not_checked() {
    run(LABELLED, "")
        .says("read as     table with moves=moves winner=winner\n")
        .says("labels      2 checked, 1 wrong\n")
        .says("Unused fields: id, note\n");
    run(LABELLED, "--field winner=")
        .says("labels      0 checked\n")
        .says("Unused fields: id, winner, note\n");
    run(LABELLED, "--field outcome=winner")
        .says("0 checked, 2 not checked (outcomes need --games)");
    run("4453 -2\n", "").says("1 not checked (values and scores need --solve)");
}

#[test]
fn the_summary_stays_short_however_many_kinds_of_file_there_are() {
    let folder = Folder::new();
    (0..60).for_each(|index| {
        folder
            .write(index.to_string(), format!("moves_{index},other_{index}\n4455667,a\n44536,b\n"))
    });
    let run = folder.run("audit").exits(0).says("other ways (57 files)").says(" and more\n");
    assert!(run.stderr.lines().count() <= 14, "{}", run.stderr);
}

#[test]
fn a_stated_mover_is_believed() {
    let twice = "who,col\nX,4\nX,4\nO,5\nX,4\nX,4\n";
    assert_eq!(
        run(twice, "--field player=who --field move=col").pick("winner problems"),
        ["X counts;bad-step"]
    );
    let turn = |player| {
        run(
            &format!(
                "{{\"board\": [\"....\", \"....\", \"....\", \"XO..\"], \"turn\": \"{player}\"}}"
            ),
            "--field player=turn --solve",
        )
        .pick("to_move")
    };
    assert_eq!([turn("X"), turn("O")], [["X"], ["O"]]);
}

#[test]
fn an_outcome_is_checked_only_at_the_end_of_a_game() {
    let games = "moves,result\n4455667,1\n4455667,2\n4455,2\n";
    assert_eq!(run(games, "--field outcome=result").pick("problems"), ["", "", ""]);
    assert_eq!(
        run(games, "--field outcome=result --games").pick("problems"),
        ["", "wrong-label", ""]
    );
}

#[test]
fn a_named_field_must_be_there() {
    run(LABELLED, "--field value=z")
        .refuses(r#"there is no field "z"; the file has a table with the columns "id", "moves""#);
    let late =
        "{\"moves\": \"14453\"}\n".repeat(9000) + "{\"moves\": \"4455667\", \"champion\": 2}\n";
    assert_eq!(
        run(&late, "--field winner=champion --flagged").pick("line problems"),
        ["9001 wrong-label"]
    );
}

#[test]
fn show_and_play_take_roles_too() {
    let folder =
        Folder::with(&[("in", "who;col\nX;4\nO;4\nX;5\n"), ("log", "PUT 4\nPUT 4\nPUT 5\n")]);
    folder
        .typed("show in --field player=who --field move=col")
        .exits(0)
        .prints("--field move=col")
        .prints("--field player=who");
    folder
        .feed(r"play --load log --match (?<move>\d)", "red\nquit\n")
        .exits(0)
        .prints("| | | |R|R| | |");
}

#[test]
fn a_record_with_no_move_may_start_a_game_but_not_stand_for_a_move() {
    let discs = |first: &str| {
        run(&format!("who,col\n{first}\nO,4\nX,5\n"), "--field player=who --field move=col")
            .pick("status discs")
    };
    assert_eq!([discs("O,"), discs("X,")], [["unfinished 2"], ["error"]]);
}

#[test]
fn a_damaged_row_between_two_games_spoils_both() {
    let turns = "game,col\na,4\na,4\nb,5,5\nb,6\nc,1\n";
    assert_eq!(
        run(turns, "--field game=game --field move=col").pick("status"),
        ["error", "error", "unfinished"]
    );
}
