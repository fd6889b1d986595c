//! Input past a limit is refused in words, within 1 GiB, and memory does not grow with the boards.

use crate::support::{Folder, Run, audit};

/// Audits what `producer` writes, which may never end.
fn audit_capped(producer: &str) -> Run {
    Folder::new().shell(&format!("{producer} | (ulimit -v 1048576; fourscan audit -j2 -)"))
}

#[test]
fn the_longest_sides_are_read_and_longer_ones_refused() {
    let (wide, tall) =
        (|cols| format!("{}\n", ".".repeat(cols)).repeat(4), |rows| "....\n".repeat(rows));
    for title in ["", "Title\n"] {
        assert_eq!(audit(title.to_owned() + &wide(32_768), "").pick("rows cols"), ["4 32768"]);
        assert_eq!(audit(title.to_owned() + &tall(32_768), "").pick("rows cols"), ["32768 4"]);
        audit(title.to_owned() + &wide(32_769), "").refuses("the limit is 32768 a side");
        audit(title.to_owned() + &tall(32_769), "").refuses("the limit is 32768 a side");
    }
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
    let script = "yes '.......\n.......\n.......\n.......\nGGG....\nRRRR...\n' | head -n 21000000 \
                  | (ulimit -d 65536; fourscan audit -j2 -) | (sleep 1; wc -l)";
    assert_eq!(Folder::new().shell(script).says("3000000 boards").stdout.trim(), "3000001");
}

#[test]
fn a_list_in_a_wrapping_object_streams_with_the_rules_around_it() {
    let wrapped = |count: usize, before: &str, after: &str| {
        let board =
            r#"{"board": ["....", "....", "GG..", "RRR."], "note": "padded to some length"},"#;
        let script = format!(
            "(echo '{{{before} \"data\": {{\"games\": ['; yes '{board}' | head -n {count}; echo ']}} {after}}}') \
             | (ulimit -d 65536; fourscan audit -j2 - --columns winner,message --no-header) | uniq -c"
        );
        Folder::new().shell(&script).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(wrapped(1_000_000, r#""inarow": 3,"#, ""), "1000000 R,");
    assert_eq!(wrapped(100_000, "", r#", "inarow": 3"#), "100000 R,");
    let late = wrapped(300_000, "", r#", "inarow": 3"#);
    assert!(
        late.starts_with("300000 -, 1 ,\"line 300002: the rules are stated only after"),
        "{late}"
    );
}
