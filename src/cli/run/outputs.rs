//! The report, the page and the cleaned copy of a run: opening them, filling them, and putting them in place.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::clean::{self, CleanInput};
use super::flags::RunFlags;
use super::guard::Guard;
use super::progress::Progress;
use crate::audit::{self, Audited, Config, Failure, Grouping, Sink};
use crate::input::walk::{FileId, STDIN};
use crate::output::{Destination, totals_csv};

/// Extensions that promise a format which fourscan does not write.
const OTHER_FORMATS: &[&str] = &[
    "7z", "arrow", "avro", "bz2", "db", "doc", "docx", "feather", "gz", "h5", "json", "jsonl",
    "ndjson", "npy", "npz", "numbers", "ods", "orc", "parquet", "pdf", "pkl", "sqlite", "tar",
    "tgz", "tsv", "xls", "xlsb", "xlsm", "xlsx", "xml", "xz", "yaml", "yml", "zip", "zst",
];

/// The open report, and the open page if `--html` was given.
pub struct Outputs<'a> {
    flags: &'a RunFlags,
    header: Vec<u8>,
    report: Destination,
    page: Option<(&'a Path, Destination)>,
    clean: Option<(&'a Path, Destination)>,
}

impl<'a> Outputs<'a> {
    /// Opens the outputs, and tells `config` not to read them as input. With `--files` it writes that list instead,
    /// and gives `None`. `header` is the report's first line.
    pub fn open(
        flags: &'a RunFlags,
        html: Option<&'a Path>,
        clean: Option<&'a Path>,
        header: Vec<u8>,
        config: &mut Config,
    ) -> anyhow::Result<Option<Self>> {
        ensure!(html != Some(Path::new(STDIN)), "--html needs a file's name, not -");
        ensure!(clean != Some(Path::new(STDIN)), "--clean needs a file's name, not -");
        if let Some(path) = flags.report_file() {
            check_extension(path, "CSV", &["htm", "html"]).with_context(|| cannot_write(flags))?;
        }
        if let Some(path) = html {
            check_extension(path, "HTML", &["csv"]).with_context(|| cannot_write_page(path))?;
        }
        let report = flags
            .report_file()
            .map_or_else(Destination::stdout, Destination::file)
            .with_context(|| cannot_write(flags))?;
        let open = |path: Option<&'a Path>, cannot_write: fn(&Path) -> String| {
            let open = |path| {
                anyhow::Ok((path, Destination::file(path).with_context(|| cannot_write(path))?))
            };
            path.map(open).transpose()
        };
        let (page, clean) = (open(html, cannot_write_page)?, open(clean, cannot_write_clean)?);
        let mut outputs = vec![(&report, cannot_write(flags))];
        outputs.extend(page.iter().map(|(path, page)| (page, cannot_write_page(path))));
        outputs.extend(clean.iter().map(|(path, clean)| (clean, cannot_write_clean(path))));
        let guard = Guard {
            header: &header,
            no_header: flags.no_header,
            is_forced: flags.force,
            options: &config.options,
            selection: &mut config.selection,
        };
        claim(outputs, guard)?;
        if flags.files.files {
            return flags.files.list(&config.selection).map(|()| None);
        }
        Ok(Some(Self { flags, header, report, page, clean }))
    }

    pub fn is_terminal(&self) -> bool {
        self.report.is_terminal()
    }

    /// Runs the audit, writing the header and then the rows that `sink` formats. Last it writes the page from `make_page`.
    pub fn fill(
        self,
        config: &Arc<Config>,
        sink: impl Sink,
        make_page: impl FnOnce(&Audited) -> String,
    ) -> anyhow::Result<Audited> {
        let Self { flags, header, report, page, clean } = self;
        let mut cleaner = match &clean {
            Some((path, copy)) => {
                let cleaner = CleanInput::of(config)?.start(path, copy);
                Some((*path, cleaner.with_context(|| cannot_write_clean(path))?))
            }
            None => None,
        };
        let judged = |row| match &mut cleaner {
            Some((path, cleaner)) => cleaner.add(row).with_context(|| cannot_write_clean(path)),
            None => Ok(()),
        };
        // If the report's reader goes away, as `head` does, the other outputs still have to be made.
        let has_others = page.is_some() || clean.is_some();
        let write = |bytes: &[u8]| match (&report).write_all(bytes) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && has_others => Ok(()),
            written => written,
        };
        let only_totals = config.choice.only_totals;
        if !flags.no_header && !only_totals {
            write(&header).with_context(|| cannot_write(flags))?;
        }
        // Rows on the same screen would tear the bar, and show progress anyway.
        let mut progress =
            Progress::new(config, !flags.quiet && (!report.is_terminal() || only_totals));
        let audited =
            audit::run(config, &Arc::new(sink), write, judged, move |tally| progress.update(tally))
                .map_err(|failure| match failure {
                    Failure::Write(error) => anyhow::Error::new(error).context(cannot_write(flags)),
                    Failure::Other(error) => error,
                })?;
        if let Some(totals) = audited.totals.as_ref().filter(|_| only_totals) {
            let is_by_field = matches!(config.grouping, Some(Grouping::Field(..)));
            ensure!(
                !is_by_field || !totals.groups.is_empty() || totals.ungrouped == 0,
                "--totals: no record has the field {:?}; give folder, player, a field or a group of --from-path",
                totals.name
            );
            write(&totals_csv(totals, config.key.as_ref(), !flags.no_header))
                .with_context(|| cannot_write(flags))?;
        }
        cleaner.map_or(Ok(()), |(path, cleaner)| {
            cleaner.finish().and_then(clean::finish).with_context(|| cannot_write_clean(path))
        })?;
        if let Some((path, copy)) = clean {
            copy.finish().with_context(|| cannot_write_clean(path))?;
        }
        report.finish().with_context(|| cannot_write(flags))?;
        if let Some((path, page)) = page {
            (&page)
                .write_all(make_page(&audited).as_bytes())
                .and_then(|()| page.finish())
                .with_context(|| cannot_write_page(path))?;
        }
        Ok(audited)
    }
}

/// Fails if the extension of `path` promises another format than `format`. `others` adds to [`OTHER_FORMATS`].
fn check_extension(path: &Path, format: &str, others: &[&str]) -> anyhow::Result<()> {
    let extension = path.extension().unwrap_or_default();
    match OTHER_FORMATS.iter().chain(others).find(|other| extension.eq_ignore_ascii_case(other)) {
        Some(other) => {
            bail!("it is {format}, not .{other}; end its name in .{}", format.to_lowercase())
        }
        None => Ok(()),
    }
}

/// Checks that no output would cost a file, and has the walk skip them all. Each comes with the start of its errors.
fn claim(outputs: Vec<(&Destination, String)>, mut guard: Guard<'_>) -> anyhow::Result<()> {
    let mut targets = Vec::new();
    let mut claim_one = |output: &Destination| {
        let written = output.as_file().and_then(FileId::of);
        let (existing, target) = match (output, written) {
            (Destination::Replacing { target, .. }, _) => (
                target.exists().then(|| guard.check_replacing(target)).transpose()?,
                canonical(target),
            ),
            (Destination::Direct(file), Some(id)) => {
                (guard.check_redirection(file, id).map(|()| Some(id))?, None)
            }
            _ => return Ok(()),
        };
        let own = &mut guard.selection.own_files;
        let is_taken = existing
            .is_some_and(|file| own.replaced.contains(&file) || own.being_written.contains(&file))
            || (target.is_some() && targets.contains(&target));
        ensure!(!is_taken, "another output goes to the same file");
        targets.push(target);
        own.replaced.extend(existing.filter(|_| existing != written));
        own.being_written.extend(written);
        Ok(())
    };
    outputs.into_iter().try_for_each(|(output, context)| claim_one(output).context(context))
}

/// The canonical path of a file that need not exist yet.
fn canonical(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

fn cannot_write(flags: &RunFlags) -> String {
    match flags.report_file() {
        Some(path) => format!("cannot write the report to {}", path.display()),
        None => "cannot write the report".to_owned(),
    }
}

fn cannot_write_clean(path: &Path) -> String {
    format!("cannot write the clean records to {}", path.display())
}

fn cannot_write_page(path: &Path) -> String {
    format!("cannot write the page to {}", path.display())
}
