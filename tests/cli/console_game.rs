//! The transcript of a console game, whose announcement says `You` or `The computer` in place of a disc.

use crate::support::{Folder, Run};

const THREE: &str = ".......\n.......\n.......\n.......\nYY.....\nRRR....\n";
const FOUR: &str = ".......\n.......\n.......\n.......\nYYY....\nRRRR...\n";

fn check(transcript: &str, flags: &str) -> Run {
    Folder::with(&[("in", transcript)]).typed(&format!("audit in --games --strict {flags}"))
}

#[test]
fn an_announcement_is_checked_against_whoever_has_the_disc() {
    for (sign, red, yellow) in [
        ("Drop a red disk at column (0-6): 3", "You won", "The computer won"),
        (
            "Choose a disk color (red or yellow): y\nDrop a red disk at column (0-6): 3",
            "The computer won!",
            "You won",
        ),
        ("The computer dropped a Y disk at column 2", "You win!", "You lose."),
        ("You are red, the computer is yellow", "*** You won ***", "=== The computer won ==="),
        ("Choose a disk color:\nred", "You won", "The computer won"),
        ("You are yellow.", "Computer wins", "You have won the game"),
    ] {
        assert_eq!(
            check(&format!("{sign}\n{FOUR}{red}\n"), "").exits(0).pick("claimed"),
            ["R"],
            "{sign}"
        );
        check(&format!("{sign}\n{FOUR}{yellow}\n"), "")
            .exits(1)
            .prints("says that Y won, but R has won");
        check(&format!("{sign}\n{THREE}{red}\n"), "").exits(1).prints("but nobody has won");
    }
}

#[test]
fn without_sides_only_a_win_with_no_line_is_wrong() {
    check(&format!("{FOUR}You won\n"), "").exits(0).says("1 not checked");
    check(&format!("{THREE}You won\n"), "").exits(1).prints("says 'You won', but nobody has won");
    let run =
        check(&format!("{FOUR}You won\n"), "--answer '(.*) won'").prints("'You' names no player");
    assert_eq!(run.pick("problems"), ["no-answer"]);
}

#[test]
fn our_own_transcripts_pass_and_fail_when_the_winner_is_swapped() {
    let columns = "0\n0\n0\n1\n1\n1\n6\n6\n6\n5\n5\n5\n";
    for colour in ["red", "yellow"] {
        let transcript =
            Folder::new().feed("play --level hard --seed 1", format!("{colour}\n{columns}")).stdout;
        assert!(transcript.contains("The computer won"));
        for flags in ["", "--answer '(.*) won'", r"--answer '(\w+) won'"] {
            check(&transcript, flags).exits(0).says("1 checked");
            let swapped = check(&transcript.replace("The computer won", "You won"), flags).exits(1);
            assert_eq!(swapped.pick("problems"), ["wrong-label"]);
        }
    }
}
