//! What the person who ran an audit is told at its end.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use crate::audit::{Config, Formats, Tally, Way};
use crate::format::ReadAs;
use crate::input::escape;
use crate::input::walk::Skipped;
use crate::record::Role;

const BOLD: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const FAILURE: Style = AnsiColor::Red.on_default().bold();

/// These keep the summary to a few lines, however many files there are.
const MOST_WAYS_SHOWN: usize = 3;
const MOST_FIELDS_SHOWN: usize = 12;

pub struct Summary<'a> {
    pub tally: &'a Tally,
    pub skipped: Skipped,
    pub config: &'a Config,
    pub elapsed: Duration,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tally = self.tally;
        if tally.files == 0 {
            writeln!(f, "{WARNING}warning:{WARNING:#} no files found to audit")?;
        } else {
            self.write_counts(f)?;
        }
        if self.config.key.is_some() {
            count_line(f, "mismatches", tally.mismatches, FAILURE)?;
            count_line(f, "not in key", tally.boards - tally.keyed, WARNING)?;
        }
        if tally.files + tally.errors > 0 {
            count_line(f, "errors", tally.errors, FAILURE)?;
        }
        self.write_skipped(f)?;
        self.write_fields(f)
    }
}

impl Summary<'_> {
    fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tally, seconds) = (self.tally, self.elapsed.as_secs_f64());
        writeln!(
            f,
            "{BOLD}{} in {}{BOLD:#}, {seconds:.3} s",
            counted(tally.boards, if self.config.options.games { "game" } else { "board" }),
            counted(tally.files - tally.others, "file")
        )?;
        self.write_formats(f)?;
        let mut wins = tally.wins.clone();
        wins.sort_unstable();
        let by_symbol: Vec<_> =
            wins.iter().map(|(symbol, count)| format!("{symbol}: {count}")).collect();
        let by_symbol =
            if wins.is_empty() { String::new() } else { format!(" ({})", by_symbol.join(", ")) };
        writeln!(
            f,
            "  wins        {}{by_symbol}",
            wins.iter().map(|(_, count)| count).sum::<u64>()
        )?;
        count_line(f, "draws", tally.draws, Style::new())?;
        let forfeits = if self.config.options.games { tally.forfeits } else { 0 };
        count_line(f, "unfinished", tally.unfinished.saturating_sub(forfeits), Style::new())?;
        if self.config.options.games {
            count_line(f, "forfeits", tally.forfeits, Style::new())?;
        }
        count_line(f, "conflicts", tally.conflicts, WARNING)?;
        count_line(f, "problems", tally.problems, WARNING)?;
        self.write_labels(f)?;
        if self.config.criteria.legal {
            let (no, unknown) = (tally.illegal, tally.undecided);
            writeln!(
                f,
                "  legal       {} yes, {no} no, {unknown} unknown",
                tally.boards - no - unknown
            )?;
        }
        if self.config.solvers.is_some() {
            let Tally { forced_wins, forced_draws, unsolved, .. } = tally;
            writeln!(
                f,
                "  value       {forced_wins} won, {forced_draws} drawn, {unsolved} unknown"
            )?;
        }
        Ok(())
    }

    fn write_formats(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Formats { grids, ways, others, .. } = &self.tally.formats;
        let describe = |way: &Way| {
            let roles: Vec<_> =
                way.roles.iter().map(|(role, name)| format!("{role}={name:.40}")).collect();
            let roles =
                if roles.is_empty() { String::new() } else { format!(" with {}", roles.join(" ")) };
            (way.files, format!("{}{roles}", way.kind))
        };
        let mut ways: Vec<_> = ways
            .iter()
            .map(describe)
            .chain((*grids > 0).then(|| (*grids, ReadAs::GRID.kind.to_owned())))
            .collect();
        ways.sort_by_key(|(files, _)| Reverse(*files));
        let others =
            others + ways.iter().skip(MOST_WAYS_SHOWN).map(|(files, _)| files).sum::<u64>();
        ways.truncate(MOST_WAYS_SHOWN);
        ways.extend((others > 0).then(|| (others, "other ways".to_owned())));
        for (index, (files, way)) in ways.iter().enumerate() {
            let count = if ways.len() > 1 {
                format!(" ({})", counted(*files, "file"))
            } else {
                String::new()
            };
            writeln!(
                f,
                "  {:<12}{}{count}",
                if index == 0 { "read as" } else { "" },
                escape::for_terminal(way.into())
            )?;
        }
        Ok(())
    }

    fn write_labels(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { labels, checked_labels, wrong_labels, .. } = self.tally;
        write!(f, "  labels      {checked_labels} checked")?;
        if *wrong_labels > 0 {
            write!(f, ", {WARNING}{wrong_labels} wrong{WARNING:#}")?;
        }
        if labels > checked_labels {
            let Config { options, solvers, .. } = self.config;
            let has_role = |wanted: &[Role]| {
                self.tally
                    .formats
                    .ways
                    .iter()
                    .flat_map(|way| &way.roles)
                    .any(|(role, _)| wanted.contains(role))
            };
            let reason = if options.ignores_labels {
                " (--no-labels)"
            } else if solvers.is_none() && has_role(&[Role::Value, Role::Score]) {
                " (values and scores need --solve)"
            } else if !options.games && has_role(&[Role::Outcome]) {
                " (outcomes need --games)"
            } else {
                ""
            };
            write!(f, ", {WARNING}{} not checked{WARNING:#}{reason}", labels - checked_labels)?;
        }
        writeln!(f)
    }

    fn write_fields(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Formats { unused_fields, kept_fields, .. } = &self.tally.formats;
        let missing: Vec<_> = self
            .config
            .options
            .keep
            .iter()
            .filter(|name| !kept_fields.contains(name))
            .cloned()
            .collect();
        for (title, names) in
            [("Unused fields", unused_fields), ("Fields to keep that were not found", &missing)]
        {
            let shown: Vec<_> =
                names.iter().take(MOST_FIELDS_SHOWN).map(|name| format!("{name:.40}")).collect();
            let more = if names.len() > shown.len() { " and more" } else { "" };
            if !shown.is_empty() {
                writeln!(f, "{title}: {}{more}", escape::for_terminal(shown.join(", ").into()))?;
            }
        }
        Ok(())
    }

    fn write_skipped(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Skipped { hidden, by_glob, special, linked_folders, link_loops, own_files } =
            self.skipped;
        let reasons = [
            (hidden, format!("{hidden} hidden (see --hidden)")),
            (self.tally.others, format!("{} with no board", self.tally.others)),
            (by_glob, format!("{by_glob} by --glob")),
            (special, counted(special, "special file")),
            (
                linked_folders,
                format!("{} (see --follow)", counted(linked_folders, "linked folder")),
            ),
            (link_loops, counted(link_loops, "link loop")),
            (own_files, format!("{own_files} as the report or the key")),
        ];
        let reasons: Vec<_> =
            reasons.into_iter().filter(|(count, _)| *count > 0).map(|(_, reason)| reason).collect();
        if reasons.is_empty() {
            Ok(())
        } else {
            writeln!(f, "  skipped     {}", reasons.join(", "))
        }
    }
}

/// The style is used only for a count above 0.
fn count_line(f: &mut fmt::Formatter<'_>, name: &str, count: u64, style: Style) -> fmt::Result {
    let style = if count > 0 { style } else { Style::new() };
    writeln!(f, "  {style}{name:<12}{count}{style:#}")
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
