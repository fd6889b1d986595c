//! Running an audit: opening its outputs, filling them, and summing up.

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;

use super::args::Args;
use super::guard;
use super::progress::Progress;
use super::summary::Summary;
use crate::audit::{self, Audited, Failure};
use crate::cli::status::Status;
use crate::cli::wording::wording;
use crate::input::walk::FileId;
use crate::output::{Destination, Report, page};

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
        Arc::new(Report::new(columns, out.is_terminal(), wording).keeping(&config.options.keep));
    if !args.no_header {
        out.write_all(&report.header()).with_context(cannot_write)?;
    }

    let config = Arc::new(config);
    // Rows on the same screen would tear the bar, and show progress anyway.
    let mut progress = Progress::new(&config, !args.quiet && !out.is_terminal());
    let audited = audit::run(
        &config,
        &report,
        |bytes| out.write_all(bytes),
        move |tally| progress.update(tally),
    );
    let Audited { tally, skipped, flagged } = audited.map_err(|failure| match failure {
        Failure::Write(error) => anyhow::Error::new(error).context(cannot_write()),
        Failure::Other(error) => error,
    })?;
    out.finish().with_context(cannot_write)?;
    if let Some(html) = html {
        html.write_all(page(&tally, &flagged, wording).as_bytes())
            .and_then(|()| html.finish())
            .with_context(cannot_write_page)?;
    }

    if !args.quiet {
        let summary = Summary { tally: &tally, skipped, config: &config, elapsed: start.elapsed() };
        let _ = anstream::stderr().write_all(summary.to_string().as_bytes());
    }
    let has_failed = tally.errors + tally.mismatches > 0
        || (args.strict && tally.problems + tally.conflicts > 0);
    Ok(if has_failed { Status::BoardFailed } else { Status::Success })
}
