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

use rustc_hash::FxHashMap;

use super::place::last_key;
use super::split_sample::values_of;
use crate::format::assemble::schema::Schema;
use crate::format::container::fields::Field;
use crate::format::container::splitter::Container;
use crate::format::options::Options;
use crate::format::text::lines::Sample;
use crate::record::Role;

/// A field is a game's id only if its values last this many records on average. Otherwise a counter would pass.
const MIN_RECORDS_PER_GAME: usize = 3;

/// A field that has no role yet, with its values in the first records.
struct OtherField<'a> {
    name: &'a str,
    values: &'a [String],
    /// How many records have each value.
    counts: FxHashMap<&'a str, usize>,
}

/// Adds to `schema` the roles that its other fields seem to have.
pub fn add_roles(schema: &mut Schema, sample: Sample<'_>, options: &Options) {
    let names = schema.unused_fields();
    let names: Vec<_> = names.into_iter().chain(schema.request.keep.iter().cloned()).collect();
    let values = values_of(&names, schema, sample, options);
    let other_fields: Vec<_> =
        names.iter().zip(&values).map(|(name, values)| OtherField::new(name, values)).collect();

    // In JSON the end of a list already ends a game, so a field is taken for the id only if its name says so.
    let is_table = matches!(schema.container, Container::Table(_));
    let ids = other_fields.iter().filter_map(|field| {
        let is_named = field.is_called(&["game", "match", "episode"]);
        let games = field.count_games().filter(|games| *games > 1 || is_named)?;
        (is_named || is_table).then_some(((is_named, games), field))
    });
    let game = ids.rev().max_by_key(|(rank, _)| *rank).map(|(_, field)| field);

    let two_valued = || other_fields.iter().filter(|field| field.has_two_values());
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

impl<'a> OtherField<'a> {
    fn new(name: &'a str, values: &'a [String]) -> Self {
        let mut counts = FxHashMap::default();
        for value in values {
            *counts.entry(value.as_str()).or_default() += 1;
        }
        Self { name, values, counts }
    }

    /// Whether the field has exactly two different values, not counting the empty one.
    fn has_two_values(&self) -> bool {
        self.counts.keys().filter(|value| !value.is_empty()).count() == 2
    }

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
        let runs: Vec<_> = self.values.chunk_by(|a, b| a == b).map(|run| &run[0]).collect();
        // Allow for one record with a mistyped id, as in `g1, g7, g1`. It adds one value and two runs.
        let is_stray =
            |three: &[&String]| three[0] == three[2] && self.counts[three[1].as_str()] == 1;
        let strays = usize::from(runs.windows(3).any(is_stray));
        let games = self.counts.len() - strays;
        let is_each_once = runs.len() - 2 * strays == games;
        (is_each_once && MIN_RECORDS_PER_GAME * games <= self.values.len()).then_some(games)
    }
}
