//! Reading labels. A label is a field that states a result: a `winner`, an `outcome`, a `value` or a `score`.
//!
//! Each label is parsed into a `Statement` and attached to its record. Whether it is true is checked later, outside
//! `format`. `Seats::read_winner` knows the words for a winner, and this file adds what only a field can mean.

use std::sync::Arc;

use super::schema::{Schema, WinnerStyle};
use crate::board::Player;
use crate::format::options::Options;
use crate::record::{
    Claim, Emptiness, Excerpt, Label, Legend, Record, Role, RoleMap, Statement, Symbol, WinnerWord,
    unquoted,
};
use crate::solve::Value;

pub struct LabelReader {
    /// Each label that the schema has: its role, the name of its field, and whether the role was guessed.
    fields: Vec<(Role, Arc<str>, bool)>,
    styles: RoleMap<WinnerStyle>,
    is_relative: bool,
}

impl LabelReader {
    pub fn new(schema: &Schema, options: &Options) -> Self {
        let field = |role| {
            schema.request.fields[role]
                .as_ref()
                .map(|field| (role, field.name.as_str().into(), field.is_guessed))
        };
        Self {
            fields: Role::LABELS.into_iter().filter_map(field).collect(),
            styles: schema.winner_styles.clone(),
            is_relative: options.relative,
        }
    }

    /// For the labels among `fields`, which are given from outside the file.
    pub fn of_given(fields: &RoleMap<String>, options: &Options) -> Self {
        let roles = Role::LABELS.into_iter().filter(|role| fields[*role].is_some());
        Self {
            fields: roles.map(|role| (role, role.name().into(), false)).collect(),
            styles: RoleMap::default(),
            is_relative: options.relative,
        }
    }

    /// Adds the labels to `record`. `value_of` returns the text of the field with a given role.
    ///
    /// A winner may be written as one of the `movers`, which are what the player field calls players A and B.
    #[inline]
    pub fn add_to<'t>(
        &self,
        record: &mut Record,
        value_of: impl Fn(Role) -> Option<&'t str>,
        movers: Option<[&str; 2]>,
    ) {
        self.add_fields(record, value_of, movers);
        if let Some(claim) = record.episode.as_ref().and_then(|step| step.rewarded) {
            record
                .labels
                .push(Label { field: Some("rewards".into()), statement: Statement::Result(claim) });
        }
    }

    /// The same, but without an episode's rewards.
    #[inline]
    pub fn add_fields<'t>(
        &self,
        record: &mut Record,
        value_of: impl Fn(Role) -> Option<&'t str>,
        movers: Option<[&str; 2]>,
    ) {
        for (role, field, is_guessed) in &self.fields {
            let Some(text) = value_of(*role).filter(|text| !is_missing(text)) else { continue };
            let statement = match (role, is_guessed) {
                (Role::Winner | Role::Outcome, _) => self.winner(*role, text, record, movers),
                // A value is guessed only in the UCI data set, where it is for the player who began. A score is
                // guessed only in lines such as `4453 -2`, as Pascal Pons's solver writes them.
                (Role::Value, true) => value_word(text).map(Statement::StarterValue),
                (Role::Score, true) => score(text).map(Statement::PonsScore),
                (Role::Value, false) => {
                    value_word(text).or_else(|| sign(text)).map(Statement::Value)
                }
                _ => score(text).map(Statement::Score),
            };
            let statement =
                statement.unwrap_or_else(|| Statement::Invalid(*role, Excerpt::of(text)));
            // An episode has no winner field, and states its result by its rewards.
            let field = if record.episode.is_some() && *is_guessed {
                "reward".into()
            } else {
                Arc::clone(field)
            };
            record.labels.push(Label { field: Some(field), statement });
        }
    }

    /// What `text` states in a field whose `role` is the winner or the outcome. `None` if it is no winner.
    #[inline]
    fn winner(
        &self,
        role: Role,
        text: &str,
        record: &Record,
        movers: Option<[&str; 2]>,
    ) -> Option<Statement> {
        let stating = if role == Role::Winner { Statement::Winner } else { Statement::Outcome };
        let (legend, seats, text, style) =
            (&record.legend, record.seats(), unquoted(text), self.styles[role]);
        let is_mover = |player: &Player| {
            movers.is_some_and(|movers| movers[*player].eq_ignore_ascii_case(text))
        };
        if let Some(mover) = Player::BOTH.into_iter().find(is_mover) {
            return legend.discs[mover].map(Claim::One).map(stating);
        }
        if let (Some(WinnerStyle::Names), Some(seat)) = (style, seats.called(text).next())
            && seats.called(text).count() == 1
        {
            return Some(stating(seats.winner(WinnerWord::Seat(seat))));
        }
        let symbol = Symbol::parse(text).filter(|symbol| symbol.emptiness() < Emptiness::Certain);
        match (style, symbol) {
            (Some(WinnerStyle::OwnReport), Some(symbol))
                if !has_kept_its_symbol(symbol, record) =>
            {
                return Some(Statement::Unmatched);
            }
            // It stands for the opponent of the player to move, even on a board with no such disc.
            (_, Some(opponent @ Symbol::Number(-1)))
                if self.is_relative && record.history.is_none() =>
            {
                return Some(stating(Claim::One(opponent)));
            }
            _ => {}
        }
        match seats.read_winner(text, style == Some(WinnerStyle::Rewards)) {
            Some(Claim::One(symbol)) if !could_be_disc(symbol, legend) => {}
            Some(claim) => return Some(stating(claim)),
            None => {}
        }
        // If a bot plays itself, its name does not say which side won.
        (style == Some(WinnerStyle::Unmatched) || seats.called(text).count() == 2)
            .then_some(Statement::Unmatched)
    }
}

/// Whether `symbol` is a disc on this board or of the same kind, as `3` is beside `1` and `2`.
#[inline]
fn could_be_disc(symbol: Symbol, legend: &Legend) -> bool {
    let is_number = |symbol| matches!(symbol, Symbol::Number(_));
    let is_alike =
        || legend.discs.iter().flatten().all(|disc| is_number(*disc) == is_number(symbol));
    legend.discs.contains(&Some(symbol))
        || (symbol.could_be_cell() && !matches!(symbol, Symbol::Colour(_)) && is_alike())
}

/// Whether a report's winner `symbol` can be compared with the position beside it. A report's `moves` have no
/// symbols, and its `cells` have a digit for a disc such as `-1`.
fn has_kept_its_symbol(symbol: Symbol, record: &Record) -> bool {
    let mut discs = record.legend.discs.into_iter().flatten();
    let has_no_digits = discs.clone().all(|disc| !matches!(disc, Symbol::Number(_)));
    record.history.is_none() && (has_no_digits || discs.any(|disc| disc == symbol))
}

/// Whether `text` is what programs write for a value that is not there. `none` is a result, though.
#[inline]
fn is_missing(text: &str) -> bool {
    text.len() > 1
        && ["null", "nan", "n/a", "na", "\"\""].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Reads `win`, `loss` or `draw`.
fn value_word(text: &str) -> Option<Value> {
    let word = unquoted(text).trim_end_matches('.');
    [Value::Win, Value::Loss, Value::Draw]
        .into_iter()
        .find(|value| value.name().eq_ignore_ascii_case(word))
}

/// Reads a number as a win, a loss or a draw by its sign. A decimal comma is accepted.
fn sign(text: &str) -> Option<Value> {
    let number: f64 = unquoted(text).replace(',', ".").parse().ok()?;
    Some(Value::of(number.partial_cmp(&0.0)? as i32))
}

#[inline]
fn score(text: &str) -> Option<i16> {
    text.parse().ok().or_else(|| match Symbol::parse(text)? {
        Symbol::Number(number) => number.try_into().ok(),
        _ => None,
    })
}
