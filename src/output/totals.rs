//! Writes the table of `--totals` as CSV, with a row for each folder or player.

use crate::audit::Totals;
use crate::input::escape;

pub fn totals_csv(totals: &Totals, has_header: bool) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    if has_header {
        let _ = writer.write_record(totals.columns);
    }
    for (name, counts) in &totals.rows {
        let name = match totals.columns[0] {
            "folder" => escape::for_terminal(escape::for_spreadsheet(name.into())),
            _ => escape::value(escape::for_terminal(name.into())),
        };
        let _ = writer
            .write_record([name.into_owned()].into_iter().chain(counts.iter().map(u64::to_string)));
    }
    writer.into_inner().unwrap_or_default()
}
