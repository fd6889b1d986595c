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
use crate::record::{Claim, EpisodeEnd, EpisodeStep, Forfeit, Symbol};

const CONNECTX_PLAYERS: [Symbol; 2] = [Symbol::Number(1), Symbol::Number(2)];
const ARENA_PLAYERS: [Symbol; 2] = [Symbol::Char('X'), Symbol::Char('O')];

/// The steps of `object`, if it is an episode.
pub fn steps<'a>(object: &Object<'a>) -> Option<Vec<JsonValue<'a>>> {
    let steps = object.get(&["steps"])?;
    configuration(object).and_then(|_| steps.items()).or_else(|| bare_steps(steps))
}

/// The items of `list`, if they are an episode's steps. Some people save only those.
pub fn bare_steps(list: JsonValue<'_>) -> Option<Vec<JsonValue<'_>>> {
    let mut marks = list.text().bytes().filter(|byte| !byte.is_ascii_whitespace());
    let starts_so = b"[[{".iter().all(|mark| marks.next() == Some(*mark));
    let is_step = |step: &JsonValue<'_>| {
        BoardStep::of(*step).is_some_and(|step| step.statuses()[0].is_some())
    };
    starts_so.then(|| list.items())?.filter(|steps| steps.first().is_some_and(is_step))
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

    /// The forfeit that the agents show, if this is the last step.
    pub fn forfeit(&self) -> Option<Forfeit> {
        let is_rejected = |agent: &Object<'a>| {
            let info = agent.get(&["info"])?.object()?;
            let has = |key| info.get(&[key]).is_some_and(|value| value.text() != "null");
            (has("actionSubmitted") && !has("actionApplied")).then_some(())
        };
        Forfeit::in_episode(&EpisodeEnd {
            discs: self.players(),
            statuses: self.statuses().each_ref().map(Option::as_deref),
            actions: self.to_episode_step(0).actions,
            is_rejected: self.each_agent(is_rejected).map(|found| found.is_some()),
            stopped_for: self.rewarded().filter(|_| self.is_arena && !self.is_terminal),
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
