//! The questions that the screen asks under the board: a menu, a yes or no, or a line of text.

use std::path::PathBuf;

use crossterm::event::KeyCode;
use strum::VariantArray;

use crate::cli::play::load::Start;
use crate::cli::play::seats::{Colour, Seats};
use crate::cli::play::session::typed_path;
use crate::solve::Level;

/// Longer than any path that a system takes.
const MAX_TYPED_BYTES: usize = 8192;

const USUAL_FILE: &str = "game.txt";

/// What the player has asked for, once every question about it is answered.
#[derive(Clone)]
pub enum Action {
    Seat(Seats),
    SetLevel(Level),
    /// Saves, after a question if the file exists.
    SaveAs(PathBuf),
    Overwrite(PathBuf),
    Load(PathBuf),
    Replace(Box<Start>),
    Quit,
}

pub struct Dialog {
    pub question: String,
    pub kind: DialogKind,
}

pub enum DialogKind {
    Menu { choices: Vec<(String, Action)>, chosen: usize },
    YesOrNo(Action),
    Path { typed: String, action: fn(PathBuf) -> Action },
}

pub enum Reply {
    Pending,
    Cancelled,
    Chosen(Action),
}

impl Dialog {
    pub fn seats(has_begun: bool) -> Self {
        let choices = [
            ("You", Seats::Against(Colour::Red)),
            ("The computer", Seats::Against(Colour::Yellow)),
            ("Two players", Seats::TwoPlayers),
        ];
        let choices = choices.map(|(name, seats)| (name.to_owned(), Action::Seat(seats))).into();
        let question = if has_begun { "Who plays red?" } else { "Who starts?" };
        Self { question: question.to_owned(), kind: DialogKind::Menu { choices, chosen: 0 } }
    }

    pub fn level(current: Level) -> Self {
        let choices =
            Level::VARIANTS.iter().map(|level| (level.to_string(), Action::SetLevel(*level)));
        let kind = DialogKind::Menu { choices: choices.collect(), chosen: current as usize };
        Self { question: "How strong is the computer?".to_owned(), kind }
    }

    pub fn yes_or_no(question: String, action: Action) -> Self {
        Self { question, kind: DialogKind::YesOrNo(action) }
    }

    pub fn save() -> Self {
        Self::path(format!("Save to which file? [{USUAL_FILE}]"), Action::SaveAs)
    }

    pub fn load() -> Self {
        let question = "Load which file, or which moves? Those count columns from 1, as in 4453.";
        Self::path(format!("{question} [{USUAL_FILE}]"), Action::Load)
    }

    fn path(question: String, action: fn(PathBuf) -> Action) -> Self {
        Self { question, kind: DialogKind::Path { typed: String::new(), action } }
    }

    pub fn press(&mut self, key: KeyCode) -> Reply {
        match (&mut self.kind, key) {
            (_, KeyCode::Esc) => return Reply::Cancelled,
            (DialogKind::Path { typed, action }, KeyCode::Enter) => {
                let typed = if typed.trim().is_empty() { USUAL_FILE } else { typed };
                return Reply::Chosen(action(typed_path(typed)));
            }
            (DialogKind::Path { typed, .. }, KeyCode::Backspace) => _ = typed.pop(),
            (DialogKind::Path { typed, .. }, KeyCode::Char(c)) if typed.len() < MAX_TYPED_BYTES => {
                typed.push(c)
            }
            (DialogKind::Path { typed, .. }, KeyCode::Delete) => typed.clear(),
            (DialogKind::Path { .. }, _) => {}
            (DialogKind::YesOrNo(action), KeyCode::Char('y' | 'Y')) => {
                return Reply::Chosen(action.clone());
            }
            (DialogKind::YesOrNo(_), KeyCode::Char('n' | 'N')) => return Reply::Cancelled,
            (DialogKind::YesOrNo(_), _) => {}
            (DialogKind::Menu { choices, chosen }, _) => match key {
                KeyCode::Up | KeyCode::Left => {
                    *chosen = (*chosen + choices.len() - 1) % choices.len()
                }
                KeyCode::Down | KeyCode::Right | KeyCode::Tab => {
                    *chosen = (*chosen + 1) % choices.len()
                }
                KeyCode::Enter | KeyCode::Char(' ') => {
                    return Reply::Chosen(choices[*chosen].1.clone());
                }
                KeyCode::Char('q') => return Reply::Cancelled,
                KeyCode::Char(digit @ '1'..='9') => {
                    let choice = choices.get(digit as usize - '1' as usize);
                    return choice
                        .map_or(Reply::Pending, |(_, action)| Reply::Chosen(action.clone()));
                }
                _ => {}
            },
        }
        Reply::Pending
    }
}
