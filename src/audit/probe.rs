//! Auditing bytes on the calling thread, for the tests, benchmarks and fuzz targets.

use std::path::Path;
use std::sync::OnceLock;

use clap::ValueEnum;

use super::file::{FileAudit, Outbox};
use super::rows::{Reporter, Rows};
use super::{Config, Helpers};
use crate::finding::Criteria;
use crate::format::{Boards, Options};
use crate::report::Column;
use crate::source::{Input, MapPolicy, Source, decode};
use crate::walk::Selection;

fn config(options: Options, legal: bool) -> Config {
    Config {
        selection: Selection::default(),
        options,
        criteria: Criteria { legal, first: None },
        key: None,
        columns: Column::value_variants().to_vec(),
        has_header: false,
        is_for_terminal: false,
        threads: 1,
        map_policy: MapPolicy::Never,
    }
}

/// The report's rows by the tolerant reader alone.
pub fn tolerant_rows(bytes: &[u8], options: Options, legal: bool) -> String {
    let (config, mut rows) = (config(options, legal), Rows::default());
    let reporter = Reporter::new(&config, Path::new("in"));
    Boards::new(decode(Input::whole(bytes)).text, &options)
        .for_each(|record| reporter.add_record(&mut rows, &record));
    String::from_utf8(rows.bytes).expect("a report is UTF-8")
}

/// The report's rows as the audit makes them, fast lane and all.
pub fn audited_rows(bytes: &[u8], options: Options, legal: bool) -> String {
    let (config, helpers) = (config(options, legal), Helpers { threads: 1, pool: OnceLock::new() });
    let (queue, pieces) = crossbeam_channel::unbounded();
    let mut outbox = Outbox::new(&queue, 1);
    let (source, reporter) = (Source::Whole(bytes), Reporter::new(&config, Path::new("in")));
    let audit = FileAudit {
        source: &source,
        reporter: &reporter,
        helpers: &helpers,
        rows: &mut Rows::default(),
        outbox: &mut outbox,
    };
    assert!(audit.run().and_then(|()| outbox.send()).is_ok());
    String::from_utf8(pieces.try_iter().flat_map(|rows| rows.bytes).collect())
        .expect("a report is UTF-8")
}
