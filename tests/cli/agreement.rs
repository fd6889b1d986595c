//! The same games, labels, rules and flags give the same rows in every container and every encoding.

use fourscan::internals::{Options, careful_rows, chunked_rows};
use fourscan::{Game, Player, Rules, Size};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::support::{Folder, seeded};

const COLUMNS: &str =
    "rows cols discs winner status win_row win_col win_direction problems claimed id";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    Table,
    BareTable,
    Json,
    JsonLines,
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Encoding {
    String,
    Rows,
    NestedList,
    FlatList,
    FieldPerCell,
    Planes,
    Moves,
}

const CONTAINERS: [Container; 5] =
    [Container::Table, Container::BareTable, Container::Json, Container::JsonLines, Container::Log];
const ENCODINGS: [Encoding; 7] = [
    Encoding::String,
    Encoding::Rows,
    Encoding::NestedList,
    Encoding::FlatList,
    Encoding::FieldPerCell,
    Encoding::Planes,
    Encoding::Moves,
];

/// A game that was played in these columns, as far as they were legal, and what its file says of it.
struct Sample {
    game: Game,
    label: &'static str,
}

impl Sample {
    fn new(rules: Rules, columns: &[Index], label: &'static str) -> Self {
        let mut game = Game::new(rules);
        columns.iter().for_each(|column| _ = game.play(column.index(rules.size().cols)));
        Self { game, label }
    }

    fn rows(&self, digit: impl Fn(Option<Player>) -> char) -> Vec<Vec<String>> {
        let board = self.game.board();
        let cells: Vec<_> =
            board.size().coords().map(|at| digit(board.get(at)).to_string()).collect();
        cells.chunks(board.size().cols).map(<[_]>::to_vec).collect()
    }

    fn position(&self, encoding: Encoding) -> String {
        let rows = self.rows(|cell| cell.map_or('0', |player| ['1', '2'][player]));
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        let nested = |rows: Vec<Vec<String>>| list(rows.into_iter().map(list).collect());
        match encoding {
            Encoding::String => rows.concat().concat(),
            Encoding::Rows => rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/"),
            Encoding::NestedList => nested(rows),
            Encoding::FlatList => list(rows.concat()),
            Encoding::FieldPerCell => rows.concat().join(","),
            Encoding::Planes => list(
                Player::BOTH
                    .map(|player| {
                        nested(self.rows(|cell| if cell == Some(player) { '1' } else { '0' }))
                    })
                    .into(),
            ),
            Encoding::Moves => self.game.moves().map(|column| (column + 1).to_string()).collect(),
        }
    }

    /// The winner and the problems, by the rules alone.
    fn expected(&self) -> String {
        let winner = self.game.verdict().winner().map_or("-", |player| ["1", "2"][player]);
        let is_right = self.label.is_empty()
            || self.label == winner
            || (winner == "-" && ["0", "draw"].contains(&self.label));
        format!("{winner}{}", if is_right { "" } else { " wrong-label" })
    }
}

/// The text of a file, and the flags that name its fields. `None` if the container cannot hold the encoding.
fn write(samples: &[Sample], container: Container, encoding: Encoding) -> Option<(String, String)> {
    let (role, cells) = (
        if encoding == Encoding::Moves { "moves" } else { "board" },
        samples[0].game.board().size().cells(),
    );
    let is_spread = encoding == Encoding::FieldPerCell;
    let record = |(id, sample): (usize, &Sample)| {
        let (position, label) = (sample.position(encoding), sample.label);
        let is_list = position.starts_with('[');
        match container {
            Container::Table | Container::BareTable if is_list => {
                format!("g{id},\"{position}\",{label}")
            }
            Container::Table | Container::BareTable => format!("g{id},{position},{label}"),
            Container::Log => {
                format!("12:00 game g{id} reached <{position}> with result <{label}>")
            }
            _ if is_list => {
                format!(r#"{{"id": "g{id}", "{role}": {position}, "winner": "{label}"}}"#)
            }
            _ => format!(r#"{{"id": "g{id}", "{role}": "{position}", "winner": "{label}"}}"#),
        }
    };
    let records: Vec<_> = samples.iter().enumerate().map(record).collect();
    let (lines, by_name) = (
        records.join("\n") + "\n",
        format!("--field {role}={role} --field winner=winner --keep id"),
    );
    Some(match container {
        Container::Table if is_spread => {
            let names: String = (1..=cells).map(|cell| format!("c{cell},")).collect();
            (
                format!("id,{names}winner\n{lines}"),
                format!("--field board=c1..c{cells} --field winner=winner --keep id"),
            )
        }
        Container::Table => (format!("id,{role},winner\n{lines}"), by_name),
        Container::BareTable if is_spread => {
            (lines, format!("--field board=2..{} --field winner={} --keep 1", cells + 1, cells + 2))
        }
        Container::BareTable => (lines, format!("--field {role}=2 --field winner=3 --keep 1")),
        _ if is_spread => return None,
        Container::Json => (format!("[\n{}\n]\n", records.join(",\n")), by_name),
        Container::JsonLines => (lines, by_name),
        Container::Log => (
            lines,
            format!(
                r"--match 'game (?<id>\w+) reached <(?<{role}>.*)> with result <(?<winner>.*)>' --keep id"
            ),
        ),
    })
}

fn every_form(samples: &[Sample]) -> impl Iterator<Item = (Container, String, String)> {
    let forms = CONTAINERS
        .into_iter()
        .flat_map(|container| ENCODINGS.map(|encoding| (container, encoding)));
    forms.filter_map(|(container, encoding)| {
        write(samples, container, encoding).map(|(text, flags)| (container, text, flags))
    })
}

fn games(
    moves: std::ops::Range<usize>,
    count: std::ops::Range<usize>,
) -> impl Strategy<Value = Vec<(Vec<Index>, &'static str)>> {
    let labels = select(&["", "1", "2", "0", "-", "draw", "Ann"][..]);
    prop::collection::vec((prop::collection::vec(any::<Index>(), moves), labels), count)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn named_roles_give_the_same_rows_in_every_form(
        games in games(2..60, 1..14),
        (rows, cols) in select(&[(6, 7), (5, 6), (7, 9), (4, 4)][..]),
        connect in 3..=4usize,
        flags in subsequence(&["--legal", "--flagged", "--no-labels", "--last"][..], 0..3),
    ) {
        let rules = Rules::new(Size { rows, cols }, connect).unwrap();
        let samples: Vec<_> = games.iter().map(|(columns, label)| Sample::new(rules, columns, label)).collect();
        let (folder, mut reference) = (Folder::new(), None);
        for (container, text, roles) in every_form(&samples) {
            folder.write("in", &text);
            let common = format!("--rows {rows} --cols {cols} --connect {connect} --symbols 0,1,2 --moves-from 1 --columns +claimed");
            let run = folder.typed(&format!("audit in {roles} {common} {}", flags.join(" ")));
            let found = run.pick(&COLUMNS.replace(" id", if container == Container::BareTable { " 1" } else { " id" }));
            prop_assert_eq!(&found, reference.get_or_insert_with(|| found.clone()), "{}\n{}", roles, text);
            if flags.iter().all(|flag| *flag == "--legal") {
                prop_assert_eq!(run.pick("winner problems"), samples.iter().map(Sample::expected).collect::<Vec<_>>(), "{}", text);
            }
        }
    }

    #[test]
    fn grids_move_lists_and_stated_rules_agree_with_the_other_containers(
        games in games(12..60, 2..8),
        (rows, cols) in select(&[(6, 7), (5, 6), (7, 9)][..]),
        connect in 3..=5usize,
    ) {
        let rules = Rules::new(Size { rows, cols }, connect).unwrap();
        let samples: Vec<_> = games.iter().map(|(columns, _)| Sample::new(rules, columns, "")).collect();
        let each = |encoding, write: &dyn Fn(String) -> String| -> String {
            samples.iter().map(|sample| write(sample.position(encoding))).collect()
        };
        let folder = Folder::new();
        let findings = |text: &str, flags: &str| {
            folder.write("in", text);
            folder.typed(&format!("audit in {flags}")).pick("rows cols discs winner win_row win_col problems")
        };
        let given = format!("--rows {rows} --cols {cols} --connect {connect} --moves-from 1");
        let reference = findings(&each(Encoding::Moves, &|moves| moves + "\n"), &format!("--format moves {given}"));
        prop_assert_eq!(reference.len(), samples.len());
        let note = format!("connect: {connect}\n");
        for (text, flags) in [
            (note.clone() + &each(Encoding::Rows, &|board| board.replace('/', "\n") + "\n\n"), ""),
            (note + &each(Encoding::NestedList, &|board| format!("check({board})\n")), ""),
            (each(Encoding::FlatList, &|board| format!("{{\"rows\": {rows}, \"columns\": {cols}, \"inarow\": {connect}, \"board\": {board}}}\n")), ""),
            ("rows,columns,inarow,board\n".to_owned() + &each(Encoding::String, &|board| format!("{rows},{cols},{connect},{board}\n")), ""),
            ("rows,cols,connect,moves\n".to_owned() + &each(Encoding::Moves, &|moves| format!("{rows},{cols},{connect},{moves}\n")), "--moves-from 1"),
            (each(Encoding::Moves, &|moves| format!("{{\"h\": {rows}, \"w\": {cols}, \"k\": {connect}, \"moves\": \"{moves}\"}}\n")), "--field rows=h --field cols=w --field connect=k"),
            (each(Encoding::Moves, &|moves| format!("{rows}x{cols}/{connect} {moves}\n")), r"--match '(?<rows>\d)x(?<cols>\d)/(?<connect>\d) (?<moves>\d+)'"),
        ] {
            prop_assert_eq!(&findings(&text, flags), &reference, "{}", text);
        }
    }

    #[test]
    fn guessed_roles_give_the_rows_that_named_ones_do(games in games(30..60, 6..14)) {
        let rules = Rules::default();
        let mut samples: Vec<_> = games.iter().map(|(columns, _)| Sample::new(rules, columns, "")).collect();
        for sample in &mut samples {
            sample.label = sample.game.verdict().winner().map_or("0", |player| ["1", "2"][player]);
        }
        samples[0].label = if samples[0].label == "1" { "2" } else { "1" };
        let folder = Folder::new();
        for (container, text, _) in every_form(&samples) {
            folder.write("in", &text);
            // Only a name makes a field the winner.
            let has_names = !matches!(container, Container::BareTable | Container::Log);
            let columns = if has_names { "winner problems" } else { "winner" };
            let expected = samples.iter().map(|sample| if has_names { sample.expected() } else { sample.expected()[..1].to_owned() });
            prop_assert_eq!(folder.run("audit in").pick(columns), expected.collect::<Vec<_>>(), "{}", text);
        }
    }

    #[test]
    fn templates_and_chunks_change_no_row_of_a_damaged_file(
        games in games(8..60, 20..30),
        damage in prop::collection::vec((any::<Index>(), select(&b"01 ,\"\n\r#{}[]x-"[..])), 0..6),
        chunk_bytes in 1..2000usize,
    ) {
        let samples: Vec<_> = games.iter().map(|(columns, label)| Sample::new(Rules::default(), columns, label)).collect();
        for (_, text, _) in every_form(&samples) {
            let mut bytes = text.into_bytes();
            damage.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
            let options = Options { keep: vec!["id".to_owned()], ..Options::default() };
            prop_assert_eq!(chunked_rows(&bytes, &options, false, chunk_bytes), careful_rows(&bytes, &options, false), "{}", bytes.escape_ascii());
        }
    }
}
