//! Reading Kaggle episodes. An episode is one game, stored as a list of steps with an entry for each of two agents:
//!
//! ```text
//! {"configuration": {...}, "rewards": [1, -1], "steps": [
//!   [{"action": 3, "status": "INACTIVE", "observation": {"board": [0, 0, ...]}}, {"action": 0, ...}],
//!   ...
//! ]}
//! ```
//!
//! There are two kinds. In ConnectX the board is a list under `observation.board`. In Game Arena it is in
//! `observation.observationString`, which holds an OpenSpiel state as JSON. `walk` makes a record of each board.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::context::configuration;
use super::value::{JsonValue, Object};
use crate::record::{Claim, EpisodeStep, Forfeit, ForfeitReason, Symbol};

const CONNECTX_PLAYERS: [Symbol; 2] = [Symbol::Number(1), Symbol::Number(2)];
const ARENA_PLAYERS: [Symbol; 2] = [Symbol::Char('X'), Symbol::Char('O')];

/// The steps of `object`, if it is an episode.
pub fn steps<'a>(object: &Object<'a>) -> Option<Vec<JsonValue<'a>>> {
    let steps = object.get(&["steps"])?;
    configuration(object).and_then(|_| steps.items())
}

/// A step in which at least one agent observes the board.
pub struct BoardStep<'a> {
    agents: Vec<Object<'a>>,
    /// The value in the file that is the board or contains it. It gives the record its line number.
    pub source: JsonValue<'a>,
    pub board: Cow<'a, str>,
    /// Whether the step is from Game Arena, and not from ConnectX.
    pub is_arena: bool,
    /// Whether Game Arena says that the game itself has ended, by a line or a full board.
    is_terminal: bool,
}

impl<'a> BoardStep<'a> {
    /// `None` if no agent in `step` observes a board.
    pub fn of(step: JsonValue<'a>) -> Option<Self> {
        let agents: Vec<_> = step.items()?.into_iter().filter_map(JsonValue::object).collect();
        let observed = |key: &'static str| {
            agents
                .iter()
                .filter_map(move |agent| agent.get(&["observation"])?.object()?.get(&[key]))
        };
        let connectx = observed("board").next().map(|board| (board, board.scalar(), false, false));
        let (source, board, is_arena, is_terminal) = connectx.or_else(|| {
            observed("observationString").find_map(|source| {
                let json = source.string()?;
                let state = Object::parse(&json).ok()?;
                let is_terminal =
                    state.get(&["is_terminal"]).is_some_and(|value| value.text() == "true");
                Some((
                    source,
                    state.get(&["board"])?.scalar().into_owned().into(),
                    true,
                    is_terminal,
                ))
            })
        })?;
        Some(Self { agents, source, board, is_arena, is_terminal })
    }

    /// The symbols of the two players, starting with the one who begins.
    pub fn players(&self) -> [Symbol; 2] {
        if self.is_arena { ARENA_PLAYERS } else { CONNECTX_PLAYERS }
    }

    fn each_agent<T>(&self, value: impl Fn(&Object<'a>) -> Option<T>) -> [Option<T>; 2] {
        [0, 1].map(|seat| self.agents.get(seat).and_then(&value))
    }

    fn statuses(&self) -> [Option<String>; 2] {
        self.each_agent(|agent| Some(agent.get(&["status"])?.scalar().trim().to_uppercase()))
    }

    /// The agents' actions in this step, for the episode's board number `index`, from 0.
    pub fn to_episode_step(&self, index: usize) -> EpisodeStep {
        let action = |agent: &Object<'a>| {
            let action = agent.get(&["action"])?;
            Some(
                action
                    .object()
                    .map_or(Some(action), |action| action.get(&["submission"]))?
                    .number()? as i64,
            )
        };
        EpisodeStep {
            index: index as u32,
            actions: self.each_agent(action),
            ..EpisodeStep::default()
        }
    }

    /// Who lost by a fault, if this is the last step and the game ended that way. ConnectX gives the loser a status
    /// such as `TIMEOUT`. Game Arena just stops before the game is over, and the rewards show who lost.
    pub fn forfeit(&self) -> Option<Forfeit> {
        let reasons = self.statuses().map(|status| match status.as_deref()? {
            "INVALID" => Some(ForfeitReason::Illegal),
            "TIMEOUT" => Some(ForfeitReason::Timeout),
            "ERROR" => Some(ForfeitReason::Error),
            _ => None,
        });
        let (loser, reason) = match reasons {
            [reason @ Some(_), None] => (0, reason),
            [None, reason @ Some(_)] => (1, reason),
            [None, None] if self.is_arena && !self.is_terminal => {
                let loser = usize::from(
                    self.rewarded().filter(|claim| *claim != Claim::Nobody)?
                        == Claim::One(ARENA_PLAYERS[0]),
                );
                let info = self.agents[loser].get(&["info"]).and_then(JsonValue::object);
                let has = |key| {
                    info.as_ref()
                        .and_then(|info| info.get(&[key]))
                        .is_some_and(|value| value.text() != "null")
                };
                (
                    loser,
                    (has("actionSubmitted") && !has("actionApplied"))
                        .then_some(ForfeitReason::Illegal),
                )
            }
            _ => return None,
        };
        Some(Forfeit {
            winner: self.players()[1 - loser],
            loser: self.players()[loser],
            reason,
            action: self.to_episode_step(0).actions[loser],
        })
    }

    /// The winner by the agents' rewards, once both are done.
    pub fn rewarded(&self) -> Option<Claim> {
        let are_done = self.statuses().iter().all(|status| status.as_deref() == Some("DONE"));
        let [first, second] = self.each_agent(|agent| agent.get(&["reward"])?.number());
        self.winner_by([first?, second?].map(Some)).filter(|_| are_done)
    }

    /// The winner by the `rewards` of the whole `episode`, in which an agent that has failed has `null`.
    pub fn rewarded_by(&self, episode: &Object<'_>) -> Option<Claim> {
        let rewards = <[JsonValue<'_>; 2]>::try_from(episode.get(&["rewards"])?.items()?)
            .ok()?
            .map(JsonValue::number);
        self.winner_by(rewards).filter(|_| rewards != [None; 2])
    }

    fn winner_by(&self, [first, second]: [Option<f64>; 2]) -> Option<Claim> {
        Some(match first.partial_cmp(&second)? {
            Ordering::Greater => Claim::One(self.players()[0]),
            Ordering::Less => Claim::One(self.players()[1]),
            Ordering::Equal => Claim::Nobody,
        })
    }
}
