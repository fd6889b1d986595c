//! Decodes the name of a zip entry, which may be in a legacy encoding, and splits it into safe path components.

use std::path::PathBuf;

use oem_cp::code_table::DECODING_TABLE_CP437;
use oem_cp::decode_char_complete_table;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{ZipFileHeaderRecord, crc32};

/// Decodes the entry's name, and replaces the `\` that some Windows programs write between its parts with `/`.
///
/// A name that is not UTF-8 is decoded as code page 437, as the zip standard says. That keeps different names
/// different, even if they are really in Shift-JIS, GBK or Big5. In those encodings the byte for `\` can be the
/// second half of a character. So after a non-ASCII byte it is kept if the name has `/` between its parts, or if
/// splitting there would make a file hidden or nameless.
pub fn decode(record: &ZipFileHeaderRecord<'_>) -> String {
    let path = record.file_path();
    let bytes = path.as_ref();
    if let Some(name) = unicode_path(record, bytes).or_else(|| str::from_utf8(bytes).ok()) {
        return name.replace('\\', "/");
    }
    let (has_slashes, is_empty) = (bytes.contains(&b'/'), record.uncompressed_size_hint() == 0);
    let separates = |index: usize| {
        let starts_name =
            bytes.get(index + 1).map_or(is_empty, |next| !matches!(next, b'.' | b'\\'));
        bytes[..index].last().is_none_or(u8::is_ascii) || (starts_name && !has_slashes)
    };
    let character = |(index, byte): (usize, &u8)| match byte {
        b'\\' if separates(index) => '/',
        _ => decode_char_complete_table(*byte, &DECODING_TABLE_CP437),
    };
    bytes.iter().enumerate().map(character).collect()
}

/// The UTF-8 name that some zip tools add in an extra field. `None` if there is none, or if its checksum shows that
/// the entry has been renamed since.
fn unicode_path<'a>(record: &'a ZipFileHeaderRecord<'_>, name: &[u8]) -> Option<&'a str> {
    let (_, field) =
        record.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH)?;
    let ([_version, checksum @ ..], path) = field.split_first_chunk::<5>()?;
    if u32::from_le_bytes(*checksum) == crc32(name) { str::from_utf8(path).ok() } else { None }
}

/// Splits `name` at each `/`. Empty parts, `.` and `..` are dropped, so every path in the report lies inside its
/// archive.
pub fn parts(name: &str) -> Vec<String> {
    name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).map(str::to_owned).collect()
}

/// Adds one of a name's [`parts`] to `path`. On Windows, [`PathBuf::push`] would replace the path by a part like `C:x`.
pub fn push(path: &mut PathBuf, part: &str) {
    // This ends the path with a separator.
    path.push("");
    path.as_mut_os_string().push(part);
}
