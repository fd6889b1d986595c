#![no_main]

use std::path::Path;

use fourscan::internals::{Grouping, Key, KeyUse, Options, TestReading};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let grouping = &Grouping::Folder(["fixtures/class".into()].into());
    let roots = &[Path::new("fixtures")];
    let reading = TestReading { options: &Options::default(), draw: None };
    let run = KeyUse { roots, reading, grouping, from_path: None };
    if let Ok(key) = Key::read(bytes, Path::new("key.csv"), run) {
        let tests = key.tests_for("fixtures/class", grouping);
        assert!(tests.iter().all(|test| *test < key.tests().len()));
    }
});
