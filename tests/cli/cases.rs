//! Every sample in `fixtures/cases` gives what `expected.json` there says.

use std::collections::HashMap;

use regex::Regex;
use serde::Deserialize;

use crate::support::{Row, project, typed_in};

#[derive(Deserialize)]
struct Case {
    file: String,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    boards: Vec<Row>,
    /// For a large file, how many rows have each value of a column, in place of `boards`.
    #[serde(default)]
    tally: HashMap<String, HashMap<String, usize>>,
    /// A pattern that an error's message must match.
    error: Option<String>,
    /// An ambiguous file must give `boards`, or else an error with these words.
    or_error: Option<String>,
    /// The exit status, if no row shows it.
    status: Option<i32>,
    /// The command, if it is not `audit`.
    command: Option<String>,
    /// A pattern that the summary must match.
    summary: Option<String>,
}

fn cases() -> Vec<Case> {
    let json = std::fs::read(project().join("fixtures/cases/expected.json")).unwrap();
    let cases: Vec<Case> = serde_json::from_slice(&json).unwrap();
    assert!(cases.len() > 150);
    cases
}

fn quoted(args: &[String]) -> String {
    args.iter().map(|arg| format!("'{}' ", arg.replace('\'', r"'\''"))).collect()
}

#[test]
fn the_flags_that_show_prints_repeat_each_reading() {
    let folder = project().join("fixtures/cases");
    for Case { file, args, boards, .. } in cases().into_iter().filter(|case| {
        case.error.is_none()
            && case.or_error.is_none()
            && case.command.is_none()
            && !case.args.iter().any(|arg| {
                ["--totals", "--expect", "--strict", "--columns", "--duplicates", "--flagged", "*"]
                    .contains(&arg.as_str())
            })
            && !case.args.contains(&"--legal".into())
            && !case.file.starts_with("games")
            && !case.file.starts_with("story")
            && !case.file.starts_with("league")
    }) {
        let (args, run) = (quoted(&args), |script: String| typed_in(&folder, &script).stdout);
        let shown = run(format!("show {file} {args}"));
        let Some((_, flags)) = shown.split_once("\nFlags: ") else {
            // Only a first board that is damaged is not shown.
            assert_eq!(boards[0]["status"], "error", "{file}: {shown}");
            continue;
        };
        let is_not_for_reading = |flag: &&str| args.contains(&format!("'{flag}'"));
        let last: Vec<_> = ["--last", "--games", "--solve", "--solve=exact"]
            .into_iter()
            .filter(is_not_for_reading)
            .collect();
        let last = last.join(" ");
        let again = run(format!("audit {file} {last} {flags}"));
        assert!(flags.contains("--"), "{file}");
        assert!(again == run(format!("audit {file} {args}")), "{file} {flags}");
    }
}

#[test]
fn each_sample_gives_its_expected_rows_however_it_is_read() {
    let folder = project().join("fixtures/cases");
    for Case { file, args, boards, tally, error, or_error, status, command, summary } in cases() {
        let command = command.as_deref().unwrap_or("audit");
        for input in
            [format!("{file} --mmap never"), format!("{file} --mmap always"), format!("- < {file}")]
        {
            // An archive is known by its name, and so is a file in a key.
            if (file.ends_with(".zip")
                || args.iter().any(|arg| ["--expect", "--from-path", "*"].contains(&arg.as_str())))
                && input.starts_with('-')
            {
                continue;
            }
            let run = typed_in(&folder, &format!("{command} {} {input}", quoted(&args)));
            let rows = run.rows();
            let matches = |pattern: &str, text: &str| {
                Regex::new(&format!("(?i){pattern}")).unwrap().is_match(text)
            };
            assert!(
                summary.iter().all(|pattern| matches(pattern, &run.stderr)),
                "{input}: {}",
                run.stderr
            );
            if let Some(pattern) =
                error.as_ref().or(or_error.as_ref().filter(|_| run.status == Some(1)))
            {
                assert!(
                    rows.iter().any(|row| matches(pattern, &row["message"])),
                    "{input}: {}",
                    run.stdout
                );
                run.exits(1);
                continue;
            }
            if !tally.is_empty() {
                for (column, counts) in &tally {
                    let mut found = HashMap::new();
                    rows.iter().for_each(|row| *found.entry(row[column].clone()).or_default() += 1);
                    assert_eq!(found, *counts, "{input}");
                }
                continue;
            }
            let agrees = |(row, wanted): (&Row, &Row)| {
                wanted.iter().all(|(column, value)| row[column] == *value)
            };
            assert!(
                rows.len() == boards.len() && rows.iter().zip(&boards).all(agrees),
                "{input}: {}",
                run.stdout
            );
            let has_error =
                boards.iter().any(|row| row.get("status").is_some_and(|status| status == "error"));
            run.exits(status.unwrap_or(has_error.into()));
        }
    }
}
