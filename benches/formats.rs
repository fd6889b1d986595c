//! A million boards in each format, and a tenth as many to show that the time is linear.

mod inputs;

use std::fs;

use fourscan::{Board, Game, Size};

use self::inputs::{audit, check_boards, games, scratch, seconds, write_records};

type Writer = fn(&Board, &[usize]) -> String;

fn rows(board: &Board, symbols: [&str; 3], between: &str) -> Vec<String> {
    let symbol = |byte: &u8| symbols[b".AB".iter().position(|known| known == byte).unwrap_or(0)];
    board
        .to_string()
        .lines()
        .map(|row| row.as_bytes().iter().map(symbol).collect::<Vec<_>>().join(between))
        .collect()
}

fn main() {
    let forms: [(&str, Writer); 10] = [
        ("Table with the board in one field", |board, moves| {
            format!("g{},{},train\n", moves.len(), rows(board, ["0", "1", "2"], "").concat())
        }),
        ("JSON Lines of moves", |_, moves| format!("{{\"moves\": {moves:?}}}\n")),
        ("Move list", |_, moves| {
            moves.iter().map(|col| (col + 1).to_string()).collect::<String>() + " -2\n"
        }),
        ("Table", |board, _| rows(board, ["0.0", "1.0", "-1.0"], ",").join(",") + "\n"),
        ("JSON Lines", |board, _| {
            format!("{{\"board\": [{}]}}\n", rows(board, ["0", "1", "2"], ", ").join(", "))
        }),
        ("Clean grids", |board, _| format!("{board}\n")),
        ("Grids under titles", |board, moves| format!("Game {}\n{board}\n", moves.len())),
        ("Framed grids", |board, _| {
            format!("|{}|\n---------------\n", rows(board, [" ", "R", "Y"], "|").join("|\n|"))
        }),
        ("Grids of digits", |board, _| rows(board, ["0", "1", "2"], "").join("\n") + "\n\n"),
        ("Grids with -1 beside 1", |board, _| {
            rows(board, ["0", "1", "-1"], " ").join("\n") + "\n\n"
        }),
    ];
    let (games, folder) = (games(Size::STANDARD, 20_000), scratch("formats"));
    let path = folder.join("boards");
    println!("| Format | 100,000 boards | 1,000,000 boards |\n|---|---|---|");
    for (name, write) in forms {
        let pool: Vec<_> = games.iter().map(|(board, moves)| write(board, moves)).collect();
        let [tenth, whole] = [100_000, 1_000_000].map(|count| {
            write_records(&path, &pool, count);
            check_boards(&path, count);
            seconds(&mut audit(&path, &[]), 3).expect("the binary runs")
        });
        println!("| {name} | {tenth:.2} s | {whole:.2} s |");
    }
    let item = |(board, _): &(Board, _)| {
        format!("{{\"board\": {:?}}},\n", rows(board, [".", "X", "O"], ""))
    };
    write_records(&path, &games.iter().map(item).collect::<Vec<_>>(), 1_000_000);
    let items = fs::read_to_string(&path).expect("the input can be read");
    fs::write(&path, format!("{{\"games\": [\n{items}]}}\n")).expect("the input can be written");
    check_boards(&path, 1_000_000);
    let wrapped = seconds(&mut audit(&path, &[]), 3).expect("the binary runs");
    println!("| One JSON object around boards of rows | | {wrapped:.2} s |");

    let transcript = |(_, moves): &(Board, Vec<usize>)| {
        let mut game = Game::default();
        let step = |col: &usize| game.play(*col).map(|()| format!("Your move:\n{}", game.board()));
        moves.iter().map(step).collect::<Result<String, _>>().expect("the moves are legal")
            + "A wins!\n"
    };
    write_records(&path, &games.iter().map(transcript).collect::<Vec<_>>(), 50_000);
    let [plain, joined] = [&[][..], &["--games"]]
        .map(|flags| seconds(&mut audit(&path, flags), 5).expect("the binary runs"));
    println!("A transcript of 50,000 games: {plain:.2} s, and {joined:.2} s with --games");
    fs::remove_dir_all(folder).expect("the inputs can be removed");
}
