//! Searches on a thread of its own, so that the screen follows the keys while the computer thinks.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::cli::play::post_mortem::{Played, Review};
use crate::cli::play::session::ComputerTurn;
use crate::game::Game;
use crate::solve::perfect::{self, Advice};
use crate::solve::{Ending, LevelMove, Solver};

pub enum Question {
    Move(Box<ComputerTurn>),
    Advice(Game),
    Values(Game),
    Review(Played),
}

pub enum Answer {
    Move(Option<LevelMove>),
    Advice(Option<Advice>),
    /// What best play makes of each open column. It is empty if the position is too hard.
    Values(Vec<(usize, Ending)>),
    Review(Review),
}

impl Question {
    fn answer(self, cancel: Arc<AtomicBool>) -> Answer {
        let solver = match &self {
            Self::Review(played) => perfect::solver_for_review(played.game.rules()),
            _ => Solver::new(),
        };
        let solver = &mut solver.with_cancel(cancel);
        match self {
            Self::Move(turn) => Answer::Move(turn.choose(solver)),
            Self::Advice(game) => Answer::Advice(perfect::hint(solver, &game)),
            Self::Values(game) => {
                Answer::Values(perfect::column_values(solver, &game).unwrap_or_default())
            }
            Self::Review(played) => Answer::Review(Review::of(played, solver)),
        }
    }
}

/// One question that is being answered. Dropping it calls the search off.
pub struct Thinker {
    answer: Receiver<Answer>,
    cancel: Arc<AtomicBool>,
}

impl Thinker {
    pub fn start(question: Question) -> io::Result<Self> {
        let ((sender, answer), cancel) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let flag = Arc::clone(&cancel);
        std::thread::Builder::new().spawn(move || sender.send(question.answer(flag)).ok())?;
        Ok(Self { answer, cancel })
    }

    /// The answer, if it comes within `patience`.
    pub fn answer(&self, patience: Duration) -> io::Result<Option<Answer>> {
        match self.answer.recv_timeout(patience) {
            Ok(answer) => Ok(Some(answer)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("the search has failed")),
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}
