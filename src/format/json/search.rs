//! Finding the boards in a JSON value, and what the objects around each say about it.

use std::collections::HashSet;

use super::value::{Object, Value};
use crate::format::notes::Notes;
use crate::format::options::Options;
use crate::record::{Claim, Emptiness, Symbol};

pub const BOARD_KEYS: [&str; 2] = ["board", "boards"];

/// Calls `found` with each value that is, or should be, a board.
pub struct Search<'s, 'a> {
    pub options: &'s Options,
    pub found: &'s mut dyn FnMut(Value<'a>, &Notes),
}

impl<'a> Search<'_, 'a> {
    /// Searches a record, where a list may be a board without a key to say so.
    pub fn record(&mut self, value: Value<'a>, notes: &Notes) {
        if value.is_list() { self.boards(value, notes) } else { self.keys(value, notes) }
    }

    /// `value` is a board or a list of them.
    pub fn boards(&mut self, value: Value<'a>, notes: &Notes) {
        if value.is_object() {
            self.keys(value, notes);
        } else if holds_boards(value, self.options) {
            value.items().into_iter().flatten().for_each(|item| self.boards(item, notes));
        } else {
            (self.found)(value, notes);
        }
    }

    /// Looks for `board` keys at any depth.
    pub fn keys(&mut self, value: Value<'a>, notes: &Notes) {
        if let Some(object) = value.object() {
            return self.object(&object, notes);
        }
        let items = value.text().contains('{').then(|| value.items()).flatten();
        items.into_iter().flatten().for_each(|item| self.keys(item, notes));
    }

    pub fn object(&mut self, object: &Object<'a>, notes: &Notes) {
        let notes = notes.with(object);
        let is_board = |board: &Value<'_>| board.text().len() > 9 || board.number().is_none();
        let steps = || {
            object.get(&["configuration", "config"])?.object().and(object.get(&["steps"])?.items())
        };
        if let Some(board) = object.get(&BOARD_KEYS).filter(is_board) {
            self.boards(board, &notes.labelled(object));
        } else if let Some(steps) = steps() {
            self.episode(&steps, &notes);
        } else {
            object.values().for_each(|value| self.keys(value, &notes));
        }
    }

    /// A Kaggle episode: each step lists both agents, and at least one of them observes the board.
    fn episode(&mut self, steps: &[Value<'a>], notes: &Notes) {
        for (index, step) in steps.iter().enumerate() {
            let agents: Vec<_> =
                step.items().into_iter().flatten().filter_map(Value::object).collect();
            let board = agents
                .iter()
                .find_map(|agent| agent.get(&["observation"])?.object()?.get(&["board"]));
            let claim = (index + 1 == steps.len()).then(|| rewarded(&agents)).flatten();
            let by_forfeit = (index + 1 == steps.len()).then(|| forfeited_to(&agents)).flatten();
            let step_number = u32::try_from(index).ok();
            match board {
                Some(board) => (self.found)(
                    board,
                    &Notes {
                        first: Some(Symbol::Number(1)),
                        claim,
                        step: step_number,
                        by_forfeit,
                        ..notes.clone()
                    },
                ),
                None => self.keys(*step, notes),
            }
        }
    }
}

/// The agent that is left when the other has made an invalid move, run out of time or failed.
fn forfeited_to(agents: &[Object<'_>]) -> Option<Symbol> {
    let has_forfeited = |agent: &Object<'_>| {
        agent
            .get(&["status"])
            .is_some_and(|status| matches!(status.scalar().trim(), "INVALID" | "TIMEOUT" | "ERROR"))
    };
    match agents.iter().map(has_forfeited).collect::<Vec<_>>()[..] {
        [false, true] => Some(Symbol::Number(1)),
        [true, false] => Some(Symbol::Number(2)),
        _ => None,
    }
}

/// The winner that an episode's last rewards name, unless it ended in a forfeit or has not ended.
fn rewarded(agents: &[Object<'_>]) -> Option<Claim> {
    let [first, second] = agents else { return None };
    let reward = |agent: &Object<'_>| {
        let is_done = agent.get(&["status"])?.scalar().trim().eq_ignore_ascii_case("DONE");
        is_done.then(|| agent.get(&["reward"])?.number())?
    };
    Some(match reward(first)?.partial_cmp(&reward(second)?)? {
        std::cmp::Ordering::Greater => Claim::One(Symbol::Number(1)),
        std::cmp::Ordering::Less => Claim::One(Symbol::Number(2)),
        std::cmp::Ordering::Equal => Claim::Nobody,
    })
}

/// Whether `list` is several boards, rather than the rows or cells of one.
pub fn holds_boards(list: Value<'_>, options: &Options) -> bool {
    // Most lists start with a number, and need not be parsed twice.
    if !list
        .text()
        .strip_prefix('[')
        .is_some_and(|rest| rest.trim_start().starts_with(['[', '{', '"']))
    {
        return false;
    }
    let items = list.items().unwrap_or_default();
    items.first().is_some_and(|first| {
        is_whole_board(*first, options) && !is_square_of_board_long_rows(&items, options)
    })
}

/// Whether an item of a list is more than a row.
pub fn is_whole_board(item: Value<'_>, options: &Options) -> bool {
    let cells = options.assumed_size().cells();
    if let Some(text) = item.string() {
        return text.trim().contains(['\n', '/']) || text.chars().count() == cells;
    }
    let Some(parts) = item.items() else { return item.is_object() };
    // A game of 42 moves is as long, but has more than three numbers and a stray.
    let kinds = || parts.iter().map(|part| part.text()).collect::<HashSet<_>>().len();
    (parts.len() == cells && kinds() <= 4)
        || 2 * parts.iter().filter(|part| part.is_row() || part.is_object()).count() > parts.len()
}

/// 42 lists of 42 cells are one board if, as 42 boards, most would be empty or have floating discs.
fn is_square_of_board_long_rows(items: &[Value<'_>], options: &Options) -> bool {
    let size = options.assumed_size();
    let floats = |item: &&Value<'_>| {
        let cells: Vec<_> = match item.string() {
            Some(text) => text.chars().map(Symbol::from_char).collect(),
            None => item.items().into_iter().flatten().filter_map(Value::symbol).collect(),
        };
        let is_empty = |cell: &Symbol| cell.emptiness() >= Emptiness::Usual;
        cells.len() == size.cells()
            && (cells.iter().all(is_empty)
                || cells
                    .iter()
                    .zip(&cells[size.cols..])
                    .any(|(above, below)| !is_empty(above) && is_empty(below)))
    };
    items.len() == size.cells() && 2 * items.iter().filter(floats).count() > items.len()
}
