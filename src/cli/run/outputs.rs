//! The report and the page of a run: opening them, filling them, and putting them in place.

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;

use super::flags::RunFlags;
use super::guard;
use super::progress::Progress;
use crate::audit::{self, Audited, Config, Failure, Sink};
use crate::input::walk::FileId;
use crate::output::{Destination, totals_csv};

/// The open report, and the open page if `--html` was given.
pub struct Outputs<'a> {
    flags: &'a RunFlags,
    report: Destination,
    page: Option<(&'a Path, Destination)>,
}

impl<'a> Outputs<'a> {
    /// Opens the outputs, and tells `config` not to read them as input. With `--files` it writes that list instead,
    /// and gives `None`.
    pub fn open(
        flags: &'a RunFlags,
        html: Option<&'a Path>,
        config: &mut Config,
    ) -> anyhow::Result<Option<Self>> {
        let report = flags
            .report_file()
            .map_or_else(Destination::stdout, Destination::file)
            .with_context(|| cannot_write(flags))?;
        if let Destination::Direct(file) = &report {
            guard::check_redirection(
                file,
                &config.selection,
                flags.files.list_id(),
                &config.options,
                config.choice.writes_cells,
            )?;
        }
        let page = html
            .map(|path| {
                anyhow::Ok((
                    path,
                    Destination::file(path).with_context(|| cannot_write_page(path))?,
                ))
            })
            .transpose()?;
        let written = page.iter().map(|(_, page)| page).chain([&report]);
        config.selection.own_files.being_written =
            written.filter_map(|written| FileId::of(written.as_file()?)).collect();
        if flags.files.files {
            return flags.files.list(&config.selection).map(|()| None);
        }
        Ok(Some(Self { flags, report, page }))
    }

    pub fn is_terminal(&self) -> bool {
        self.report.is_terminal()
    }

    /// Runs the audit, writing `header` and then the rows that `sink` formats. Last it writes the page from `make_page`.
    pub fn fill(
        self,
        config: &Arc<Config>,
        sink: impl Sink,
        header: &[u8],
        make_page: impl FnOnce(&Audited) -> String,
    ) -> anyhow::Result<Audited> {
        let Self { flags, report, page } = self;
        // If the report's reader goes away, as `head` does, the page still has to be made.
        let write = |bytes: &[u8]| match report.write_all(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && page.is_some() => Ok(()),
            written => written,
        };
        let only_totals = config.choice.only_totals;
        if !flags.no_header && !only_totals {
            write(header).with_context(|| cannot_write(flags))?;
        }
        // Rows on the same screen would tear the bar, and show progress anyway.
        let mut progress =
            Progress::new(config, !flags.quiet && (!report.is_terminal() || only_totals));
        let audited =
            audit::run(config, &Arc::new(sink), write, move |tally| progress.update(tally))
                .map_err(|failure| match failure {
                    Failure::Write(error) => anyhow::Error::new(error).context(cannot_write(flags)),
                    Failure::Other(error) => error,
                })?;
        if let Some(totals) = audited.totals.as_ref().filter(|_| only_totals) {
            write(&totals_csv(totals, !flags.no_header)).with_context(|| cannot_write(flags))?;
        }
        report.finish().with_context(|| cannot_write(flags))?;
        if let Some((path, page)) = page {
            page.write_all(make_page(&audited).as_bytes())
                .and_then(|()| page.finish())
                .with_context(|| cannot_write_page(path))?;
        }
        Ok(audited)
    }
}

fn cannot_write(flags: &RunFlags) -> String {
    match flags.report_file() {
        Some(path) => format!("cannot write the report to {}", path.display()),
        None => "cannot write the report".to_owned(),
    }
}

fn cannot_write_page(path: &Path) -> String {
    format!("cannot write the page to {}", path.display())
}
