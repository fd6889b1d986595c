//! `--games`.

use fourscan::internals::{Options, Rng, careful_rows, chunked_rows, random_game};
use fourscan::{Game, Size};
use proptest::prelude::*;

use crate::support::{Folder, RED_WINS, audit, seeded};

/// The board before each move and after the last, with X to start.
fn boards(moves: &[usize]) -> Vec<String> {
    let mut game = Game::default();
    let draw = |game: &Game| game.board().to_string().replace('A', "X").replace('B', "O");
    let start = draw(&game);
    let later = moves.iter().map(|col| game.play(*col).map(|()| draw(&game)).unwrap());
    [start].into_iter().chain(later).collect()
}

const X_WINS: [usize; 7] = [3, 3, 4, 4, 5, 5, 6];

fn games(boards: &[String], columns: &str) -> Vec<String> {
    audit(boards.join("\n"), "--games").pick(columns)
}

#[test]
fn a_board_printed_twice_or_once_a_round_is_no_fault() {
    let all = boards(&X_WINS);
    let twice: Vec<_> = all.iter().flat_map(|board| [board.clone(), board.clone()]).collect();
    assert_eq!(games(&twice, "board result ending moves problems"), ["16 X line 3 3 4 4 5 5 6"]);
    let rounds: Vec<_> = all.iter().step_by(2).chain(all.last()).cloned().collect();
    assert_eq!(games(&rounds, "result moves problems"), ["X"]);
    assert_eq!(games(&all[1..], "moves"), ["3 3 4 4 5 5 6"]);
    assert_eq!(games(&all[3..6], "discs result ending moves"), ["5"]);
}

#[test]
fn each_kind_of_bad_step_names_its_line() {
    let all = boards(&X_WINS);
    for (last_rows, why) in [
        ("...OO..\n...X.X.\n", "a disc vanishes"),
        ("O..O...\n...XXX.\n", "a disc moves"),
        ("...OX..\n...XXX.\n", "a disc changes colour"),
        ("...OO..\nO..XX..\n", "a player moves twice"),
    ] {
        let mut boards = all[..5].to_vec();
        boards.push(".......\n".repeat(4) + last_rows);
        let found = games(&boards, "problems message");
        assert!(found.len() == 1 && found[0].contains("bad-step line 36: "), "{why}: {found:?}");
    }
}

#[test]
fn an_announced_winner_is_a_label() {
    let said = |words: &str, flags| {
        audit(format!("{}{words}\n", boards(&X_WINS).join("\n")), flags).pick("claimed problems")
    };
    assert_eq!(said("X wins!", "--games"), ["X"]);
    assert_eq!(said("\nThe winner is O.", "--games"), ["O wrong-label"]);
    assert_eq!(said("It's a draw", "--games"), ["- wrong-label"]);
    assert_eq!(said("O wins!", "--games --no-labels"), ["O"]);
    assert_eq!(said("Player 1 wins!", "--games"), [""]);
    assert_eq!(said("O wins!", "--last --columns +claimed"), [""]);
}

#[test]
fn a_table_names_its_players() {
    let table = "red,yellow,moves,winner\n@ann,\"bob, jr\",4455667,1\n";
    assert_eq!(
        audit(table, "--games").pick("player1 player2 result claimed"),
        ["'@ann bob, jr 1 1"]
    );
    audit(table, "--columns +result").exits(2).says("needs --games");
}

#[test]
fn a_claim_is_given_in_the_boards_own_symbols() {
    let claimed = |text: &str| audit(text, "--games").pick("winner claimed problems");
    assert_eq!(claimed(&format!("{RED_WINS}Red wins!\n")), ["R R"]);
    assert_eq!(claimed(r#"{"board": ["YYY.", "RRRR"], "winner": "yellow"}"#), ["R Y wrong-label"]);
    let table =
        "red,yellow,moves,winner\nann,bob,4455667,Ann\nann,bob,4455667,bob\nann,ann,4455667,ann\n";
    assert_eq!(claimed(table), ["1 1", "1 2 wrong-label", "1"]);
}

#[test]
fn show_steps_through_a_game() {
    let show = |text: String| Folder::new().feed("show - --games", text).exits(0);
    show("4455667\n".to_owned()).prints("Move 6: column 5").prints("|(2)|").prints("1 wins");
    show(boards(&X_WINS).join("\n") + "\n" + RED_WINS)
        .prints("board 8")
        .prints("Line 43")
        .prints("X wins")
        .prints("--board");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_log_gives_its_games_however_it_is_cut(seed: u64) {
        let mut rng = Rng::new(seed);
        let played: Vec<_> = (0..8).map(|_| random_game(Size::STANDARD, &mut rng).1).collect();
        let between = rng.pick(&["\n", "Your move:\n"]).unwrap();
        let log = played.iter().map(|moves| boards(moves).join(between) + "O wins!\n").collect::<String>();
        let options = Options { games: true, ..Options::default() };
        let whole = chunked_rows(log.as_bytes(), &options, false, 1 << 20);
        prop_assert_eq!(&whole, &chunked_rows(log.as_bytes(), &options, false, 1 + rng.below(600)));

        prop_assert_eq!(&whole, &careful_rows(log.as_bytes(), &options, false));

        let listed = played.iter().map(|moves| moves.iter().map(usize::to_string).collect::<Vec<_>>().join(" "));
        prop_assert!(whole.lines().map(|row| row.rsplit(',').nth(8).unwrap()).eq(listed) && !whole.contains("bad-step"), "{}", whole);
    }
}
