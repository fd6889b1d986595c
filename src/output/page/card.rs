//! One row of a report as the page's script reads it: where it is, what it counts as, what is wrong in words, and its
//! board. `script/data.js` has the same types.

use serde::Serialize;

use super::figure::Figure;
use super::replay::Replay;
use super::tag::Tag;
use super::text::{Names, clip, user_text};
use crate::audit::{AnswerRow, AnyRow, GameEnd, PageRow, Row, Share};
use crate::board::{Player, Verdict};
use crate::game::legality::{Legality, Reason};
use crate::input::escape;
use crate::output::explanation::Explanation;
use crate::output::message;
use crate::output::message::{no_answer_for, wrong_labels};
use crate::output::picture::Picture;
use crate::record::review::{MoveVerdict, ReviewedGame, ReviewedMove};
use crate::record::{
    Claim, Finding, Forfeit, ForfeitReason, GameResult, OutputEnd, PrintedAnswer, Problem,
    ReadError, Record, Seat, Seats,
};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Card {
    path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    tags: Vec<Tag>,
    /// Each group that the row counts for, with the tags that hold for that group alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<(String, Vec<Tag>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    kept: Vec<String>,
    /// In the order of their seats: each one's name, and the index of their disc.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[(String, usize); 2]>,
    /// Whether it is one position of a review, with the move that was chosen in it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_choice: bool,
    result: String,
    /// What is wrong, apart from the breaches of the replay.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<String>,
    /// Other facts, each with its heading.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<(String, String)>,
    /// The end of what a program printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    figure: Option<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<Replay>,
}

/// The JSON for `row`. `wording` turns an error into its message.
pub fn card(row: PageRow<'_>, wording: fn(&ReadError) -> String) -> String {
    let mut card = Card { path: user_text(row.path), test: row.test, ..Card::default() };
    let (details, is_flagged) = match row.row {
        AnyRow::Answer(answer) => {
            card.add_answer_row(answer);
            (answer.details, !answer.problems.is_empty())
        }
        AnyRow::Board(board) => {
            card.add_board_row(board, wording);
            (board.details(), board.is_flagged())
        }
        AnyRow::Game(game, board) => {
            card.add_review(game, board, wording);
            (board.details(), board.is_flagged() || game.moves.iter().any(ReviewedMove::is_flagged))
        }
    };
    card.tags.push(if is_flagged { Tag::Flagged } else { Tag::Passed });
    card.tags.extend((is_flagged && row.test.is_some()).then_some(Tag::Failed));
    card.kept.extend(details.iter().flat_map(|it| &it.kept).map(|value| user_text(value)));
    row.group.iter().for_each(|group| card.add_part(group, []));
    let names = details.iter().flat_map(|details| details.players.iter().flatten());
    for name in names.filter(|name| !name.is_empty()) {
        card.add_part(name, []);
    }
    row.shares.iter().for_each(|(group, share)| card.add_part(group, tags_of(share)));
    serde_json::to_string(&card).unwrap_or_default()
}

fn tags_of(share: &Share) -> Vec<Tag> {
    match share {
        Share::Game(GameEnd::Won, _) => vec![Tag::Won],
        Share::Game(GameEnd::Drawn, _) => vec![Tag::Drawn],
        Share::Game(GameEnd::Lost, _) => vec![Tag::Lost],
        Share::Game(GameEnd::Forfeited, _) => vec![Tag::Lost, Tag::Forfeited],
        Share::Game(GameEnd::Undecided, _) => Vec::new(),
        Share::Moves(moves) => [
            (moves.mistakes, Tag::Mistake),
            (moves.blunders, Tag::Blunder),
            (moves.illegal, Tag::Illegal),
            (moves.unread, Tag::Unread),
        ]
        .into_iter()
        .filter_map(|(count, tag)| (count > 0).then_some(tag))
        .collect(),
    }
}

impl Card {
    fn add_part(&mut self, group: &str, tags: impl IntoIterator<Item = Tag>) {
        let name = user_text(group);
        match self.parts.iter_mut().find(|(known, _)| *known == name) {
            Some((_, known)) => known.extend(tags),
            None => self.parts.push((name, Vec::from_iter(tags))),
        }
    }

    fn add_note(&mut self, heading: &str, text: &str) {
        self.notes.push((heading.to_owned(), clip(text)));
    }

    fn add_answer_row(&mut self, row: &AnswerRow<'_>) {
        self.board = row.number;
        self.tags.extend(row.problems.iter().map(Tag::Problem));
        let output = Some(row.output_end).filter(|_| !row.problems.is_empty());
        self.add_answers(row.answers.iter(), row.expected, output);
    }

    /// Sets what a program printed beside what the key `expected`.
    fn add_answers<'a>(
        &mut self,
        answers: impl Iterator<Item = &'a PrintedAnswer>,
        expected: Option<Claim>,
        output: Option<&OutputEnd>,
    ) {
        let as_text = |answer: &PrintedAnswer| match answer {
            PrintedAnswer::Claim(claim) => message::winner(*claim),
            PrintedAnswer::Other(text) => text.to_string(),
        };
        let printed = Vec::from_iter(answers.map(as_text)).join(" and ");
        let printed = if printed.is_empty() { "no answer" } else { &printed };
        self.result = match printed {
            "no answer" => "No answer was found".to_owned(),
            _ => format!("Answered {printed}"),
        };
        if let Some(expected) = expected.map(message::winner) {
            if self.tags.contains(&Tag::Problem(Problem::Mismatch)) {
                self.result += &format!(", but the winner is {expected}");
            }
            self.add_note("Right answer", &expected);
        }
        self.add_note("Given answer", printed);
        self.output = output.map(|end| {
            let lines = end
                .text
                .lines()
                .map(|line| escape::for_terminal(line.replace('\t', "    ").into()));
            format!("{}{}", if end.is_cut { "…" } else { "" }, Vec::from_iter(lines).join("\n"))
        });
    }

    fn add_board_row(&mut self, row: &Row<'_>, wording: fn(&ReadError) -> String) {
        (self.board, self.line) = (row.number, row.line);
        match row.outcome {
            Ok(finding) => self.add_finding(finding, row),
            Err(error) => {
                self.tags.push(Tag::Error);
                if self.add_broken_game(error).is_none() {
                    self.faults.push(clip(&wording(error)));
                }
                row.expected
                    .iter()
                    .for_each(|it| self.add_note("Right answer", &message::winner(*it)));
            }
        }
    }

    /// Draws the game in which an illegal move is the `error`, or returns `None` if that is not the cause.
    fn add_broken_game(&mut self, error: &ReadError) -> Option<()> {
        let game = error.broken_game.as_deref()?;
        let seats = Seats::new(game.discs, Player::A, error.details.as_deref());
        let names = Names::new(game.discs, &seats);
        self.seat_players(&seats, &names);
        let (replay, board) = Replay::of_broken_game(game, &error.fault, &names)?;
        self.result = "No result: the game has an illegal move".to_owned();
        self.figure = Some(Figure::of(&Picture::new(&board, game.discs, game.connect)));
        self.replay = Some(replay);
        Some(())
    }

    fn seat_players(&mut self, seats: &Seats<'_>, names: &Names) {
        let first = Player::A.after(usize::from(seats.seat(Player::A) == Seat::Two));
        self.players =
            Some([first, first.other()].map(|it| (names.of(it).to_owned(), it as usize)));
    }

    fn add_finding(&mut self, finding: &Finding, row: &Row<'_>) {
        let result = GameResult::of(finding, row.record);
        self.tags.push(match result {
            GameResult::Line(Claim::One(disc)) => Tag::Line(disc),
            GameResult::Line(_) => Tag::Conflict,
            GameResult::Full => Tag::Draw,
            GameResult::Unfinished => Tag::Unfinished,
            GameResult::Forfeit(forfeit) => Tag::Forfeit(forfeit.reason),
        });
        self.tags.extend(finding.problems.iter().map(Tag::Problem));
        let Some(record) = row.record else {
            self.result = format!("The winner is {}", message::winner(finding.winner));
            return self
                .add_note("Board", &format!("{}, which is too large to draw", finding.size));
        };
        let (seats, connect) = (record.seats(), record.connect());
        let names = Names::new(record.legend.discs, &seats);
        self.result = match result {
            GameResult::Line(winner @ Claim::One(_)) => {
                format!("{} wins with {connect} in a row", names.winner(winner))
            }
            GameResult::Line(_) => format!("Both players have {connect} in a row"),
            GameResult::Full => "A draw: the board is full".to_owned(),
            GameResult::Unfinished => format!("Unfinished: nobody has {connect} in a row"),
            GameResult::Forfeit(forfeit) => self.describe_forfeit(forfeit, &names),
        };
        self.figure =
            Some(Figure::of(&Picture::of(record, finding.problems.contains(Problem::Floating))));
        self.replay = Replay::of_record(record, &names);
        if self.replay.is_some() || record.players().is_some() {
            self.seat_players(&seats, &names);
        }
        self.add_problems(finding, record, row, &names);
    }

    fn describe_forfeit(&mut self, forfeit: &Forfeit, names: &Names) -> String {
        let why = match forfeit.reason {
            Some(ForfeitReason::Illegal) => "made an illegal move",
            Some(ForfeitReason::Timeout) => "ran out of time",
            Some(ForfeitReason::Error) => "stopped with an error",
            None => "did not play on",
        };
        forfeit.quote.iter().for_each(|quote| self.add_note("The file says", &quote.to_string()));
        match names.player(forfeit.winner) {
            Some(winner) => {
                format!("{} wins by forfeit: {} {why}", names.of(winner), names.of(winner.other()))
            }
            None => format!("{} wins by forfeit", forfeit.winner),
        }
    }

    fn add_problems(&mut self, finding: &Finding, record: &Record, row: &Row<'_>, names: &Names) {
        let why_illegal = match &finding.legality {
            Some(Legality::No(reason)) => Some(*reason),
            _ => None,
        };
        let is_wrong_answer = record.answers().next().is_some()
            && row.expected.is_some_and(|it| it.agrees_with(finding.winner));
        let breaches = self.replay.iter().flat_map(|replay| &replay.breaches);
        let explained = Vec::from_iter(breaches.filter_map(|breach| breach.tag));
        for problem in finding.problems.iter().filter(|it| !explained.contains(&Tag::Problem(*it)))
        {
            let faults = match problem {
                Problem::Floating => vec![Reason::Floating.to_string()],
                Problem::Counts => vec![Reason::Counts.to_string()],
                // The right answer and the given one stand side by side.
                Problem::WrongLabel if is_wrong_answer && record.labels.len() == 1 => Vec::new(),
                Problem::WrongLabel => {
                    wrong_labels(record, finding, &|it| names.winner(it)).collect()
                }
                Problem::NoAnswer if row.expected.is_none() => vec![no_answer_for(record)],
                Problem::Duplicate => Vec::from_iter(row.repeats.map(message::repeats)),
                Problem::PlayAfterWin | Problem::Unreachable => {
                    Vec::from_iter(why_illegal.map(|it| it.to_string()))
                }
                Problem::Mismatch | Problem::NoAnswer | Problem::BadStep => Vec::new(),
            };
            self.faults.extend(faults.iter().map(|fault| clip(fault)));
        }
        match row.expected {
            Some(_)
                if record.answers().next().is_some()
                    || finding.problems.contains(Problem::NoAnswer) =>
            {
                let output =
                    record.details.as_ref().and_then(|details| details.output_end.as_ref());
                self.add_answers(record.answers(), row.expected, output);
            }
            Some(expected) => {
                self.add_note("Right answer", &message::winner(expected));
                self.add_note("On this board", &message::winner(finding.winner));
            }
            None => {}
        }
        // Why a board is not legal has been said, as a fault.
        let analysis = Explanation::new(record, finding).analysis();
        for fact in &analysis[usize::from(why_illegal.is_some())..] {
            self.add_note(fact.heading.trim_end_matches(':'), &fact.words);
        }
    }

    fn add_review(
        &mut self,
        game: &ReviewedGame,
        row: &Row<'_>,
        wording: fn(&ReadError) -> String,
    ) {
        if let (Some(record), [chosen]) =
            (row.record.filter(|it| it.chosen.is_some()), &game.moves[..])
        {
            (self.board, self.line) = (row.number, row.line);
            self.add_choice(record, chosen);
        } else {
            self.add_board_row(row, wording);
            let is_forfeit = row.outcome.is_ok_and(|it| it.verdict == Verdict::Unfinished)
                && row.record.is_some_and(|record| record.forfeit().is_some());
            self.replay.iter_mut().for_each(|replay| replay.add_grades(game, is_forfeit));
            if let Some(ungraded) =
                game.moves.iter().find(|it| matches!(it.verdict, MoveVerdict::Unknown(_)))
            {
                self.add_note("Not graded", &message::why_ungraded(ungraded));
            }
        }
        // The review's report has an illegal move here, and no error.
        self.tags.retain(|tag| *tag != Tag::Error);
    }

    fn add_choice(&mut self, record: &Record, chosen: &ReviewedMove) {
        let seats = record.seats();
        let names = Names::new(record.legend.discs, &seats);
        self.is_choice = true;
        self.seat_players(&seats, &names);
        let mover = chosen.player.map_or("The mover", |player| names.of(player));
        self.result = match chosen.column {
            Some(column) => format!("{mover} chose column {column}"),
            None => format!("{mover} chose no column"),
        };
        let (replay, after) = Replay::of_choice(record, chosen).unzip();
        if chosen.review().is_none() && replay.as_ref().is_none_or(|it| it.breaches.is_empty()) {
            self.faults.push(clip(&message::why_ungraded(chosen)));
        }
        let board = after.as_ref().unwrap_or(&record.board);
        self.figure = Some(Figure::of(&Picture::new(board, record.legend.discs, record.connect())));
        self.replay = replay;
    }
}
