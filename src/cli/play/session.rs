//! The main loop of `fourscan play`: it prompts for moves and commands, carries them out, and plays the computer's
//! turns.

use std::io::{self, BufRead, Write};
use std::path::Path;

use super::board::{drawing, say_turn};
use super::coach;
use super::command::{HELP, PromptCommand, Refusal};
use super::console::{Console, yes_or_no};
use super::load::{Loaded, load};
use super::saved::SavedGame;
use super::seats::{Colour, Seats};
use crate::board::storage::Storage;
use crate::board::{Player, Size, USUAL_CONNECT, Verdict};
use crate::format::Options;
use crate::game::{Game, IllegalMove, MAX_BITS, Rules};
use crate::input::escape;
use crate::input::walk::position_in;
use crate::output::{Destination, Spacing, counted};
use crate::solve::{self, Grade, Level, Position, Precision, Rng, Solver, Variety, perfect};

/// The settings that a session starts with.
pub struct Setup {
    pub rules: Rules,
    /// The legal moves that the first game starts from.
    pub opening: Vec<usize>,
    /// `None` to ask for a colour.
    pub seats: Option<Seats>,
    pub level: Level,
    pub seed: u64,
    pub variety: Variety,
    pub spacing: Spacing,
}

/// Plays games on storage `S` until the player stops or the input ends.
pub fn run<S: Storage>(
    console: &mut Console<impl BufRead, impl Write>,
    setup: &Setup,
) -> io::Result<()> {
    let parse_colour = |answer: &str| match answer {
        "r" => Some(Colour::Red),
        "y" => Some(Colour::Yellow),
        name => name.parse().ok(),
    };
    let game = Game::<S>::replay(setup.rules, &setup.opening)
        .map_err(|(_, illegal)| io::Error::other(illegal))?;
    // Show a loaded position before asking which colour the player wants.
    let is_drawn = setup.seats.is_none() && !setup.opening.is_empty();
    if is_drawn {
        console.say(drawing(&game, setup.spacing))?;
        say_turn(console, &game)?;
    }
    let seats = match setup.seats {
        Some(seats) => Some(seats),
        None => console
            .ask_until(
                "Choose a disk color (red or yellow):",
                "Please type red or yellow.",
                parse_colour,
            )?
            .map(Seats::Against),
    };
    let Some(seats) = seats else { return Ok(()) };
    if setup.rules.connect() != USUAL_CONNECT {
        // In this form, `audit` takes the line length from a transcript.
        console.say(format_args!("Connect: {} in a row wins", setup.rules.connect()))?;
    }
    // Seeded output to a pipe must stay the same in every release, so it does not get this line.
    if setup.spacing == Spacing::Roomy || setup.variety == Variety::Varied {
        let level = if seats == Seats::TwoPlayers {
            String::new()
        } else {
            format!("The level is {}. ", setup.level)
        };
        console.say_wrapped(format_args!(
            "{level}Type help at the prompt for hints, undo and saving."
        ))?;
    }
    let (level, solver) = (setup.level, Solver::new());
    let mut session = Session {
        console,
        setup,
        seats,
        level,
        game,
        solver,
        results: Vec::new(),
        has_warned: false,
    };
    session.play_games()
}

/// A series of games between the same players.
struct Session<'a, S, R, W> {
    console: &'a mut Console<R, W>,
    setup: &'a Setup,
    seats: Seats,
    level: Level,
    game: Game<S>,
    solver: Solver,
    /// The verdict of each earlier game, including those that were abandoned.
    results: Vec<Verdict>,
    /// Whether the player has been told that perfect play is out of reach.
    has_warned: bool,
}

impl<S: Storage, R: BufRead, W: Write> Session<'_, S, R, W> {
    fn play_games(&mut self) -> io::Result<()> {
        self.draw_and_announce()?;
        loop {
            let command = if self.game.is_over() {
                self.ask_after_game()?
            } else if self.seats.is_person(self.game.to_move()) {
                self.ask_for_move()?
            } else {
                self.computer_turn()?;
                continue;
            };
            match command {
                Ok(PromptCommand::Drop(column)) => self.drop(column)?,
                Ok(PromptCommand::Hint) => match perfect::hint(&mut self.solver, &self.game) {
                    Some(advice) => self.console.say_wrapped(coach::hint(advice))?,
                    None => self
                        .console
                        .say_wrapped("The game is over. Type review to see where it turned.")?,
                },
                Ok(PromptCommand::HintAll) => self.hint_all()?,
                Ok(PromptCommand::Review) => self.review()?,
                Ok(PromptCommand::Load(path)) => self.load(&path)?,
                Ok(PromptCommand::Undo) => self.undo()?,
                Ok(PromptCommand::New) => {
                    self.results.push(self.game.verdict());
                    self.game = Game::start(self.game.rules());
                    self.draw()?;
                }
                Ok(PromptCommand::Level(level)) => {
                    self.level = level.unwrap_or(self.level);
                    self.console.say(format_args!("The level is {}.", self.level))?;
                }
                Ok(PromptCommand::Save(path)) => self.save(&path)?,
                Ok(PromptCommand::Help) => self.console.say(HELP)?,
                Ok(PromptCommand::Quit) => return Ok(()),
                Err(reason) => self.console.say_wrapped(reason)?,
            }
        }
    }

    /// Prompts for a move. The end of the input counts as `quit`.
    fn ask_for_move(&mut self) -> io::Result<Result<PromptCommand, Refusal>> {
        let (colour, last_column) = (Colour::of(self.game.to_move()), self.last_column());
        let answer =
            self.console.ask(format_args!("Drop a {colour} disk at column (0–{last_column}):"))?;
        Ok(answer.map_or(Ok(PromptCommand::Quit), |answer| PromptCommand::parse(&answer)))
    }

    /// Asks whether to play again. Commands such as `undo` and `review` are accepted too.
    fn ask_after_game(&mut self) -> io::Result<Result<PromptCommand, Refusal>> {
        let answer = self.console.ask("Do you want to play again? (y/n)")?;
        Ok(match answer.map(|answer| (yes_or_no(&answer), PromptCommand::parse(&answer))) {
            None | Some((Some(false), _)) => Ok(PromptCommand::Quit),
            Some((Some(true), _)) => Ok(PromptCommand::New),
            Some((None, Ok(PromptCommand::Drop(_)) | Err(Refusal::Blank | Refusal::Unknown))) => {
                Err(Refusal::NotYesOrNo)
            }
            Some((None, command)) => command,
        })
    }

    fn last_column(&self) -> usize {
        self.game.rules().size().cols - 1
    }

    /// Plays a disc in `column`, or tells the player why it cannot be played.
    fn drop(&mut self, column: usize) -> io::Result<()> {
        let last_column = self.last_column();
        match self.game.play(column) {
            Ok(()) => self.draw_and_announce(),
            Err(IllegalMove::FullColumn) => {
                self.console.say(format_args!("Column {column} is full."))
            }
            Err(_) => self
                .console
                .say(format_args!("That is out of range: the columns are 0 to {last_column}.")),
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.console.say(drawing(&self.game, self.setup.spacing))
    }

    /// Draws the board, and gives the result if the game is over.
    fn draw_and_announce(&mut self) -> io::Result<()> {
        self.draw()?;
        if !self.game.is_over() {
            return Ok(());
        }
        let result = match (self.game.verdict().winner(), self.seats) {
            (None, _) => "It's a draw",
            (Some(winner), Seats::TwoPlayers) => ["Red won", "Yellow won"][winner],
            (Some(winner), seats) if seats.is_person(winner) => "You won",
            (Some(_), _) => "The computer won",
        };
        let results = || self.results.iter().copied().chain([self.game.verdict()]);
        let [red, yellow] = Player::BOTH
            .map(|player| results().filter(|result| result.winner() == Some(player)).count());
        let draws = results().filter(|result| *result == Verdict::Draw).count();
        let wins = match self.seats {
            Seats::TwoPlayers => format!("red {red}, yellow {yellow}"),
            Seats::Against(Colour::Red) => format!("you {red}, computer {yellow}"),
            Seats::Against(Colour::Yellow) => format!("you {yellow}, computer {red}"),
        };
        self.console.say(format_args!("{result}\nScore: {wins}, draws {draws}"))
    }

    fn computer_turn(&mut self) -> io::Result<()> {
        // Each move has a random stream of its own, so that undoing or reloading does not change what follows.
        let stream = self.results.len() * MAX_BITS + self.game.moves().len();
        let mut rng = Rng::with_stream(self.setup.seed, stream as u64);
        let choice =
            solve::choose(&self.game, self.level, self.setup.variety, &mut rng, &mut self.solver)
                .ok_or_else(|| io::Error::other(IllegalMove::GameOver))?;
        if choice.is_guess && !self.has_warned {
            self.has_warned = true;
            self.console.say_wrapped(
                "The computer cannot solve this board in time, and plays as expert until it can.",
            )?;
        }
        let colour = Colour::of(self.game.to_move());
        self.console
            .say(format_args!("Computer drops a {colour} disk at column {}", choice.column))?;
        self.drop(choice.column)
    }

    fn hint_all(&mut self) -> io::Result<()> {
        match perfect::column_values(&mut self.solver, &self.game) {
            Ok(values) => values.into_iter().try_for_each(|(column, value)| {
                self.console.say(coach::column_value(column, value))
            }),
            Err(unsolved) => {
                self.console.say_wrapped(format_args!("There are no values to show: {unsolved}."))
            }
        }
    }

    /// Lists the mistakes of the people who play, each with the board after it.
    fn review(&mut self) -> io::Result<()> {
        let moves: Vec<_> = self.game.moves().collect();
        let mut earlier = Game::<S>::start(self.game.rules());
        let start = Position::of(&earlier).map_err(io::Error::other)?;
        let reviews =
            perfect::solver_for_review(&self.game).review_from(start, &moves, Precision::Value);
        let mut mistakes = 0;
        for (index, review) in reviews.iter().enumerate() {
            earlier.play(moves[index]).map_err(io::Error::other)?;
            if let Ok(review) = review
                && review.grade() == Grade::Mistake
                && self.seats.is_person(Player::A.after(index))
            {
                mistakes += 1;
                self.console.say_wrapped(coach::mistake(index, review))?;
                self.console.say(drawing(&earlier, self.setup.spacing))?;
            }
        }
        let unsolved = reviews.iter().rposition(Result::is_err).map_or(String::new(), |last| {
            format!(" Up to move {}, the game is too hard to solve in full.", last + 1)
        });
        match (moves.len(), mistakes) {
            (0, _) => self.console.say("There is no move to review yet."),
            (_, 0) => self.console.say_wrapped(format_args!("Review: no mistakes.{unsolved}")),
            _ => self
                .console
                .say_wrapped(format_args!("Review: {}.{unsolved}", counted(mistakes, "mistake"))),
        }
    }

    /// Replaces the game with one from a file or a list of moves. A list of moves is played under the current rules.
    fn load(&mut self, path: &Path) -> io::Result<()> {
        let (Size { rows, cols }, connect) =
            (self.game.rules().size(), self.game.rules().connect());
        let rules = Options {
            rows: Some(rows),
            cols: Some(cols),
            connect: Some(connect),
            ..Options::default()
        };
        let (game, note) =
            match load(path, &position_in(path).map_or_else(Options::default, |_| rules), None) {
                Ok(Loaded::Saved(saved)) => (saved.game().clone(), None),
                Ok(Loaded::Other(game, note)) => (game, note),
                Err(error) => {
                    return self.console.say_wrapped(escape::for_terminal(
                        format!("That did not work: {error:#}").into(),
                    ));
                }
            };
        self.results.push(self.game.verdict());
        self.game = Game::replay(game.rules(), &game.moves().collect::<Vec<_>>())
            .map_err(|(_, illegal)| io::Error::other(illegal))?;
        note.into_iter().try_for_each(|note| self.console.say_wrapped(note))?;
        self.draw_and_announce()?;
        say_turn(self.console, &self.game)
    }

    /// Takes back a person's last move, with the computer's reply.
    fn undo(&mut self) -> io::Result<()> {
        let played = self.game.moves().len();
        let Some(kept) = (0..played).rfind(|ply| self.seats.is_person(Player::A.after(*ply)))
        else {
            return self.console.say("There is nothing to undo.");
        };
        (kept..played).for_each(|_| _ = self.game.undo());
        self.draw()
    }

    fn save(&mut self, path: &Path) -> io::Result<()> {
        let name = escape::for_terminal(escape::path(path));
        let is_taken = path.symlink_metadata().is_ok() && !path.is_dir();
        if is_taken
            && self.console.confirm(&format!("{name} already exists. Overwrite it?"))? != Some(true)
        {
            return self.console.say("The game was not saved.");
        }
        let write = || {
            let saved = SavedGame::new(
                self.game.rules(),
                &self.game.moves().collect::<Vec<_>>(),
                self.seats,
                self.level,
            )?;
            let file = Destination::file(path)?;
            (&file).write_all(saved.to_string().as_bytes())?;
            anyhow::Ok(file.finish()?)
        };
        match write() {
            Ok(()) => self.console.say(format_args!("Saved the game to {name}")),
            Err(error) => self.console.say(format_args!("Cannot save to {name}: {error}")),
        }
    }
}
