//! The audit, fast lane and all, gives the rows that the tolerant reader gives alone.

#![no_main]

use fourscan::internals::{audited_rows, tolerant_rows};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (options, legal) = (fourscan_fuzz::options(bytes, None), bytes.len() < 100);
    assert_eq!(audited_rows(bytes, options, legal), tolerant_rows(bytes, options, legal));
});
