//! What a file says around a board.

use std::sync::Arc;

use super::encoding::cells::Sides;
use crate::board::Size;
use crate::record::{Claim, Fault, ReadError, Record, Symbol, limits};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub sides: Sides,
    pub connect: Option<usize>,
    pub bottom_first: bool,
    pub first: Option<Symbol>,
    pub claim: Option<Claim>,
    pub step: Option<u32>,
    pub by_forfeit: Option<Symbol>,
    pub players: Option<Arc<[String; 2]>>,
}

impl Notes {
    /// The rules in OpenSpiel's name for a game, such as `connect_four(columns=9,rows=7,x_in_row=5)`.
    pub fn of_game_name(text: &str) -> Option<Self> {
        let parameters = text.trim().strip_prefix("connect_four(")?.strip_suffix(')')?;
        let value = |name: &str| {
            let number = parameters
                .split(',')
                .find_map(|parameter| parameter.trim().strip_prefix(name)?.strip_prefix('='));
            number?.parse().ok().filter(|number| (1..=limits::SIDE).contains(number))
        };
        let sides = Sides { rows: value("rows"), cols: value("columns") };
        Some(Self { sides, connect: value("x_in_row"), ..Self::default() })
    }

    /// Holds a record to the size that is stated, and adds the rest to it.
    #[inline]
    pub fn apply(&self, result: Result<Record, ReadError>) -> Result<Record, ReadError> {
        let mut record = result?;
        let found = record.board.size();
        let stated = Size {
            rows: self.sides.rows.unwrap_or(found.rows),
            cols: self.sides.cols.unwrap_or(found.cols),
        };
        if stated != found {
            return Err(Fault::SizeDiffers { found, stated }.at(record.line));
        }
        let legend = record.legend;
        record.claim = self.claim.and_then(|claim| legend.claim(claim));
        record.connect = self.connect.or(record.connect);
        record.first = self.first.or(record.first);
        (record.step, record.by_forfeit) = (self.step, self.by_forfeit);
        record.players.clone_from(&self.players);
        Ok(record)
    }
}
