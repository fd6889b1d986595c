//! Whole games of `fourscan play`.

use crate::support::{Folder, Run, project};

/// Fills the standard board with no line.
const DRAW: &str =
    "0 1 0 1 0 1 1 0 1 0 1 0 2 3 2 3 2 3 3 2 3 2 3 2 4 5 4 5 4 5 5 4 5 4 5 4 6 6 6 6 6 6";

/// Each answer in `answers` is one word, with `_` for a space.
fn play_in(folder: &Folder, flags: &str, answers: &str) -> Run {
    let input =
        answers.split(' ').map(|answer| answer.replace('_', " ") + "\n").collect::<String>();
    let [flat, nested] = ["1d", "2d"].map(|layout| {
        // Each layout starts from the same files.
        let copy = Folder::new();
        folder.names().iter().for_each(|name| copy.write(name, folder.read(name)));
        let run = copy.feed(&format!("play --seed 7 --layout {layout} {flags}"), &input);
        (run, copy)
    });
    assert_eq!(flat.0.stdout, nested.0.stdout);
    flat.1.names().iter().for_each(|name| folder.write(name, flat.1.read(name)));
    flat.0
}

fn play(flags: &str, answers: &str) -> Run {
    play_in(&Folder::new(), flags, answers).exits(0)
}

fn computer_moves(run: &Run) -> String {
    run.stdout
        .lines()
        .filter(|line| line.starts_with("Computer drops"))
        .filter_map(|line| line.split(' ').next_back())
        .collect()
}

#[test]
fn a_piped_game_reads_as_documented() {
    let (empty, foot) = ("| | | | | | | |\n", "———————————————\n 0 1 2 3 4 5 6\n");
    let start = format!(
        "Choose a disk color (red or yellow): red\n{}{foot}Drop a red disk at column (0–6): 0\n{}|R| | | | | | |\n{foot}Computer drops a yellow disk at column ",
        empty.repeat(6),
        empty.repeat(5)
    );
    let run = play("", "red 0");
    assert!(run.stdout.starts_with(&start) && run.stdout.ends_with("(0–6): \n"), "{}", run.stdout);
}

#[test]
fn each_direction_wins() {
    for (moves, result) in [
        ("0 0 1 1 2 2 3", "Red won"),
        ("0 6 1 6 0 6 1 6", "Yellow won"),
        ("0 1 1 2 2 3 2 3 3 6 3", "Red won"),
        ("6 5 5 4 4 3 4 3 3 0 3", "Red won"),
    ] {
        play("--two-player", moves).prints(&format!("{result}\nScore:"));
        assert!(!play("--two-player", &moves[..moves.len() - 2]).stdout.contains("won"));
    }
}

#[test]
fn no_line_wraps_round_an_edge() {
    // Red has the two rightmost cells of one row and the two leftmost of the row below.
    assert!(!play("--two-player", "0 5 1 6 5 3 6").stdout.contains("won"));
}

#[test]
fn a_full_board_is_a_draw_unless_its_last_disc_wins() {
    play("--two-player", DRAW).prints("It's a draw\nScore: red 0, yellow 0, draws 1");
    play("--two-player --rows 1 --cols 3 --connect 2", "0 2 1").prints("Red won");
}

#[test]
fn the_score_is_kept_across_games() {
    let run = play("--two-player", "0 1 0 1 0 1 0 maybe y 0 1 0 1 0 1 2 1 n 3")
        .prints("Please answer y or n.");
    assert!(
        run.stdout
            .ends_with("Score: red 1, yellow 1, draws 0\nDo you want to play again? (y/n) n\n")
    );
}

#[test]
fn either_side_can_beat_the_other() {
    play("--disk red --level hard", "0 0 0 1 1 1 6 6 6 5 5 5 0 1 6 5")
        .prints("The computer won\nScore: you 0, computer 1");
    play("--disk red --level expert --rows 1 --cols 5 --connect 2", "2 1 3")
        .prints("You won\nScore: you 1, computer 0");
    play("", "Yellow").prints("Computer drops a red disk").prints("Drop a yellow disk");
}

#[test]
fn each_bad_answer_gets_a_reason_and_the_same_prompt() {
    for (answer, reason) in [
        ("7", "out of range"),
        ("-1", "out of range"),
        ("99999999999999999999999", "out of range"),
        ("three", "not a column"),
        ("1.5", "not a column"),
        ("", "Type a column"),
        ("0", "Column 0 is full"),
        ("save", "Name the file"),
    ] {
        let run = play("--two-player", &format!("0 0 0 0 0 0 {answer}"));
        let last_lines: Vec<_> = run.stdout.lines().rev().take(2).collect();
        assert!(
            last_lines[0] == "Drop a red disk at column (0–6): " && last_lines[1].contains(reason),
            "{last_lines:?}"
        );
    }
    play("", "green").prints("Please type red or yellow.\nChoose");
    let run = Folder::new()
        .feed("play --two-player", [b"\xff\x1b[2J\n".as_slice(), &[b' '; 8191], b"33\n"].concat())
        .exits(0);
    assert!(!run.stdout.contains(['\x1b', 'R']));
}

#[test]
fn help_and_quit_work() {
    assert!(play("--two-player", "help quit 3").prints("save FILE").stdout.ends_with("quit\n"));
}

#[test]
fn a_seed_gives_the_same_game_in_every_release() {
    assert_eq!(computer_moves(&play("--disk red --level easy", "0 6 0 6 1 5")), "3241");
    assert_eq!(computer_moves(&play("--disk yellow", "0 6 3 6")), "33363");
}

#[test]
fn hints_give_a_column_and_why() {
    play("--two-player", "0 1 0 1 0 1 hint").prints("Hint: column 0: it wins");
    play("--two-player", "3 0 3 1 3 hint").prints("Hint: column 3: it blocks");
    play("--two-player", "2 2 3 3 hint").prints("a forced win in 2 moves");
}

#[test]
fn undo_takes_back_a_persons_move_and_the_reply() {
    let last_board = |run: Run| run.stdout.lines().rev().take(9).collect::<String>();
    assert_eq!(last_board(play("--disk red", "3 4 undo")), last_board(play("--disk red", "3")));
    assert_eq!(last_board(play("--two-player", "3 4 undo")), last_board(play("--two-player", "3")));
    play("--disk yellow", "undo").prints("nothing to undo");
}

#[test]
fn a_saved_game_resumes_and_is_read_by_audit() {
    let folder = Folder::new();
    play_in(&folder, "--two-player --rows 5 --cols 6 --connect 5", "0 0 1 1 2 2 3 save_my_game")
        .prints("Saved");
    assert_eq!(
        folder.run("audit --legal").pick("path rows cols discs winner legal"),
        ["./my game 5 6 7 - yes"]
    );
    folder.write("game", folder.read("my game").replace('\n', "\r\n"));
    play_in(&folder, "--load game", "undo 3 5 4")
        .prints("Drop a yellow disk at column (0–5): undo")
        .prints("Red won");
}

#[test]
fn a_game_saved_in_format_1_loads() {
    let folder = Folder::with(&[(
        "game",
        &std::fs::read_to_string(project().join("fixtures/stored/game-1.txt")).unwrap(),
    )]);
    play_in(&folder, "--load game", "save_again").exits(0).prints("Drop a yellow disk");
    assert_eq!(folder.read("again"), folder.read("game"));
}

#[test]
fn saving_asks_before_it_overwrites() {
    let folder = Folder::with(&[("essay", "words")]);
    for answers in ["save_essay n", "save_essay"] {
        play_in(&folder, "--two-player", answers).prints("Overwrite it?").prints("not saved");
        assert_eq!(folder.read("essay"), "words");
    }
    play_in(&folder, "--two-player", "save_no/such/folder save_essay y").prints("Cannot save");
    assert!(folder.read("essay").starts_with("# fourscan"));
}

#[test]
fn a_bad_save_or_size_is_refused() {
    let folder = Folder::new();
    play_in(&folder, "--two-player", "3 save_game");
    let saved = folder.read("game");
    for (from, to, cause) in [
        ("moves: 3", "moves: 9", "move 1 is illegal"),
        ("moves: 3", "moves: 4", "not the one"),
        ("format 1", "format 2", "format \"2\""),
        ("# you: both", "", "is missing"),
    ] {
        folder.write("game", saved.replace(from, to));
        folder.run("play --load game").exits(2).says(cause);
    }
    for flags in ["--rows 0", "--cols 20", "--rows 12 --cols 12", "--connect 8", "--connect 1"] {
        folder.run(&format!("play {flags}")).exits(2).says("cannot be played");
    }
}

#[test]
fn colour_comes_with_marks_that_need_none() {
    play("--two-player --color always", "0 1 0 1 0 1 0")
        .prints("\x1b[33m(Y)")
        .prints("\x1b[31m[R]");
}

#[test]
fn audit_reads_our_own_transcripts() {
    for (flags, answers, boards, last) in [
        ("", "0 0 1 1 2 help 2 9 3", 8, "6 7 7 R"),
        ("--color always", "0 0 1 1 2 2 3", 8, "6 7 7 R"),
        ("--rows 4 --cols 12 --connect 5", "0 0 1 1 2 2 3 3 4", 10, "4 12 9 R"),
        ("--rows 3 --cols 3 --connect 3 --color always", "0 0 1 1 2", 6, "3 3 5 R"),
        ("", DRAW, 43, "6 7 42 -"),
    ] {
        let run = Folder::new()
            .feed(
                "audit - --legal --strict",
                play(&format!("--two-player {flags}"), answers).stdout,
            )
            .exits(0);
        let found = run.pick("rows cols discs winner");
        assert_eq!((found.len(), found[boards - 1].as_str()), (boards, last), "{flags}");
        assert!(found[..boards - 1].iter().all(|row| row.ends_with('-')));
    }
}

#[test]
fn the_perfect_level_wins_as_red_and_varies_by_seed() {
    play("--disk yellow --level perfect", "0 0 0 6 6 6 1 1 1 5 5 5").prints("The computer won");
    let reply = |seed| {
        computer_moves(
            &Folder::new().feed(&format!("play --disk red --level perfect --seed {seed}"), "2\n"),
        )
    };
    assert!((1..6).any(|seed| reply(seed) != reply(0)));
}

#[test]
fn the_perfect_level_says_when_it_cannot_solve() {
    let run = Folder::new().feed("play --disk yellow --level perfect --rows 7 --cols 8", "");
    run.exits(0).prints("plays as expert until it can.\nComputer drops");
}

#[test]
fn a_finished_game_can_be_reviewed_saved_and_taken_back() {
    let folder = Folder::new();
    let run = play_in(&folder, "--two-player", "3 3 2 2 4 4 5 review save_game undo 1")
        .prints("Move 4, yellow at column 2, turned a win into a loss. Column 1 or 4 would have held the win.");
    assert_eq!(run.stdout.matches("Score: red 1, yellow 0").count(), 2);
    assert!(folder.read("game").contains("moves: 3 3 2 2 4 4 5"));
    play("--disk red --level expert --rows 1 --cols 5 --connect 2", "2 1 3 undo")
        .prints("(y/n) undo");
    play("--two-player", "review").prints("no move to review");
    play("--two-player", "3 review").prints("Review: no mistakes.");
}

#[test]
fn a_game_that_was_lost_from_the_start_names_the_move_that_shortened_it_most() {
    let run = play("--disk yellow 4142434", "review")
        .prints("Move 6, yellow at column 2, shortened the game most: red could then win in 1 move. Column 3 would")
        .prints("Review: against best play, the game was lost from the start.");
    assert!(!run.stdout.contains("no mistakes"));
}

#[test]
fn new_and_level_work_at_the_prompt() {
    let folder = Folder::new();
    play_in(&folder, "--disk red", "3 level level_Perfect level_best new save_game")
        .prints("The level is medium.")
        .prints("The levels are easy");
    assert!(folder.read("game").contains("# level: perfect\n# connect: 4\n# moves:\n"));
    play_in(&folder, "--load game", "level").prints("The level is perfect.");
}

#[test]
fn any_one_legal_board_can_be_loaded() {
    let load = |text: &str, flags: &str, answers| {
        play_in(&Folder::with(&[("in", text)]), &format!("--two-player --load in {flags}"), answers)
    };
    load("445566\n", "", "6").prints("Red won");
    load("8899\n", "--cols 9 --connect 3", "6").prints("Red won");
    load("....\n....\nOOO.\nXXX.\n", "", "3").prints("The file's X started").prints("Red won");
    load("....\nX..O\nX..O\nX..O\n", "", "").prints("--first chooses");
    load("....\nX..O\nX..O\nX..O\n", "--first O", "3").prints("Red won");
    load(r#"{"a": [3, 3], "b": [0, 1, 0, 1, 0, 1]}"#, "--field b", "0").prints("Red won");
    load("4453\n4454\n", "", "").exits(2).says("more than one board");
    load("....\n.X..\n....\nO...\n", "", "").exits(2).says("a disc floats");
}

#[test]
fn nobody_is_blamed_for_the_moves_that_stand_for_a_loaded_board() {
    let board = ".......\n".repeat(4) + "YY.....\nRR.....\n";
    let run = play_in(&Folder::with(&[("in", &board)]), "--two-player --load in", "review");
    assert!(!run.prints("Review: no mistakes.").stdout.contains("Move "));
    play("--two-player", "0 0 1 1 review")
        .prints("Move 1, red at column 0, turned a win into a loss");
}

#[test]
fn flags_for_reading_need_a_file_to_read() {
    Folder::new().run("play --bottom-first").exits(2).says("--load");
}

#[test]
fn answers_may_end_in_crlf() {
    Folder::new()
        .feed("play --two-player", "0\r\n1\r\n0\r\n1\r\n0\r\n1\r\n0\r\nn\r\n")
        .exits(0)
        .prints("Red won");
}
