//! Lays the screen out: the score, the board with what stands above its columns, a few words, and the keys.

use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::app::{App, Hint, Mode};
use super::board::{FAINT, Grid, Mark};
use super::dialog::{Dialog, DialogKind};
use super::text::{Line, end_of, wrapped};
use crate::board::storage::Storage;
use crate::board::{Coord, Player, Size, USUAL_CONNECT};
use crate::cli::play::post_mortem::{MoveNote, Review};
use crate::cli::play::seats::{Colour, Seats};
use crate::game::Game;
use crate::solve::Value;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::BrightRed.on_default();

/// A key, and what it does.
type Key = (&'static str, &'static str);

// In each list, the most needed come first.
const IN_GAME: [Key; 10] = [
    ("←→", "aim"),
    ("↓", "drop"),
    ("h", "hint"),
    ("u", "undo"),
    ("r", "redo"),
    ("l", "level"),
    ("s", "save"),
    ("o", "load"),
    ("n", "new"),
    ("q", "quit"),
];
const AFTER_GAME: [Key; 7] = [
    REVIEW,
    ("n", "new"),
    ("q", "quit"),
    ("u", "undo"),
    ("l", "level"),
    ("s", "save"),
    ("o", "load"),
];
const IN_REVIEW: [Key; 5] =
    [("←→", "step"), ("↑↓", "jump"), ("Enter", "replay this move"), ("n", "new"), END];
const REVIEW: Key = ("v", "review");
const END: Key = ("Esc", "end");
const MORE: Key = ("?", "keys");

pub struct Frame {
    pub lines: Vec<String>,
    /// What is left in the scrollback if the game ends now.
    pub parting: Vec<String>,
    /// The lines on which a click drops a disc.
    pub board_lines: Range<usize>,
    grid: Grid,
}

impl Frame {
    pub fn of<S: Storage>(app: &App<S>, room: Size, is_coloured: bool) -> Self {
        let game: Game = app.session.game().stored_as();
        let grid = Grid::fitting(game.rules().size().cols, room.cols, is_coloured);
        let painter = Painter { app, game, grid, width: room.cols };
        let (mut header, mut board) = (painter.header(), painter.board());
        let Words { mut needed, mut more, mut keys } = painter.words();
        let parting = [
            header.clone(),
            painter.resting_board(&painter.game),
            painter.sentence(BOLD, app.session.result()),
        ];

        // In a low window, what is least needed goes first. The board loses its top, and the rest their ends.
        let lines = [&header, &board, &needed, &more, &keys].map(Vec::len);
        let mut surplus = lines.iter().sum::<usize>().saturating_sub(room.rows);
        for part in [&mut header, &mut more] {
            surplus -= part.drain(part.len().saturating_sub(surplus)..).count();
        }
        for part in [&mut board, &mut keys, &mut needed] {
            surplus -= part.drain(..surplus.min(part.len())).count();
        }
        let render = |parts: &[Vec<Line>]| {
            parts.iter().flatten().map(|it| it.render(room.cols, is_coloured)).collect()
        };
        Self {
            board_lines: header.len()..header.len() + board.len(),
            lines: render(&[header, board, needed, more, keys]),
            parting: render(&parting),
            grid,
        }
    }

    pub fn column_at(&self, x: usize) -> Option<usize> {
        self.grid.column_at(x)
    }
}

/// What stands under the board.
struct Words {
    needed: Vec<Line>,
    /// What a low window can do without.
    more: Vec<Line>,
    keys: Vec<Line>,
}

struct Painter<'a, S> {
    app: &'a App<S>,
    game: Game,
    grid: Grid,
    width: usize,
}

impl<S: Storage> Painter<'_, S> {
    fn sentence(&self, style: Style, text: Option<&str>) -> Vec<Line> {
        wrapped(style, text.unwrap_or_default(), self.width)
    }

    fn header(&self) -> Vec<Line> {
        let (session, connect) = (&self.app.session, self.game.rules().connect());
        let title = if connect == USUAL_CONNECT {
            "Connect Four".to_owned()
        } else {
            format!("Connect {connect}")
        };
        let title = match (&self.app.mode, session.seats) {
            (Mode::Opening(_), _) => return vec![Line::styled(BOLD, &title)],
            (_, Seats::TwoPlayers) => title,
            (_, Seats::Against(_)) => format!("{title}, {}", session.level),
        };
        let score = session.score();
        match title.len() + score.len() + 3 <= self.width {
            true => vec![Line::styled(BOLD, &title).and(FAINT, " · ").and(PLAIN, &score)],
            false => [
                self.sentence(BOLD, Some(&title)),
                self.sentence(PLAIN, Some(&score.replace(',', ""))),
            ]
            .concat(),
        }
    }

    /// The board of `game` once every disc has landed.
    fn resting_board(&self, game: &Game) -> Vec<Line> {
        let (winning, last) = (game.winning_cells(), game.last_disc());
        self.grid.board(&game.board(), |at| match winning.contains(&at) {
            true => Mark::Winning,
            false if last == Some(at) => Mark::Last,
            false => Mark::Plain,
        })
    }

    /// The board, under a line for hints and one for the disc that is held.
    fn board(&self) -> Vec<Line> {
        let App { mode, session, hint, aim, .. } = self.app;
        if let Mode::Reviewing(review, plies) = mode {
            let (game, note) =
                (review.game_after(*plies), plies.checked_sub(1).map(|ply| &review.moves[ply]));
            let label = |col| match note {
                Some(note) if game.moves().last() == Some(col) => {
                    Some((BAD.bold(), self.grid.shortened(signs(note))))
                }
                _ => note
                    .filter(|note| note.better.contains(&col))
                    .map(|_| (GOOD.bold(), "▼".to_owned())),
            };
            return [vec![Line::default(), self.grid.labels(label)], self.resting_board(&game)]
                .concat();
        }
        let holder = match session.seats {
            _ if self.game.is_over() || matches!(mode, Mode::Opening(_)) => None,
            Seats::Against(colour) => Some(colour.player()),
            Seats::TwoPlayers => Some(self.game.to_move()),
        };
        let held = self
            .grid
            .labels(|col| holder.filter(|_| col == *aim).map(|it| self.grid.disc(it, Mark::Plain)));
        let hints = self.grid.labels(|col| self.hint_label(hint.as_ref()?, col));
        let board = if self.app.is_falling() {
            self.falling_board()
        } else {
            self.resting_board(&self.game)
        };
        [vec![hints, held], board].concat()
    }

    fn falling_board(&self) -> Vec<Line> {
        let (mut board, in_the_air) = (self.game.board(), &self.game.discs()[self.app.landed..]);
        in_the_air.iter().for_each(|at| board.set(*at, None));
        let falling = Coord { row: self.app.falling_row, col: in_the_air[0].col };
        board.set(falling, Some(Player::A.after(self.app.landed)));
        self.grid.board(&board, |_| Mark::Plain)
    }

    fn hint_label(&self, hint: &Hint, col: usize) -> Option<(Style, String)> {
        let Some((_, ending)) = hint.values.iter().find(|(column, _)| *column == col) else {
            return (col == hint.column).then(|| (GOOD.bold(), "▼".to_owned()));
        };
        let (style, sign) = match ending.value {
            Value::Win => (GOOD, "+"),
            Value::Draw => (PLAIN, "="),
            Value::Loss => (BAD, "-"),
        };
        let whole = ending.moves.map_or(sign.to_owned(), |moves| format!("{sign}{moves}"));
        Some((
            if col == hint.column { style.bold() } else { style },
            self.grid.spaced(&[&whole, sign]),
        ))
    }

    fn words(&self) -> Words {
        let message = self.sentence(PLAIN, self.app.message.as_deref());
        let (needed, more, keys) = match &self.app.mode {
            Mode::Opening(dialog) => {
                ([message, self.dialog(dialog)].concat(), Vec::new(), dialog_keys(dialog))
            }
            Mode::Asking(dialog) => (self.dialog(dialog), Vec::new(), dialog_keys(dialog)),
            Mode::Keys => (self.all_keys(), Vec::new(), Vec::new()),
            Mode::Solving => (
                self.sentence(PLAIN, Some("Looking through the game…")),
                Vec::new(),
                vec![key_line(&[END])],
            ),
            Mode::Reviewing(review, plies) => {
                (Vec::new(), self.review(review, *plies), self.keys(&IN_REVIEW, END))
            }
            Mode::Playing => {
                let has_values = self.app.hint.as_ref().is_some_and(|hint| !hint.values.is_empty());
                let legend = self.sentence(
                    FAINT,
                    has_values.then_some("+ wins and - loses in so many moves, = draws"),
                );
                let keys =
                    self.keys(if self.game.is_over() { &AFTER_GAME } else { &IN_GAME }, MORE);
                (self.turn(), [message, legend].concat(), keys)
            }
        };
        Words { needed, more, keys }
    }

    /// Whose turn it is, or how the game ended.
    fn turn(&self) -> Vec<Line> {
        let (session, mover) = (&self.app.session, self.game.to_move());
        let words = match (session.result(), session.seats) {
            (Some(_), _) if self.app.is_falling() => return vec![Line::default()],
            (Some(result), _) => return self.sentence(BOLD, Some(result)),
            _ if session.is_computers_turn() => "The computer thinks…".to_owned(),
            (None, Seats::Against(_)) => "Your move".to_owned(),
            (None, Seats::TwoPlayers) => format!("It is {}'s move", Colour::of(mover)),
        };
        let (style, disc) = self.grid.disc(mover, Mark::Plain);
        vec![Line::styled(style, &disc).and(PLAIN, " ").and(PLAIN, &words)]
    }

    /// A sign for each move, words about the one that is shown, and the summary.
    fn review(&self, review: &Review, plies: usize) -> Vec<Line> {
        let per_line = (self.width.saturating_sub(1) / 3).max(1);
        // The move that is shown has a bracket on each side, in place of a space.
        let sign = |line: Line, ply: usize| {
            let (style, sign) =
                signs(&review.moves[ply]).first().map_or((FAINT, "·"), |sign| (BAD, *sign));
            let before = if ply + 1 == plies {
                "["
            } else if ply == plies && !ply.is_multiple_of(per_line) {
                ""
            } else {
                " "
            };
            line.and(BOLD, before)
                .and(style, sign)
                .and(BOLD, if ply + 1 == plies { "]" } else { "" })
        };
        let all = Vec::from_iter(0..review.moves.len());
        let strip =
            all.chunks(per_line).map(|plies| plies.iter().copied().fold(Line::default(), sign));
        let words =
            plies.checked_sub(1).map_or("The start.".to_owned(), |ply| review.describe(ply));
        let summary = review.summary();
        [strip.collect(), self.sentence(PLAIN, Some(&words)), self.sentence(BOLD, Some(&summary))]
            .concat()
    }

    fn dialog(&self, Dialog { question, kind }: &Dialog) -> Vec<Line> {
        let mut lines = self.sentence(BOLD, Some(question));
        match kind {
            DialogKind::Menu { choices, chosen } => {
                lines.extend(choices.iter().enumerate().map(|(index, (name, _))| {
                    let (style, pointer) =
                        if index == *chosen { (BOLD, '›') } else { (PLAIN, ' ') };
                    Line::styled(style, &format!("{pointer} {} {name}", index + 1))
                }));
            }
            DialogKind::YesOrNo(_) => {}
            DialogKind::Path { typed, .. } => {
                lines.push(Line::styled(
                    PLAIN,
                    &format!("› {}_", end_of(typed, self.width.saturating_sub(3))),
                ));
            }
        }
        lines
    }

    /// One line with `keys`. If they do not all fit, `instead` takes the place of the rest.
    fn keys(&self, keys: &[Key], instead: Key) -> Vec<Line> {
        let shortened = (0..keys.len()).rev().map(|count| [&keys[..count], &[instead]].concat());
        let mut choices = [keys.to_vec()].into_iter().chain(shortened);
        Vec::from_iter(
            choices.find(|keys| keys_width(keys) <= self.width).map(|keys| key_line(&keys)),
        )
    }

    fn all_keys(&self) -> Vec<Line> {
        let keys = [&IN_GAME[..], &[REVIEW]].concat();
        let per_line = (self.width / keys_width(&[REVIEW, ("", "")])).max(1);
        let others =
            self.sentence(FAINT, Some("Enter, Space, a column's digit and a click drop too."));
        keys.chunks(per_line).map(key_line).chain(others).collect()
    }
}

fn dialog_keys(dialog: &Dialog) -> Vec<Line> {
    vec![key_line(match dialog.kind {
        DialogKind::Menu { .. } => &[("↑↓", "choose"), ("Enter", "accept")],
        DialogKind::YesOrNo(_) => &[("y", "yes"), ("n", "no")],
        DialogKind::Path { .. } => &[("Enter", "accept"), ("Esc", "back")],
    })]
}

const KEY_GAP: &str = "  ";

fn keys_width(keys: &[Key]) -> usize {
    let widths = keys.iter().map(|(key, action)| key.chars().count() + 1 + action.len());
    widths.sum::<usize>() + KEY_GAP.len() * keys.len().saturating_sub(1)
}

fn key_line(keys: &[Key]) -> Line {
    keys.iter().enumerate().fold(Line::default(), |line, (index, (key, action))| {
        let gap = if index == 0 { "" } else { KEY_GAP };
        line.and(PLAIN, gap).and(BOLD, key).and(FAINT, &format!(" {action}"))
    })
}

/// The sign of a blunder or of another slip, as in chess, and then a shorter one. A sound move has none.
fn signs(note: &MoveNote) -> &'static [&'static str] {
    match note {
        MoveNote { blunder: Some(_), .. } => &["??", "?"],
        _ if note.is_slip() => &["?"],
        _ => &[],
    }
}
