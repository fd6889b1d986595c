//! `--totals`: a row for each folder or player.

use crate::support::{Folder, GREEN_WINS, RED_WINS, audit, project, typed_in};

#[test]
fn a_zip_of_a_class_gives_the_totals_of_its_folder() {
    let totals = |class| {
        let flags = r"--answer 'Winner: (\w+)' --expect fixtures/class-key.csv --totals folder";
        typed_in(project(), &format!("audit fixtures/{class} {flags}"))
            .exits(1)
            .pick("files passed flagged missing")
    };
    assert_eq!(totals("class"), ["2 2 0 0", "2 1 1 0", "2 0 1 1", "0 0 0 2"]);
    assert_eq!(totals("class.zip"), totals("class"));
}

#[test]
fn a_folder_misses_only_what_the_key_asks_of_it() {
    let folder = Folder::with(&[
        ("key.csv", "path,winner\n*/1.txt,R\nann/*.log,G\nbob/2.txt,G\n**/deep.txt,R\n"),
        ("class/ann/1.txt", RED_WINS),
        ("class/ann/a/b/deep.txt", RED_WINS),
        ("class/bob/1.txt", GREEN_WINS),
        ("class/loose.txt", RED_WINS),
    ]);
    let run = folder.run("audit class --expect key.csv --totals folder").exits(1);
    assert_eq!(
        run.pick("folder files passed flagged missing"),
        ["class/ann 2 2 0 1", "class/bob 1 0 1 2"]
    );
    run.says("Not in the totals: 1 file in no folder");
}

#[test]
fn earlier_totals_are_replaced_rather_than_audited() {
    let folder = Folder::with(&[("ann/1", RED_WINS)]);
    for _ in 0..2 {
        folder.run("audit --totals folder -o totals.csv").exits(0);
        assert_eq!(
            folder.read("totals.csv"),
            "folder,files,passed,flagged,missing\n./ann,1,1,0,0\n"
        );
    }
}

#[test]
fn a_game_counts_for_both_its_players_even_if_it_is_damaged() {
    let games =
        "red,yellow,moves\n=ann,bob,1212121\nbob,=ann,12121232\nbob,bob,4455667\nbob,cy,1111111\n";
    let run = audit(games, "--games --totals player").exits(1);
    assert_eq!(
        run.pick("player games won drawn lost forfeited"),
        ["'=ann 2 2 0 0 0", "bob 5 1 0 3 0", "cy 1 0 0 0 0"]
    );
    audit(games, "--totals player").exits(2).says("needs --games");
}
