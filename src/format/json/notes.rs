//! What the objects around a board say about it.

use std::sync::Arc;

use super::value::{Object, Value};
use crate::record::{Claim, Symbol, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub connect: Option<usize>,
    pub bottom_first: bool,
    pub first: Option<Symbol>,
    pub claim: Option<Claim>,
    pub players: Option<Arc<[String; 2]>>,
}

impl Notes {
    /// Adds what `object` states about the game, by itself or in its configuration.
    pub fn with(&self, object: &Object<'_>) -> Self {
        let inner = |keys| object.get(keys).and_then(Value::object);
        let names = inner(&["info"]).and_then(|info| info.get(&["TeamNames"])?.items());
        let players = names.and_then(|names| {
            let names: Vec<_> = names.iter().map(|name| name.scalar().into_owned()).collect();
            names.try_into().ok().map(Arc::new)
        });
        let notes = Self { players: players.or_else(|| self.players.clone()), ..*self };
        match inner(&["configuration", "config"]) {
            Some(configuration) => notes.with_rules(&configuration).with_rules(object),
            None => notes.with_rules(object),
        }
    }

    fn with_rules(self, object: &Object<'_>) -> Self {
        let count = |keys: &[&str]| {
            let number = object.get(keys)?.number()?;
            (number.fract() == 0.0 && (1.0..=limits::SIDE as f64).contains(&number))
                .then_some(number as usize)
        };
        Self {
            rows: count(&["rows", "height"]).or(self.rows),
            cols: count(&["columns", "cols", "width"]).or(self.cols),
            connect: count(&["inarow", "connect", "x_in_row"]).or(self.connect),
            ..self
        }
    }
}
