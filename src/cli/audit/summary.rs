//! What the person who ran an audit is told at its end.

use std::fmt;
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use crate::audit::{Config, Tally};
use crate::input::walk::Skipped;

const BOLD: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const FAILURE: Style = AnsiColor::Red.on_default().bold();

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
        self.write_skipped(f)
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
