//! Readings that have to be inferred, the flags that steer them, and the advice that errors give.

use crate::support::{Folder, GREEN_WINS, RED_WINS, Run, audit};

const GAMES: [&str; 3] =
    ["743142534172631624", "5116263635737775676336124", "1356721277335423712365121235754"];

fn flat(board: &str, symbols: [&str; 3], between: &str) -> String {
    let cells: Vec<_> = board.chars().filter_map(|c| Some(symbols[".RG".find(c)?])).collect();
    cells.join(between)
}

fn digits(board: &str) -> String {
    flat(board, ["0", "1", "2"], ",")
}

fn run(text: &str, flags: &str) -> Run {
    Folder::with(&[("in", text)]).typed(&format!("audit in {flags}"))
}

/// The flags that the first error offers, after checking that each choice leaves no error.
fn advice(text: &str) -> Vec<String> {
    let errors = run(text, "").exits(1).pick("message");
    let message = errors.iter().find(|message| !message.is_empty()).unwrap();
    let choices: Vec<_> = message.split('`').skip(1).step_by(2).map(str::to_owned).collect();
    choices.iter().for_each(|flags| drop(run(text, flags).exits(0)));
    choices
}

#[test]
fn errors_offer_only_values_that_the_file_shows() {
    let (red, green) = (digits(RED_WINS), digits(GREEN_WINS));
    let two_fields = format!("{{\"a\": [{red}], \"it's\": [{green}]}}\n").repeat(2);
    assert_eq!(advice(&two_fields), ["--field a", r"--field 'it'\''s'"]);
    assert_eq!(advice("~~~~\n~~~~\n===~\n^^^^\n"), ["--symbols '~,^,='"]);
    for (text, words) in [
        ("{\"board\": [0,0,0,0,0,0,0,0,0,0,2,0,1,1,1,2]}".to_owned(), "--rows and --cols"),
        ("4 4 5 3 0\n".to_owned(), "--moves-from"),
        (RED_WINS.replace('R', "+").replace('G', "="), "--symbols"),
        (format!("9 9\n{RED_WINS}"), "--rows and --cols"),
        (RED_WINS.replacen("GGG.", "GG?.", 1), "'?'"),
        (RED_WINS.replacen("GGG.", "GGG", 1), "'GGG...'"),
        ("nothing but words\n".to_owned(), "--match"),
    ] {
        assert_eq!(advice(&text), [""; 0]);
        audit(&text, "").refuses(words);
    }
}

#[test]
fn a_field_that_is_not_there_lists_those_that_are() {
    let json = format!("{{\"id\": 1, \"result\": {{\"after\": [{}]}}}}", digits(RED_WINS));
    audit(&json, "--field after")
        .refuses(r#"no field "after"; the file has JSON with the keys "id", "result.after""#);
    audit(&json, "--field id").refuses("no board found in the field");
    audit(format!("Id,Played\n1,{}\n", GAMES[0]), "--field moves").refuses(r#""Id", "Played""#);
    audit(RED_WINS, "--field board").refuses("the file has lines like '.......'");
    audit(RED_WINS, "--match (").exits(2).says("unclosed group");
}

#[test]
fn a_field_that_is_named_is_taken_at_its_word() {
    let floating = format!("{{\"layout\": [{}]}}", digits(&GREEN_WINS.replacen('.', "R", 1)));
    audit(&floating, "").refuses("no board found");
    assert_eq!(audit(&floating, "--field layout").pick("winner problems"), ["2 floating"]);
}

#[test]
fn another_field_never_hides_a_faulty_board() {
    let floating = digits(&RED_WINS.replacen('.', "G", 1));
    let json = format!("{{\"board\": [{floating}], \"moves\": \"{}\"}}", GAMES[0]);
    assert_eq!(audit(json, "").pick("discs problems"), ["8 floating"]);
}

#[test]
fn boards_are_unwrapped_from_anything_that_makes_sense() {
    let (red, green) = (digits(RED_WINS), digits(GREEN_WINS));
    let plane =
        |board: &str, disc: usize| flat(board, [["0", "1", "0"], ["0", "0", "1"]][disc], ",");
    let planes = |board: &str| format!("{},{}\n", plane(board, 0), plane(board, 1));
    let drawn = |board: &str| {
        flat(board, ["0", "1", "2"], "")
            .as_bytes()
            .chunks(7)
            .map(|row| format!("{}\\n", row.escape_ascii()))
            .collect::<String>()
    };
    for text in [
        format!(
            "12:00:01 INFO got {{\"board\": [{red}]}}\nidle\n12:00:02 INFO got {{\"board\": [{green}]}}\n"
        ),
        format!("12:00:01 [INFO] {{\"obs\": [{red}]}}\n12:00:02 [INFO] {{\"obs\": [{green}]}}\n"),
        format!("id\tnote\tstate\n1\tgood game\t{red}\n2\t\t{green}\n"),
        format!("id,json\n1,\"{{\"\"board\"\": [{red}]}}\"\n2,\"{{\"\"board\"\": [{green}]}}\"\n"),
        format!("ann,2024,{red},x,y,z,w\nbob,2025,{green},x,y,z,w\n"),
        format!(
            "{{\"prompt\": \"Who won?\\n{}Answer:\"}}\n{{\"prompt\": \"And here?\\n{}\"}}\n",
            drawn(RED_WINS),
            drawn(GREEN_WINS)
        ),
        planes(RED_WINS) + &planes(GREEN_WINS),
        format!("{red},{green}").replace(',', "\n"),
    ] {
        assert_eq!(
            audit(&text, "").exits(0).pick("discs winner problems"),
            ["7 1", "7 2"],
            "{text}"
        );
    }
}

#[test]
fn games_are_unwrapped_and_an_id_is_no_move() {
    let each = |write: &dyn Fn(usize, &str) -> String| {
        GAMES.iter().enumerate().map(|(index, game)| write(index + 1, game)).collect::<String>()
    };
    let letters =
        |game: &str| game.bytes().map(|digit| char::from(digit - b'1' + b'a')).collect::<String>();
    let rows = |id, game: &str| {
        game.chars().enumerate().map(|(turn, col)| format!("g{id};{turn};{col}\n")).collect()
    };
    for text in [
        each(&|id, game| format!("{id},{game}\n")),
        each(&|id, game| format!("{id}. {game}\n")),
        each(&|id, game| format!("{id}) {}\n", game.replace("", " ").trim())),
        each(&|id, game| format!("{{\"id\": {id}, \"log\": \"{game}\"}}\n")),
        each(&|_, game| format!("alice bob {}\n", letters(game))),
        each(&|_, game| game.chars().map(|col| format!("{col}\n")).collect::<String>() + "\n"),
        "match;turn;drop\n".to_owned() + &each(&rows),
        "match;turn;drop\n".to_owned() + &each(&rows).replace("g1;3;", ";;\n\ng1;3;"),
        "Spring round,\n,\nid, moves\n(no.), (from 1)\n".to_owned()
            + &each(&|id, game| format!("{id}, {game}\n")),
    ] {
        assert_eq!(
            audit(&text, "").exits(0).pick("discs winner"),
            ["18 2", "25 1", "31 1"],
            "{text}"
        );
    }
}

#[test]
fn a_table_never_becomes_one_wide_board() {
    let wide =
        |board: &str| format!("{}{}\n", "0,".repeat(16), digits(&board.replace('\n', ".\n")));
    let text = [RED_WINS, GREEN_WINS].map(wide).concat().repeat(4);
    audit(&text, "").refuses("--format");
    assert_eq!(audit(&text, "--format table --rows 8 --cols 8").pick("discs"), ["7"; 8]);
}

#[test]
fn the_notes_before_a_board_never_change_its_outcome() {
    for board in
        ["P..\n...\nQP.\n", "RGB\nBGR\nRGB\n", "ABCA\nBCAB\nCABC\nABCA\n", "0 0 0\n0 2 0\n1 1 0\n"]
    {
        let outcome = |notes: usize| {
            audit("A note in words.\n".repeat(notes) + board, "").pick("rows cols status")
        };
        assert_eq!(outcome(1), outcome(500), "{board}");
    }
}

#[test]
fn matches_keep_the_files_own_lines_on_every_thread() {
    let log: String = (0..60_000)
        .map(|index| format!("tick 4455\ngame seq={} over\n", GAMES[index % 3]))
        .collect();
    let lines = run(&log, r"-j2 --match 'seq=(\d+)'").exits(0).pick("line");
    assert!(lines.into_iter().eq((1..=60_000).map(|game| (2 * game).to_string())));
}

#[test]
fn columns_can_be_drawn_as_rows() {
    assert_eq!(
        audit("RG....\nRG....\nRG....\nR.....\n......\n......\n......\n", "--by-columns")
            .pick("rows cols win_row win_col problems"),
        ["6 7 5 0"]
    );
}

#[test]
fn other_kinds_of_file_are_named_with_their_way_out() {
    for (start, words) in [
        (&b"%PDF-1.7\n"[..], "a document; save it as plain text"),
        (b"PAR1\x15\0", "Parquet format; export it"),
        (b"\x1f\x9d\x90", ".Z file"),
    ] {
        audit(start, "").refuses(words);
        let folder = Folder::with(&[("a", RED_WINS)]);
        folder.write("key", start);
        folder.run("audit a --expect key").exits(2).says(words);
    }
}

#[test]
fn a_damaged_id_does_not_split_a_game() {
    let games = ["4455667", "4453362", "1212121", "3344556"].iter().cycle().take(40).enumerate();
    let rows =
        games.flat_map(|(id, moves)| moves.chars().map(move |column| format!("g{id},{column}\n")));
    let table = format!("game,column\n{}", rows.collect::<String>());
    assert_eq!(run(&table, "").pick("discs"), ["7"; 40]);
    let damaged = run(&table.replacen("g1,5", "g!,5", 1), "").prints("line 11");
    assert_eq!(damaged.pick("discs").concat(), "7".repeat(39));
}
