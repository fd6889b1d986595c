//! The settings that repeat how a file was read.

use super::options::Options;
use super::sniff::retry;
use super::text::window::Text;
use crate::board::{Player, Size};
use crate::record::{ReadError, Record, Setting};

/// The settings that, beside `options`, spell out how the file is read. Each was seen to change no board.
pub fn settings_that_repeat(text: &mut Text<'_>, options: &Options) -> Vec<Setting> {
    let trial = retry(text, options, &[]);
    let Ok((dialect, _)) = &trial.dialect else { return Vec::new() };
    let records = || trial.results.iter().flatten();
    let symbols = records().filter(|record| record.history.is_none()).find_map(|record| {
        Some(Setting::Symbols([
            record.legend.empty?,
            record.legend.discs[0]?,
            record.legend.discs[1]?,
        ]))
    });
    let rules = records().next().map(|record| {
        let Size { rows, cols } = record.board.size();
        vec![Setting::Rows(rows), Setting::Cols(cols), Setting::Connect(record.connect())]
    });
    let ideas = [
        vec![Setting::Format(dialect.format())],
        dialect.settings(),
        symbols.into_iter().collect(),
        rules.unwrap_or_default(),
    ]
    .concat();

    let mut settings = Vec::new();
    for idea in ideas {
        settings.push(idea);
        let again = retry(text, options, &settings).results;
        if again.len() != trial.results.len() || !again.iter().zip(&trial.results).all(is_same) {
            settings.pop();
        }
    }
    settings
}

fn is_same(pair: (&Result<Record, ReadError>, &Result<Record, ReadError>)) -> bool {
    let (Ok(a), Ok(b)) = pair else { return pair.0.is_err() == pair.1.is_err() };
    let symbol = |record: &Record, at| {
        record.board.get(at).map(|player: Player| record.legend.discs[player])
    };
    (a.line, a.board.size(), a.connect(), a.claim, a.first)
        == (b.line, b.board.size(), b.connect(), b.claim, b.first)
        && a.board.size().coords().all(|at| symbol(a, at) == symbol(b, at))
}
