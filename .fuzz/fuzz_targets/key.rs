#![no_main]

use std::path::Path;

use fourscan::internals::Key;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(key) = Key::read(bytes, Path::new("key.csv"), &[Path::new("fixtures")]) {
        assert!(key.answers().is_sorted_by_key(|answer| answer.line));
    }
});
