//! Reading the rules of the game from the JSON objects around a board.
//!
//! ```text
//! {"configuration": {"rows": 6, "columns": 7, "inarow": 4}, "board": [...]}
//! ```
//!
//! The result is a [`Context`]. An inner object overrides what an outer one states.

use std::borrow::Cow;

use super::value::{JsonValue, Object};
use crate::format::options::{Context, Options};
use crate::format::text::words::parse_length;
use crate::record::Symbol;

/// The names that files have for the rows, the columns and the length of a line.
pub const RULE_NAMES: [&[&str]; 3] =
    [&["rows"], &["columns", "cols"], &["inarow", "connect", "x_in_row"]];
const CONFIGURATION: [&str; 2] = ["configuration", "config"];

/// Whether a member with this key is read for the rules of the game.
pub fn states_rules(key: &str) -> bool {
    let mut keys =
        RULE_NAMES.into_iter().flatten().chain(&CONFIGURATION).chain(&["height", "width"]);
    keys.any(|known| known.eq_ignore_ascii_case(key))
}

/// The object under the key `configuration` or `config`.
pub fn configuration<'a>(object: &Object<'a>) -> Option<Object<'a>> {
    object.get(&CONFIGURATION)?.object()
}

/// The players' names, from `info.TeamNames`, where Kaggle writes them.
pub fn players_in<'a>(object: &Object<'a>) -> Option<[Cow<'a, str>; 2]> {
    let names = object.get(&["info"])?.object()?.get(&["TeamNames"])?.items()?;
    <[JsonValue<'_>; 2]>::try_from(names).ok().map(|names| names.map(JsonValue::scalar))
}

impl Context {
    /// Adds what `object` states about the game, by itself or in its configuration.
    pub fn with(mut self, object: &Object<'_>, options: &Options) -> Self {
        if let Some(configuration) = configuration(object) {
            self.add_rules(&configuration, options);
            let arena = configuration.get(&["openSpielGameParameters"]).and_then(JsonValue::object);
            arena.iter().for_each(|parameters| self.add_rules(parameters, options));
        }
        // Game Arena's parameters may still have the defaults, which this string has replaced.
        let resolved = object
            .get(&["info"])
            .and_then(|info| info.object()?.get(&["openSpielGameStringResolved"])?.string());
        self = resolved.and_then(|text| self.with_game_string(&text)).unwrap_or(self);
        self.add_rules(object, options);
        // These two keys mark a state of OpenSpiel, which lists the bottom row first and in which `x` begins.
        if object.get(&["current_player"]).is_some() && object.get(&["is_terminal"]).is_some() {
            (self.bottom_first, self.first) = (true, Some(Symbol::Char('X')));
        }
        self
    }

    /// Adds the rules in OpenSpiel's name for a game, such as `connect_four(columns=9,rows=7,x_in_row=5)`. `None` for
    /// any other text.
    pub fn with_game_string(self, text: &str) -> Option<Self> {
        let parameters = text.trim().strip_prefix("connect_four(")?.strip_suffix(')')?;
        let value = |name: &str| {
            parse_length(
                parameters
                    .split(',')
                    .find_map(|parameter| parameter.trim().strip_prefix(name)?.strip_prefix('='))?,
            )
        };
        Some(Self {
            rows: value("rows").or(self.rows),
            cols: value("columns").or(self.cols),
            connect: value("x_in_row").or(self.connect),
            ..self
        })
    }

    fn add_rules(&mut self, object: &Object<'_>, options: &Options) {
        let count = |keys: &[&str]| parse_length(&object.get(keys)?.scalar());
        let [rows, cols, connect] = RULE_NAMES.map(count);
        // `height` and `width` may be the pixels of a picture, so they are ignored if the caller states a size.
        let side = |key| count(&[key]).filter(|_| options.rows.or(options.cols).is_none());
        self.rows = rows.or_else(|| side("height")).or(self.rows);
        self.cols = cols.or_else(|| side("width")).or(self.cols);
        self.connect = connect.or(self.connect);
    }
}
