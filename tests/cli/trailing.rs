//! Text after a file's gzip data costs one error row, and no board.

use crate::support::{Folder, GREEN_WINS, RED_WINS, audit, gzip};

fn with_text_after(text: impl AsRef<[u8]>) -> Vec<u8> {
    [gzip(text), b"done\n".to_vec()].concat()
}

#[test]
fn every_format_keeps_its_last_board() {
    let json = r#"{"board": ["....", "....", "GGG.", "RRRR"]}"#;
    for (record, between) in [(RED_WINS.trim_end(), "\n\n"), ("4455667", "\n"), (json, "\n")] {
        for count in [1, 2, 20_000] {
            let text = vec![record; count].join(between);
            let place = format!("from byte {} on, it is not gzip", gzip(&text).len() + 1);
            let run = audit(with_text_after(text), "-j2").exits(1).prints(&place);
            assert_eq!(run.pick("status"), [vec!["win"; count], vec!["error"]].concat());
        }
    }
}

#[test]
fn the_last_board_stays_the_last_under_any_wrapping() {
    let text = format!("{RED_WINS}\n{GREEN_WINS}");
    let utf_16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        with_text_after(&text),
        with_text_after(utf_16),
        gzip(with_text_after(&text)),
        with_text_after(gzip(&text)),
    ] {
        assert_eq!(audit(&bytes, "--last").pick("status winner"), ["win G", "error"]);
        assert_eq!(audit(&bytes, "--games").pick("status result"), ["win R", "win G", "error"]);
    }
}

#[test]
fn the_library_gives_the_error_after_the_boards() {
    let bytes = with_text_after(RED_WINS);
    let results =
        fourscan::read(&bytes[..]).map(|result| result.map(drop).map_err(|error| error.kind()));
    assert_eq!(results.collect::<Vec<_>>(), [Ok(()), Err(fourscan::ErrorKind::Io)]);
}

#[test]
fn a_key_with_rows_after_its_gzip_data_is_refused() {
    let folder = Folder::with(&[("a", RED_WINS)]);
    folder.write("key", with_text_after("path,winner\na,R\n"));
    folder.run("audit a --expect key").exits(2).says("it is not gzip");
}
