#![no_main]

use fourscan::internals::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fourscan_fuzz::read(bytes, Some(Format::Moves)));
