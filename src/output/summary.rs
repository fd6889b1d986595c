//! Builds the summary of a run: how the files were read, the counts of wins, problems, errors and skipped files, and
//! hints at flags that those counts suggest. The HTML page shows the same remarks, and has the counts in its own way.

use std::cmp::Reverse;
use std::fmt::{Display, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use super::words::counted;
use crate::audit::{Audited, Config, Formats, Grouping, ReadMethod, Tally, Totals};
use crate::format::ReadAs;
use crate::input::escape;
use crate::input::walk::Skipped;
use crate::record::{Problem, Role};

const BOLD: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// How many different ways of reading files are listed. This keeps the summary short, however many files there are.
const MAX_METHODS_SHOWN: usize = 3;

/// How many field names a note lists.
const MAX_FIELDS_SHOWN: usize = 12;

/// A longer field name is cut to this many characters.
const MAX_NAME_CHARS: usize = 40;

/// The width of the column of names on a terminal.
const NAME_WIDTH: usize = 12;

pub struct SummaryLine {
    /// The line's label, such as `wins`. A name that ends in a colon starts a note, which is not aligned with the
    /// counts.
    pub name: &'static str,
    /// The value, which may span several lines.
    pub text: String,
    pub is_warning: bool,
}

impl SummaryLine {
    pub fn new(name: &'static str, text: impl Display) -> Self {
        Self { name, text: text.to_string(), is_warning: false }
    }

    /// A line for a count that is shown as a warning unless it is 0.
    pub fn warning(name: &'static str, count: u64) -> Self {
        Self { is_warning: count > 0, ..Self::new(name, count) }
    }
}

pub struct Summary<'a> {
    pub audited: &'a Audited,
    pub config: &'a Config,
}

impl Summary<'_> {
    /// The first line, such as `12 boards in 3 files`.
    pub fn headline(&self) -> String {
        let tally = &self.audited.tally;
        let boards =
            counted(tally.boards, if self.config.options.games { "game" } else { "board" });
        let answers = if tally.answer_files > 0 {
            format!(" and {} with no board", counted(tally.answer_files, "output"))
        } else {
            String::new()
        };
        let files = counted(tally.files - tally.skipped_files - tally.extra_files, "file");
        match tally.boards {
            0 if tally.answer_files > 0 => {
                format!("{} in {files}", counted(tally.answer_rows, "result"))
            }
            _ => format!("{boards}{answers} in {files}"),
        }
    }

    /// The whole summary as text. It has colour codes, which the output stream strips if they are not wanted.
    pub fn for_terminal(&self, elapsed: Duration) -> String {
        let mut text = match self.audited.tally.files {
            0 => format!("{WARNING}warning:{WARNING:#} no files found to audit\n"),
            _ => format!("{BOLD}{}{BOLD:#}, {:.3} s\n", self.headline(), elapsed.as_secs_f64()),
        };
        for SummaryLine { name, text: value, is_warning } in self.lines() {
            let (style, value) = (
                if is_warning { WARNING } else { Style::new() },
                value.replace('\n', &format!("\n  {:NAME_WIDTH$}", "")),
            );
            let _ = if name.ends_with(':') {
                writeln!(text, "{style}{name} {value}{style:#}")
            } else {
                writeln!(text, "  {style}{name:<NAME_WIDTH$}{value}{style:#}")
            };
        }
        text
    }

    /// How the files were read and what was left out: all but the counts of results and problems.
    pub fn remarks(&self) -> Vec<SummaryLine> {
        let mut lines = Vec::from_iter(read_as_line(&self.audited.tally.formats));
        if self.audited.tally.boards > 0 && !self.config.choice.reviews {
            self.add_checks(&mut lines);
        }
        lines.extend(self.compared());
        lines.extend(self.skipped());
        self.add_notes(&mut lines);
        lines
    }

    fn lines(&self) -> Vec<SummaryLine> {
        let (tally, mut lines) = (&self.audited.tally, Vec::new());
        lines.extend(read_as_line(&tally.formats));
        if (self.config.key.is_some() || self.config.answer.is_some()) && tally.files > 0 {
            let (passed, all) = self.audited.passes();
            lines.push(SummaryLine::new("passed", format!("{passed} of {all}")));
        }
        match (tally.files, self.config.choice.reviews) {
            (0, _) => {}
            (_, true) => lines.extend([
                SummaryLine::new("ok", tally.moves.ok),
                SummaryLine::warning("mistakes", tally.moves.mistakes),
                SummaryLine::new("lost", tally.moves.lost),
                SummaryLine::warning("illegal", tally.moves.illegal),
                SummaryLine::warning("unread", tally.moves.unread),
                SummaryLine::warning("unknown", tally.moves.unknown),
                SummaryLine::warning("blunders", tally.moves.blunders),
            ]),
            (_, false) if tally.boards == 0 && tally.answer_files > 0 => {}
            (_, false) => self.add_counts(&mut lines),
        }
        self.add_grades(&mut lines);
        if tally.files + tally.errors > 0 {
            lines.push(SummaryLine::warning("errors", tally.errors));
        }
        lines.extend(self.skipped());
        self.add_notes(&mut lines);
        lines.extend(hints(self.audited, self.config).map(|hint| SummaryLine::new("Hint:", hint)));
        lines
    }

    fn add_counts(&self, lines: &mut Vec<SummaryLine>) {
        let (tally, options) = (&self.audited.tally, &self.config.options);
        let mut wins = tally.wins.clone();
        wins.sort_unstable();
        let by_symbol: Vec<_> =
            wins.iter().map(|(symbol, count)| format!("{symbol}: {count}")).collect();
        let by_symbol =
            if wins.is_empty() { String::new() } else { format!(" ({})", by_symbol.join(", ")) };
        lines.push(SummaryLine::new(
            "wins",
            format!("{}{by_symbol}", wins.iter().map(|(_, count)| count).sum::<u64>()),
        ));
        lines.push(SummaryLine::new("draws", tally.draws));
        lines.push(SummaryLine::new(
            "unfinished",
            tally.unfinished - if options.games { tally.forfeits() } else { 0 },
        ));
        lines.extend(options.games.then(|| SummaryLine::new("forfeits", tally.forfeits())));
        lines.push(SummaryLine::warning("conflicts", tally.conflicts));
        lines.push(SummaryLine::warning("problems", tally.problems));
        lines.extend(
            self.config
                .seen
                .as_ref()
                .map(|_| SummaryLine::warning("duplicates", tally.with(Problem::Duplicate))),
        );
        self.add_checks(lines);
    }

    /// Adds the lines for labels, `--legal` and `--solve`.
    fn add_checks(&self, lines: &mut Vec<SummaryLine>) {
        let (tally, Config { criteria, solvers, .. }) = (&self.audited.tally, self.config);
        lines.push(self.labels());
        let Tally { boards, illegal, undecided, forced_wins, forced_draws, unsolved, .. } = tally;
        if criteria.legal {
            lines.push(SummaryLine::new(
                "legal",
                format!("{} yes, {illegal} no, {undecided} unknown", boards - illegal - undecided),
            ));
        }
        if solvers.is_some() {
            lines.push(SummaryLine::new(
                "value",
                format!("{forced_wins} won, {forced_draws} drawn, {unsolved} unknown"),
            ));
        }
    }

    /// Adds the lines for `--answer` and for the answer key.
    fn add_grades(&self, lines: &mut Vec<SummaryLine>) {
        let (tally, has_pattern) = (&self.audited.tally, self.config.answer.is_some());
        lines.extend(
            has_pattern.then(|| SummaryLine::warning("no answer", tally.with(Problem::NoAnswer))),
        );
        if let Some(score) = self.audited.score() {
            lines.extend(self.compared());
            lines.push(SummaryLine::warning("mismatches", tally.with(Problem::Mismatch)));
            lines.push(SummaryLine::warning("missing", score.missing));
            let unkeyed = tally.boards + tally.answer_rows - tally.keyed;
            lines.push(SummaryLine::warning("not in key", unkeyed + tally.extra_files));
        }
    }

    /// With a key, the line that says what it was compared with.
    fn compared(&self) -> Option<SummaryLine> {
        let compared = if self.config.answer.is_some() {
            "each printed answer with the key"
        } else {
            "the true winner of each board with the key, not what a program printed (see --answer)"
        };
        self.config.key.as_ref().map(|_| SummaryLine::new("compared", compared))
    }

    /// The line that says how many stated results were checked, how many were wrong, and why any were not checked.
    fn labels(&self) -> SummaryLine {
        let Tally { labels, checked_labels, wrong_labels, formats, .. } = &self.audited.tally;
        let Config { options, solvers, .. } = self.config;
        let has_role = |wanted: &[Role]| {
            formats
                .methods
                .iter()
                .flat_map(|method| &method.roles)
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
        let wrong =
            if *wrong_labels > 0 { format!(", {wrong_labels} wrong") } else { String::new() };
        let unchecked = if labels > checked_labels {
            format!(", {} not checked{reason}", labels - checked_labels)
        } else {
            String::new()
        };
        SummaryLine {
            is_warning: !wrong.is_empty() || !unchecked.is_empty(),
            ..SummaryLine::new("labels", format!("{checked_labels} checked{wrong}{unchecked}"))
        }
    }

    fn skipped(&self) -> Option<SummaryLine> {
        let Skipped { hidden, by_glob, special, link_loops, own_files } = self.audited.skipped;
        let Tally { skipped_files: others, ref skipped_names, .. } = self.audited.tally;
        let more = if others > skipped_names.len() as u64 { " and more" } else { "" };
        let names = escape::for_terminal(skipped_names.join(", ").into());
        let reasons = [
            (hidden, format!("{hidden} hidden (see --hidden)")),
            (others, format!("{others} with no board ({names}{more})")),
            (by_glob, format!("{by_glob} by --glob")),
            (special, counted(special, "special file")),
            (link_loops, counted(link_loops, "link loop")),
            (own_files, format!("{own_files} as the report or the key")),
        ];
        let reasons: Vec<_> =
            reasons.into_iter().filter(|(count, _)| *count > 0).map(|(_, reason)| reason).collect();
        (!reasons.is_empty()).then(|| SummaryLine::new("skipped", reasons.join(", ")))
    }

    fn add_notes(&self, lines: &mut Vec<SummaryLine>) {
        let Config { choice, grouping, from_path, .. } = self.config;
        let is_on_page = |totals: &Totals| self.config.page.is_some() && !totals.groups.is_empty();
        let is_shown = |totals: &Totals| choice.only_totals || is_on_page(totals);
        if let Some(totals) =
            self.audited.totals.as_ref().filter(|totals| is_shown(totals) && totals.ungrouped > 0)
        {
            let [files, rows] = ["file", "row"].map(|noun| counted(totals.ungrouped, noun));
            let text = match grouping {
                Some(Grouping::Folder(_)) => {
                    format!(
                        "{files} in no folder. If file names say whose they are, use --from-path and --totals NAME."
                    )
                }
                Some(Grouping::Path(_)) => format!("{files} that --from-path does not match"),
                Some(Grouping::Field(name, _)) => format!("{rows} with no {}", escape::name(name)),
                _ => format!(
                    "{rows} with no players' names. If file names have them, use --from-path."
                ),
            };
            lines.push(SummaryLine {
                is_warning: true,
                ..SummaryLine::new("Not in the totals:", text)
            });
        }
        let Formats { unused_fields, kept_fields, .. } = &self.audited.tally.formats;
        let missing: Vec<_> = self
            .config
            .options
            .keep
            .iter()
            .filter(|name| {
                !kept_fields.contains(name)
                    && !from_path.as_ref().is_some_and(|pattern| pattern.has(name))
            })
            .cloned()
            .collect();
        for (title, names) in
            [("Unused fields:", unused_fields), ("Fields to keep that were not found:", &missing)]
        {
            let shown: Vec<_> = names
                .iter()
                .take(MAX_FIELDS_SHOWN)
                .map(|name| format!("{name:.MAX_NAME_CHARS$}"))
                .collect();
            let more = if names.len() > shown.len() { " and more" } else { "" };
            if !shown.is_empty() {
                lines.push(SummaryLine::new(
                    title,
                    format!("{}{more}", escape::for_terminal(shown.join(", ").into())),
                ));
            }
        }
    }
}

/// The `read as` line, which lists how the files were read with the commonest way first. `None` if there is no way to
/// list.
fn read_as_line(Formats { grids, methods, others, .. }: &Formats) -> Option<SummaryLine> {
    let describe = |method: &ReadMethod| {
        let roles: Vec<_> = method
            .roles
            .iter()
            .map(|(role, name)| format!("{role}={name:.MAX_NAME_CHARS$}"))
            .collect();
        let roles =
            if roles.is_empty() { String::new() } else { format!(" with {}", roles.join(" ")) };
        (method.files, format!("{}{}", method.kind, escape::for_terminal(roles.into())))
    };
    let mut methods: Vec<_> = methods
        .iter()
        .map(describe)
        .chain((*grids > 0).then(|| (*grids, ReadAs::GRID.kind.to_owned())))
        .collect();
    methods.sort_by_key(|(files, _)| Reverse(*files));
    let others =
        others + methods.iter().skip(MAX_METHODS_SHOWN).map(|(files, _)| files).sum::<u64>();
    methods.truncate(MAX_METHODS_SHOWN);
    methods.extend((others > 0).then(|| (others, "other ways".to_owned())));
    let line = |(files, method): &(u64, String)| {
        if methods.len() > 1 {
            format!("{method} ({})", counted(*files, "file"))
        } else {
            method.clone()
        }
    };
    (!methods.is_empty()).then(|| {
        SummaryLine::new("read as", methods.iter().map(line).collect::<Vec<_>>().join("\n"))
    })
}

/// Values are unknown for want of the turn on at least one board in this many, before that gets a hint.
const BOARDS_PER_OPEN_TURN: u64 = 10;

/// With fewer wrong labels than this, they may all fall on one player's turn by chance.
const FEWEST_ONE_SIDED_LABELS: u64 = 10;

/// Wrong labels are one player's if that one has this many times those of the other.
const ONE_SIDED_RATIO: u64 = 20;

/// Each names a flag that the run's counts suggest it wanted.
pub fn hints(audited: &Audited, config: &Config) -> impl Iterator<Item = String> {
    let tally = &audited.tally;
    let has_students = audited.totals.as_ref().is_some_and(|totals| !totals.groups.is_empty());
    let is_any_missing = audited.score().is_some_and(|score| score.missing > 0);
    let [even, odd] = tally.wrong_by_turn;
    let is_one_sided =
        even.max(odd) >= FEWEST_ONE_SIDED_LABELS.max(ONE_SIDED_RATIO * even.min(odd));
    let hints = [
        (
            2 * tally.with(Problem::Floating) > tally.boards && !config.choice.reviews,
            "most boards have floating discs. Add --no-gravity if discs need not fall, or --bottom-first if the bottom \
             row is written first."
                .to_owned(),
        ),
        (
            tally.boardless_files > 0 && !config.choice.skips_boardless_files,
            format!("{} had no board. Add --skip-other to leave such files out.", counted(tally.boardless_files, "file")),
        ),
        (
            tally.formats.open_numberings > 0,
            format!(
                "columns were counted from 1 in {} whose moves reach neither edge. Add --moves-from 0 if they count from 0.",
                counted(tally.formats.open_numberings, "file")
            ),
        ),
        (
            is_any_missing && has_students && !config.choice.only_totals && config.page.is_none(),
            "add --totals folder to see whose tests are missing.".to_owned(),
        ),
        (
            tally.moves.unread > 0 && config.options.reply.is_none(),
            r"some moves are not bare columns. Pick the column out with --answer, as in --answer '(\d)'.".to_owned(),
        ),
        (
            BOARDS_PER_OPEN_TURN * tally.open_turns > tally.boards,
            format!(
                "the value of {} depends on whose turn it is. Say who began with --first, or name a field that has the mover's disc \
                 with --field player=NAME.",
                counted(tally.open_turns, "board")
            ),
        ),
        (
            is_one_sided,
            format!(
                "nearly all wrong labels are on the {} player's turn. Add --relative if boards are seen from the mover's \
                 side. A value must be for the player to move; for how a game ended, use --field outcome=NAME.",
                if even > odd { "first" } else { "second" }
            ),
        ),
    ];
    hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint))
}
