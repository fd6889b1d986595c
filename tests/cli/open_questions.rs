//! What a file leaves open is asked about, and not reported as fact.

use crate::support::{Folder, audit};

#[test]
fn moves_that_reach_neither_edge_have_a_winner_but_no_value() {
    for text in ["{\"moves\": [3,3,4,4,5,5,2]}\n", "3,3,4,4,5,5,2\n", "id,moves\na,3 3 4 4 5 5 2\n"]
    {
        assert_eq!(audit(text, "").exits(0).says("counted from 1").pick("winner"), ["1"]);
        audit(text, "--solve").refuses("--moves-from");
        audit(text, "--solve --moves-from 0").exits(0);
        Folder::with(&[("in", text)]).run("review in").exits(1).prints("--moves-from");
    }
}

#[test]
fn adjacent_digits_and_moves_at_an_edge_leave_nothing_open() {
    for text in
        ["3344552\n", "id,moves\na,3344552\n", "4,4,5,5,6,6,7\n", "{\"moves\": [0,0,1,1,2,2,3]}\n"]
    {
        assert!(!audit(text, "--solve").exits(0).stderr.contains("--moves-from"), "{text}");
    }
}

#[test]
fn one_stray_zero_does_not_renumber_a_file() {
    let games = "{\"moves\": [1,1,2,2,3,3,4]}\n".repeat(300) + "{\"moves\": [1,0,2]}\n";
    let rows = audit(games, "").pick("status win_col");
    assert_eq!([&rows[0], &rows[300]], ["win 0", "error"]);
}

#[test]
fn planes_in_which_only_the_second_leads_need_a_flag() {
    let plane = |rows: &str| format!("[[0,0,0,0],[0,0,0,0],{rows}]");
    let text = format!(
        "{{\"board\": [{}, {}]}}\n",
        plane("[1,1,1,0],[0,0,0,0]"),
        plane("[0,0,0,0],[1,1,1,1]")
    );
    audit(&text, "").refuses("--relative");
    assert_eq!(audit(&text, "--relative").pick("winner"), ["1"]);
    assert_eq!(audit(&text, "--first 2").pick("winner"), ["2"]);
}

#[test]
fn an_arena_game_has_the_line_length_of_its_resolved_string() {
    let state = r#"{\"board\": [[\"x\",\"x\",\"x\"],[\"o\",\"o\",\".\"],[\".\",\".\",\".\"]]}"#;
    let episode = format!(
        r#"{{"configuration": {{"openSpielGameParameters": {{"x_in_row": 4}}}},
            "info": {{"openSpielGameStringResolved": "connect_four(columns=3,rows=3,x_in_row=3)"}},
            "steps": [[{{"observation": {{"observationString": "{state}"}}}}, {{}}]]}}"#
    );
    assert_eq!(audit(episode, "").pick("winner"), ["X"]);
}
