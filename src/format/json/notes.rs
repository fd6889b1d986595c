//! What the objects around a board say about it.

use std::sync::Arc;

use super::value::{Object, Value};
use crate::format::encoding::cells::Sides;
use crate::format::notes::Notes;
use crate::record::{Claim, Symbol, limits};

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
        let rows = count(&["rows", "height"]).or(self.sides.rows);
        let cols = count(&["columns", "cols", "width"]).or(self.sides.cols);
        let connect = count(&["inarow", "connect", "x_in_row"]).or(self.connect);
        Self { sides: Sides { rows, cols }, connect, ..self }
    }

    /// Adds what stands right beside a board.
    pub fn labelled(self, object: &Object<'_>) -> Self {
        let claim = object.get(&["winner"]).and_then(|winner| Claim::parse(&winner.scalar()));
        let is_open_spiel =
            object.get(&["current_player"]).is_some() && object.get(&["is_terminal"]).is_some();
        if is_open_spiel {
            Self { bottom_first: true, first: Some(Symbol::Char('X')), claim, ..self }
        } else {
            Self { claim: claim.or(self.claim), ..self }
        }
    }
}
