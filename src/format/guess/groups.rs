//! Guessing the other fields of records that each hold one move or one cell: the game, the player and the row.
//!
//! ```text
//! id,who,move
//! g1,X,4
//! g1,O,4
//! g1,X,5
//! g2,X,1
//! ```
//!
//! The game's id keeps one value for a run of records and never returns to it. The player has two values that mostly
//! alternate. Names such as `game` or `player` break ties and make up for weaker evidence. A row field must have a
//! name that starts with `row`.

use std::collections::HashSet;

use super::names::last_key;
use super::split_sample::values_of;
use crate::format::container::fields::Field;
use crate::format::container::splitter::Container;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::text::sample::Sample;
use crate::record::Role;

/// A field is a game's id only if its values last this many records on average. Otherwise a counter would pass.
const MIN_RECORDS_PER_GAME: usize = 3;

/// A field that has no role yet, with its values in the first records.
struct OtherField<'a> {
    name: &'a str,
    values: &'a [String],
}

/// Adds to `schema` the roles that its other fields seem to have.
pub fn add_roles(schema: &mut Schema, sample: Sample<'_>, options: &Options) {
    let names = schema.unused_fields();
    let names: Vec<_> = names.into_iter().chain(schema.request.keep.iter().cloned()).collect();
    let values = values_of(&names, schema, sample, options);
    let other_fields: Vec<_> =
        names.iter().zip(&values).map(|(name, values)| OtherField { name, values }).collect();

    // In JSON the end of a list already ends a game, so a field is taken for the id only if its name says so.
    let is_table = matches!(schema.container, Container::Table(_));
    let ids = other_fields.iter().filter_map(|field| {
        let is_named = field.is_called(&["game", "match", "episode"]);
        let games = field.count_games().filter(|games| *games > 1 || is_named)?;
        (is_named || is_table).then_some(((is_named, games), field))
    });
    let game = ids.rev().max_by_key(|(rank, _)| *rank).map(|(_, field)| field);

    let two_valued = || {
        other_fields.iter().filter(|field| {
            field.values.iter().filter(|value| !value.is_empty()).collect::<HashSet<_>>().len() == 2
        })
    };
    let alternating = two_valued().find(|field| field.alternates());
    let player = alternating.or_else(|| {
        two_valued().find(|field| field.is_called(&["player", "colo", "mark", "disc"]))
    });
    // A row is used only if the players do not take turns, which shows that the records are discs in any order.
    let row = other_fields
        .iter()
        .find(|field| field.is_called(&["row"]))
        .filter(|_| player.is_some() && alternating.is_none());

    let is_move = schema.request.main == Role::Move;
    for (role, field) in [
        (Role::Game, game),
        (Role::Player, player.filter(|_| is_move)),
        (Role::Row, row.filter(|_| is_move)),
    ] {
        if let Some(OtherField { name, .. }) =
            field.filter(|field| options.may_guess(role, field.name))
        {
            schema.request.fields[role]
                .get_or_insert(Field { name: (*name).to_owned(), is_guessed: true });
        }
    }
}

impl OtherField<'_> {
    /// Whether the field's name starts with one of `starts`.
    fn is_called(&self, starts: &[&str]) -> bool {
        starts.iter().any(|start| last_key(self.name).to_lowercase().starts_with(start))
    }

    /// Whether the value changes at about two thirds of the records or more.
    fn alternates(&self) -> bool {
        3 * self.values.windows(2).filter(|pair| pair[0] != pair[1]).count()
            >= 2 * self.values.len()
    }

    /// The number of games, if the field looks like a game's id: it keeps each value for a run of several records,
    /// and never comes back to one.
    fn count_games(&self) -> Option<usize> {
        let mut runs: Vec<_> = self.values.iter().collect();
        // Allow for one record with a mistyped id, as in `g1, g7, g1`.
        let is_stray = |three: &[&String]| {
            three[0] == three[2]
                && self.values.iter().filter(|value| *value == three[1]).count() == 1
        };
        if let Some(before) = runs.windows(3).position(is_stray) {
            runs.remove(before + 1);
        }
        runs.dedup();
        let is_each_once = runs.iter().collect::<HashSet<_>>().len() == runs.len();
        (is_each_once && MIN_RECORDS_PER_GAME * runs.len() <= self.values.len())
            .then_some(runs.len())
    }
}
