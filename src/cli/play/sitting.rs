//! The console game's dialogue.

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;
use std::path::Path;

use super::command::{Command, HELP};
use super::console::Console;
use super::saved::SavedGame;
use super::seats::{Disk, Seats};
use crate::board::storage::Storage;
use crate::board::{Player, USUAL_CONNECT};
use crate::game::{Game, IllegalMove, MOST_BITS, Rules};
use crate::input::escape;
use crate::output::{Destination, Drawing, Mark, Spacing, View};
use crate::record::Symbol;
use crate::solve::{self, Dice, Hint, Level, Prospect};

pub struct Setup {
    pub rules: Rules,
    /// The legal moves that the first game starts from.
    pub opening: Vec<usize>,
    /// `None` to ask for a colour.
    pub seats: Option<Seats>,
    pub level: Level,
    pub seed: u64,
    pub spacing: Spacing,
}

/// Plays games on storage `S` until the player stops or the input ends.
pub fn run<S: Storage>(
    console: &mut Console<impl BufRead, impl Write>,
    setup: &Setup,
) -> io::Result<()> {
    let parse_disk = |answer: &str| {
        [Disk::Red, Disk::Yellow]
            .into_iter()
            .find(|disk| answer == disk.name() || answer == &disk.name()[..1])
    };
    let seats = match setup.seats {
        Some(seats) => Some(seats),
        None => console
            .ask_until(
                "Choose a disk color (red or yellow):",
                "Please type red or yellow.",
                parse_disk,
            )?
            .map(Seats::Against),
    };
    let Some(seats) = seats else { return Ok(()) };
    if setup.rules.connect() != USUAL_CONNECT {
        // In this form, `audit` takes the line length from a transcript.
        console.say(format_args!("Connect: {} in a row wins", setup.rules.connect()))?;
    }
    if setup.spacing == Spacing::Roomy {
        console.say("Type help at the prompt for hints, undo and saving.")?;
    }
    let game = Game::<S>::replay(setup.rules, &setup.opening)
        .map_err(|(_, illegal)| io::Error::other(illegal))?;
    Sitting { console, setup, seats, game, wins: [0; 2], draws: 0 }.play_games()
}

/// A series of games between the same players.
struct Sitting<'a, S, R, W> {
    console: &'a mut Console<R, W>,
    setup: &'a Setup,
    seats: Seats,
    game: Game<S>,
    wins: [u64; 2],
    draws: u64,
}

impl<S: Storage, R: BufRead, W: Write> Sitting<'_, S, R, W> {
    fn play_games(&mut self) -> io::Result<()> {
        self.draw()?;
        loop {
            if self.game.is_over() {
                self.announce(self.game.verdict().winner())?;
                if self.console.confirm("Do you want to play again?")? != Some(true) {
                    return Ok(());
                }
                self.game = Game::start(self.setup.rules);
                self.draw()?;
            } else if !self.seats.is_person(self.game.to_move()) {
                self.computer_turn()?;
            } else if self.prompt()?.is_break() {
                return Ok(());
            }
        }
    }

    fn draw(&mut self) -> io::Result<()> {
        let (board, winning, last) =
            (self.game.board(), self.game.winning_cells(), self.game.last_disc());
        let mark = |at| {
            if winning.contains(&at) {
                Some(Mark::Winning)
            } else {
                (last == Some(at)).then_some(Mark::LastMove)
            }
        };
        let discs = Player::BOTH.map(|player| Some(Symbol::Char(Disk::of(player).letter())));
        let drawing = Drawing {
            board: &board,
            discs,
            mark: &mark,
            view: View::whole(board.size()),
            spacing: self.setup.spacing,
            numbers_rows: false,
        };
        self.console.say(drawing.to_string().trim_end())
    }

    fn announce(&mut self, winner: Option<Player>) -> io::Result<()> {
        let result = match (winner, self.seats) {
            (None, _) => "It's a draw",
            (Some(winner), Seats::TwoPlayers) => ["Red won", "Yellow won"][winner],
            (Some(winner), seats) if seats.is_person(winner) => "You won",
            (Some(_), _) => "The computer won",
        };
        match winner {
            Some(winner) => self.wins[winner] += 1,
            None => self.draws += 1,
        }
        let ([red, yellow], draws) = (self.wins, self.draws);
        let wins = match self.seats {
            Seats::TwoPlayers => format!("red {red}, yellow {yellow}"),
            Seats::Against(Disk::Red) => format!("you {red}, computer {yellow}"),
            Seats::Against(Disk::Yellow) => format!("you {yellow}, computer {red}"),
        };
        self.console.say(format_args!("{result}\nScore: {wins}, draws {draws}"))
    }

    fn computer_turn(&mut self) -> io::Result<()> {
        // Each move has dice of its own, so that undoing or reloading does not change what follows.
        let games = self.wins[0] + self.wins[1] + self.draws;
        let mut dice = Dice::for_occasion(
            self.setup.seed,
            games * MOST_BITS as u64 + self.game.moves().len() as u64,
        );
        let disk = Disk::of(self.game.to_move()).name();
        let column =
            solve::choose(&self.game, self.setup.level, &mut dice).ok_or(IllegalMove::GameOver);
        let column = column
            .and_then(|column| self.game.play(column).map(|()| column))
            .map_err(io::Error::other)?;
        self.console.say(format_args!("Computer drops a {disk} disk at column {column}"))?;
        self.draw()
    }

    /// Asks once and does what was typed.
    fn prompt(&mut self) -> io::Result<ControlFlow<()>> {
        let (disk, last_column) =
            (Disk::of(self.game.to_move()).name(), self.setup.rules.size().cols - 1);
        let answer =
            self.console.ask(format_args!("Drop a {disk} disk at column (0–{last_column}):"))?;
        match answer.map_or(Ok(Command::Quit), |answer| Command::parse(&answer)) {
            Ok(Command::Drop(column)) => match self.game.play(column) {
                Ok(()) => self.draw()?,
                Err(IllegalMove::FullColumn) => {
                    self.console.say(format_args!("Column {column} is full."))?
                }
                Err(_) => self.console.say(format_args!(
                    "That is out of range: the columns are 0 to {last_column}."
                ))?,
            },
            Ok(Command::Hint) => {
                solve::hint(&self.game).map_or(Ok(()), |hint| self.console.say(advice(hint)))?
            }
            Ok(Command::Undo) => self.undo()?,
            Ok(Command::Save(path)) => self.save(&path)?,
            Ok(Command::Help) => self.console.say(HELP)?,
            Ok(Command::Quit) => return Ok(ControlFlow::Break(())),
            Err(reason) => self.console.say(reason)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Against the computer, its reply goes back too.
    fn undo(&mut self) -> io::Result<()> {
        let moves = if self.seats == Seats::TwoPlayers { 1 } else { 2 };
        if self.game.moves().len() < moves {
            return self.console.say("There is nothing to undo.");
        }
        (0..moves).for_each(|_| _ = self.game.undo());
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
                self.setup.rules,
                &self.game.moves().collect::<Vec<_>>(),
                self.seats,
                self.setup.level,
            )?;
            let file = Destination::file(path)?;
            file.write_all(saved.to_string().as_bytes())?;
            anyhow::Ok(file.finish()?)
        };
        match write() {
            Ok(()) => self.console.say(format_args!("Saved the game to {name}")),
            Err(error) => self.console.say(format_args!("Cannot save to {name}: {error}")),
        }
    }
}

fn advice(Hint { analysis, blocks }: Hint) -> String {
    let reason = match (analysis.prospect, blocks) {
        (Prospect::WinIn(1), _) => "it wins".to_owned(),
        (Prospect::WinIn(moves), true) => {
            format!("it blocks, and starts a forced win in {moves} moves")
        }
        (Prospect::WinIn(moves), false) => format!("a forced win in {moves} moves"),
        (Prospect::Loss, true) => "it blocks, though best play beats every move".to_owned(),
        (Prospect::Loss, false) => {
            "best play beats every move, and this holds out longest".to_owned()
        }
        (_, true) => "it blocks your opponent's line".to_owned(),
        (Prospect::Draw, false) => "it holds the draw".to_owned(),
        (Prospect::Open, false) => "it looks strongest, with no forced result in sight".to_owned(),
    };
    format!("Hint: column {}: {reason}", analysis.column)
}
