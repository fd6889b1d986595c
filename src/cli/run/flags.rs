//! The flags that `audit` and `review` share, and the configuration that they make. Two of them need a look at the
//! files first: `--totals folder` for the folders, and `--keep '*'` for the names in the report's header.

use std::collections::{BTreeSet, HashSet};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::ensure;
use clap::builder::{PossibleValue, RangedU64ValueParser, TypedValueParser};

use super::files::FileFlags;
use crate::audit::{Config, Grouping, RowChoice};
use crate::cli::flags::all_threads;
use crate::cli::paths;
use crate::cli::values::one_of;
use crate::format::Options;
use crate::input::walk::{self, FileId, STDIN, Selection, subfolders};
use crate::input::{FromPath, MapPolicy, ReadBuffer, Records, decode, escape};
use crate::output::Summary;
use crate::record::Criteria;

const MAX_THREADS: u64 = 1024;

// The flags that `audit` and `review` share.
#[derive(clap::Args)]
pub struct RunFlags {
    /// Write the report to FILE, replacing it only once the new report is whole; - is standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Replace an output file that fourscan did not write, unless it is a PATH, the key or the list of files
    #[arg(long, help_heading = "Output")]
    pub(super) force: bool,

    /// Leave out the header row
    #[arg(long, help_heading = "Output")]
    pub(super) no_header: bool,

    /// Show no progress, summary or warnings
    #[arg(short, long, help_heading = "Output")]
    pub(super) quiet: bool,

    /// How many threads to work with; 0 is one per core
    #[arg(short = 'j', long, value_name = "N", default_value_t = 0, help_heading = "Speed")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(0..=MAX_THREADS))]
    threads: usize,

    /// When to memory-map files
    #[arg(long, value_name = "WHEN", default_value = "auto", value_parser = map_policy(), help_heading = "Speed")]
    mmap: MapPolicy,

    #[command(flatten)]
    pub(super) files: FileFlags,

    /// Take fields from each file's path, by the named groups of REGEX, as in `(?<student>\w+)_(?<test>\w+)`
    ///
    /// --keep and --totals can use them. A group that is named for a role, such as player1, has that role.
    #[arg(long, value_name = "REGEX", value_parser = FromPath::new, allow_hyphen_values = true, help_heading = "Reading")]
    from_path: Option<FromPath>,

    /// Count a file with no board in it as skipped, rather than as an error
    #[arg(long, help_heading = "Choosing files")]
    skip_other: bool,
}

fn map_policy() -> impl TypedValueParser<Value = MapPolicy> {
    one_of([
        (PossibleValue::new("auto").help("Map large files and read small ones"), MapPolicy::Auto),
        (PossibleValue::new("always").help("Map every file that can be mapped"), MapPolicy::Always),
        (PossibleValue::new("never").help("Read every file"), MapPolicy::Never),
    ])
}

impl RunFlags {
    /// The file that the report goes to. `None` is standard output.
    pub(super) fn report_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new(STDIN))
    }

    /// Writes the summary of a run that began at `start` to standard error, unless `--quiet` was given.
    pub fn print_summary(&self, summary: &Summary<'_>, start: Instant) {
        if !self.quiet {
            // The report is already complete, so a closed standard error is no reason to fail.
            let _ = anstream::stderr().write_all(summary.for_terminal(start.elapsed()).as_bytes());
        }
    }

    /// The configuration of a plain audit, for a command to add to. `key` is a file that must not be
    /// read as input. In a review, a PATH may be a position such as `4453`.
    pub fn config(
        &self,
        mut options: Options,
        criteria: Criteria,
        key: Option<&Path>,
        choice: RowChoice,
    ) -> anyhow::Result<Config> {
        let has_positions =
            choice.reviews && paths::expect_positions(&self.files.paths, &mut options)?;
        let mut selection = self.files.selection(key, has_positions)?;
        // The last report is no input, so its columns are no fields.
        let replaced = self.report_file().and_then(FileId::at);
        selection.own_files.replaced.extend(replaced);
        expand(&mut options, &mut selection, self.from_path.as_ref())?;
        selection.own_files.replaced.clear();
        Ok(Config {
            selection,
            options,
            criteria,
            solvers: None,
            key: None,
            answer: None,
            from_path: self.from_path.clone(),
            grouping: None,
            seen: None,
            page: None,
            threads: if self.threads == 0 { all_threads() } else { self.threads },
            map_policy: self.mmap,
            choice: RowChoice { skips_boardless_files: self.skip_other, ..choice },
        })
    }
}

/// The grouping that `name` stands for. Folders are listed now, so that an empty one also gets a row. A field of the
/// records is added to those that `config` keeps.
pub fn grouping(name: &str, config: &mut Config) -> anyhow::Result<Grouping> {
    match name {
        "player" => {
            ensure!(config.options.games, "--totals player needs --games");
            Ok(Grouping::Player)
        }
        _ if config.from_path.as_ref().is_some_and(|pattern| pattern.has(name)) => {
            Ok(Grouping::Path(name.to_owned()))
        }
        "folder" => {
            let mut folders = BTreeSet::new();
            for root in &config.selection.paths {
                let found = subfolders(root, &config.selection)?;
                folders.extend(found.iter().map(|folder| escape::path(folder).into()));
            }
            Ok(Grouping::Folder(folders))
        }
        _ => {
            config.options.keep.push(name.to_owned());
            Ok(Grouping::Field(name.to_owned(), config.options.keep.len() - 1))
        }
    }
}

/// The most fields that `*` may stand for.
const MAX_FIELDS: usize = 4096;

/// Replaces a `*` among the kept fields by those that the start of any file has, in the order in which they first appear.
fn expand(
    options: &mut Options,
    selection: &mut Selection,
    from_path: Option<&FromPath>,
) -> anyhow::Result<()> {
    let Some(star) = options.keep.iter().position(|name| name == "*") else { return Ok(()) };
    options.keep.retain(|name| name != "*");
    let is_pipe = |path: &Path| {
        path == Path::new(STDIN) || (path.exists() && !path.is_file() && !path.is_dir())
    };
    ensure!(
        !selection.paths.iter().any(|path| is_pipe(path)),
        "--keep '*' cannot read a pipe twice; name the fields"
    );
    selection.hold_list()?;
    let (mut names, mut buffer) = (Vec::new(), ReadBuffer::default());
    let mut known: HashSet<_> = options.keep.iter().map(|name| name.to_lowercase()).collect();
    walk::walk(selection, walk::FEW_OPEN_FOLDERS, |found| {
        // A file that cannot be read gets its error row later.
        let _ = found.read(MapPolicy::Never, &mut buffer, |source| {
            let mut records = Records::new(decode(source.bytes(), options, None), options);
            records.next();
            let fields = records.read_as().into_iter().flat_map(|read_as| &read_as.fields);
            names.extend(fields.filter(|name| known.insert(name.to_lowercase())).cloned());
        });
        if names.len() > MAX_FIELDS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    ensure!(
        names.len() <= MAX_FIELDS,
        "--keep '*' stands for too many fields: the limit is {MAX_FIELDS}"
    );
    let groups = from_path.into_iter().flat_map(FromPath::names);
    names.extend(groups.filter(|name| known.insert(name.to_lowercase())).map(str::to_owned));
    options.keep.splice(star..star, names);
    Ok(())
}
