//! The plain view of a session: a prompt for each move, and a new board after it. This is the exercise's own format,
//! and what scripts and screen readers use, so its lines stay as they are.

mod command;
mod console;

use std::io::{self, IsTerminal};
use std::path::Path;

use self::command::{HELP, PromptCommand, Refusal};
use self::console::{Console, yes_or_no};
use super::coach;
use super::post_mortem::Review;
use super::seats::{Colour, Seats};
use super::session::{Session, Setup, overwrite_question};
use crate::board::storage::Storage;
use crate::board::{Player, USUAL_CONNECT};
use crate::game::{Game, IllegalMove};
use crate::input::escape;
use crate::output::{Drawing, Highlight, Spacing, View};
use crate::record::Symbol;
use crate::solve::{Solver, Variety, perfect};

struct Transcript<S> {
    console: Console,
    session: Session<S>,
    spacing: Spacing,
    solver: Solver,
}

/// Plays games on storage `S` until the player stops or the input ends.
pub fn run<S: Storage>(setup: &Setup, is_coloured: bool) -> io::Result<()> {
    let spacing =
        if io::stdout().is_terminal() || is_coloured { Spacing::Roomy } else { Spacing::Tight };
    let (console, session) = (Console::new(), Session::<S>::new(setup));
    let mut transcript = Transcript { console, session, spacing, solver: Solver::new() };
    if transcript.open(setup)? { transcript.play_games() } else { Ok(()) }
}

impl<S: Storage> Transcript<S> {
    /// Asks what `setup` leaves open, and says how the game is set. Returns `false` if the player leaves instead.
    fn open(&mut self, setup: &Setup) -> io::Result<bool> {
        setup.start.note.iter().try_for_each(|note| self.console.say_wrapped(note))?;
        if setup.seats.is_none() {
            // Show a loaded position before asking which colour the player wants.
            if setup.start.game.moves().len() > 0 {
                self.draw()?;
                self.say_turn()?;
            }
            let parse = |answer: &str| match answer {
                "r" => Some(Colour::Red),
                "y" => Some(Colour::Yellow),
                name => name.parse().ok(),
            };
            let question = "Choose a disk color (red or yellow):";
            match self.console.ask_until(question, "Please type red or yellow.", parse)? {
                Some(colour) => self.session.seats = Seats::Against(colour),
                None => return Ok(false),
            }
        }
        let connect = setup.start.game.rules().connect();
        if connect != USUAL_CONNECT {
            // In this form, `audit` takes the line length from a transcript.
            self.console.say(format_args!("Connect: {connect} in a row wins"))?;
        }
        // A script that gives a seed and reads a pipe has no use for this line.
        if self.spacing == Spacing::Roomy || setup.variety == Variety::Varied {
            let level = match self.session.seats {
                Seats::TwoPlayers => String::new(),
                Seats::Against(_) => format!("The level is {}. ", self.session.level),
            };
            self.console.say_wrapped(format_args!(
                "{level}Type help at the prompt for hints, undo and saving."
            ))?;
        }
        Ok(true)
    }

    fn play_games(&mut self) -> io::Result<()> {
        self.draw_and_announce()?;
        loop {
            let command = if self.session.is_computers_turn() {
                self.computer_turn()?;
                continue;
            } else if self.session.game().is_over() {
                self.ask_after_game()?
            } else {
                self.ask_for_move()?
            };
            match command {
                Ok(PromptCommand::Drop(column)) => self.drop(column)?,
                Ok(PromptCommand::Hint) => self.hint()?,
                Ok(PromptCommand::HintAll) => self.hint_all()?,
                Ok(PromptCommand::Review) => self.review()?,
                Ok(PromptCommand::Load(path)) => self.load(&path)?,
                Ok(PromptCommand::Undo) if self.session.undo() => self.draw()?,
                Ok(PromptCommand::Undo) => self.console.say("There is nothing to undo.")?,
                Ok(PromptCommand::New) => {
                    self.session.replace_game(&Game::new(self.session.game().rules()).into());
                    self.draw()?;
                }
                Ok(PromptCommand::Level(level)) => {
                    self.session.level = level.unwrap_or(self.session.level);
                    self.console.say(format_args!("The level is {}.", self.session.level))?;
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
        let game = self.session.game();
        let (colour, last_column) = (Colour::of(game.to_move()), game.rules().size().cols - 1);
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

    fn drop(&mut self, column: usize) -> io::Result<()> {
        match self.session.play(column) {
            Ok(()) => self.draw_and_announce(),
            Err(reason) => self.console.say(reason),
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        self.console.say(drawing(self.session.game(), self.spacing))
    }

    /// Draws the board, and gives the result if the game is over.
    fn draw_and_announce(&mut self) -> io::Result<()> {
        self.draw()?;
        let Some(result) = self.session.result() else { return Ok(()) };
        self.console.say(format_args!("{result}\nScore: {}", self.session.score()))
    }

    fn say_turn(&mut self) -> io::Result<()> {
        match self.session.game() {
            game if game.is_over() => Ok(()),
            game => self.console.say(format_args!("It is {}'s turn.", Colour::of(game.to_move()))),
        }
    }

    fn computer_turn(&mut self) -> io::Result<()> {
        let choice = self.session.computer_turn().choose(&mut self.solver);
        let choice = choice.ok_or_else(|| io::Error::other(IllegalMove::GameOver))?;
        self.session
            .warning(choice)
            .into_iter()
            .try_for_each(|warning| self.console.say_wrapped(warning))?;
        let colour = Colour::of(self.session.game().to_move());
        self.console
            .say(format_args!("Computer drops a {colour} disk at column {}", choice.column))?;
        self.drop(choice.column)
    }

    fn hint(&mut self) -> io::Result<()> {
        match perfect::hint(&mut self.solver, &self.session.game().stored_as()) {
            Some(advice) => self.console.say_wrapped(coach::hint(advice)),
            None => {
                self.console.say_wrapped("The game is over. Type review to see where it turned.")
            }
        }
    }

    fn hint_all(&mut self) -> io::Result<()> {
        match perfect::column_values(&mut self.solver, &self.session.game().stored_as()) {
            Ok(values) => values.into_iter().try_for_each(|(column, value)| {
                self.console.say(coach::column_value(column, value))
            }),
            Err(unsolved) => {
                self.console.say_wrapped(format_args!("There are no values to show: {unsolved}."))
            }
        }
    }

    /// Lists the turning points of the people who play, each with the board after it.
    fn review(&mut self) -> io::Result<()> {
        let game = self.session.game();
        if game.moves().len() == 0 {
            return self.console.say("There is no move to review yet.");
        }
        let review =
            Review::of(self.session.played(), &mut perfect::solver_for_review(game.rules()));
        for ply in review.turning_points() {
            self.console.say_wrapped(review.describe(ply))?;
            self.console.say(drawing(&review.game_after(ply + 1), self.spacing))?;
        }
        self.console.say_wrapped(review.summary())
    }

    fn load(&mut self, path: &Path) -> io::Result<()> {
        let start = match self.session.read_game(path) {
            Ok(loaded) => loaded,
            Err(reason) => return self.console.say_wrapped(escape::for_terminal(reason.into())),
        };
        self.session.replace_game(&start);
        start.note.into_iter().try_for_each(|note| self.console.say_wrapped(note))?;
        self.draw_and_announce()?;
        self.say_turn()
    }

    fn save(&mut self, path: &Path) -> io::Result<()> {
        match overwrite_question(path) {
            Some(question) if self.console.confirm(&question)? != Some(true) => {
                self.console.say("The game was not saved.")
            }
            _ => self.console.say(self.session.save(path)),
        }
    }
}

/// The board as text, with the last move or the winning line marked.
fn drawing(game: &Game<impl Storage>, spacing: Spacing) -> String {
    let (board, winning, last) = (game.board(), game.winning_cells(), game.last_disc());
    let mark = |at| match winning.contains(&at) {
        true => Some(Highlight::Winning),
        false => (last == Some(at)).then_some(Highlight::LastMove),
    };
    let discs = Player::BOTH.map(|player| Some(Symbol::Char(Colour::of(player).letter())));
    let view = View::whole(board.size());
    let drawing = Drawing { board: &board, discs, mark: &mark, view, spacing, numbers_rows: false };
    drawing.to_string().trim_end().to_owned()
}
