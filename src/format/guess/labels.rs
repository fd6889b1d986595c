//! Guessing labels that have no name, and checking a winner field that was only guessed.
//!
//! A label is a field that states a result, which the audit then checks. A wrong guess would report good boards as
//! mislabelled. So an unnamed column becomes a label only by a known convention, and a guessed winner is dropped
//! again if it is wrong on most boards at the start of the file.

use super::plausibility;
use super::search::Candidate;
use super::split_sample::{self, values_of};
use super::trial::Trial;
use crate::board::Verdict;
use crate::format::assemble::schema::{BoardEncoding, Schema, WinnerStyle};
use crate::format::assemble::turn::player_number;
use crate::format::container::fields::{Field, SplitEvent};
use crate::format::container::splitter::Container;
use crate::format::encoding::symbols::UCI_SYMBOLS;
use crate::format::options::Options;
use crate::format::order::Order;
use crate::format::text::lines::Sample;
use crate::record::{Claim, Label, Record, Role, Statement, Symbol, WinnerWord};

/// Adds what two conventions say about a table of boards:
///
/// - In the UCI data set `x` begins, and a column of `win`, `loss` and `draw` is the value of the position for `x`.
/// - In a table with no header whose rows start with the cells, the next column is the winner, provided that each of
///   its values is one of the board's symbols or means nobody.
pub fn add_by_convention(candidate: &mut Candidate, sample: Sample<'_>, options: &Options) {
    let starts_record = candidate.starts_record();
    let schema = &mut candidate.schema;
    let BoardEncoding::Cells { order, symbols } = schema.encoding else { return };
    let is_uci = (order, symbols) == (Order::ColumnsFromBottom, Some(UCI_SYMBOLS));
    if is_uci {
        schema.request.context.first = Some(UCI_SYMBOLS[1]);
    }
    let Container::Table(table) = &schema.container else { return };
    let cells = table.columns(schema.request.main_name()).unwrap_or_default();
    let values =
        |column: usize| values_of(&[table.name_of(column)], schema, sample, options).swap_remove(0);
    let label = if is_uci {
        let is_value = |text: &String| {
            ["win", "loss", "draw"]
                .iter()
                .any(|word| text.to_lowercase().trim_matches(['\'', '.']) == *word)
        };
        let mut others = (0..table.width).rev().filter(|column| !cells.contains(column)).take(3);
        others
            .find(|column| values(*column).iter().any(is_value))
            .map(|column| (Role::Value, column))
    } else {
        let is_disc_or_nobody = |text: &String| match WinnerWord::parse(text) {
            Some(WinnerWord::Symbol(symbol)) => {
                symbols.is_some_and(|symbols| symbols.contains(&symbol))
            }
            word => word.is_some() || text.is_empty(),
        };
        let next = cells
            .last()
            .map(|last| last + 1)
            .filter(|next| *next < table.width && table.header.is_none());
        let next = next.filter(|_| {
            starts_record
                && schema.request.is_guessed(Role::Board)
                && order != Order::ColumnsFromBottom
        });
        next.filter(|next| values(*next).iter().all(is_disc_or_nobody))
            .map(|column| (Role::Winner, column))
    };
    if let Some((role, name)) = label.map(|(role, column)| (role, table.name_of(column)))
        && options.may_guess(role, &name)
    {
        let fields = &mut schema.request.fields;
        fields[Role::Winner].take_if(|winner| winner.name == name);
        fields[role] = Some(Field { name, is_guessed: true });
    }
}

/// Whether the player field has 0, and neither 2 nor -1, so that it counts the players from 0.
pub fn are_players_from_zero(schema: &Schema, sample: Sample<'_>, options: &Options) -> bool {
    let (mut has_zero, mut has_second) = (false, false);
    if schema.request.fields[Role::Player].is_some() {
        split_sample::split(schema, sample, options, |event| {
            if let SplitEvent::Record(fields) = event {
                let number = fields.value(Role::Player).and_then(player_number);
                has_zero |= number == Some(0);
                has_second |= matches!(number, Some(2 | -1));
            }
            !has_second
        });
    }
    has_zero && !has_second
}

/// The words in the field with this `role`, over the whole sample.
fn winner_words(
    role: Role,
    schema: &Schema,
    sample: Sample<'_>,
    options: &Options,
) -> Vec<WinnerWord> {
    let mut words = Vec::new();
    split_sample::split(schema, sample, options, |event| {
        if let SplitEvent::Record(fields) = event {
            words.extend(fields.value(role).and_then(WinnerWord::parse));
        }
        true
    });
    words
}

/// Whether the field with this `role` has a number from 1, and each such is the name of a player in its record.
fn are_numbered_names(role: Role, schema: &Schema, sample: Sample<'_>, options: &Options) -> bool {
    let (requested, mut are_names) = (&schema.request.fields, None);
    if requested[role].is_some()
        && requested[Role::Player1].is_some()
        && schema.winner_styles[role].is_none()
    {
        split_sample::split(schema, sample, options, |event| {
            if let SplitEvent::Record(fields) = event
                && let Some(winner) = fields
                    .value(role)
                    .filter(|winner| winner.parse().is_ok_and(|number: u64| number > 0))
            {
                are_names = Some(
                    [Role::Player1, Role::Player2]
                        .iter()
                        .any(|seat| fields.value(*seat) == Some(winner)),
                );
            }
            are_names != Some(false)
        });
    }
    are_names == Some(true)
}

/// Reads the sample by `schema`, and notes in it how the winners are written.
fn trial_with_styles(schema: &mut Schema, sample: Sample<'_>, options: &Options) -> Trial {
    if matches!(&schema.container, Container::Table(table) if table.is_report()) {
        schema.winner_styles[Role::Winner] = Some(WinnerStyle::OwnReport);
    }
    let mut trial = Trial::of_schema(schema.clone(), sample, options);
    for role in [Role::Winner, Role::Outcome] {
        let may_be_rewards = schema.request.fields[role].is_some()
            && schema.winner_styles[role].is_none()
            && memchr::memmem::find(sample.bytes, b"-1").is_some();
        let style = if may_be_rewards
            && WinnerWord::are_rewards(winner_words(role, schema, sample, options).into_iter())
        {
            Some(WinnerStyle::Rewards)
        } else {
            are_numbered_names(role, schema, sample, options).then_some(WinnerStyle::Names)
        };
        if style.is_some() {
            let mut styled = schema.clone();
            styled.winner_styles[role] = style;
            // The boards have the last word. A file in which the second player never wins may still use -1 for nobody.
            let other = Trial::of_schema(styled.clone(), sample, options);
            if false_winners(&other) <= false_winners(&trial) {
                (*schema, trial) = (styled, other);
            }
        }
    }
    trial
}

/// How many of the winners and outcomes in `trial` their boards contradict.
fn false_winners(trial: &Trial) -> usize {
    let count = |record: &Record| {
        let verdict = record.verdict();
        let is_false = |label: &&Label| match label.statement {
            Statement::Outcome(_) if verdict == Verdict::Unfinished => false,
            Statement::Winner(claim) | Statement::Outcome(claim) => {
                !claim.agrees_with(record.legend.claim_for(verdict))
            }
            _ => false,
        };
        record.labels.iter().filter(is_false).count()
    };
    trial.results.iter().flatten().map(count).sum()
}

/// Reads the sample as a move list. A number after the moves is a score, unless half of the games are over and such
/// numbers are words for a winner, as in `4455667 1`. Zeros alone are scores.
pub fn trial_of_move_list(mut schema: Schema, sample: Sample<'_>, options: &Options) -> Trial {
    let trial = Trial::of_schema(schema.clone(), sample, options);
    let over = trial.results.iter().flatten().filter(|game| game.verdict() != Verdict::Unfinished);
    if 2 * over.count() < trial.results.len() || options.roles[Role::Winner].is_some() {
        return trial;
    }
    schema.request.fields[Role::Winner] = schema.request.fields[Role::Score].take();
    let words = winner_words(Role::Winner, &schema, sample, options);
    let is_winner = |word: &WinnerWord| matches!(word, WinnerWord::Symbol(Symbol::Number(-1..=2)));
    if words.iter().all(|word| *word == WinnerWord::Symbol(Symbol::ZERO))
        || !words.iter().all(is_winner)
    {
        return trial;
    }
    let labelled = trial_with_styles(&mut schema, sample, options);
    if plausibility::check_winners(&labelled.results, "").is_ok() { labelled } else { trial }
}

/// Reads the sample by `schema`, and checks its winner field if that was guessed.
///
/// If the field is wrong on most boards, it is dropped and one error says so. If it mostly names no disc, as a seat
/// number does not, the values that name none are counted as not checked.
pub fn trial_with_checked_winner(
    mut schema: Schema,
    sample: Sample<'_>,
    options: &Options,
) -> Trial {
    let trial = trial_with_styles(&mut schema, sample, options);
    let Some(field) = schema.request.fields[Role::Winner]
        .as_ref()
        .filter(|field| field.is_guessed && !options.ignores_labels)
    else {
        return trial;
    };
    let statements = || {
        trial
            .results
            .iter()
            .flatten()
            .flat_map(|record| &record.labels)
            .map(|label| &label.statement)
    };
    let unmatched = statements()
        .filter(|statement| matches!(statement, Statement::Invalid(Role::Winner, _)))
        .count();
    let discs = statements()
        .filter(|statement| matches!(statement, Statement::Winner(Claim::One(_))))
        .count();
    // With `--games` or `--last` a label is wanted for the final board, so it may well differ on the earlier ones.
    let closing_error = plausibility::check_winners(&trial.results, &field.name)
        .err()
        .filter(|_| !options.games && !options.last);
    if closing_error.is_some() {
        schema.request.fields[Role::Winner] = None;
    } else if unmatched > discs {
        schema.winner_styles[Role::Winner].get_or_insert(WinnerStyle::Unmatched);
    } else {
        return trial;
    }
    Trial { closing_error, ..Trial::of_schema(schema, sample, options) }
}
