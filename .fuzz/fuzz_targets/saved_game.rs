//! Whatever loads is saved as text that loads to the same game.

#![no_main]

use fourscan::internals::SavedGame;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(saved) = SavedGame::parse(text).map(|game| game.to_string()) {
        assert_eq!(SavedGame::parse(&saved).unwrap().to_string(), saved);
    }
});
