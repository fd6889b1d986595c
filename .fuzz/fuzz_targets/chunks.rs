//! However a file is cut into chunks, its rows are those of one chunk.

#![no_main]

use fourscan::internals::chunked_rows;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (options, legal) = (fourscan_fuzz::options(bytes, None), bytes.len().is_multiple_of(3));
    let rows = |chunk_bytes| chunked_rows(bytes, &options, legal && bytes.len() < 500, chunk_bytes);
    assert_eq!(rows(1 + bytes.len() % 97), rows(1 << 20));
});
