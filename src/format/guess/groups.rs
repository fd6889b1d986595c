//! Guessing the other fields of records that each hold one move or one cell: the game, the player and the row.

use std::collections::HashSet;

use super::names::last_key;
use super::pieces::values_of;
use crate::format::container::piece::Field;
use crate::format::container::splitter::Container;
use crate::format::options::Options;
use crate::format::schema::Schema;
use crate::format::text::sample::Sample;
use crate::record::Role;

/// A field beside the main one.
struct Neighbour<'a> {
    name: &'a str,
    values: &'a [String],
}

/// Adds to `schema` the roles that its other fields seem to have.
pub fn add_roles(schema: &mut Schema, sample: Sample<'_>, options: &Options) {
    let names = schema.unused_fields();
    let names: Vec<_> = names.into_iter().chain(schema.request.keep.iter().cloned()).collect();
    let values = values_of(&names, schema, sample, options);
    let neighbours: Vec<_> =
        names.iter().zip(&values).map(|(name, values)| Neighbour { name, values }).collect();

    // In JSON a list ends a game, so only a name can show that a field does.
    let is_table = matches!(schema.container, Container::Table(_));
    let ids = neighbours.iter().filter_map(|field| {
        let is_named = field.is_called(&["game", "match", "episode"]);
        let games = field.runs().filter(|games| *games > 1 || is_named)?;
        (is_named || is_table).then_some(((is_named, games), field))
    });
    let game = ids.rev().max_by_key(|(rank, _)| *rank).map(|(_, field)| field);

    let two_valued = || {
        neighbours.iter().filter(|field| {
            field.values.iter().filter(|value| !value.is_empty()).collect::<HashSet<_>>().len() == 2
        })
    };
    let alternating = two_valued().find(|field| field.alternates());
    let player = alternating.or_else(|| {
        two_valued().find(|field| field.is_called(&["player", "colo", "mark", "disc"]))
    });
    // Players who do not take turns show that the records are discs in any order.
    let row = neighbours
        .iter()
        .find(|field| field.is_called(&["row"]))
        .filter(|_| player.is_some() && alternating.is_none());

    let is_move = schema.request.main == Role::Move;
    for (role, field) in [
        (Role::Game, game),
        (Role::Player, player.filter(|_| is_move)),
        (Role::Row, row.filter(|_| is_move)),
    ] {
        if let Some(Neighbour { name, .. }) =
            field.filter(|field| options.may_guess(role, field.name))
        {
            schema.request.fields[role]
                .get_or_insert(Field { name: (*name).to_owned(), is_guessed: true });
        }
    }
}

impl Neighbour<'_> {
    fn is_called(&self, starts: &[&str]) -> bool {
        starts.iter().any(|start| last_key(self.name).to_lowercase().starts_with(start))
    }

    fn alternates(&self) -> bool {
        3 * self.values.windows(2).filter(|pair| pair[0] != pair[1]).count()
            >= 2 * self.values.len()
    }

    /// How many values it has, if it keeps each for a run of several records and never comes back to one.
    fn runs(&self) -> Option<usize> {
        let mut runs: Vec<_> = self.values.iter().collect();
        // One record may have a damaged id, which no other has.
        let is_stray = |three: &[&String]| {
            three[0] == three[2]
                && self.values.iter().filter(|value| *value == three[1]).count() == 1
        };
        if let Some(before) = runs.windows(3).position(is_stray) {
            runs.remove(before + 1);
        }
        runs.dedup();
        let is_each_once = runs.iter().collect::<HashSet<_>>().len() == runs.len();
        (is_each_once && 3 * runs.len() <= self.values.len()).then_some(runs.len())
    }
}
