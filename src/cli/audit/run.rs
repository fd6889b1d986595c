//! Runs `fourscan audit`: writes the report, prints the summary and chooses the exit status.

use std::sync::Arc;
use std::time::Instant;

use super::args::AuditArgs;
use crate::cli::run::Outputs;
use crate::cli::status::Status;
use crate::cli::wording::wording;
use crate::input::escape;
use crate::output::{Report, Summary, page};

pub fn run(args: &AuditArgs) -> anyhow::Result<Status> {
    let start = Instant::now();
    let (mut config, columns) = args.resolve()?;
    let header =
        Report::new(columns.clone(), false, wording).with_options(&config.options).header();
    let Some(outputs) =
        Outputs::open(&args.run, args.html.as_deref(), args.clean.as_deref(), header, &mut config)?
    else {
        return Ok(Status::Success);
    };
    let report = Report::new(columns, outputs.is_terminal(), wording).with_options(&config.options);
    let (config, key) = (Arc::new(config), args.expect.as_deref().map(escape::path));
    let audited =
        outputs.fill(&config, report, |audited| page(audited, &config, key.as_deref()))?;

    args.run.print_summary(&Summary { audited: &audited, config: &config }, start);
    let tally = &audited.tally;
    let has_failed = tally.errors > 0
        || audited.score().is_some_and(|score| !score.is_all_right())
        || (args.strict && tally.problems + tally.conflicts > 0);
    Ok(if has_failed { Status::BoardFailed } else { Status::Success })
}
