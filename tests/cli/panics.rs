//! A panic on any thread gives its file an error row, and leaves the other files' rows intact.

use std::borrow::Cow;
use std::io::Write;
use std::sync::Arc;

use fourscan::internals::{
    AnyRow, Config, MoveDetail, PageRow, Precision, Row, Sink, SolveRequest, SolverPool, config,
    run_audit,
};
use fourscan::{Coord, Solver};

const GAME: &str = "4455667\n";

/// Enough that files share batches, and that the faulty one has others on both sides in its own.
const FILES: usize = 200;
const FAULTY: usize = 150;

/// Writes each row as its file's name and its line or its error.
struct Lines {
    /// It panics halfway through the row of this line.
    panics_at_line: Option<u64>,
}

impl Sink for Lines {
    type File<'a> = String;

    fn file(&self, path: Cow<'_, str>) -> String {
        path.rsplit('/').next().unwrap().to_owned()
    }

    fn add_other(&self, _: &mut Vec<u8>, _: &String, _: AnyRow<'_>) {}

    fn card(&self, _: PageRow<'_>) -> String {
        String::new()
    }

    fn add(&self, out: &mut Vec<u8>, name: &String, row: &Row<'_>) {
        write!(out, "{name} ").unwrap();
        match row.outcome {
            Ok(_) if row.line == self.panics_at_line => panic!("planted"),
            Ok(_) => writeln!(out, "{}", row.line.unwrap()).unwrap(),
            Err(error) => writeln!(out, "{error}").unwrap(),
        }
    }
}

/// Audits a file with the text `faulty` among files of one game each. Returns how many of its boards got a row.
fn rows_before_the_panic(mut config: Config, sink: Lines, faulty: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..FILES {
        let text = if number == FAULTY { faulty } else { GAME };
        std::fs::write(folder.path().join(format!("{number:03}")), text).unwrap();
    }
    config.selection.paths = vec![folder.path().to_owned()];
    let mut report = Vec::new();
    let write = |bytes: &[u8]| report.write_all(bytes);
    let tally =
        run_audit(&Arc::new(config), &Arc::new(sink), write, |_| Ok(()), |_| {}).unwrap().tally;

    let report = String::from_utf8(report).unwrap();
    let kept = report.lines().count() - FILES;
    let sound = |number| format!("{number:03} 1");
    let expected = (0..FAULTY)
        .map(sound)
        .chain((1..=kept).map(|line| format!("{FAULTY} {line}")))
        .chain([format!("{FAULTY} a bug in fourscan stopped the audit of this file: planted")])
        .chain((FAULTY + 1..FILES).map(sound));
    assert_eq!(report.lines().collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    assert_eq!(
        [tally.files, tally.boards, tally.errors],
        [FILES, FILES - 1 + kept, 1].map(|count| count as u64)
    );
    kept
}

#[test]
fn a_panic_in_the_middle_of_a_row_leaves_no_part_of_it() {
    for threads in [1, 2] {
        let rows = |line, games| {
            rows_before_the_panic(
                config(threads),
                Lines { panics_at_line: Some(line) },
                &GAME.repeat(games),
            )
        };
        assert_eq!(rows(2, 3), 0);
        assert!((1..20_000).contains(&rows(20_000, 40_000)));
    }
}

#[test]
fn a_panic_in_reading_a_chunk_frees_the_chunks_that_wait_for_it() {
    let mut config = config(4);
    config.options.on_record =
        Some(|record| assert!(record.board().get(Coord { row: 5, col: 0 }).is_none(), "planted"));
    let faulty = [&GAME.repeat(20_000), "1122334\n", &GAME.repeat(20_000)].concat();
    let rows = rows_before_the_panic(config, Lines { panics_at_line: None }, &faulty);
    assert!((1..=20_000).contains(&rows));
}

#[test]
fn a_panic_in_solving_leaves_the_solvers_to_the_other_files() {
    let request = SolveRequest { precision: Precision::Value, moves: MoveDetail::Nothing };
    let mut solvers = SolverPool::new(request, &Solver::new(), 2);
    solvers.panics_at_line = Some(5);
    let config = Config { solvers: Some(solvers), ..config(2) };
    assert_eq!(rows_before_the_panic(config, Lines { panics_at_line: None }, &GAME.repeat(9)), 0);
}
