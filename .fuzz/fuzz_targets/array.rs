//! An `.npy` file, alone or in an `.npz` beside a copy that may be taken for its labels.

#![no_main]

use fourscan_fuzz::{read, zipped};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bytes.last() {
        _ if !bytes.starts_with(b"\x93NUMPY") => {}
        Some(last) if last % 4 == 3 => {
            read(&zipped(&[("board.npy", bytes), ("winner.npy", bytes)]), None)
        }
        _ => read(bytes, None),
    }
});
