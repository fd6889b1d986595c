//! Every sample in `fixtures/cases` gives what `expected.json` there says.

use serde::Deserialize;

use crate::support::{Row, project, shell_in};

#[derive(Deserialize)]
struct Case {
    file: String,
    #[serde(default)]
    args: Vec<String>,
    #[serde(default)]
    boards: Vec<Row>,
    /// Words, any of which the error's message must hold, with `|` between.
    error: Option<String>,
}

#[test]
fn each_sample_gives_its_expected_rows_however_it_is_read() {
    let folder = project().join("fixtures/cases");
    let cases: Vec<Case> =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(cases.len() > 80);
    for Case { file, args, boards, error } in cases {
        for input in
            [format!("{file} --mmap never"), format!("{file} --mmap always"), format!("- < {file}")]
        {
            let run = shell_in(&folder, &format!("fourscan audit {} {input}", args.join(" ")));
            let rows = run.rows();
            if let Some(words) = &error {
                assert!(
                    words.split('|').any(|word| rows[0]["message"].contains(word)),
                    "{input}: {}",
                    run.stdout
                );
                run.exits(1);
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
            run.exits(0);
        }
    }
}
