//! Takes the terminal over, paints a few lines in place, and gives it back as it was, however the program ends.
//!
//! Between paints the cursor rests at the picture's top left. A terminal keeps it on that character when it is resized,
//! so the next paint covers the last without knowing where that is.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

use crate::board::Size;
use crate::sys;

/// The lines to leave in the scrollback, or `None` if the terminal is not ours. Whoever writes to it holds this lock.
static PARTING: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// The size to assume if the terminal does not tell.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// The terminal in raw mode, until this is dropped.
pub struct Terminal {
    painted: Vec<String>,
    /// Whether it may answer when it is asked where the cursor is. Waiting in vain takes seconds.
    tells_position: bool,
}

impl Terminal {
    /// Takes the terminal over, and sees to it that a signal or a panic gives it back.
    pub fn open() -> io::Result<Self> {
        // The lock is never released, so that nothing is painted while the process ends.
        sys::on_interrupt(|| std::mem::forget(give_back()));
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            drop(give_back());
            report_panic(panic);
        }));
        let terminal = Self { painted: Vec::new(), tells_position: true };
        take_over().map(|()| terminal)
    }

    /// How many lines and characters a picture may have.
    pub fn room(&self) -> Size {
        let size = terminal::size().ok().filter(|(cols, rows)| *cols > 0 && *rows > 0);
        let (cols, rows) = size.unwrap_or(USUAL_SIZE);
        // After a character in the last column, terminals disagree on where the cursor is.
        Size { rows: rows.into(), cols: usize::from(cols - 1).max(1) }
    }

    /// Shows `lines` in place of the last ones. `parting` is what stays if these are the last.
    pub fn paint(&mut self, lines: &[String], parting: &[String]) -> io::Result<()> {
        let mut lock = lock();
        let Some(last_words) = lock.as_mut() else { return Ok(()) };
        parting.clone_into(last_words);
        if self.painted == lines {
            return Ok(());
        }
        lines.clone_into(&mut self.painted);
        let mut bytes = overwrite(lines)?;
        if lines.len() > 1 {
            queue!(bytes, cursor::MoveUp(lines.len() as u16 - 1))?;
        }
        bytes.push(b'\r');
        io::stdout().write_all(&bytes).and_then(|()| io::stdout().flush())
    }

    /// Makes the next paint whole, since the screen may no longer show the last one.
    pub fn forget_picture(&mut self) {
        self.painted.clear();
    }

    /// Whether the screen's `row` is one of these `lines` of the picture. If the terminal does not tell, it may be.
    pub fn is_among(&mut self, row: u16, lines: Range<usize>) -> bool {
        let top = self.tells_position.then(cursor::position).and_then(Result::ok);
        self.tells_position = top.is_some();
        top.is_none_or(|(_, top)| {
            row.checked_sub(top).is_some_and(|line| lines.contains(&line.into()))
        })
    }

    /// Goes back to the shell, as Ctrl-Z does, and returns once the shell resumes the game.
    pub fn suspend(&mut self) -> io::Result<()> {
        drop(give_back());
        sys::suspend();
        self.forget_picture();
        take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        drop(give_back());
    }
}

fn lock() -> MutexGuard<'static, Option<Vec<String>>> {
    PARTING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_over() -> io::Result<()> {
    let mut parting = lock();
    terminal::enable_raw_mode()?;
    *parting = Some(Vec::new());
    execute!(io::stdout(), cursor::Hide, EnableMouseCapture)
}

/// Restores the terminal, unless that has been done. Nobody can be told of a failure, as it may have hung up.
fn give_back() -> MutexGuard<'static, Option<Vec<String>>> {
    let mut parting = lock();
    if let Some(lines) = parting.take() {
        let _ = overwrite(&lines).and_then(|bytes| io::stdout().write_all(&bytes));
        let _ = execute!(io::stdout(), Print("\r\n"), DisableMouseCapture, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
    parting
}

/// The bytes that write `lines` from the cursor's line down, and clear whatever else is there.
fn overwrite(lines: &[String]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let start = if index == 0 { "\r" } else { "\r\n" };
        queue!(bytes, Print(start), Print(line), Clear(ClearType::UntilNewLine))?;
    }
    queue!(bytes, Clear(ClearType::FromCursorDown))?;
    Ok(bytes)
}
