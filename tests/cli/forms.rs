//! Random boards, written in every form, give the findings of the boards themselves.

use std::collections::BTreeMap;

use fourscan::internals::{Options, Rng, careful_rows, chunked_rows, first_lines, random_game};
use fourscan::{Board, Player, Size};
use proptest::prelude::*;

use crate::support::{Folder, pick, seeded};
use crate::writers::{GRID_FORMS, Line, RECORD_FORMS, Symbols, cells, encode, mixture, text};

const FINDING: &str = "rows cols discs winner status win_row win_col win_direction problems";

/// The finding for a played board, by the plain search.
fn expected(board: &Board, symbols: Symbols) -> String {
    let size = board.size();
    let discs = size.coords().filter(|at| board.get(*at).is_some()).count();
    let lines = first_lines(board, 4);
    let verdict = match Player::BOTH
        .into_iter()
        .zip(&symbols[1..])
        .find_map(|(player, symbol)| Some((lines[player]?, symbol)))
    {
        Some((line, symbol)) => {
            let symbol = symbol.trim_matches(['"', '\'']).split('.').next().unwrap().to_uppercase();
            format!("{symbol} win {} {} {}", line.start.row, line.start.col, line.direction)
        }
        None => format!("- {}", if discs == size.cells() { "draw" } else { "unfinished" }),
    };
    format!("{} {} {discs} {verdict}", size.rows, size.cols)
}

fn random_size(rng: &mut Rng) -> Size {
    if rng.chance(60) {
        Size::STANDARD
    } else {
        Size { rows: 5 + rng.below(8), cols: 4 + rng.below(8) }
    }
}

struct Sample {
    label: String,
    text: String,
    expected: Vec<String>,
}

/// Audits each sample as a file, and describes those whose findings `accept` turns down.
fn failures(
    samples: &[Sample],
    rng: &mut Rng,
    accept: impl Fn(&Sample, &[String]) -> bool,
) -> String {
    let folder = Folder::new();
    samples
        .iter()
        .enumerate()
        .for_each(|(index, sample)| folder.write(index.to_string(), encode(&sample.text, rng)));
    let mut found = BTreeMap::<usize, Vec<_>>::new();
    for row in folder.run("audit").rows() {
        let finding = if row["status"] == "error" {
            format!("error: {}", row["message"])
        } else {
            pick(&row, FINDING)
        };
        found.entry(row["path"][2..].parse().unwrap()).or_default().push(finding);
    }
    assert_eq!(found.len(), samples.len());
    let failed =
        samples.iter().zip(found.values()).filter(|(sample, found)| !accept(sample, found));
    failed
        .map(|(sample, found)| {
            format!(
                "## {}\n{}\nwanted {:?}\nfound  {found:?}\n",
                sample.label, sample.text, sample.expected
            )
        })
        .collect()
}

/// Cuts a row short, or puts a stray character in it.
fn damage(row: &str, rng: &mut Rng) -> String {
    let mut chars: Vec<_> = row.chars().collect();
    let place = rng.below(chars.len());
    let last_delimiter =
        chars.iter().rposition(|c| matches!(c, ',' | ';' | '\t')).unwrap_or(chars.len());
    let stray = rng.pick(&['?', '!', '#', 'Z', '7', '%', ':', '\0']).unwrap();
    match rng.below(3) {
        // Losing only the last field's text leaves a sound row with a blank cell.
        0 => chars.truncate(
            place
                .max(
                    row.rfind('[')
                        .filter(|_| !row.contains("]["))
                        .unwrap_or(row.len() - row.trim_start_matches(' ').len())
                        + 3,
                )
                .min(last_delimiter.max(2)),
        ),
        1 => chars[place] = stray,
        _ => chars.insert(place, stray),
    }
    chars.into_iter().collect()
}

fn mixed_sample(rng: &mut Rng, is_damaged: bool) -> Sample {
    let size = random_size(rng);
    let boards: Vec<_> =
        (0..rng.pick(&[1, 2, 3, 12]).unwrap()).map(|_| random_game(size, rng).0).collect();
    let (mut lines, symbols) = mixture(&boards, rng);
    let mut rows: Vec<_> = lines
        .iter_mut()
        .filter_map(|line| match line {
            Line::Row(row) if is_damaged => Some(row),
            _ => None,
        })
        .collect();
    if !rows.is_empty() {
        let index = rng.below(rows.len());
        *rows[index] = damage(rows[index], rng);
    }
    let expected = boards.iter().map(|board| expected(board, symbols)).collect();
    Sample { label: "mixture".to_owned(), text: text(&lines), expected }
}

/// The damaged board is an error or still right, and the others are right.
fn is_honest(sample: &Sample, found: &[String]) -> bool {
    let sound: Vec<_> = found.iter().filter(|finding| !finding.starts_with("error")).collect();
    let has_error = sound.len() < found.len();
    let without = |lost: usize| {
        sample
            .expected
            .iter()
            .enumerate()
            .filter(move |(index, _)| *index != lost)
            .map(|(_, finding)| finding)
    };
    found == sample.expected
        || (has_error
            && (0..sample.expected.len()).any(|lost| without(lost).eq(sound.iter().copied())))
}

proptest! {
    #![proptest_config(seeded(std::env::var("FORM_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap())))]

    #[test]
    fn grids_read_back(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut samples = Vec::new();
        for (form, symbols) in GRID_FORMS.iter().flat_map(|form| form.symbols.iter().map(move |symbols| (form, *symbols))) {
            let size = random_size(&mut rng);
            let boards: Vec<_> = (0..1 + rng.below(3)).map(|_| random_game(size, &mut rng).0).collect();
            let texts: Vec<_> = boards.iter().map(|board| text(&form.lines(board, symbols))).collect();
            let expected = boards.iter().map(|board| expected(board, symbols)).collect();
            samples.push(Sample { label: form.name.to_owned(), text: texts.join("\n"), expected });
        }
        let failures = failures(&samples, &mut rng, |sample, found| found == sample.expected);
        prop_assert!(failures.is_empty(), "{failures}");
    }

    #[test]
    fn a_damaged_row_is_an_error_that_costs_no_other_board(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut samples = Vec::new();
        // Damage to an escape sequence is not damage to a row.
        let forms = GRID_FORMS.iter().filter(|form| form.name != "coloured");
        for (form, symbols) in forms.flat_map(|form| form.symbols.iter().map(move |symbols| (form, *symbols))) {
            let size = random_size(&mut rng);
            let boards: Vec<_> = (0..1 + rng.below(3)).map(|_| random_game(size, &mut rng).0).collect();
            let mut drawn: Vec<_> = boards.iter().map(|board| form.lines(board, symbols)).collect();
            let mut rows: Vec<_> = drawn[rng.below(boards.len())].iter_mut().filter_map(|line| match line {
                Line::Row(row) => Some(row),
                Line::Other(_) => None,
            }).collect();
            let index = [0, size.rows - 1, rng.below(size.rows)][rng.below(3)];
            *rows[index] = damage(rows[index], &mut rng);
            let text = drawn.iter().map(|lines| text(lines)).collect::<Vec<_>>().join("\n");
            let expected = boards.iter().map(|board| expected(board, symbols)).collect();
            samples.push(Sample { label: form.name.to_owned(), text, expected });
        }
        let failures = failures(&samples, &mut rng, is_honest);
        prop_assert!(failures.is_empty(), "{failures}");
    }

    #[test]
    fn mixtures_read_back(seed: u64) {
        let mut rng = Rng::new(seed);
        let samples: Vec<_> = (0..200).map(|_| mixed_sample(&mut rng, false)).collect();
        let failures = failures(&samples, &mut rng, |sample, found| found == sample.expected);
        prop_assert!(failures.is_empty(), "{failures}");
    }

    #[test]
    fn a_damaged_mixture_gives_an_error_or_the_same_boards(seed: u64) {
        let mut rng = Rng::new(seed);
        let samples: Vec<_> = (0..200).map(|_| mixed_sample(&mut rng, true)).collect();
        let failures = failures(&samples, &mut rng, is_honest);
        prop_assert!(failures.is_empty(), "{failures}");
    }

    #[test]
    fn records_read_back(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut samples = Vec::new();
        for (form, count) in RECORD_FORMS.iter().flat_map(|form| [1, 2, 7, 42, 900].map(|count| (form, count))) {
            let games: Vec<_> = (0..count).map(|_| random_game(Size::STANDARD, &mut rng)).collect();
            let records: Vec<_> = games.iter().map(|(board, moves)| (form.record)(&cells(board, form.symbols), moves)).collect();
            let text = format!("{}{}{}", form.file[0], records.join(form.file[1]), form.file[2]);
            let expected = games.iter().map(|(board, _)| expected(board, form.symbols)).collect();
            samples.push(Sample { label: form.name.to_owned(), text, expected });
        }
        let failures = failures(&samples, &mut rng, |sample, found| found == sample.expected);
        prop_assert!(failures.is_empty(), "{failures:.6000}");
    }

    #[test]
    fn a_damaged_record_is_an_error_that_costs_no_other_board(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut samples = Vec::new();
        for (form, index) in RECORD_FORMS.iter().filter(|form| form.file[1] == "\n").flat_map(|form| [0, 3, 5].map(|index| (form, index))) {
            let games: Vec<_> = (0..6).map(|_| random_game(Size::STANDARD, &mut rng)).collect();
            let mut records: Vec<_> = games.iter().map(|(board, moves)| (form.record)(&cells(board, form.symbols), moves)).collect();
            let place = records[index].len() / 3 + rng.below(records[index].len() / 3);
// A shorter list of moves is simply another game.
            match form.name.contains("moves") || rng.chance(50) {
                true => records[index].insert(place.max(1), '?'),
                false => records[index].truncate(place),
            }
            let text = format!("{}{}{}", form.file[0], records.join("\n"), form.file[2]);
            let expected = games.iter().map(|(board, _)| expected(board, form.symbols)).collect();
            samples.push(Sample { label: form.name.to_owned(), text, expected });
        }
        let failures = failures(&samples, &mut rng, is_honest);
        prop_assert!(failures.is_empty(), "{failures}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_chunking_gives_the_rows_of_one_chunk(seed: u64, legal: bool) {
        let mut rng = Rng::new(seed);
        let mut lines: Vec<String> = Vec::new();
        // A file may change its layout part-way.
        for _ in 0..1 + usize::from(rng.chance(30)) {
            lines.extend(random_file(&mut rng).lines().map(str::to_owned));
        }
        for _ in 0..rng.below(6) {
            let index = rng.below(lines.len());
            match rng.pick(&["", "# note", "connect: 3", "Some words", "7", "damage", "damage"]).unwrap() {
                "damage" if lines[index].len() > 1 => lines[index] = damage(&lines[index], &mut rng),
                note => lines.insert(index, note.to_owned()),
            }
        }
        let bytes = encode(&lines.join("\n"), &mut rng);
        let options = Options { last: rng.chance(10), games: rng.chance(30), ..Options::default() };
        let whole = chunked_rows(&bytes, &options, legal, 1 << 20);
        for chunk_bytes in [1 + rng.below(100), 100 + rng.below(2000)] {
            prop_assert!(chunked_rows(&bytes, &options, legal, chunk_bytes) == whole, "{chunk_bytes}\n{}", lines.join("\n"));
        }
    }

    #[test]
    fn a_template_reads_what_the_careful_reader_does(seed: u64) {
        let text = random_file(&mut Rng::new(seed));
        let options = Options::default();
        prop_assert_eq!(chunked_rows(text.as_bytes(), &options, true, 1 << 20), careful_rows(text.as_bytes(), &options, true));
    }
}

/// Some dozens of played boards in any one form.
pub fn random_file(rng: &mut Rng) -> String {
    let (count, size) = (20 + rng.below(60), random_size(rng));
    if rng.chance(30) {
        let form = &RECORD_FORMS[rng.below(RECORD_FORMS.len())];
        let games = (0..count).map(|_| random_game(Size::STANDARD, rng));
        let records: Vec<_> = games
            .map(|(board, moves)| (form.record)(&cells(&board, form.symbols), &moves))
            .collect();
        return format!("{}{}{}", form.file[0], records.join(form.file[1]), form.file[2]);
    }
    let form = &GRID_FORMS[rng.below(GRID_FORMS.len())];
    let symbols = rng.pick(form.symbols).unwrap();
    (0..count).map(|_| text(&form.lines(&random_game(size, rng).0, symbols)) + "\n").collect()
}
