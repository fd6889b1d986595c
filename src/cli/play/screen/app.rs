//! What the screen is showing, and what each key does to that. It knows nothing of the terminal.

use std::io;
use std::time::Duration;

use crossterm::event::KeyCode;

use super::dialog::{Action, Dialog, Reply};
use super::thinker::{Answer, Question, Thinker};
use crate::board::Player;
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
    /// Whether the last key was a 1 that may be the start of a column's number, such as 12.
    has_tens_digit: bool,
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
            mode: Mode::Opening(Dialog::seats(setup.start.game.moves().len() > 0)),
            aim: setup.start.game.rules().size().cols / 2,
            landed: setup.start.game.moves().len(),
            falling_row: 0,
            hint: None,
            message: setup.start.note.clone(),
            has_tens_digit: false,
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
                let last = review.turning_points().next_back();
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
                Reply::Cancelled => {
                    self.message.take_if(|_| self.hint.is_none());
                    self.show(Mode::Playing)
                }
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
        let (cols, tens) =
            (rules.size().cols, 10 * usize::from(std::mem::take(&mut self.has_tens_digit)));
        match key {
            KeyCode::Left | KeyCode::Right if is_over => return self.review(),
            KeyCode::Left => self.aim = (self.aim + cols - 1) % cols,
            KeyCode::Right => self.aim = (self.aim + 1) % cols,
            KeyCode::Home => self.aim = 0,
            KeyCode::End => self.aim = cols - 1,
            KeyCode::Enter | KeyCode::Down | KeyCode::Char(' ') => return self.drop(self.aim),
            KeyCode::Char('1') if cols > 10 && tens == 0 => {
                (self.aim, self.has_tens_digit) = (1, true)
            }
            KeyCode::Char(digit @ '0'..='9') => {
                return self.drop(tens + digit as usize - '0' as usize);
            }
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
            KeyCode::Char('l') if self.session.seats == Seats::TwoPlayers => {
                return self.say("Two players have no level.");
            }
            KeyCode::Char('l') => self.mode = Mode::Asking(Dialog::level(self.session.level)),
            KeyCode::Char('s') => self.mode = Mode::Asking(Dialog::save()),
            KeyCode::Char('o') => self.mode = Mode::Asking(Dialog::load()),
            KeyCode::Char('n') => {
                return self.give_up(
                    "start a new one",
                    Action::Replace(Box::new(Game::new(rules).into())),
                );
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
                // A person's turn comes next, with the disc over a better column if there is one.
                let is_persons = |ply: &usize| self.session.seats.is_person(Player::A.after(*ply));
                let ply = (0..*plies).rfind(is_persons).unwrap_or(0);
                let played = review.game.moves().nth(ply);
                self.aim = review.moves[ply].better.first().copied().or(played).unwrap_or(self.aim);
                self.session.go_back_to(ply);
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
        if self.session.game().moves().len() == 0 {
            return self.say("There is no move to review yet.");
        }
        self.thinker = Some(Thinker::start(Question::Review(self.session.played()))?);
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
                Ok(start) => self.give_up("load that one", Action::Replace(start.into())),
                Err(reason) => self.say(reason),
            },
            Action::Replace(start) => {
                self.session.replace_game(&start);
                self.jump(start.note)
            }
            Action::Quit => {
                self.has_quit = true;
                Ok(())
            }
        }
    }
}
