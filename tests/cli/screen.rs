//! `fourscan play` on a terminal, driven through a pseudo-terminal whose output an emulator draws.

use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use pty_process::Size;
use pty_process::blocking::{Command, Pts, Pty};
use rustix::process::{Pid, Signal, kill_process};
use vt100::{Color, MouseProtocolMode, Parser, Screen};

use crate::manual::blocks;
use crate::support::{BINARY, Folder, emulator};

const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// What the shell has printed before the game starts.
const EARLIER: &str = "$ earlier\r\n";

struct Terminal {
    child: Child,
    pty: Arc<Pty>,
    /// It keeps the terminal open after the child has gone.
    pts: Pts,
    drawn: Arc<(Mutex<Parser>, Condvar)>,
    folder: Folder,
}

impl Terminal {
    fn play(flags: &str) -> Self {
        Self::start(BINARY, &format!("play {flags}"), (24, 80), &[])
    }

    fn start(program: &str, args: &str, (rows, cols): (u16, u16), env: &[(&str, &str)]) -> Self {
        let (folder, (pty, pts)) = (Folder::new(), pty_process::blocking::open().unwrap());
        pty.resize(Size::new(rows, cols)).unwrap();
        let command =
            emulator().map_or_else(|| Command::new(program), |it| Command::new(it).arg(program));
        let command = command.args(args.split_whitespace()).current_dir(folder.path("."));
        let mut command =
            command.env_remove("NO_COLOR").env("TERM", "xterm").envs(env.iter().copied());
        let mut parser = Parser::new(rows, cols, 0);
        parser.process(EARLIER.as_bytes());
        let (pty, drawn) = (Arc::new(pty), Arc::new((Mutex::new(parser), Condvar::new())));
        let child = command.spawn_borrowed(&pts).unwrap();
        std::thread::spawn({
            let (pty, drawn) = (Arc::clone(&pty), Arc::clone(&drawn));
            move || emulate(&pty, &drawn)
        });
        Self { child, pty, pts, drawn, folder }
    }

    fn press(&self, keys: &str) -> &Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn wait_until(&self, what: &str, holds: impl Fn(&Screen) -> bool) -> Screen {
        let (parser, changed) = &*self.drawn;
        let waited =
            changed.wait_timeout_while(parser.lock().unwrap(), PATIENCE, |it| !holds(it.screen()));
        let screen = waited.unwrap().0.screen().clone();
        assert!(holds(&screen), "{what:?} is not in:\n{}", screen.contents());
        screen
    }

    #[track_caller]
    fn shows(&self, text: &str) -> &Self {
        self.wait_until(text, |screen| lines(screen).contains(text));
        self
    }

    /// Waits for the game to end, and checks that the terminal is as it was. Returns what stays on it.
    #[track_caller]
    fn ends(&mut self) -> (ExitStatus, String) {
        let status = self.child.wait().unwrap();
        let screen = self.wait_until("the cursor", |screen| !screen.hide_cursor());
        assert_eq!(
            (screen.mouse_protocol_mode(), screen.cursor_position().1),
            (MouseProtocolMode::None, 0)
        );
        let terminal = self.pts.as_fd().try_clone_to_owned().unwrap();
        let modes = std::process::Command::new("stty").arg("-a").stdin(terminal).output().unwrap();
        let modes = String::from_utf8(modes.stdout).unwrap();
        assert!(modes.contains(" icanon ") && modes.contains(" echo "), "{modes}");
        assert!(lines(&screen).starts_with(EARLIER.trim_end()));
        (status, lines(&screen))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Draws what the game writes, and answers when it asks where the cursor is.
fn emulate(mut pty: &Pty, (parser, changed): &(Mutex<Parser>, Condvar)) {
    let mut buffer = [0; 1 << 14];
    while let Ok(count @ 1..) = pty.read(&mut buffer) {
        let mut parser = parser.lock().unwrap();
        parser.process(&buffer[..count]);
        if buffer[..count].windows(4).any(|bytes| bytes == b"\x1b[6n") {
            let (row, col) = parser.screen().cursor_position();
            pty.write_all(format!("\x1b[{};{}R", row + 1, col + 1).as_bytes()).unwrap();
        }
        changed.notify_all();
    }
}

fn lines(screen: &Screen) -> String {
    screen.rows(0, screen.size().1).map(|row| row.trim_end().to_owned() + "\n").collect()
}

/// A click, with both coordinates from 0.
fn click(x: u16, y: u16) -> String {
    format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1)
}

#[test]
fn every_way_of_dropping_works_on_one_board_that_stays_in_the_scrollback() {
    let mut terminal = Terminal::play("--two-player");
    terminal
        .shows("red's move")
        .press(&[LEFT, "\r", RIGHT, RIGHT, " ", "2", "4", LEFT, LEFT, DOWN].concat());
    // The first click is on the shell's line, above the board.
    terminal.shows("│(●)│").press(&[click(2, 0), click(18, 6), "2".to_owned()].concat());
    let screen = terminal
        .shows("red 1, yellow 0")
        .wait_until("the result", |it| lines(it).contains("Red won"));
    assert_ne!(screen.cell(9, 10).unwrap().fgcolor(), screen.cell(9, 18).unwrap().fgcolor());
    terminal.press("q");
    let (status, left) = terminal.ends();
    assert!(status.success());
    let expected = "\
$ earlier
Connect Four · red 1, yellow 0, draws 0
│ · │ · │ · │ · │ · │ · │ · │
│ · │ · │ · │ · │ · │ · │ · │
│ · │ · │[●]│ · │ · │ · │ · │
│ · │ · │[●]│ · │ ● │ · │ · │
│ · │ · │[●]│ · │ ● │ · │ · │
│ · │ · │[●]│ · │ ● │ · │ · │
╰───┴───┴───┴───┴───┴───┴───╯
  0   1   2   3   4   5   6
Red won";
    assert_eq!(left.trim_end(), expected);
}

#[test]
fn it_asks_what_the_flags_leave_open() {
    let terminal = Terminal::play("");
    terminal.shows("Who starts?").press(&[DOWN, "\r"].concat());
    terminal.shows("› 2 medium").press(&[UP, "\r"].concat());
    terminal.shows("Connect Four, easy · you 0, computer 0").shows("(●)").shows("Your move");
    terminal.press("l3").shows("Connect Four, hard");
    Terminal::play("--disk red").shows("How strong");
    Terminal::play("--disk red --level easy").shows("Your move");
}

#[test]
fn a_seed_gives_the_same_game_and_the_same_saved_file_in_both_views() {
    for flags in ["--disk yellow --level hard --seed 5", "--disk red --level perfect --seed 9"] {
        let terminal = Terminal::play(flags);
        let discs = |screen: &Screen| {
            lines(screen)
                .lines()
                .filter(|it| it.starts_with('│'))
                .map(|it| it.matches('●').count())
                .sum::<usize>()
        };
        let opening = usize::from(flags.contains("yellow"));
        for (turn, key) in ["3", "2", "4", "s\r"].into_iter().enumerate() {
            terminal.wait_until("a turn", |it| {
                discs(it) == opening + 2 * turn && lines(it).contains("Your move")
            });
            terminal.press(key);
        }
        terminal.shows("Saved the game to game.txt");
        terminal.folder.feed(&format!("play {flags}"), "3\n2\n4\nsave piped\n").exits(0);
        assert_eq!(terminal.folder.read("game.txt"), terminal.folder.read("piped"));
    }
}

#[test]
fn the_readme_shows_the_screen_with_hints_above_the_columns() {
    let terminal = Terminal::play("--disk red --level hard 444443");
    terminal.shows("Your move").press("h").shows(&blocks("README.md", "text")[0]);
}

#[test]
fn undo_and_redo_take_the_computers_reply_along() {
    let terminal = Terminal::play("--disk red --level expert --seed 1");
    terminal.shows("Your move").press("0").shows("│ ● │ · │ · │(●)│");
    terminal
        .press("u")
        .shows("│ · │ · │ · │ · │ · │ · │ · │\n╰")
        .press("u")
        .shows("nothing to undo");
    terminal.press("r").shows("│ ● │ · │ · │(●)│").press("r").shows("nothing to redo");
}

#[test]
fn a_game_in_progress_is_not_given_up_or_a_file_replaced_without_asking() {
    let mut terminal = Terminal::play("--two-player");
    terminal.folder.write("essay", "words");
    terminal.shows("red's move").press("0");
    for (keys, question) in [
        ("q", "and quit?"),
        ("n", "start a new one?"),
        ("o44\r", "load that one?"),
        ("sessay\r", "Overwrite it?"),
    ] {
        terminal.press(keys).shows(question).press("n").shows("yellow's move").shows("│(●)│ · │");
    }
    assert_eq!(terminal.folder.read("essay"), "words");
    terminal.press("onothing\r").shows("cannot load nothing");
    terminal.press("o3\ry").shows("the last move is in column 2").shows("│ · │ · │(●)│");
    terminal.press("1smine\r").shows("Saved the game to mine").press("q");
    assert!(terminal.ends().0.success() && terminal.folder.read("mine").contains("moves: 2 1\n"));
}

#[test]
fn a_review_marks_slips_and_shows_what_was_better() {
    let terminal = Terminal::play("--two-player 4455667");
    terminal
        .shows("Red won")
        .press("v")
        .shows("Move 4, yellow at column 4, turned a win into a loss");
    terminal.shows("\n          ▼       ?   ▼\n").shows(" · · ?[?]· · ·\n");
    terminal.press(UP).shows("Move 3, red").press(LEFT).shows("Move 2, yellow");
    terminal
        .press(&[DOWN, DOWN, "\r"].concat())
        .shows("yellow's move")
        .shows("│ · │ · │ · │ ● │(●)│ · │ · │\n╰");

    let terminal = Terminal::play("--disk yellow --level easy 4142434");
    terminal
        .shows("The computer won")
        .press(LEFT)
        .shows("Move 6, yellow at column 2, shortened the game most");
    terminal
        .shows("\n         ??   ▼\n")
        .shows("lost from the start")
        .press("\r")
        .shows("Your move")
        .shows("\n              ●\n");
}

#[test]
fn it_fits_26_columns_follows_a_resize_and_needs_no_colour() {
    let terminal = Terminal::start(BINARY, "play --two-player 445", (24, 26), &[("NO_COLOR", "1")]);
    terminal.shows("│ ·  ·  ·  ○  ·  ·  · │\n│ ·  ·  ·  ● (●) ·  · │").shows("? keys");
    let screen =
        terminal.press("?").wait_until("the keys", |screen| lines(screen).contains("v review"));
    let mut cells = (0..24).flat_map(|row| (0..26).map(move |col| (row, col)));
    assert!(cells.all(|(row, col)| screen.cell(row, col).unwrap().fgcolor() == Color::Default));
    assert!((0..24).all(|row| !screen.row_wrapped(row)));
    terminal.drawn.0.lock().unwrap().screen_mut().set_size(24, 60);
    terminal.pty.resize(Size::new(24, 60)).unwrap();
    let screen = terminal.wait_until("walls", |screen| lines(screen).contains("│ ● │(●)│"));
    assert_eq!(lines(&screen).matches('╰').count(), 1);

    Terminal::start(BINARY, "play --two-player --rows 5 --cols 19", (9, 26), &[("NO_COLOR", "1")])
        .shows(" 0123456789012345678\n● It is red's")
        .press("121\r")
        .shows("│·◇··········●······│");
}

#[test]
fn keys_work_while_the_computer_thinks() {
    // The review of this game takes far longer than the test.
    let terminal = Terminal::play("--two-player --rows 9 --cols 12 6767");
    terminal.shows("red's move").press("v").shows("Looking through").press("v").shows("red's move");
    let mut terminal = Terminal::play("--disk yellow --level perfect --rows 9 --cols 12");
    terminal.shows("thinks").press("l").shows("How strong").press("\x03");
    assert_eq!(terminal.ends().0.code(), Some(130));
}

#[test]
fn a_signal_leaves_the_terminal_as_it_was() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut terminal = Terminal::play("--two-player 4");
        terminal.shows("q quit");
        kill_process(Pid::from_child(&terminal.child), signal).unwrap();
        let (status, left) = terminal.ends();
        assert_eq!(status.signal(), Some(signal.as_raw()));
        assert!(left.contains("│(●)│") && !left.contains("q quit"), "{left}");
    }
}

#[test]
fn a_panic_leaves_the_terminal_as_it_was_and_is_reported_below_the_board() {
    const IS_CHILD: &str = "FOURSCAN_TEST_PANICS";
    if std::env::var_os(IS_CHILD).is_some() {
        let mut terminal = fourscan::internals::Terminal::open().unwrap();
        terminal.paint(&["board".to_owned(), "keys".to_owned()], &["board".to_owned()]).unwrap();
        panic!("planted");
    }
    let tests = std::env::current_exe().unwrap();
    let env = [(IS_CHILD, "1"), ("RUST_BACKTRACE", "0")];
    let mut terminal = Terminal::start(
        tests.to_str().unwrap(),
        "screen::a_panic_leaves --nocapture",
        (40, 100),
        &env,
    );
    terminal.shows("1 failed");
    let (_, left) = terminal.ends();
    assert!(
        left.contains("\nboard\n") && left.contains("\nplanted\n") && !left.contains("keys"),
        "{left}"
    );
}

#[test]
fn plain_and_a_dumb_terminal_get_the_transcript() {
    Terminal::play("--plain")
        .shows("Choose a disk color")
        .press("red\r")
        .shows("Drop a red disk at column (0–6):");
    Terminal::start(BINARY, "play", (24, 80), &[("TERM", "dumb")]).shows("Choose a disk color");
}
