//! A series of games between the same players: all that `fourscan play` does, apart from asking and showing.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::load::{Start, load};
use super::post_mortem::Played;
use super::saved::SavedGame;
use super::seats::{Colour, Seats};
use crate::board::storage::Storage;
use crate::board::{Player, Size, Verdict};
use crate::format::Options;
use crate::game::{Game, IllegalMove, MAX_BITS};
use crate::input::escape;
use crate::input::walk::position_in;
use crate::output::Destination;
use crate::record::unquoted;
use crate::solve::{self, Level, LevelMove, Rng, Solver, Variety};

/// What the flags, and any game that they load, have settled.
pub struct Setup {
    pub start: Start,
    pub seats: Option<Seats>,
    pub level: Option<Level>,
    pub seed: u64,
    pub variety: Variety,
}

pub struct Session<S> {
    pub seats: Seats,
    pub level: Level,
    game: Game<S>,
    /// The moves that have been taken back, with the next to redo at the end.
    undone: Vec<usize>,
    /// The verdict of each earlier game, including those that were abandoned.
    results: Vec<Verdict>,
    /// The moves as they were last saved or loaded.
    stored: Vec<usize>,
    /// How many of the first moves only stand for a board that was loaded.
    guessed: usize,
    seed: u64,
    variety: Variety,
    /// Whether the player has been told that perfect play is out of reach.
    has_warned: bool,
}

/// All that the computer needs to choose a move, on whichever thread.
pub struct ComputerTurn {
    game: Game,
    level: Level,
    variety: Variety,
    rng: Rng,
}

impl ComputerTurn {
    pub fn choose(mut self, solver: &mut Solver) -> Option<LevelMove> {
        solve::choose(&self.game, self.level, self.variety, &mut self.rng, solver)
    }
}

impl<S: Storage> Session<S> {
    /// Whatever `setup` leaves open has its default, until the view has asked.
    pub fn new(setup: &Setup) -> Self {
        Self {
            seats: setup.seats.unwrap_or(Seats::Against(Colour::Red)),
            level: setup.level.unwrap_or_default(),
            game: setup.start.game.stored_as(),
            guessed: guessed_moves(&setup.start),
            undone: Vec::new(),
            results: Vec::new(),
            stored: setup.start.game.moves().collect(),
            seed: setup.seed,
            variety: setup.variety,
            has_warned: false,
        }
    }

    pub fn game(&self) -> &Game<S> {
        &self.game
    }

    /// Whether leaving now would lose moves that a person has made in a game that is not over.
    pub fn is_in_progress(&self) -> bool {
        !self.game.is_over()
            && self.last_ply_of_person().is_some()
            && !self.game.moves().eq(self.stored.iter().copied())
    }

    pub fn is_computers_turn(&self) -> bool {
        !self.game.is_over() && !self.seats.is_person(self.game.to_move())
    }

    pub fn computer_turn(&self) -> ComputerTurn {
        // Each move has a random stream of its own, so that undoing or reloading does not change what follows.
        let stream = self.results.len() * MAX_BITS + self.game.moves().len();
        let rng = Rng::with_stream(self.seed, stream as u64);
        ComputerTurn { game: self.game.stored_as(), level: self.level, variety: self.variety, rng }
    }

    /// What a review of the game so far needs.
    pub fn played(&self) -> Played {
        Played { game: self.game.stored_as(), seats: self.seats, guessed: self.guessed }
    }

    /// What to tell the player about the computer's `choice`, the first time that it is a guess.
    pub fn warning(&mut self, choice: LevelMove) -> Option<&'static str> {
        let is_news = choice.is_guess && !std::mem::replace(&mut self.has_warned, true);
        is_news.then_some(
            "The computer cannot solve this board in time, and plays as expert until it can.",
        )
    }

    /// Drops a disc for the player to move. The error says why it cannot be.
    pub fn play(&mut self, column: usize) -> Result<(), String> {
        let last = self.game.rules().size().cols - 1;
        self.game.play(column).map_err(|illegal| match illegal {
            IllegalMove::FullColumn => format!("Column {column} is full."),
            IllegalMove::NoSuchColumn => {
                format!("That is out of range: the columns are 0 to {last}.")
            }
            IllegalMove::GameOver => "The game is over.".to_owned(),
        })?;
        self.guessed = self.guessed.min(self.game.moves().len() - 1);
        self.undone.clear();
        Ok(())
    }

    fn last_ply_of_person(&self) -> Option<usize> {
        (0..self.game.moves().len()).rfind(|ply| self.seats.is_person(Player::A.after(*ply)))
    }

    /// Takes back a person's last move, with the computer's reply. Returns `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.last_ply_of_person().map(|kept| self.go_back_to(kept)).is_some()
    }

    /// Takes back all but the first `kept` moves.
    pub fn go_back_to(&mut self, kept: usize) {
        while self.game.moves().len() > kept {
            self.undone.extend(self.game.undo());
        }
    }

    /// Plays again what [`Self::undo`] took back. Returns `false` if there is nothing.
    pub fn redo(&mut self) -> bool {
        let has_moves = !self.undone.is_empty();
        while let Some(column) = self.undone.pop()
            && self.game.play(column).is_ok()
            && self.is_computers_turn()
        {}
        has_moves
    }

    /// Ends this game, and goes on with `next`.
    pub fn replace_game(&mut self, next: &Start) {
        self.results.push(self.game.verdict());
        self.game = next.game.stored_as();
        self.stored = next.game.moves().collect();
        self.guessed = guessed_moves(next);
        self.undone.clear();
    }

    /// Reads a file, or a list of moves under the current rules. The error says what went wrong.
    pub fn read_game(&self, path: &Path) -> Result<Start, String> {
        let (Size { rows, cols }, connect) =
            (self.game.rules().size(), self.game.rules().connect());
        let is_moves = position_in(path).is_some();
        let options = match is_moves {
            true => Options {
                rows: Some(rows),
                cols: Some(cols),
                connect: Some(connect),
                ..Options::default()
            },
            false => Options::default(),
        };
        let mut start =
            load(path, &options, None).map_err(|error| format!("That did not work: {error:#}"))?;
        if let Some(last) = start.game.moves().last().filter(|_| is_moves) {
            start.note = Some(format!(
                "Load counts columns from 1, the board from 0: the last move is in column {last}."
            ));
        }
        Ok(start)
    }

    /// Writes the game to `path`, and says how that went. Ask any [`overwrite_question`] first.
    pub fn save(&mut self, path: &Path) -> String {
        let write = || {
            let saved =
                SavedGame { game: self.game.stored_as(), seats: self.seats, level: self.level };
            let file = Destination::file(path)?;
            (&file).write_all(saved.to_string().as_bytes())?;
            file.finish()
        };
        match write() {
            Ok(()) => {
                self.stored = self.game.moves().collect();
                format!("Saved the game to {}", file_name(path))
            }
            Err(error) => format!("Cannot save to {}: {error}", file_name(path)),
        }
    }

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<&'static str> {
        self.game.is_over().then(|| match (self.game.verdict().winner(), self.seats) {
            (None, _) => "It's a draw",
            (Some(winner), Seats::TwoPlayers) => ["Red won", "Yellow won"][winner],
            (Some(winner), seats) if seats.is_person(winner) => "You won",
            (Some(_), _) => "The computer won",
        })
    }

    /// The score of the games so far, such as `you 1, computer 0, draws 0`.
    pub fn score(&self) -> String {
        let results = || self.results.iter().copied().chain([self.game.verdict()]);
        let [red, yellow] = Player::BOTH
            .map(|player| results().filter(|result| result.winner() == Some(player)).count());
        let draws = results().filter(|result| *result == Verdict::Draw).count();
        match self.seats {
            Seats::TwoPlayers => format!("red {red}, yellow {yellow}, draws {draws}"),
            Seats::Against(Colour::Red) => format!("you {red}, computer {yellow}, draws {draws}"),
            Seats::Against(Colour::Yellow) => {
                format!("you {yellow}, computer {red}, draws {draws}")
            }
        }
    }
}

fn guessed_moves(start: &Start) -> usize {
    if start.is_guessed { start.game.moves().len() } else { 0 }
}

/// The question to ask before saving to `path`, if that would replace a file.
pub fn overwrite_question(path: &Path) -> Option<String> {
    let is_taken = path.symlink_metadata().is_ok() && !path.is_dir();
    is_taken.then(|| format!("{} already exists. Overwrite it?", file_name(path)))
}

fn file_name(path: &Path) -> String {
    escape::for_terminal(escape::path(path)).into_owned()
}

/// The path that a player means by `text`. No shell has taken off its quotes, or expanded a leading `~/`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = unquoted(text.trim());
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}
