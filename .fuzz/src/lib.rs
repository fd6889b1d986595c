//! What the fuzz targets share.

use fourscan::internals::{Format, Options, chunked_rows};

/// Flags drawn from the input's length, so that a seed file can be used as it is and most runs have none.
pub fn options(bytes: &[u8], format: Option<Format>) -> Options {
    let options = Options { format, ..Options::default() };
    match bytes.len() % 16 {
        1 => Options { bottom_first: true, ..options },
        3 => Options { rows: Some(3), cols: Some(4), connect: Some(3), ..options },
        5 => Options { square: true, ..options },
        7 => Options { rows: Some(1), moves_from: Some(0), ..options },
        9 => Options { last: true, connect: Some(2), ..options },
        _ => options,
    }
}

/// Reads `bytes` as `format` and as whatever they seem to be. Every file has at least one row.
pub fn read(bytes: &[u8], format: Format) {
    for format in [Some(format), None] {
        assert!(
            chunked_rows(bytes, &options(bytes, format), bytes.len() < 200, 1 << 20)
                .starts_with("in,")
        );
    }
}
