//! Runs under `ulimit`: memory stays within 1 GiB on all threads together, and does not grow with the boards.

use crate::support::{Folder, RED_WINS, Run, emulator, gzip};

/// A cap in KiB, as `-v N` or `-d N`. An emulator's own memory would count against it, so there it is left off.
fn cap(limit: &str) -> String {
    if emulator().is_some() { "true".to_owned() } else { format!("ulimit {limit}") }
}

fn capped(folder: &Folder, args: &str) -> Run {
    folder.shell(&format!("{}; fourscan audit {args}", cap("-v 1048576")))
}

/// Audits what `producer` writes, which may never end.
fn audit_capped(producer: &str) -> Run {
    Folder::new().shell(&format!("{producer} | ({}; fourscan audit -j2 -)", cap("-v 1048576")))
}

#[test]
fn endless_input_is_refused() {
    audit_capped("yes R.G.").refuses("too large");
    audit_capped("yes $(head -c 30000 /dev/zero | tr '\\0' .)").refuses("too large");
    audit_capped("tr '\\0' . < /dev/zero").refuses("the limit is 4 MiB");
    audit_capped("tr '\\0' . < /dev/zero | gzip -1").refuses("the limit is 4 MiB");
    audit_capped("tr '\\0' [ < /dev/zero").refuses("the limit is 32 levels");
    audit_capped("(echo '{\"board\": ['; yes 0,)").refuses("the limit is 16 MiB");
    audit_capped("(printf '{\"board\": \"'; tr '\\0' . < /dev/zero)")
        .refuses("the limit is 16 MiB");
    audit_capped("cat /dev/zero").refuses("binary");
}

#[test]
fn the_worst_records_within_the_limits_fit_too() {
    audit_capped("(echo '{\"board\": ['; yes 0, | tr -d '\\n' | head -c 16000000; echo '0]}')")
        .refuses("8000001 cells");
    audit_capped("(echo '{\"boards\": ['; yes '[\"R.G\"],' | head -n 300000; echo '[]]}')")
        .refuses("262144 boards");
}

#[test]
fn a_slow_reader_does_not_make_the_audit_hold_its_rows() {
    // The report is 130 MB. A cap on data, unlike one on address space, leaves out what is only reserved.
    let cap = cap("-d 65536");
    let script = &format!(
        "yes '.......\n.......\n.......\n.......\nGGG....\nRRRR...\n' | head -n 21000000 \
                  | ({cap}; fourscan audit -j2 -) | (sleep 1; wc -l)"
    );
    assert_eq!(Folder::new().shell(script).says("3000000 boards").stdout.trim(), "3000001");
}

#[test]
fn a_list_in_a_wrapping_object_streams_with_the_rules_around_it() {
    let wrapped = |count: usize, before: &str, after: &str| {
        let board =
            r#"{"board": ["....", "....", "GG..", "RRR."], "note": "padded to some length"},"#;
        let script = format!(
            "(echo '{{{before} \"data\": {{\"games\": ['; yes '{board}' | head -n {count}; echo ']}} {after}}}') \
             | ({}; fourscan audit -j2 - --columns winner,message --no-header) | uniq -c",
            cap("-d 65536")
        );
        Folder::new().shell(&script).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    // More than the cap would hold, or where there is none, more than one record may have.
    let many = if emulator().is_some() { 250_000 } else { 1_000_000 };
    assert_eq!(wrapped(many, r#""inarow": 3,"#, ""), format!("{many} R,"));
    assert_eq!(wrapped(100_000, "", r#", "inarow": 3"#), "100000 R,");
    let late = wrapped(300_000, "", r#", "inarow": 3"#);
    assert!(
        late.starts_with("300000 -, 1 ,\"line 300002: the rules are stated only after"),
        "{late}"
    );
}

/// A shell command that writes a square board of one disc.
fn solid(side: usize) -> String {
    format!("yes $(head -c {side} /dev/zero | tr '\\0' X) | head -n {side}")
}

#[test]
fn a_long_line_on_a_giant_board_needs_no_giant_band() {
    let folder = Folder::new();
    folder.shell(&format!("{} | sed s/XX/.O/ > board", solid(8192))).exits(0);
    let run = folder.shell(&format!(
        "{}; fourscan audit board -j2 --mmap never --connect 8192",
        cap("-d 49152")
    ));
    assert_eq!(run.exits(0).pick("winner"), ["both"]);
}

#[test]
fn only_one_thread_holds_a_giant_board_and_only_one_of_them() {
    let folder = Folder::new();
    folder
        .shell(&format!(
            "(echo Title; echo; {} | sed s/XX/.O/) > a; cat a <(echo) a <(echo) a > b; cp a c",
            solid(6000)
        ))
        .exits(0);
    let run = folder.shell(&format!("{}; fourscan audit a b c -j3 --mmap never", cap("-d 196608")));
    assert_eq!(run.exits(0).pick("rows winner"), ["6000 both"; 5]);
}

#[test]
fn a_key_of_a_million_missing_files_fits_and_a_far_larger_one_is_refused() {
    let folder = Folder::new();
    let write_key = |rows: usize| {
        folder.shell(&format!(
            "mkdir -p class; (echo path,winner; seq -f 'student-%07.0f/out.txt,R' {rows}) > key.csv"
        ))
    };
    write_key(1_000_000);
    capped(&folder, "class --expect key.csv -j2 -o /dev/null").exits(1).says("errors      1000000");
    if emulator().is_none() {
        write_key(2_000_000);
        capped(&folder, "class --expect key.csv").exits(2).says("the limit on memory");
    }
}

/// A square board that is empty but for the start of its last two rows.
fn sparse(side: usize, last_rows: [&str; 2]) -> String {
    let row = |start: &str| format!("{start}{}\n", ".".repeat(side - start.len()));
    row("").repeat(side - 2) + &last_rows.map(row).concat()
}

#[test]
fn a_board_too_large_for_what_was_asked_gets_an_error_row() {
    let folder = Folder::with(&[("small", RED_WINS)]);
    folder.write("won.gz", gzip(sparse(16_384, ["GGG", "RRRR"])));
    folder.write("floating.gz", gzip(sparse(16_384, ["RRRR", "GGG"])));
    let rows = |args: &str| capped(&folder, &format!("{args} small -j2")).pick("status message");
    let refusal = |request| {
        format!("error line 1: the board is too large for {request} in the memory that is left")
    };
    if emulator().is_none() {
        assert_eq!(rows("won.gz --legal"), [&refusal("--legal"), "win"]);
        // The solver's table may leave no room even for the first copy.
        let solved = rows("won.gz --legal --solve");
        assert!(
            solved[0].starts_with("error line 1: the board is too large") && solved[1] == "win"
        );
        assert_eq!(rows("won.gz --columns +cells"), [&refusal("the cells column"), "win"]);
    }
    // Neither of these copies the board.
    assert_eq!(capped(&folder, "floating.gz --legal -j2").pick("status legal"), ["win no"]);
    assert!(capped(&folder, "won.gz --columns +cells --flagged -j2").exits(0).rows().is_empty());
}

#[test]
fn a_large_board_that_fits_keeps_its_cells_and_its_moves() {
    let board = sparse(2000, ["GGG", "RRRR"]);
    let run = capped(&Folder::with(&[("in", &board)]), "in -j2 --legal --columns moves,cells");
    let expected = format!("0 0 1 1 2 2 3 {}", board.trim_end().replace('\n', "/"));
    assert!(run.exits(0).pick("moves cells") == [expected]);
}

#[test]
fn a_board_that_is_never_held_has_a_result_but_no_cells() {
    let folder = Folder::with(&[("in", &sparse(16_384, ["GGG", "RRRR"]))]);
    assert_eq!(capped(&folder, "in -j2 --games").exits(0).pick("result ending"), ["R line"]);
    capped(&folder, "in -j2 --columns +cells")
        .refuses("the cells column: the limit is a file of 256 MiB");
}
