//! Writes the table of `--totals` as CSV, with a row for each group.

use crate::audit::Totals;
use crate::input::escape;

pub fn totals_csv(totals: &Totals, has_header: bool) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    if has_header {
        let _ = writer.write_record([&*escape::name(&totals.name)].iter().chain(&totals.columns));
    }
    let text = |text: &str| escape::value(escape::for_terminal(text.into())).into_owned();
    for (name, values) in &totals.rows {
        let name = match &*totals.name {
            "folder" => escape::for_terminal(escape::for_spreadsheet((**name).into())).into_owned(),
            _ => text(name),
        };
        let values = values.iter().map(|value| text(&value.to_string()));
        let _ = writer.write_record([name].into_iter().chain(values));
    }
    writer.into_inner().unwrap_or_default()
}
