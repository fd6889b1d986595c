//! Running an audit: opening its outputs, filling them, and summing up.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;

use super::args::Args;
use super::guard;
use super::progress::Progress;

use crate::audit::{self, Failure};
use crate::cli::status::Status;
use crate::cli::wording::wording;
use crate::input::escape;
use crate::input::walk::FileId;
use crate::output::{Destination, Report, Summary, audit_page, totals_csv};

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let start = Instant::now();
    let (mut config, columns) = args.resolve()?;
    let cannot_write = || match args.report_file() {
        Some(path) => format!("cannot write the report to {}", path.display()),
        None => "cannot write the report".to_owned(),
    };
    let cannot_write_page =
        || format!("cannot write the page to {}", args.html.clone().unwrap_or_default().display());
    let out = args
        .report_file()
        .map_or_else(Destination::stdout, Destination::file)
        .with_context(cannot_write)?;
    if let Destination::Direct(file) = &out {
        let (list, writes_cells) = (args.choice.list_id(), config.choice.writes_cells);
        guard::check_redirection(file, &config.selection, list, &config.options, writes_cells)?;
    }
    let html =
        args.html.as_deref().map(Destination::file).transpose().with_context(cannot_write_page)?;
    config.selection.own_files.being_written =
        html.iter().chain([&out]).filter_map(|written| FileId::of(written.as_file()?)).collect();
    if args.choice.files {
        return args.choice.list(&config.selection).map(|()| Status::Success);
    }
    let report =
        Arc::new(Report::new(columns, out.is_terminal(), wording).with_options(&config.options));
    // If the report's reader goes away, as `head` does, the page still has to be made.
    let write = |bytes: &[u8]| match out.write_all(bytes) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe && html.is_some() => Ok(()),
        written => written,
    };
    if !args.no_header && config.grouping.is_none() {
        write(&report.header()).with_context(cannot_write)?;
    }

    let config = Arc::new(config);
    // Rows on the same screen would tear the bar, and show progress anyway.
    let mut progress =
        Progress::new(&config, !args.quiet && (!out.is_terminal() || config.grouping.is_some()));
    let audited = audit::run(&config, &report, write, move |tally| progress.update(tally));
    let audited = audited.map_err(|failure| match failure {
        Failure::Write(error) => anyhow::Error::new(error).context(cannot_write()),
        Failure::Other(error) => error,
    })?;
    if let Some(totals) = &audited.totals {
        write(&totals_csv(totals, !args.no_header)).with_context(cannot_write)?;
    }
    out.finish().with_context(cannot_write)?;
    if let Some(html) = html {
        let page =
            audit_page(&audited, &config, args.expect.as_deref().map(escape::path).as_deref());
        html.write_all(page.as_bytes())
            .and_then(|()| html.finish())
            .with_context(cannot_write_page)?;
    }

    if !args.quiet {
        let shows_passes = config.key.is_some() || config.answer.is_some() || args.html.is_some();
        let summary = Summary { audited: &audited, config: &config, shows_passes };
        let _ = anstream::stderr().write_all(summary.for_terminal(start.elapsed()).as_bytes());
    }
    let tally = &audited.tally;
    let has_failed = tally.errors + tally.mismatches + tally.keyed_no_answers > 0
        || (args.strict && tally.problems + tally.conflicts > 0);
    Ok(if has_failed { Status::BoardFailed } else { Status::Success })
}
