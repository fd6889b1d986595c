//! Kaggle episodes: each step lists both agents, and at least one of them observes the board.

use std::cmp::Ordering;

use super::context::configuration;
use super::value::{Object, Value};
use crate::record::Symbol;

/// The steps of `object`, if it is an episode.
pub fn steps<'a>(object: &Object<'a>) -> Option<Vec<Value<'a>>> {
    let steps = object.get(&["steps"])?;
    configuration(object).and_then(|_| steps.items())
}

pub struct Step<'a> {
    agents: Vec<Object<'a>>,
}

impl<'a> Step<'a> {
    pub fn of(step: Value<'a>) -> Self {
        Self { agents: step.items().into_iter().flatten().filter_map(Value::object).collect() }
    }

    pub fn board(&self) -> Option<Value<'a>> {
        self.agents.iter().find_map(|agent| agent.get(&["observation"])?.object()?.get(&["board"]))
    }

    /// The agent that is left when the other has made an invalid move, run out of time or failed.
    pub fn winner_by_forfeit(&self) -> Option<Symbol> {
        let has_forfeited = |agent: &Object<'_>| {
            agent.get(&["status"]).is_some_and(|status| {
                matches!(status.scalar().trim(), "INVALID" | "TIMEOUT" | "ERROR")
            })
        };
        match self.agents.iter().map(has_forfeited).collect::<Vec<_>>()[..] {
            [false, true] => Some(Symbol::Number(1)),
            [true, false] => Some(Symbol::Number(2)),
            _ => None,
        }
    }

    /// The winner that the rewards name, as a label, unless the game was forfeited or has not ended.
    pub fn rewarded(&self) -> Option<&'static str> {
        let [first, second] = &self.agents[..] else { return None };
        let reward = |agent: &Object<'_>| {
            let is_done = agent.get(&["status"])?.scalar().trim().eq_ignore_ascii_case("DONE");
            agent.get(&["reward"]).filter(|_| is_done)?.number()
        };
        Some(match reward(first)?.partial_cmp(&reward(second)?)? {
            Ordering::Greater => "1",
            Ordering::Less => "2",
            Ordering::Equal => "draw",
        })
    }
}
