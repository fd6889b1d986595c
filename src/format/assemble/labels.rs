//! Reading labels. A label is a field that states a result: a `winner`, an `outcome`, a `value` or a `score`.
//!
//! Each label is parsed into a `Statement` and attached to its record. Whether it is true is checked later, outside
//! `format`. Most of the work here is for winners, which files write in many ways: as a disc (`X`), as a player's
//! name (`alice`), as in chess (`1-0`), or as `0` or `-1` for nobody.

use std::sync::Arc;

use crate::board::Player;

use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::record::{Claim, Excerpt, Label, Legend, Record, Role, Statement, Symbol, unquoted};
use crate::solve::Value;

pub struct LabelReader {
    /// Each label that the schema has: its role, the name of its field, and whether the role was guessed.
    fields: Vec<(Role, Arc<str>, bool)>,
    has_unmatched_winners: bool,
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
            has_unmatched_winners: schema.has_unmatched_winners,
            is_relative: options.relative,
        }
    }

    /// Adds the labels to `record`. `value_of` returns the text of the field with a given role.
    ///
    /// A winner may be written as one of the `movers`, which are what the player field calls players A and B, or as
    /// one of the players' `names`, which start with the player who began.
    #[inline]
    pub fn add_to<'t>(
        &self,
        record: &mut Record,
        value_of: impl Fn(Role) -> Option<&'t str>,
        movers: Option<[&str; 2]>,
        names: Option<[&str; 2]>,
    ) {
        for (role, field, is_guessed) in &self.fields {
            let Some(text) = value_of(*role).filter(|text| !is_missing(text)) else { continue };
            let statement = match (role, is_guessed) {
                (Role::Winner, _) => {
                    self.winner(text, record, movers, names).map(Statement::Winner)
                }
                (Role::Outcome, _) => {
                    self.winner(text, record, movers, names).map(Statement::Outcome)
                }
                // A value is guessed only in the UCI data set, where it is for the player who began. A score is
                // guessed only in lines such as `4453 -2`, as Pascal Pons's solver writes them.
                (Role::Value, true) => value_word(text).map(Statement::StarterValue),
                (Role::Score, true) => score(text).map(Statement::PonsScore),
                (Role::Value, false) => {
                    value_word(text).or_else(|| sign(text)).map(Statement::Value)
                }
                _ => score(text).map(Statement::Score),
            };
            let statement = statement.unwrap_or_else(|| match role {
                Role::Winner if *is_guessed && self.has_unmatched_winners => Statement::Unmatched,
                // If a bot plays itself, its name does not say which side won.
                Role::Winner | Role::Outcome
                    if names.is_some_and(|names| {
                        names.iter().all(|name| name.eq_ignore_ascii_case(text))
                    }) =>
                {
                    Statement::Unmatched
                }
                _ => Statement::Invalid(*role, Excerpt::of(text)),
            });
            // An episode has no winner field, and states its result by its rewards.
            let field = if record.episode.is_some() && *is_guessed {
                "reward".into()
            } else {
                Arc::clone(field)
            };
            record.labels.push(Label { field: Some(field), statement });
        }
        if let Some(claim) = record.episode.as_ref().and_then(|step| step.rewarded) {
            record
                .labels
                .push(Label { field: Some("rewards".into()), statement: Statement::Result(claim) });
        }
    }

    /// The winner that `text` names, in the board's own symbols. `None` if it cannot be read as a winner.
    fn winner(
        &self,
        text: &str,
        record: &Record,
        movers: Option<[&str; 2]>,
        names: Option<[&str; 2]>,
    ) -> Option<Claim> {
        let (legend, text) = (&record.legend, unquoted(text));
        let among =
            |names: Option<[&str; 2]>| match names?.map(|name| name.eq_ignore_ascii_case(text)) {
                [true, false] => Some(Player::A),
                [false, true] => Some(Player::B),
                _ => None,
            };
        if let Some(mover) = among(movers) {
            return legend.discs[mover].map(Claim::One);
        }
        let claim = Claim::parse(text);
        if let Some(known) = claim.and_then(|claim| legend.resolve_claim(claim)) {
            return Some(known);
        }
        let by_order = match text {
            "1-0" => Some(Player::A),
            "0-1" => Some(Player::B),
            "1/2-1/2" | "false" => return Some(Claim::Nobody),
            _ => among(names),
        };
        if let Some(order) = by_order {
            let starter = legend.player(record.first.unwrap_or(Symbol::Number(1)))?;
            return legend.discs[starter.after(order as usize)].map(Claim::One);
        }
        match claim? {
            Claim::One(symbol) => self.other_symbol(symbol, legend),
            claim => Some(claim),
        }
    }

    /// Reads a winner `symbol` that is not one of the board's discs. `0`, the empty symbol and usually `-1` mean
    /// nobody. A symbol of the same kind as the discs, such as `3` beside `1` and `2`, is kept so that it can be
    /// checked. Any other gives `None`.
    fn other_symbol(&self, symbol: Symbol, legend: &Legend) -> Option<Claim> {
        let is_number = |symbol| matches!(symbol, Symbol::Number(_));
        let is_like_discs =
            legend.discs.iter().flatten().all(|disc| is_number(*disc) == is_number(symbol));
        match symbol {
            // With `--relative`, 1 is the player to move and -1 the other, even if the board has no -1 in it.
            Symbol::Number(-1) if self.is_relative => {
                legend.discs[Player::B].or(Some(symbol)).map(Claim::One)
            }
            Symbol::Number(-1) if !legend.discs.contains(&None) => Some(Claim::Nobody),
            _ if symbol == Symbol::ZERO || legend.empty == Some(symbol) => Some(Claim::Nobody),
            _ if is_like_discs
                && symbol.could_be_cell()
                && !matches!(symbol, Symbol::Colour(_)) =>
            {
                Some(Claim::One(symbol))
            }
            _ => None,
        }
    }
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
