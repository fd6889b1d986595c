//! For this repository's tests, benchmarks and fuzz targets. Any of it may change in any release.

pub use crate::audit::{
    AnyRow, Config, Grouping, Key, KeyUse, PageRow, Row, Sink, SolverPool, TestReading,
    run as run_audit,
};
use crate::audit::{PageRoom, RowChoice, audit_bytes};
pub use crate::board::kernel::plain::first_lines;
pub use crate::board::kernel::{Scanner, scan};
use crate::cli::wording;
pub use crate::cli::{SavedGame, Terminal};
pub use crate::format::{Options, Pattern};
pub use crate::input::AnswerPattern;
use crate::input::MapPolicy;
use crate::input::walk::Selection;
use crate::output::{Column, Report};
use crate::record::Criteria;
pub use crate::record::{Format, MoveDetail, Setting, SolveRequest, Symbol};
pub use crate::solve::matches::{Contestant, play_match};
pub use crate::solve::{Level, Precision, book};
pub use crate::testing::{Rng, lineless, random_game};

/// The settings of an audit with no flags and no paths.
pub fn config(threads: usize) -> Config {
    Config {
        selection: Selection::default(),
        options: Options::default(),
        criteria: Criteria::default(),
        solvers: None,
        key: None,
        answer: None,
        from_path: None,
        grouping: None,
        seen: None,
        page: None,
        threads,
        map_policy: MapPolicy::Never,
        choice: RowChoice::default(),
    }
}

/// The report's rows for a file called `in`, with every board read by the careful readers.
pub fn careful_rows(bytes: &[u8], options: &Options, legal: bool) -> String {
    rows(bytes, options, legal, None, config(2))
}

/// The same rows as the audit makes them, with the file cut into chunks of this many bytes.
pub fn chunked_rows(bytes: &[u8], options: &Options, legal: bool, chunk_bytes: usize) -> String {
    rows(bytes, options, legal, Some(chunk_bytes), config(2))
}

/// The rows of an audit on one thread, with the `--answer` and the `--html` that are asked for.
pub fn fuzzed_rows(
    bytes: &[u8],
    options: &Options,
    legal: bool,
    answer: Option<AnswerPattern>,
    has_page: bool,
) -> String {
    let choice = RowChoice { needs_records: has_page, ..RowChoice::default() };
    let config =
        Config { answer, page: has_page.then(|| PageRoom::new(false)), choice, ..config(1) };
    rows(bytes, options, legal, Some(1 << 20), config)
}

fn rows(
    bytes: &[u8],
    options: &Options,
    legal: bool,
    chunk_bytes: Option<usize>,
    config: Config,
) -> String {
    let Options { no_gravity, first, games, .. } = *options;
    let criteria = Criteria { legal, no_gravity, first, games, ..Criteria::default() };
    let config = Config { options: options.clone(), criteria, ..config };
    let mut columns = Column::ALL[..Column::USUAL].to_vec();
    if legal || options.games {
        columns.extend([Column::Legal, Column::Moves]);
    }
    if options.games {
        use Column::{Cells, Claimed, Ending, Player1, Player2, Reason, Result, Step};
        columns.extend([Player1, Player2, Result, Ending, Claimed, Step, Reason, Cells]);
    }
    let report = Report::new(columns, false, wording).with_options(options);
    String::from_utf8(audit_bytes(&config, &report, "in", bytes, chunk_bytes))
        .expect("a report is UTF-8")
}
