//! Writes the input fields that `--keep` copies to the end of each row of a report, and their names in its header.

use std::sync::Arc;

use super::fields::FieldWriter;
use crate::input::escape;
use crate::record::Details;

/// Goes before the name of a kept field if a column already has that name.
pub const KEPT_PREFIX: &str = "in_";

/// The header line of a report: the `names` of its own columns, then the names of the `kept` fields.
pub fn header(mut names: Vec<String>, kept: &[String]) -> Vec<u8> {
    for mut name in kept.iter().map(|name| escape::name(name).into_owned()) {
        while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, KEPT_PREFIX);
        }
        names.push(name);
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    let _ = writer.write_record(names);
    writer.into_inner().unwrap_or_default()
}

/// Writes one field for each name in `kept`. A field is blank if `details` has no value for it.
pub fn write(
    out: &mut FieldWriter<'_>,
    kept: &[String],
    details: Option<&Arc<Details>>,
    is_for_terminal: bool,
) {
    for index in 0..kept.len() {
        let value = details.and_then(|details| details.kept.get(index)).map_or("", String::as_str);
        let value = escape::value(value.into());
        out.text(if is_for_terminal { escape::for_terminal(value) } else { value });
    }
}
