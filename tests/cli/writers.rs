//! Writing boards in the forms that people use.

use fourscan::internals::Rng;
use fourscan::{Board, Coord, Player};

/// The empty cell and the two discs.
pub type Symbols = [&'static str; 3];

type Cells = Vec<Vec<&'static str>>;

const LETTERS: &[Symbols] = &[
    [".", "R", "G"],
    [".", "x", "o"],
    ["-", "X", "O"],
    ["_", "r", "y"],
    ["*", "R", "B"],
    ["·", "●", "○"],
];
const DIGITS: &[Symbols] = &[["0", "1", "2"]];
const SINGLE: &[Symbols] =
    &[[".", "R", "Y"], ["-", "X", "O"], ["0", "1", "2"], ["_", "x", "o"], ["⚪", "🔴", "🟡"]];
const NUMBERS: &[Symbols] =
    &[["0", "1", "2"], ["0", "1", "-1"], ["0.0", "1.0", "-1.0"], ["0.", "1.", "2."]];
const BLANKS: &[Symbols] = &[[" ", "R", "Y"], [" ", "●", "○"], [".", "X", "O"], ["0", "1", "2"]];
const FIELDS: &[Symbols] =
    &[["", "R", "Y"], ["0", "1", "2"], ["0", "1", "-1"], [".", "X", "O"], ["", "red", "yellow"]];
const WORDS: &[Symbols] =
    &[["None", "'X'", "'O'"], ["' '", "'X'", "'O'"], ["0", "1", "2"], ["'.'", "'R'", "'G'"]];

pub fn cells(board: &Board, symbols: Symbols) -> Cells {
    let symbol = |at| {
        board
            .get(at)
            .map_or(symbols[0], |player| if player == Player::A { symbols[1] } else { symbols[2] })
    };
    (0..board.size().rows)
        .map(|row| (0..board.size().cols).map(|col| symbol(Coord { row, col })).collect())
        .collect()
}

/// A way to draw a board as lines of text.
pub struct GridForm {
    pub name: &'static str,
    pub symbols: &'static [Symbols],
    /// Before, between and after the cells of a row. `{n}` stands for a row label.
    row: [&'static str; 3],
    /// The lines around the rows.
    dress: fn(Vec<String>, usize) -> Vec<Line>,
}

pub enum Line {
    Row(String),
    Other(String),
}

impl GridForm {
    pub fn lines(&self, board: &Board, symbols: Symbols) -> Vec<Line> {
        let ([before, between, after], size) = (self.row, board.size());
        let row = |(index, row): (usize, Vec<_>)| {
            let text = format!("{before}{}{after}", row.join(between));
            text.replace("{n}", &index.to_string())
                .replace("{down}", &(size.rows - index).to_string())
        };
        (self.dress)(cells(board, symbols).into_iter().enumerate().map(row).collect(), size.cols)
    }
}

pub fn text(lines: &[Line]) -> String {
    lines.iter().map(|(Line::Row(text) | Line::Other(text))| format!("{text}\n")).collect()
}

fn around(above: &[&str], rows: Vec<String>, below: &[&str]) -> Vec<Line> {
    let others =
        |lines: &[&str]| lines.iter().map(|line| Line::Other(line.to_string())).collect::<Vec<_>>();
    others(above).into_iter().chain(rows.into_iter().map(Line::Row)).chain(others(below)).collect()
}

fn bare(rows: Vec<String>, _: usize) -> Vec<Line> {
    around(&[], rows, &[])
}

fn ruled(rows: Vec<String>, rule: &str) -> Vec<Line> {
    around(&[rule], vec![], &[])
        .into_iter()
        .chain(rows.into_iter().flat_map(|row| around(&[], vec![row], &[rule])))
        .collect()
}

fn listed(mut rows: Vec<String>, open: &str, close: &str) -> Vec<Line> {
    let last = rows.len() - 1;
    rows[0] = format!("{open}{}", rows[0].trim_start());
    rows[last] = format!("{}{close}", rows[last].trim_end_matches(','));
    bare(rows, 0)
}

fn numbers(from: usize, cols: usize, between: &str) -> String {
    (from..from + cols)
        .map(|col| (if between.is_empty() { col % 10 } else { col }).to_string())
        .collect::<Vec<_>>()
        .join(between)
}

const fn form(
    name: &'static str,
    symbols: &'static [Symbols],
    row: [&'static str; 3],
    dress: fn(Vec<String>, usize) -> Vec<Line>,
) -> GridForm {
    GridForm { name, symbols, row, dress }
}

#[rustfmt::skip]
pub const GRID_FORMS: &[GridForm] = &[
    form("adjacent", LETTERS, ["", "", ""], bare),
    form("digits", DIGITS, ["", "", ""], bare),
    form("indented", SINGLE, ["    ", "", " "], bare),
    form("spaced", SINGLE, ["", " ", " "], bare),
    form("spaced numbers", NUMBERS, [" ", "  ", ""], bare),
    form("commas", FIELDS, ["", ",", ""], bare),
    form("commas and spaces", NUMBERS, ["", ", ", ""], bare),
    form("closing commas", NUMBERS, ["", ",", ","], bare),
    form("semicolons", FIELDS, ["", ";", ""], bare),
    form("tabs", FIELDS, ["", "\t", ""], bare),
    form("quoted fields", FIELDS, ["\"", "\",\"", "\""], bare),
    form("quoted rows", SINGLE, ["\"", "", "\","], bare),
    form("bars", BLANKS, ["|", "|", "|"], |rows, cols| around(&[], rows, &[&"-".repeat(2 * cols + 1)])),
    form("doubled bars", BLANKS, ["| ", " || ", " |"], bare),
    form("java", BLANKS, ["[", ", ", "]"], bare),
    form("inner bars", SINGLE, ["", " | ", ""], bare),
    form("frame", SINGLE, ["| ", " ", " |"], |rows, cols| {
        let rule = format!("+{}+", "-".repeat(2 * cols + 1));
        around(&[&rule], rows, &[&rule, &format!("  {}", numbers(1, cols, " "))])
    }),
    form("tight frame", SINGLE, ["|", "", "|"], |rows, cols| around(&[], rows, &[&"=".repeat(cols + 2)])),
    form("boxes", BLANKS, ["| ", " | ", " |"], |rows, cols| ruled(rows, &format!("+{}", "---+".repeat(cols)))),
    form("dashed boxes", BLANKS, ["| ", " | ", " |"], |rows, cols| ruled(rows, &"-".repeat(4 * cols + 1))),
    form("drawn boxes", BLANKS, ["│ ", " │ ", " │"], |rows, cols| ruled(rows, &format!("├{}───┤", "───┼".repeat(cols - 1)))),
    form("brackets", BLANKS, ["[", "][", "]"], bare),
    form("markdown", BLANKS, ["| ", " | ", " |"], |rows, cols| {
        around(&[&format!("| {} |", numbers(1, cols, " | ")), &format!("|{}", "---|".repeat(cols))], rows, &[])
    }),
    form("double spaced", SINGLE, ["", " ", ""], |rows, _| ruled(rows, "")),
    form("row labels", SINGLE, ["{down} ", " ", ""], |rows, cols| around(&[], rows, &[&format!("  {}", numbers(1, cols, " "))])),
    form("labels and adjacent", SINGLE, ["{n}: ", "", ""], bare),
    form("labels and bars", BLANKS, ["{n} |", "|", "|"], |rows, cols| around(&[&format!("   {}", numbers(0, cols, " "))], rows, &[])),
    form("data frame", FIELDS, ["{n},", ",", ""], |rows, cols| around(&[&format!(",{}", numbers(0, cols, ","))], rows, &[])),
    form("printed frame", NUMBERS, ["{n}  ", "  ", ""], |rows, cols| around(&[&format!("   {}", numbers(0, cols, "  "))], rows, &[])),
    form("named columns", FIELDS, ["", ",", ""], |rows, cols| around(&[&format!("col{}", numbers(1, cols, ",col"))], rows, &[])),
    form("numpy", NUMBERS, [" [", " ", "]"], |rows, _| listed(rows, "[", "]")),
    form("numpy repr", NUMBERS, ["       [", ", ", "],"], |rows, _| listed(rows, "array([", "], dtype=int8)")),
    form("printed rows", WORDS, ["[", ", ", "]"], bare),
    form("python", WORDS, ["    [", ", ", "],"], |rows, _| around(&["board = ["], rows, &["]"])),
    form("python strings", LETTERS, ["         '", "", "',"], |rows, _| listed(rows, "board = [", "]")),
    form("c array", DIGITS, ["  {", ", ", "},"], |rows, _| around(&["int board[ROWS][COLS] = {"], rows, &["};"])),
    form("titled", SINGLE, ["", "", ""], |rows, _| around(&["Final position", "=============="], rows, &["Player 2 to move"])),
    form("commented", SINGLE, ["", " ", ""], |rows, _| around(&["# game"], rows, &[])),
    form("size header", SINGLE, ["", "", ""], |rows, cols| around(&[&format!("{} {cols}", rows.len())], rows, &[])),
    form("transcript", SINGLE, ["", "", ""], |rows, cols| around(&[&numbers(0, cols, "")], rows, &["Player X, enter move > 3"])),
    form("coloured", BLANKS, ["\x1b[34m|\x1b[0m", "\x1b[1;34m|\x1b[m", "\x1b[34m|\x1b[0m"], bare),
];

/// A way to write a whole file of standard boards. It gets the moves too.
pub struct RecordForm {
    pub name: &'static str,
    pub symbols: Symbols,
    /// Before, between and after the records.
    pub file: [&'static str; 3],
    pub record: fn(&Cells, &[usize]) -> String,
}

fn columns(moves: &[usize], from: usize, between: &str) -> String {
    moves.iter().map(|col| (col + from).to_string()).collect::<Vec<_>>().join(between)
}

fn nested<'a>(rows: impl Iterator<Item = &'a Vec<&'static str>>, between: &str) -> String {
    format!(
        "[{}]",
        rows.map(|row| format!("[{}]", row.join(", "))).collect::<Vec<_>>().join(between)
    )
}

fn by_column(cells: &Cells) -> Vec<&'static str> {
    (0..cells[0].len()).flat_map(|col| cells.iter().rev().map(move |row| row[col])).collect()
}

fn strings(cells: &Cells) -> String {
    format!("{:?}", cells.iter().map(|row| row.concat()).collect::<Vec<_>>())
}

const POSITIONS: &str = "pos_01,pos_02,pos_03,pos_04,pos_05,pos_06,pos_07,pos_08,pos_09,pos_10,pos_11,pos_12,pos_13,pos_14,\
pos_15,pos_16,pos_17,pos_18,pos_19,pos_20,pos_21,pos_22,pos_23,pos_24,pos_25,pos_26,pos_27,pos_28,pos_29,pos_30,pos_31,\
pos_32,pos_33,pos_34,pos_35,pos_36,pos_37,pos_38,pos_39,pos_40,pos_41,pos_42,winner\n";

const LINES: [&str; 3] = ["", "\n", "\n"];
const LIST: [&str; 3] = ["[\n", ",\n", "\n]\n"];

#[rustfmt::skip]
pub const RECORD_FORMS: &[RecordForm] = &[
    RecordForm { name: "moves", symbols: DIGITS[0], file: LINES, record: |_, moves| columns(moves, 1, "") },
    RecordForm { name: "scored moves", symbols: DIGITS[0], file: LINES, record: |_, moves| columns(moves, 1, "") + " 0" },
    RecordForm { name: "moves as CSV", symbols: DIGITS[0], file: ["moves,score\n", "\n", ""], record: |_, moves| columns(moves, 1, "") + ",-3" },
    RecordForm { name: "separated moves", symbols: DIGITS[0], file: LINES, record: |_, moves| columns(moves, 1, " ") },
    RecordForm { name: "listed moves", symbols: DIGITS[0], file: LINES, record: |_, moves| format!("[{}]", columns(moves, 1, ", ")) },
    RecordForm { name: "uci", symbols: ["b", "x", "o"], file: LINES, record: |cells, _| by_column(cells).join(",") + ",loss" },
    RecordForm { name: "positions", symbols: NUMBERS[2], file: [POSITIONS, "\n", "\n"], record: |cells, _| cells.concat().join(",") + "," },
    RecordForm { name: "bare table", symbols: DIGITS[0], file: LINES, record: |cells, _| cells.concat().join(";") },
    RecordForm { name: "board per line", symbols: LETTERS[0], file: LINES, record: |cells, _| cells.concat().concat() },
    RecordForm { name: "slashes", symbols: LETTERS[0], file: LINES, record: |cells, _| cells.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/") },
    RecordForm { name: "assigned list", symbols: WORDS[0], file: LINES, record: |cells, _| format!("board = {}", nested(cells.iter(), ", ")) },
    RecordForm { name: "printed list", symbols: WORDS[1], file: LINES, record: |cells, _| nested(cells.iter(), ", ") },
    RecordForm { name: "json strings", symbols: LETTERS[1], file: LINES, record: |cells, _| strings(cells) },
    RecordForm { name: "json list of strings", symbols: DIGITS[0], file: LIST, record: |cells, _| strings(cells) },
    RecordForm { name: "json nested", symbols: ["null", "\"R\"", "\"Y\""], file: LIST, record: |cells, _| nested(cells.iter(), ",\n") },
    RecordForm { name: "json flat", symbols: NUMBERS[1], file: LINES, record: |cells, _| format!("[{}]", cells.concat().join(",")) },
    RecordForm { name: "json keyed", symbols: DIGITS[0], file: LIST, record: |cells, _| format!("{{\"id\": 7,\n \"Board\": {}}}", nested(cells.iter(), ",")) },
    RecordForm { name: "open spiel", symbols: ["\".\"", "\"x\"", "\"o\""], file: LINES, record: |cells, _| {
        format!("{{\"board\": {}, \"current_player\": \"x\", \"is_terminal\": false}}", nested(cells.iter().rev(), ","))
    } },
    RecordForm { name: "connectx", symbols: DIGITS[0], file: ["{\"steps\": [", ",", "], \"configuration\": {\"rows\": 6}}"], record: |cells, _| {
        format!("[{{\"observation\": {{\"board\": [{}]}}}}, {{\"observation\": {{}}}}]", cells.concat().join(","))
    } },
];

/// Saves text with a random line end, encoding and packing.
pub fn encode(text: &str, rng: &mut Rng) -> Vec<u8> {
    let text = text.replace('\n', rng.pick(&["\n", "\n", "\r\n", "\r", "\r\r\n"]).unwrap());
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let bytes = match rng.below(8) {
        0 => format!("\u{feff}{text}").into_bytes(),
        1 => units().flat_map(u16::to_le_bytes).collect(),
        2 => units().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    if rng.chance(15) { crate::support::gzip(bytes) } else { bytes }
}

/// The parts of a drawing that programs combine freely: before, between and after the cells of a row.
const ROWS: &[[&str; 3]] = &[
    ["", "", ""],
    ["", " ", ""],
    ["  ", "  ", " "],
    ["", ",", ""],
    ["", ";", ""],
    ["", "\t", ""],
    ["", ":", ""],
    ["", " | ", ""],
    ["|", "|", "|"],
    ["| ", " | ", " |"],
    ["| ", " ", " |"],
    ["|", "", "|"],
    ["|| ", " ", " ||"],
    ["[", "][", "]"],
    ["(", ") (", ")"],
];
const CAPTIONS: &[&str] = &[
    "",
    "Game {}",
    "Board {}:",
    "{}.",
    "{})",
    "#{}",
    "=== {} ===",
    "Case #{}:",
    "Round {}, table 4",
    "alice vs bob",
];
const NOTES: &[&str] = &[
    "",
    "",
    "OK",
    "Player X to move",
    "Red wins!",
    "Your move: 3",
    "Score: 3 - 1",
    "2024-01-05",
    "Time: 0.12 s",
    "eval=-12 depth=8",
];

/// `boards` in a random combination of layout, symbols, labels, rulers, rules, captions and notes.
pub fn mixture(boards: &[Board], rng: &mut Rng) -> (Vec<Line>, Symbols) {
    let row @ [before, between, _] = rng.pick(ROWS).unwrap();
    let is_wide = !between.is_empty() && rng.chance(25);
    let narrow = [SINGLE, LETTERS, &[[".", "1", "2"]]].concat();
    let symbols = rng.pick(if is_wide { &NUMBERS[..3] } else { &narrow }).unwrap();
    let has_spaces = !between.contains([',', ';', '\t']);
    let (has_labels, has_ruler) =
        (has_spaces && rng.chance(30), has_spaces && !is_wide && rng.chance(30));
    let has_rule = row[2].contains('|') && rng.chance(50);
    let caption = rng.pick(CAPTIONS).unwrap();
    let note = |rng: &mut Rng| {
        rng.pick(NOTES).filter(|note| !note.is_empty()).map(|note| Line::Other(note.to_owned()))
    };

    let mut lines: Vec<_> = (0..rng.pick(&[0, 0, 2, 40]).unwrap())
        .map(|index| Line::Other(format!("Note {index} on the tournament")))
        .collect();
    for (board, number) in boards.iter().zip(1..) {
        lines.extend([String::new(), caption.replace("{}", &number.to_string())].map(Line::Other));
        let mut rows = form("", &[], row, bare).lines(board, symbols);
        let width = text(&rows[..1]).trim_end().chars().count();
        for (index, row) in rows.iter_mut().enumerate().filter(|_| has_labels) {
            let (Line::Row(text) | Line::Other(text)) = row;
            text.insert_str(0, &format!("{} ", index % 10));
        }
        lines.extend(rows);
        let margin = " ".repeat(2 * usize::from(has_labels));
        lines.extend(has_rule.then(|| Line::Other(format!("{margin}{}", "=".repeat(width)))));
        let ruler = numbers(0, board.size().cols, &" ".repeat(between.len()));
        lines.extend(
            has_ruler.then(|| Line::Other(format!("{margin}{}{ruler}", " ".repeat(before.len())))),
        );
        lines.extend(note(rng));
    }
    (lines, symbols)
}
