//! Which files an output may replace.

use std::fs;

use crate::support::{Folder, GREEN_WINS, RED_WINS};

const GAMES: &str = "player1,player2,moves,winner\nann,bob,4455667,1\nbob,ann,1212121,1\n";

/// Asserts that the audit fails with `words`, and writes nothing anywhere.
#[track_caller]
fn assert_refused(folder: &Folder, args: &str, words: &str) {
    let contents = || {
        let entries = walkdir::WalkDir::new(folder.path("")).into_iter();
        let paths = entries.map(|entry| entry.unwrap().into_path());
        paths.map(|path| (fs::read(&path).ok(), path)).collect::<std::collections::BTreeSet<_>>()
    };
    let before = contents();
    assert_eq!(folder.typed(&format!("audit {args}")).exits(2).says(words).stdout, "", "{args}");
    assert_eq!(contents(), before, "{args}");
}

#[test]
fn someone_elses_file_is_replaced_only_by_force() {
    for text in
        [RED_WINS, GAMES, "Winner: R\n", "path,winner\na,R\n", "<!DOCTYPE html><p>Mine", "\n"]
    {
        for (flag, start) in [("-o", "path,"), ("--html", "<!DOCTYPE html><html")] {
            for paths in ["t", "t/a"] {
                let folder = Folder::with(&[("t/a", RED_WINS), ("t/theirs", text)]);
                let args = format!("{paths} {flag} t/theirs");
                assert_refused(&folder, &args, "t/theirs: the file exists");
                assert_refused(&folder, &format!("{args} --no-header"), "--force");
                folder.run(&format!("audit {args} --force")).exits(0).says("1 board in 1 file");
                assert!(folder.read("t/theirs").starts_with(start));
            }
        }
    }
}

#[test]
fn a_refused_page_costs_no_report() {
    let folder = Folder::with(&[("a", RED_WINS), ("r.csv", ""), ("notes", "words\n")]);
    assert_refused(&folder, "a -o r.csv --html notes", "cannot write the page to notes");
}

#[test]
fn not_even_force_replaces_a_named_input_the_key_or_the_list() {
    let folder = Folder::with(&[
        ("a", RED_WINS),
        ("b", GAMES),
        ("list", "a\nb\n"),
        ("key", "path,winner\na,R\n"),
    ]);
    fs::hard_link(folder.path("b"), folder.path("link")).unwrap();
    folder.run("audit a --columns +cells -o set").exits(0);
    folder.run("audit a -o report").exits(0);
    for (args, words) in [
        ("a b -o b", "the input b"),
        ("a b -o link", "the input b"),
        ("a b --html ./b", "the input b"),
        ("a b --games --columns player1,player2,moves,winner -o b", "the input b"),
        ("a set --columns +cells -o set", "the input set"),
        ("report -o report", "the input report"),
        ("--files-from list -o b", "the input b"),
        ("--files-from - -o b < list", "the input b"),
        ("a - -o b < b", "standard input"),
        ("--files-from list -o list", "the list of files"),
        ("--files-from - --html list < list", "the list of files"),
        ("a --expect key --columns path,winner -o key", "the key"),
    ] {
        for force in ["", "--force"] {
            assert_refused(&folder, &format!("{force} {args}"), &format!("would replace {words}"));
        }
    }
}

#[test]
fn a_piped_list_is_still_audited_after_it_is_checked() {
    let folder = Folder::with(&[("a", RED_WINS), ("old", "words\n")]);
    folder.feed("audit --files-from - -o old --force", "a\n").exits(0).says("1 board in 1 file");
}

#[test]
fn a_data_set_with_this_runs_header_is_still_an_input() {
    let folder = Folder::with(&[("t/games.csv", GAMES), ("t/more.csv", GAMES)]);
    let args = "t --games --columns player1,player2,moves,winner -o t/games.csv";
    assert_refused(&folder, args, "games.csv, which holds boards");
    folder.run(&format!("audit {args} --force")).exits(0);
}

#[test]
fn a_command_can_be_run_again_after_its_input_has_changed() {
    let games = |moves| format!("id,player1,player2,moves\n7,ann,bob,{moves}\n");
    for args in [
        "audit t",
        "audit t --no-header",
        "audit t --no-header --legal --keep id",
        "audit t --totals folder",
        "audit t --games --totals player",
        "audit t --columns winner",
        "audit t --columns rows,cols,discs",
        "audit t --columns path,cells",
        "audit t --columns winner --keep id",
        "audit t --columns problems --keep id,moves",
        "review t",
        "review t --no-header",
        "review t --totals player",
        "review t --columns grade --keep id",
    ] {
        // A small board keeps the solver quick.
        let (size, moves) = match args.starts_with("review") {
            true => ("--rows 4 --cols 4 --moves-from 1", ["1212121", "3434343"]),
            false => ("", ["4455667", "1212127"]),
        };
        let folder = Folder::new();
        let reports = moves.map(|moves| {
            folder.write("t/ann/g.csv", games(moves));
            let run = folder.run(&format!("{args} {size} -o t/r.csv --html t/r.html"));
            run.exits(0).says(" in 1 file");
            folder.read("t/r.csv")
        });
        assert_eq!(reports[0].lines().count(), reports[1].lines().count(), "{args}");
    }
}

#[test]
fn the_last_report_is_no_input_when_a_wildcard_names_it() {
    for flags in ["", "--columns winner,path", "--totals folder", "--html r.html"] {
        let folder = Folder::with(&[("a.csv", GAMES), ("b.csv", GAMES)]);
        for _ in 0..2 {
            let paths = folder.names().join(" ");
            folder.run(&format!("audit {paths} -o r.csv {flags}")).exits(0).says("in 2 files");
        }
    }
}

#[test]
fn an_empty_file_or_any_usual_report_is_replaced() {
    let folder = Folder::with(&[("d/a", GREEN_WINS), ("r", "")]);
    for flags in ["--legal", "--totals folder", "", "--columns cells", "--columns cells"] {
        folder.run(&format!("audit d -o r {flags}")).exits(0);
    }
    assert!(folder.read("r").starts_with("cells\n"));
    assert_refused(&folder, "d -o r", "--force");
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::with(&[("a", RED_WINS)]);
    for name in ["r.xlsx", "r.JSON", "r.jsonl", "r.parquet", "r.csv.gz", "r.html"] {
        assert_refused(
            &folder,
            &format!("a --force -o {name}"),
            &format!("{name}: it is CSV, not"),
        );
    }
    assert_refused(&folder, "a --html r.pdf", "it is HTML, not .pdf");
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::with(&[("a", RED_WINS), ("old", "")]);
    for args in ["a -o r --html ./r", "a -o old --html old", "a --html old > old"] {
        assert_refused(&folder, args, "same file");
    }
}
