//! `--games` names the move and the player of each fault.

use fourscan::Game;
use fourscan::internals::{Options, chunked_rows};
use serde_json::{Value, json};

use crate::support::{Run, audit};

fn boards(moves: &[usize]) -> Vec<String> {
    let mut game = Game::new(fourscan::Rules::new(fourscan::Size::STANDARD, 7).unwrap());
    let step = |column: &usize| {
        game.play(*column)
            .map(|()| game.board().to_string().replace('A', "X").replace('B', "O"))
            .unwrap()
    };
    moves.iter().map(step).collect()
}

fn run(text: &str) -> Run {
    audit(text, "--games --columns +step,+reason")
}

/// A Game Arena episode, which ends with these rewards and, if there is one, a move that was refused.
fn arena(moves: &[usize], rewards: [i32; 2], refused: Option<i32>) -> Value {
    let state = |board: &str| {
        let rows: Vec<Vec<char>> =
            board.lines().rev().map(|row| row.to_lowercase().chars().collect()).collect();
        json!({"board": rows, "is_terminal": false}).to_string()
    };
    let step = |board: &str, mover: usize, column: i64| {
        let agent = |seat| json!({"action": {"submission": if seat == mover { column } else { -1 }}, "observation": {"observationString": state(board)}});
        json!([agent(0), agent(1)])
    };
    let boards = boards(moves);
    let mut steps = vec![
        json!([{"observation": {}}, {"observation": {}}]),
        step(&".......\n".repeat(6), 0, -1),
    ];
    steps.extend(
        boards
            .iter()
            .zip(moves)
            .enumerate()
            .map(|(index, (board, column))| step(board, index % 2, *column as i64)),
    );
    let mut last = step(boards.last().unwrap(), moves.len() % 2, refused.unwrap_or(-1).into());
    last[moves.len() % 2]["info"] = json!({"actionSubmitted": refused, "actionApplied": null});
    for seat in 0..2 {
        (last[seat]["status"], last[seat]["reward"]) = ("DONE".into(), rewards[seat].into());
    }
    steps.push(last);
    let configuration = json!({"openSpielGameParameters": {"x_in_row": 5}});
    json!({"configuration": configuration, "info": {"TeamNames": ["ann", "bob"]}, "rewards": rewards, "steps": steps})
}

#[test]
fn a_transcript_that_goes_on_after_a_win_is_flagged_however_it_is_cut() {
    let log = boards(&[0, 1, 0, 1, 0, 1, 0, 2, 3]).join("Your move\n");
    let told = run(&log);
    assert_eq!(
        told.pick("problems step message"),
        ["play-after-win 8 line 50: move 8 by O comes after the game was won"]
    );
    let (log, options) =
        (format!("{log}\n").repeat(20), Options { games: true, ..Options::default() });
    for chunk_bytes in [60, 170, 333] {
        assert_eq!(
            chunked_rows(log.as_bytes(), &options, false, chunk_bytes)
                .matches("move 8 by O")
                .count(),
            20
        );
    }
}

#[test]
fn a_disc_that_floated_for_a_while_is_a_bad_step() {
    let empty = ".......\n".repeat(4);
    let log = [".......\nX......\n", "..O....\nX......\n", "..O....\nX.X....\n"]
        .map(|rows| empty.clone() + rows)
        .join("\n");
    assert_eq!(run(&log).pick("problems step"), ["bad-step 2"]);
}

#[test]
fn an_illegal_move_names_its_player() {
    let told = run("player1,player2,moves\nann,bob,74444444\n").exits(1);
    assert_eq!(told.pick("player1 step"), ["ann 8"]);
    told.prints("line 2: move 8 is in column 4, which is full; it was played by 2 (bob)");
}

#[test]
fn an_arena_episode_has_each_board_once_its_line_length_and_its_forfeit() {
    let moves = [0, 0, 1, 1, 2, 2, 3];
    let episode = arena(&moves, [1, -1], Some(9)).to_string();
    assert_eq!(audit(&episode, "").pick("discs"), ["0", "1", "2", "3", "4", "5", "6", "7"]);
    assert_eq!(
        run(&episode).pick("winner result ending reason step problems message"),
        ["- X forfeit illegal 8  at move 8, O (bob) forfeits by an illegal move"]
    );
    assert_eq!(
        run(&arena(&moves, [1, -1], None).to_string()).pick("ending reason step"),
        ["forfeit"]
    );
}

#[test]
fn a_forged_episode_does_not_pass() {
    let forged = |forge: fn(&mut Value)| {
        let mut episode = arena(&[0, 0, 1, 1, 2], [1, -1], None);
        forge(&mut episode);
        run(&episode.to_string()).pick("problems")
    };
    assert_eq!(forged(|_| {}), [""]);
    assert_eq!(forged(|episode| episode["rewards"] = json!([-1, 1])), ["wrong-label"]);
    assert_eq!(forged(|episode| episode["steps"][3][1]["action"] = json!(5)), ["bad-step"]);
    assert_eq!(
        forged(|episode| _ = episode["steps"].as_array_mut().unwrap().remove(3)),
        ["bad-step"]
    );
}
