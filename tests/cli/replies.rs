//! Scoring the replies of a model, and finding blunders.

use crate::support::Folder;

fn chat(prompt: &str, reply: &str) -> String {
    format!(
        "{{\"model\": \"m\", \"messages\": [{{\"content\": {prompt:?}}}, {{\"content\": {reply:?}}}]}}\n"
    )
}

#[test]
fn no_reply_is_dropped_from_the_count() {
    let prompt = "You are X. Which column?\n\n.......\n.......\n.......\n.......\nOOO....\nXXX....\n\nAnswer briefly.";
    let replies = ["Column 4", "**7**", "4", "Column 0", "Column 9", "I pass", ""];
    let folder = Folder::with(&[("in", &replies.map(|reply| chat(prompt, reply)).concat())]);
    let review = "review in --field board=messages.0.content --field move=messages.1.content --first X --moves-from 1";
    let run = folder.typed(review).exits(0).says("--answer");
    assert_eq!(
        run.pick("grade"),
        ["unread", "unread", "ok", "unread", "unread", "unread", "unread"]
    );
    let run = folder.typed(&format!(r"{review} --answer '(\d)'"));
    assert_eq!(run.pick("grade")[2..], ["ok", "illegal", "illegal", "unread", "unread"]);
    let run = folder.typed(&format!(r"{review} --answer '(\d)' --totals model"));
    assert_eq!(run.pick("model moves illegal unread blunders"), ["m 7 2 2 1"]);

    folder.write(
        "in",
        [chat(prompt, "4"), chat("The board is lost", "4"), chat(prompt, "4")].concat(),
    );
    assert_eq!(folder.typed(review).exits(1).pick("grade"), ["ok", "error", "ok"]);
}

#[test]
fn an_escape_or_a_stray_letter_is_no_column() {
    let blocks = r#"{"moves": "445566", "reply": [{"text": "Column 3 \u2014 done"}]}"#;
    let folder = Folder::with(&[
        ("blocks", blocks),
        ("letter", "moves,reply\n445566,3\n445566,7\n445566,I\n"),
    ]);
    let review = "review --field move=reply --moves-from 1";
    assert_eq!(
        folder.typed(&format!(r"{review} blocks --answer '(\d)\D*$'")).pick("column"),
        ["2"]
    );
    assert_eq!(folder.typed(&format!("{review} letter")).pick("grade"), ["ok", "ok", "unread"]);
}

#[test]
fn blunders_are_found_on_a_board_too_large_to_solve() {
    let folder = Folder::with(&[("in", "[1, 2, 1, 2, 1, 30, 29, 28, 1]\n")]);
    let review = "review in --rows 30 --cols 30 --moves-from 1 --flagged";
    let run = folder.run(&format!("{review} --columns +blunder"));
    assert_eq!(run.pick("ply blunder"), ["6 gave-win", "7 missed-win", "8 gave-win"]);
    assert!(folder.run(review).rows().is_empty());
}
