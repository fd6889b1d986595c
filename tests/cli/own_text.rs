//! Names, ids and notes come out of an audit as they went in.

use crate::support::{Folder, audit};

#[test]
fn an_id_that_starts_like_a_comment_is_a_row() {
    for id in ["#N/A", "#7", "# 7", "%5", "//host", "#"] {
        let table = format!(
            "# made by hand, on Monday, in class\nid,moves,winner\na,4455667,1\n{id},4455667,2\n"
        );
        assert_eq!(
            audit(table, "--keep id").pick("id problems"),
            ["a".into(), format!("{id} wrong-label")]
        );
    }
    assert_eq!(audit("id,moves\n#1,4453\n#2,445\n", "").exits(0).pick("discs"), ["4", "3"]);
}

#[test]
fn kept_text_is_not_cleaned_in_any_container() {
    for note in ["“good” game", "“open", "慢，但是稳", "👩\u{200d}💻", "a\u{a0}b", "１–２"]
    {
        for (text, flags) in [
            (format!("note,moves\n{note},4455667\n"), ""),
            (format!("moves\tnote\n４４５５６６７\t{note}\n"), ""),
            (format!("{{\"note\": \"{note}\", \"moves\": \"4455667\"}}\n"), ""),
            (format!("INFO {{\"note\": \"{note}\", \"moves\": \"4455667\"}}\n"), ""),
            (format!("{note} => 4455667\n"), r"--match (?<note>.*)\s=>\s(?<moves>\d+)"),
        ] {
            let run = audit(&text, &format!("--keep note {flags}")).exits(0);
            assert_eq!(run.pick("note winner"), [format!("{note} 1")], "{text}");
        }
    }
}

#[test]
fn a_table_that_was_typed_with_wide_commas_or_curly_quotes_is_still_read() {
    for text in ["id，moves\n7，4455667\n", "id,moves\n7,“4,4,5,5,6,6,7”\n"] {
        assert_eq!(audit(text, "--keep id").exits(0).pick("id winner"), ["7 1"], "{text}");
    }
}

#[test]
fn a_range_keeps_each_of_its_fields() {
    let table = "p08,p09,p10,a1,a2,b1,b2,moves\nq,r,s,t,u,v,w,4453\n";
    for (range, kept) in [
        ("p08..p10", "p08,p09,p10\n4,q,r,s"),
        ("a1..b2", "a1,a2,b1,b2\n4,t,u,v,w"),
        ("2..3", "2,3\n4,r,s"),
    ] {
        assert_eq!(
            audit(table, &format!("--columns discs --keep {range}")).stdout,
            format!("discs,{kept}\n")
        );
    }
    audit(table, "--keep p08..moves").exits(2).says("a range must count up");
}

#[test]
fn an_accent_that_comes_late_tells_two_names_apart() {
    let filler = "ann,bob,4455667\n".repeat(6000);
    let table =
        [b"player1,player2,moves\n", filler.as_bytes(), b"M\xfcller,M\xf6ller,4455667\n"].concat();
    let totals = audit(table, "--games --totals player").pick("player won");
    assert_eq!(totals, ["Möller 0", "Müller 1", "ann 6000", "bob 0"]);
}

#[test]
fn a_stated_encoding_is_used_and_a_wrong_one_merges_no_names() {
    let table = b"player1,player2,moves\n\xc0\xed\xff,\x81,4455667\n";
    assert_eq!(audit(table, "--games --encoding cp1251").pick("player1"), ["Аня"]);
    audit(table, "--games --encoding shift_jis").refuses("--encoding");
    audit(table, "--encoding klingon").exits(2).says("WHATWG");
}

#[test]
fn a_grid_of_middle_dots_is_read_in_latin_1() {
    for between in [&b""[..], b" "] {
        let rows: [&[u8]; 4] = [b"\xb7\xb7\xb7\xb7", b"\xb7\xb7\xb7\xb7", b"OOO\xb7", b"XXXX"];
        let line =
            |row: &[u8]| [row.chunks(1).collect::<Vec<_>>().join(between), vec![b'\n']].concat();
        let folder = Folder::new();
        folder.write("in", rows.map(line).concat());
        assert_eq!(folder.run("audit in").exits(0).pick("rows cols winner"), ["4 4 X"]);
    }
}
