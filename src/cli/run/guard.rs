//! Decides whether an output may be written over a file that exists, or added to it. The rule is the same for every
//! output: the file must be empty or start as fourscan's outputs do, unless `--force` is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use regex::bytes::Regex;

use crate::format::{Options, Text};
use crate::input::Records;
use crate::input::walk::{FileId, Selection};
use crate::output::FIRST_TOTALS_COLUMNS;

/// How much of a file is read to apply the rule.
const START_BYTES: u64 = 64 << 10;

/// The usual first columns of an audit's report and of a review's.
const REPORT_STARTS: [&str; 2] = [
    "path,board,line,rows,cols,discs,winner,status",
    "path,game,ply,player,name,column,before,after",
];

const PAGE_START: &str = "<!DOCTYPE html><html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" \
     content=\"width=device-width, initial-scale=1\"><title>fourscan ";

/// The usual first columns in a row of an audit or a review, which is how a report without a header starts.
const USUAL_ROW: &str = r#"(?x-u) ^ ("[^"]*")* [^,\n]* , (
    (\d*,){5} [^,\n]* , (win|draw|unfinished|conflict|error|no-board) ,
  | (\d*,){2} [^,\n]* , ("[^"]*")* [^,\n]* , \d* , ((win|draw|loss|unknown)?,){2} [\d\x20]* , [a-z-]+ ,
)"#;

/// The rule, and what it needs to know of a run.
pub struct Guard<'a> {
    /// The report's header line, whether or not it is written.
    pub header: &'a [u8],
    pub no_header: bool,
    pub is_forced: bool,
    pub options: &'a Options,
    pub selection: &'a mut Selection,
}

impl Guard<'_> {
    /// Fails unless the regular file at `path` may be replaced. Gives its identity.
    pub fn check_replacing(&mut self, path: &Path) -> anyhow::Result<FileId> {
        let file = File::open(path).context("cannot read it to see what would be lost")?;
        let id = FileId::of(&file).context("cannot tell whether it is an input")?;
        if let Some(input) = self.selection.essential_input(id) {
            bail!("that would replace {input}; choose another file");
        }
        let start = start_of(file)?;
        let is_ours = self.is_ours(&start);
        // A wildcard names the last run's report too. That is not an input, unless it may hold boards.
        if (!is_ours || self.has_boards(&start))
            && let Some(input) = self.selection.named_input(id)?
        {
            bail!("that would replace the input {}; choose another file", input.display());
        }
        if self.is_forced {
            return Ok(id);
        }
        let or_force = "choose another file, or replace it with --force";
        ensure!(
            is_ours,
            "the file exists, and does not start as a report or a page does; {or_force}"
        );
        if self.may_be_data_set(&start)
            && let Some(input) = self.selection.walk_to(id)?
        {
            bail!(
                "that would replace the input {}, which holds boards; {or_force}",
                input.display()
            );
        }
        Ok(id)
    }

    /// Fails if `output`, which the shell has opened, is an input that may not be added to.
    pub fn check_redirection(&mut self, output: &File, id: FileId) -> anyhow::Result<()> {
        let refusal =
            |input: &str| format!("it would be written into {input}; redirect it to another file");
        if let Some(input) = self.selection.essential_input(id) {
            bail!(refusal(&input));
        }
        // After `>` the file is already empty, so only `>>` needs the extra walk.
        if output.metadata()?.len() == 0 {
            return Ok(());
        }
        let Some(path) = self.selection.walk_to(id)? else { return Ok(()) };
        let start = start_of(File::open(&path)?)?;
        if self.is_ours(&start) && !self.may_be_data_set(&start) {
            return Ok(());
        }
        let refusal = refusal(&format!("the input {}", path.display()));
        ensure!(self.selection.named_input(id)?.is_none(), refusal);
        ensure!(self.is_forced, "{refusal}, or add to it with --force");
        Ok(())
    }

    /// Whether a file that begins with `start` is empty, or starts as an output does.
    fn is_ours(&self, start: &[u8]) -> bool {
        let first_line = start.split(|byte| *byte == b'\n').next().unwrap_or_default();
        start.is_empty()
            || REPORT_STARTS.iter().any(|columns| start.starts_with(columns.as_bytes()))
            || is_digest(start)
            || first_line.trim_ascii_end() == self.header.trim_ascii_end()
            || (self.no_header && Regex::new(USUAL_ROW).is_ok_and(|row| row.is_match(start)))
    }

    /// Whether a file that starts with this run's header could be someone's boards all the same, as one with
    /// `player1,player2,moves,winner` could. The column `path` or `problems` marks a report.
    fn may_be_data_set(&self, start: &[u8]) -> bool {
        let header = self.header.trim_ascii_end();
        let mut names = header.split(|byte| *byte == b',');
        start.starts_with(header)
            && !names.any(|name| matches!(name, b"path" | b"problems"))
            && self.has_boards(start)
    }

    fn has_boards(&self, start: &[u8]) -> bool {
        !is_digest(start)
            && Records::new(Text::whole(start), self.options).any(|record| record.is_ok())
    }
}

/// Whether `start` is that of a page or of totals, which never hold a copy of the input.
fn is_digest(start: &[u8]) -> bool {
    let after_name = start.splitn(2, |byte| b",\n".contains(byte)).nth(1).unwrap_or_default();
    start.starts_with(PAGE_START.as_bytes())
        || FIRST_TOTALS_COLUMNS.iter().any(|columns| after_name.starts_with(columns.as_bytes()))
}

fn start_of(file: File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(START_BYTES).read_to_end(&mut start)?;
    Ok(start)
}
