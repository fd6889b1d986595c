//! Input past a limit is refused in words.

use crate::support::audit;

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
fn lines_records_and_nesting_have_limits() {
    audit(".".repeat(5 << 20), "").refuses("the limit is 4 MiB");
    audit("[".repeat(100), "").refuses("the limit is 32 levels");
    audit(format!("{{\"board\": [{}", "0,\n".repeat(6 << 20)), "").refuses("the limit is 16 MiB");
}
