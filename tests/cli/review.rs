//! `fourscan review`: a verdict on each move.

use fourscan::{Game, Position, Solver};

use crate::support::{Folder, RED_WINS, Run};

fn review(text: &str, flags: &str) -> Run {
    Folder::with(&[("in", text)]).typed(&format!("review in {flags}"))
}

/// A transcript with the board after every `step`th move.
fn transcript(moves: &str, step: usize) -> String {
    let board = |length| {
        moves[..length]
            .parse::<Game>()
            .unwrap()
            .board()
            .to_string()
            .replace('A', "X")
            .replace('B', "O")
    };
    (step..=moves.len()).step_by(step).map(board).collect::<Vec<_>>().join("Your move\n")
}

const GAME: &str = "5727766351141736746133652313674221252545";

#[test]
fn each_row_agrees_with_the_scores_of_all_columns() {
    let (values, scores) = (review(GAME, "").rows(), review(GAME, "--exact").rows());
    assert_eq!((values.len(), scores.len()), (GAME.len(), GAME.len()));
    for (ply, (by_value, by_score)) in values.iter().zip(&scores).enumerate() {
        let columns = Solver::new()
            .column_scores(&Position::from_game(&GAME[..ply].parse().unwrap()).unwrap())
            .unwrap();
        let (played, best) = (
            columns[by_value["column"].parse::<usize>().unwrap()].unwrap(),
            columns.iter().flatten().copied().max().unwrap(),
        );
        let those = |is_best: &dyn Fn(i32) -> bool| {
            (0..7)
                .filter(|col| columns[*col].is_some_and(is_best))
                .map(|col| col.to_string())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let word = |score: i32| ["loss", "draw", "win"][(score.signum() + 1) as usize];
        let grade = if best < 0 {
            "lost"
        } else if played.signum() < best.signum() {
            "mistake"
        } else {
            "ok"
        };
        for row in [by_value, by_score] {
            assert_eq!(
                [&row["before"], &row["after"], &row["grade"]],
                [word(best), word(played), grade],
                "{ply}"
            );
        }
        assert_eq!(by_value["best"], those(&|score| best >= 0 && score.signum() == best.signum()));
        assert_eq!(
            [&by_score["best"], &by_score["score"], &by_score["best_score"]],
            [&those(&|score| score == best), &played.to_string(), &best.to_string()]
        );
    }
}

#[test]
fn a_transcript_gives_the_rows_of_its_moves_and_one_with_gaps_says_so() {
    let columns = "game ply column before after best grade";
    let text = transcript("4455667", 1) + "\n" + &transcript("1212121", 1);
    assert_eq!(review(&text, "").pick(columns), review("4455667\n1212121\n", "").pick(columns));
    for text in [transcript("44556611", 2), RED_WINS.to_owned()] {
        assert_eq!(
            review(&text, "").exits(0).prints("does not show each move").pick("ply grade"),
            [" unknown"]
        );
    }
}

#[test]
fn an_illegal_move_ends_its_game_and_fails_only_a_strict_run() {
    let games = "moves\n744444441\n4459\n445566712\n";
    let rows = review(games, "--columns game,ply,player,column,grade,message")
        .exits(0)
        .pick("grade game ply player column message");
    let illegal: Vec<_> = rows.iter().filter_map(|row| row.strip_prefix("illegal ")).collect();
    assert_eq!(
        illegal,
        [
            "1 8 2 3 the column is full",
            "2 4 2 8 there is no such column",
            "3 8 2 0 the game is over"
        ]
    );
    assert_eq!(rows.len(), 8 + 4 + 8);
    review(games, "--strict").exits(1);
    review("4444\n", "--strict --format moves").exits(0);
}

#[test]
fn a_chosen_move_is_graded_in_its_own_position() {
    let choices = "id,moves,pick\na,445566,7\nb,445566,pass\nc,445566,\nd,4455667,1\ne,44x,1\n";
    let run = review(choices, "--field move=pick --keep id").exits(1);
    assert_eq!(
        run.pick("game ply grade id"),
        ["1 7 ok a", "2 7 unread b", "3 7 unread c", "4 8 illegal d", "5  error e"]
    );
    let board = r#"{"board": ["....", "....", "....", "XO.."], "move": 0}"#;
    review(board, "--field move=move").prints("cannot tell whose turn");
    assert_eq!(review(board, "--field move=move --first O").pick("player"), ["O"]);
}

#[test]
fn totals_go_by_name_or_else_by_symbol() {
    let folder =
        Folder::with(&[("a", "player1,player2,moves\nann,bob,4455667\n"), ("b", "4455667\n")]);
    assert_eq!(
        folder.run("review --totals player").pick("player moves chances mistakes"),
        ["1 4 4 1", "2 3 1 1", "ann 4 4 1", "bob 3 1 1"]
    );
}

#[test]
fn a_board_out_of_reach_is_unknown_and_the_threads_change_nothing() {
    let games = format!("{GAME}\n4455667\n").repeat(20);
    for flags in ["--exact", "--solve-limit 20000"] {
        assert_eq!(
            review(&games, &format!("{flags} -j1")).stdout,
            review(&games, &format!("{flags} -j4")).stdout
        );
    }
    let large = review("5566778\n", "--rows 8 --cols 9 --solve-limit 100000").exits(0);
    assert_eq!(large.pick("before grade").last().unwrap(), "win ok");
    large.prints("unknown,unknown,,unknown,the search reached its limit of 100000");
    review("4455\n", "--rows 20 --cols 20").exits(0).prints("too large to solve");
}

#[cfg(target_os = "linux")]
#[test]
fn many_threads_under_a_cap_on_memory_give_the_same_rows() {
    let folder = Folder::with(&[("in", &"45454536362727\n".repeat(16))]);
    let run = "fourscan audit in --rows 7 --cols 8 --solve --solve-limit 300000 -q -j8";
    let cap = if crate::support::emulator().is_none() { "ulimit -v 1048576;" } else { "" };
    assert_eq!(folder.shell(&format!("{cap} {run}")).exits(0).stdout, folder.shell(run).stdout);
}

#[test]
fn a_position_can_be_an_argument_unless_a_file_has_that_name() {
    let folder = Folder::with(&[("12", "4455667\n")]);
    assert_eq!(
        folder.run("review 4453 https://example.org/?pos=44").pick("column"),
        ["3", "3", "4", "2", "3", "3"]
    );
    assert_eq!(folder.run("review 12").rows().len(), 7);
    folder.run("show 4455667").exits(0).prints("1 wins");
    folder.run("review 12 44").exits(2).says("not both");
    folder.run("audit 4453").exits(2);
}

#[test]
fn play_lists_the_players_own_mistakes_and_takes_a_position() {
    let play =
        |args: &str, input: &str| Folder::new().feed(&format!("play {args}"), input).exits(0);
    let run = play("445566", "yellow\nreview\n")
        .prints("Move 4, yellow at column 4, turned a win into a loss. Column 2 or 5");
    assert!(
        run.stdout.find("It is red's turn.") < run.stdout.find("Choose a disk")
            && !run.stdout.contains("Move 3")
    );
    run.prints("Review: 1 mistake.").prints("The level is medium.");
    play("--two-player", "load 44556\nhint\nhint all\n")
        .prints("counts columns from 1, the board from 0: the last move is in column 5.")
        .prints("It is yellow's turn.")
        .prints("you are lost")
        .prints("Column 6: you lose in 1 move\n");
}
