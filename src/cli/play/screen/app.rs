//! What the screen is showing, and what each key does to that. It knows nothing of the terminal.

use std::io;
use std::time::Duration;

use crossterm::event::KeyCode;

use super::dialog::{Action, Dialog, Reply};
use super::thinker::{Answer, Question, Thinker};
use crate::board::storage::Storage;
use crate::cli::play::coach;
use crate::cli::play::post_mortem::Review;
use crate::cli::play::seats::Seats;
use crate::cli::play::session::{Session, Setup, overwrite_question};
use crate::game::Game;
use crate::solve::Ending;

/// A key for a move that comes just before the computer's reply waits this long for it, so that fast play is not lost.
const PATIENCE: Duration = Duration::from_millis(100);

pub struct App<S> {
    pub session: Session<S>,
    pub mode: Mode,
    /// The column that the next disc is held over.
    pub aim: usize,
    /// How many of the game's discs have landed. The next one is falling.
    pub landed: usize,
    /// The row that the falling disc has reached.
    pub falling_row: usize,
    pub hint: Option<Hint>,
    /// What has just happened. It stays until the next key that does something.
    pub message: Option<String>,
    pub has_quit: bool,
    /// Whether the level is still to be asked, once the seats are known.
    asks_level: bool,
    thinker: Option<Thinker>,
}

pub enum Mode {
    /// A question before the first game. Cancelling it leaves.
    Opening(Dialog),
    Playing,
    Asking(Dialog),
    Keys,
    /// The review is being worked out.
    Solving,
    /// Stepping through a review, with this many moves on the board.
    Reviewing(Review, usize),
}

pub struct Hint {
    pub column: usize,
    /// What best play makes of each open column, once that is known.
    pub values: Vec<(usize, Ending)>,
}

impl<S: Storage> App<S> {
    pub fn new(setup: &Setup) -> io::Result<Self> {
        let mut app = Self {
            session: Session::new(setup),
            mode: Mode::Opening(Dialog::seats(setup.game.moves().len() > 0)),
            aim: setup.game.rules().size().cols / 2,
            landed: setup.game.moves().len(),
            falling_row: 0,
            hint: None,
            message: setup.note.clone(),
            has_quit: false,
            asks_level: setup.level.is_none(),
            thinker: None,
        };
        setup.seats.map_or(Ok(()), |seats| app.act(Action::Seat(seats)))?;
        Ok(app)
    }

    pub fn is_falling(&self) -> bool {
        self.landed < self.session.game().moves().len()
    }

    /// Whether the screen may change with no key.
    pub fn is_busy(&self) -> bool {
        self.is_falling() || self.thinker.is_some()
    }

    /// Moves the falling disc, if there is one, a row down.
    pub fn fall(&mut self) {
        if let Some(at) = self.session.game().discs().get(self.landed) {
            self.falling_row += 1;
            if self.falling_row >= at.row {
                (self.landed, self.falling_row) = (self.landed + 1, 0);
            }
        }
    }

    /// Takes the thinker's answer, if it comes within `patience`. It is left to wait while a question is open.
    pub fn collect(&mut self, patience: Duration) -> io::Result<()> {
        let thinker =
            self.thinker.as_ref().filter(|_| matches!(self.mode, Mode::Playing | Mode::Solving));
        let Some(answer) = thinker.map(|it| it.answer(patience)).transpose()?.flatten() else {
            return Ok(());
        };
        self.thinker = None;
        match answer {
            Answer::Move(Some(choice)) => {
                self.message =
                    self.session.warning(choice).map(str::to_owned).or(self.message.take());
                self.session.play(choice.column).map_err(io::Error::other)?;
            }
            Answer::Advice(Some(advice)) => {
                (self.aim, self.message) = (advice.column, Some(coach::hint(advice)));
                self.hint = Some(Hint { column: advice.column, values: Vec::new() });
                self.thinker =
                    Some(Thinker::start(Question::Values(self.session.game().stored_as()))?);
            }
            Answer::Move(None) | Answer::Advice(None) => {}
            Answer::Values(values) => {
                self.hint = self.hint.take().map(|hint| Hint { values, ..hint })
            }
            Answer::Review(review) => {
                let last = review.turning_points(self.session.seats).next_back();
                let plies = last.map_or(review.moves.len(), |ply| ply + 1);
                self.mode = Mode::Reviewing(review, plies);
            }
        }
        Ok(())
    }

    pub fn aim_at(&mut self, column: usize) {
        self.aim = column.min(self.session.game().rules().size().cols - 1);
    }

    pub fn click(&mut self, column: usize) -> io::Result<()> {
        if matches!(self.mode, Mode::Playing) { self.drop(column) } else { Ok(()) }
    }

    pub fn press(&mut self, key: KeyCode) -> io::Result<()> {
        let command =
            if let KeyCode::Char(c) = key { KeyCode::Char(c.to_ascii_lowercase()) } else { key };
        match &mut self.mode {
            Mode::Opening(dialog) | Mode::Asking(dialog) => match dialog.press(key) {
                Reply::Pending => Ok(()),
                Reply::Chosen(action) => self.act(action),
                Reply::Cancelled if matches!(self.mode, Mode::Opening(_)) => self.act(Action::Quit),
                Reply::Cancelled => self.show(Mode::Playing),
            },
            Mode::Playing => self.press_in_game(command),
            Mode::Keys
                if matches!(
                    command,
                    KeyCode::Esc | KeyCode::Enter | KeyCode::Char('?' | ' ' | 'q')
                ) =>
            {
                self.show(Mode::Playing)
            }
            Mode::Keys => self.show(Mode::Playing).and_then(|()| self.press_in_game(command)),
            Mode::Solving | Mode::Reviewing(..) => self.press_in_review(command),
        }
    }

    fn show(&mut self, mode: Mode) -> io::Result<()> {
        self.mode = mode;
        Ok(())
    }

    fn say(&mut self, message: impl Into<String>) -> io::Result<()> {
        self.message = Some(message.into());
        Ok(())
    }

    fn press_in_game(&mut self, key: KeyCode) -> io::Result<()> {
        let (rules, is_over) = (self.session.game().rules(), self.session.game().is_over());
        let cols = rules.size().cols;
        match key {
            KeyCode::Left | KeyCode::Right if is_over => return self.review(),
            KeyCode::Left => self.aim = (self.aim + cols - 1) % cols,
            KeyCode::Right => self.aim = (self.aim + 1) % cols,
            KeyCode::Home => self.aim = 0,
            KeyCode::End => self.aim = cols - 1,
            KeyCode::Enter | KeyCode::Down | KeyCode::Char(' ') => return self.drop(self.aim),
            KeyCode::Char(digit @ '0'..='9') => return self.drop(digit as usize - '0' as usize),
            KeyCode::Char('h') if !is_over => return self.ask_for_hint(),
            KeyCode::Char('v' | 'h') => return self.review(),
            KeyCode::Char('u') | KeyCode::Backspace if self.session.undo() => {
                return self.jump(None);
            }
            KeyCode::Char('u') | KeyCode::Backspace => {
                return self.say("There is nothing to undo.");
            }
            KeyCode::Char('r') if self.session.redo() => return self.jump(None),
            KeyCode::Char('r') => return self.say("There is nothing to redo."),
            KeyCode::Char('l') => self.mode = Mode::Asking(Dialog::level(self.session.level)),
            KeyCode::Char('s') => self.mode = Mode::Asking(Dialog::save()),
            KeyCode::Char('o') => self.mode = Mode::Asking(Dialog::load()),
            KeyCode::Char('n') => {
                return self.give_up("start a new one", Action::Replace(Game::new(rules), None));
            }
            KeyCode::Char('q') | KeyCode::Esc => return self.give_up("quit", Action::Quit),
            KeyCode::Char('?') => self.mode = Mode::Keys,
            _ => {}
        }
        Ok(())
    }

    fn press_in_review(&mut self, key: KeyCode) -> io::Result<()> {
        if let KeyCode::Esc | KeyCode::Char('v' | 'q' | 'n') = key {
            self.jump(None)?;
            return if let KeyCode::Char('q' | 'n') = key {
                self.press_in_game(key)
            } else {
                Ok(())
            };
        }
        let Mode::Reviewing(review, plies) = &mut self.mode else { return Ok(()) };
        let mut slips =
            (1..=review.moves.len()).filter(|number| review.moves[number - 1].is_slip());
        *plies = match key {
            KeyCode::Left => plies.saturating_sub(1),
            KeyCode::Right => (*plies + 1).min(review.moves.len()),
            KeyCode::Home => 0,
            KeyCode::End => review.moves.len(),
            KeyCode::Up => slips.rfind(|number| number < plies).unwrap_or(*plies),
            KeyCode::Down => slips.find(|number| number > plies).unwrap_or(*plies),
            KeyCode::Enter => {
                self.session.go_back_to(plies.saturating_sub(1));
                return self.jump(None);
            }
            _ => *plies,
        };
        Ok(())
    }

    fn drop(&mut self, column: usize) -> io::Result<()> {
        if self.session.is_computers_turn() {
            self.collect(PATIENCE)?;
        }
        self.aim_at(column);
        if self.session.is_computers_turn() || self.session.game().is_over() {
            return Ok(());
        }
        // Earlier discs land at once, so that the picture never lags behind fast play.
        (self.landed, self.falling_row) = (self.session.game().moves().len(), 0);
        match self.session.play(column) {
            Ok(()) => self.start_turn(None),
            Err(reason) => self.say(reason),
        }
    }

    /// Shows the game as it now is, with no disc falling.
    fn jump(&mut self, message: Option<String>) -> io::Result<()> {
        (self.landed, self.falling_row) = (self.session.game().moves().len(), 0);
        self.aim_at(self.aim);
        self.start_turn(message)
    }

    /// Forgets what was about the last position, and has the computer think if it is to move.
    fn start_turn(&mut self, message: Option<String>) -> io::Result<()> {
        (self.mode, self.hint, self.message, self.thinker) = (Mode::Playing, None, message, None);
        if self.session.is_computers_turn() {
            self.thinker =
                Some(Thinker::start(Question::Move(self.session.computer_turn().into()))?);
        }
        Ok(())
    }

    fn ask_for_hint(&mut self) -> io::Result<()> {
        if self.session.is_computers_turn() {
            self.collect(PATIENCE)?;
        }
        if self.session.is_computers_turn() || self.session.game().is_over() {
            return Ok(());
        }
        self.thinker = Some(Thinker::start(Question::Advice(self.session.game().stored_as()))?);
        self.say("Looking for a hint…")
    }

    fn review(&mut self) -> io::Result<()> {
        let game: Game = self.session.game().stored_as();
        if game.moves().len() == 0 {
            return self.say("There is no move to review yet.");
        }
        self.thinker = Some(Thinker::start(Question::Review(game, self.session.seats))?);
        self.show(Mode::Solving)
    }

    /// Does `action`, which is `what` the player wants, but asks first if that would lose a game in progress.
    fn give_up(&mut self, what: &str, action: Action) -> io::Result<()> {
        match self.session.is_in_progress() {
            true => self.show(Mode::Asking(Dialog::yes_or_no(
                format!("Give up this game and {what}?"),
                action,
            ))),
            false => self.act(action),
        }
    }

    fn act(&mut self, action: Action) -> io::Result<()> {
        self.mode = Mode::Playing;
        match action {
            Action::Seat(seats) => {
                self.session.seats = seats;
                if self.asks_level && seats != Seats::TwoPlayers {
                    return self.show(Mode::Opening(Dialog::level(self.session.level)));
                }
                self.start_turn(self.message.clone())
            }
            Action::SetLevel(level) => {
                self.session.level = level;
                self.start_turn(self.message.clone().filter(|_| self.hint.is_none()))
            }
            Action::SaveAs(path) => match overwrite_question(&path) {
                Some(question) => {
                    self.show(Mode::Asking(Dialog::yes_or_no(question, Action::Overwrite(path))))
                }
                None => self.act(Action::Overwrite(path)),
            },
            Action::Overwrite(path) => {
                let outcome = self.session.save(&path);
                self.say(outcome)
            }
            Action::Load(path) => match self.session.read_game(&path) {
                Ok((game, note)) => self.give_up("load that one", Action::Replace(game, note)),
                Err(reason) => self.say(reason),
            },
            Action::Replace(game, note) => {
                self.session.replace_game(&game);
                self.jump(note)
            }
            Action::Quit => {
                self.has_quit = true;
                Ok(())
            }
        }
    }
}
