//! Finding the flags that spell out how a file was read, which `fourscan show` prints.
//!
//! A guess is turned into settings, such as `--format table --field board=2`. A setting that is true of the first
//! board may not be true of the others, so each is tried on the start of the file, and kept only if it changes no
//! record.

use super::decide::retry;
use crate::board::{Player, Size};
use crate::format::dialect::Dialect;
use crate::format::options::Options;
use crate::format::text::window::Text;
use crate::record::{ReadError, Record, Setting};

/// The settings that, added to `options`, give the same records as the guess. Empty if the file is refused.
pub fn settings_that_repeat(text: &mut Text<'_>, options: &Options) -> Vec<Setting> {
    let trial = retry(text, options, &[]);
    let Some((dialect, _)) = &trial.dialect else { return Vec::new() };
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
    let mut to_try = vec![vec![Setting::Format(dialect.read_as(options).format)]];
    if let Dialect::Records(schema) = dialect {
        to_try.extend(schema.settings(options));
    }
    to_try
        .extend(symbols.into_iter().chain(rules.unwrap_or_default()).map(|setting| vec![setting]));

    let mut settings = Vec::new();
    for group in to_try {
        let tried = [settings.clone(), group].concat();
        let again = retry(text, options, &tried).results;
        if again.len() == trial.results.len() && again.iter().zip(&trial.results).all(is_same) {
            settings = tried;
        }
    }
    settings
}

/// Whether two results are both errors, or records with the same line, rules, labels, first player and discs.
fn is_same(pair: (&Result<Record, ReadError>, &Result<Record, ReadError>)) -> bool {
    let (Ok(a), Ok(b)) = pair else { return pair.0.is_err() == pair.1.is_err() };
    let symbol = |record: &Record, at| {
        record.board.get(at).map(|player: Player| record.legend.discs[player])
    };
    (a.line, a.board.size(), a.connect(), &a.labels, a.first)
        == (b.line, b.board.size(), b.connect(), &b.labels, b.first)
        && a.board.size().coords().all(|at| symbol(a, at) == symbol(b, at))
}
