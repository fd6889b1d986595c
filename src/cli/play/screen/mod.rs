//! The view of a session on a terminal: one board that is drawn in place, and a key for everything.
//!
//! The loop here passes keys and the `thinker`'s answers to the `app`, has `frame` turn that into lines, and paints
//! them on the `terminal`.

mod app;
mod board;
mod dialog;
mod frame;
mod terminal;
mod text;
mod thinker;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};

use self::app::App;
use self::frame::Frame;
pub use self::terminal::Terminal;
use super::session::Setup;
use crate::board::storage::Storage;
use crate::cli::status::Status;

/// How long a disc takes to fall one row, and how often the thinker is asked for its answer.
const TICK: Duration = Duration::from_millis(20);

/// With nothing moving, only an event changes the screen.
const IDLE: Duration = Duration::from_secs(3600);

/// Plays games on storage `S` until the player leaves.
pub fn run<S: Storage>(setup: &Setup, is_coloured: bool) -> io::Result<Status> {
    let mut app = App::<S>::new(setup)?;
    let mut terminal = Terminal::open()?;
    let mut ticked = Instant::now();
    while !app.has_quit {
        if ticked.elapsed() >= TICK {
            ticked = Instant::now();
            app.fall();
        }
        app.collect(Duration::ZERO)?;
        let frame = Frame::of(&app, terminal.room(), is_coloured);
        terminal.paint(&frame.lines, &frame.parting)?;
        if !event::poll(if app.is_busy() { TICK.saturating_sub(ticked.elapsed()) } else { IDLE })? {
            continue;
        }
        match event::read()? {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => {}
            // AltGr, which types signs such as `~`, comes as Ctrl with Alt.
            Event::Key(KeyEvent { code, modifiers: KeyModifiers::CONTROL, .. }) => match code {
                KeyCode::Char('c') => return Ok(Status::Interrupted),
                KeyCode::Char('z') => terminal.suspend()?,
                KeyCode::Char('d') => app.press(KeyCode::Esc)?,
                KeyCode::Char('h') => app.press(KeyCode::Backspace)?,
                KeyCode::Char('u') => app.press(KeyCode::Delete)?,
                KeyCode::Char('j') => app.press(KeyCode::Enter)?,
                _ => {}
            },
            Event::Key(key) => app.press(key.code)?,
            Event::Mouse(MouseEvent { kind, column, row, .. }) => {
                match (kind, frame.column_at(column.into())) {
                    (MouseEventKind::Moved, Some(column)) => app.aim_at(column),
                    (MouseEventKind::Down(MouseButton::Left), Some(column))
                        if terminal.is_among(row, frame.board_lines.clone()) =>
                    {
                        app.click(column)?
                    }
                    _ => {}
                }
            }
            Event::Resize(..) => terminal.forget_picture(),
            _ => {}
        }
    }
    Ok(Status::Success)
}
