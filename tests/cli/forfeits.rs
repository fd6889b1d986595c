//! True standings: forfeits in any container, and games whose last move is on no board.

use crate::support::{Folder, audit};

const RESULT: &str = "result ending reason problems";

/// Rows of `player1,player2,winner,reason,moves`, each with what it should give.
const GAMES: [([&str; 5], &str); 8] = [
    (["ann", "bob", "ann", "normal", "1212121"], "1 line"),
    (["ann", "bob", "bob", "won on time", "1217"], "2 forfeit timeout"),
    (["bob", "ann", "ann", "", "1111111"], "2 forfeit illegal"),
    (["bob", "ann", "bob", "bad column", "179"], "error"),
    (["bob", "ann", "ann", "IndexError", ""], "2 forfeit error"),
    (["ann", "bob", "ann", "resigned", "17"], "1 forfeit"),
    (["ann", "bob", "ann", "four in a row", "171"], "wrong-label"),
    (["ann", "bob", "bob", "timeout", "1212121"], "1 line  wrong-label"),
];

#[test]
fn a_forfeit_is_the_same_in_a_table_and_in_json() {
    let names = ["player1", "player2", "winner", "reason", "moves"];
    let table: Vec<_> =
        [names].iter().chain(GAMES.iter().map(|(row, _)| row)).map(|row| row.join(",")).collect();
    let object = |(row, _): &([&str; 5], &str)| {
        let members: Vec<_> =
            names.iter().zip(row).map(|(name, value)| format!("{name:?}: {value:?}")).collect();
        format!("{{{}}}", members.join(", "))
    };
    for text in [table.join("\n"), GAMES.each_ref().map(object).join("\n")] {
        let run = audit(&text, "--games --columns +reason")
            .says("forfeits    4")
            .prints("the file says 'resigned'");
        let statuses = run.pick("status");
        for ((found, status), (_, expected)) in run.pick(RESULT).iter().zip(statuses).zip(GAMES) {
            assert_eq!(if status == "error" { "error" } else { found.trim() }, expected, "{text}");
        }
        assert_eq!(audit(&text, "--games --flagged").rows().len(), 7);
        let standings =
            audit(&text, "--games --totals player").pick("player games won forfeited points");
        assert_eq!(standings, ["ann 8 5 1 5", "bob 8 1 3 1"]);
    }
}

#[test]
fn a_forfeit_is_no_fault_and_a_draw_is_half_a_point() {
    let table = "player1,player2,winner,reason,moves\nann,bob,bob,timeout,12\nann,bob,draw,,2121\n";
    let run =
        audit(table, "--games --strict --rows 2 --cols 2 --connect 3 --totals player").exits(0);
    assert_eq!(run.pick("player points"), ["ann 0.5", "bob 1.5"]);
    audit("4455667\n", "--games --totals player").says("--from-path");
}

#[test]
fn a_review_counts_the_illegal_move_that_forfeits() {
    let folder = Folder::with(&[(
        "in",
        "player1,player2,winner,moves\nbob,ann,ann,1111111\nbob,ann,ann,1111117\n",
    )]);
    assert_eq!(
        folder.run("review in --totals player").pick("player moves illegal"),
        ["ann 6 0", "bob 8 1"]
    );
}

/// The boards of the game with these `columns`, from the empty one on. A cell is 0, or the number of its player.
fn boards(columns: &[usize], rows: usize, cols: usize) -> Vec<Vec<Vec<usize>>> {
    let mut boards = vec![vec![vec![0; cols]; rows]];
    for (index, col) in columns.iter().enumerate() {
        let mut board = boards[index].clone();
        board.iter_mut().rfind(|row| row[*col] == 0).unwrap()[*col] = 1 + index % 2;
        boards.push(board);
    }
    boards
}

#[test]
fn the_last_move_is_played_only_where_records_have_the_board_before_it() {
    let log = |columns: &[usize], picks: &[usize], skipped: usize, winner: usize| {
        let line = |(board, pick)| {
            format!("{{\"board\": {board:?}, \"pick\": {pick}, \"final\": {winner}}}\n")
        };
        let text: String =
            boards(columns, 6, 7).into_iter().skip(skipped).zip(picks).map(line).collect();
        audit(
            text,
            "--games --field move=pick --field outcome=final --moves-from 0 --columns +reason",
        )
    };
    let game = [0, 1, 0, 1, 0, 1, 0];
    assert_eq!(log(&game, &game, 0, 1).pick("discs result problems moves"), ["7 1  0 1 0 1 0 1 0"]);
    assert_eq!(log(&game, &game, 0, 2).pick("problems"), ["wrong-label"]);
    assert_eq!(log(&game, &game[..5], 1, 1).pick("discs result"), ["5"]);
    assert_eq!(log(&game, &[0, 1, 5, 1, 0, 1, 0], 0, 1).pick("result problems"), ["1 bad-step"]);
    assert_eq!(log(&[0; 6], &[0; 7], 0, 1).pick("problems"), ["bad-step"]);
    assert_eq!(log(&[0; 6], &[0; 7], 0, 2).pick(RESULT), ["2 forfeit illegal"]);
}

#[test]
fn pettingzoos_log_shows_the_final_board_to_both_agents() {
    let drawn =
        "436014551150160155104632660465204242223333".bytes().map(|digit| usize::from(digit - b'0'));
    for (columns, result) in [
        (vec![0, 1, 0, 1, 0, 1, 0], "1"),
        (vec![6, 1, 0, 1, 0, 1, 0, 1], "2"),
        (drawn.collect(), "-"),
    ] {
        let mut boards = boards(&columns, 6, 7);
        boards.push(boards[columns.len()].clone());
        let line = |(index, board): (usize, &Vec<Vec<usize>>)| {
            let planes = |cell: &usize| {
                [1 + index % 2, 2 - index % 2].map(|player| u8::from(*cell == player))
            };
            let observation: Vec<Vec<_>> =
                board.iter().map(|row| row.iter().map(planes).collect()).collect();
            let action = columns.get(index).map_or("null".to_owned(), usize::to_string);
            format!(
                "{{\"agent\": \"player_{}\", \"observation\": {observation:?}, \"action\": {action}}}\n",
                index % 2
            )
        };
        let log: String = boards.iter().enumerate().map(line).collect();
        assert_eq!(
            audit(log.repeat(2), "--games --relative --strict").exits(0).pick("result"),
            [result; 2]
        );
    }
}

#[test]
fn no_result_is_lost_or_given_to_the_wrong_player() {
    let header = "player1,player2,winner,reason,moves";
    let game = r#"{"player1": "ann", "player2": "bob", "winner": "ann""#;
    for (text, points) in [
        (format!("{header}\n1,2,1,normal,4455667\n2,1,1,timeout,44\n"), &["1 2", "2 0"][..]),
        (format!("{header}\n1,2,1,,4455667\n2,1,1,,4455667\n"), &["1 1", "2 1"]),
        (format!("{header}\nann,bob,ann,N/A,4457\n"), &["ann 0", "bob 0"]),
        (
            format!("[{game}, \"moves\": \"4455667\"}}, {game}, \"reason\": \"no show\"}}]"),
            &["ann 2", "bob 0"],
        ),
        (
            "player1,player2,board\na,b,..../..../222./1111\nc,d,..../..../222./1111\n".to_owned(),
            &["a 1", "b 0", "c 1", "d 0"],
        ),
    ] {
        assert_eq!(audit(&text, "--games --totals player").pick("player points"), points, "{text}");
    }
}

#[test]
fn standings_that_were_kept_by_hand_are_not_replaced() {
    let table = "player,games,won,drawn,lost,points\nann,1,1,0,0,1\n";
    let folder = Folder::with(&[("in", "4455667\n"), ("table.csv", table)]);
    folder.run("audit in --games --totals player -o table.csv").exits(2).says("--force");
    assert_eq!(folder.read("table.csv"), table);
}
