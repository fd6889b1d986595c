//! The name of a zip entry as a path.

use oem_cp::code_table::DECODING_TABLE_CP437;
use oem_cp::decode_char_complete_table;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{ZipFileHeaderRecord, crc32};

/// The name with `/` between its parts, where some Windows programs write `\`.
///
/// A name that is not UTF-8 is in code page 437 by the zip standard, which keeps any two names apart. It may really
/// be in Shift-JIS, GBK or Big5, where the byte of `\` can end a character, so after a byte beyond ASCII it stays.
pub fn decode(record: &ZipFileHeaderRecord<'_>) -> String {
    let path = record.file_path();
    let bytes = path.as_ref();
    if let Some(name) = unicode_path(record, bytes).or_else(|| str::from_utf8(bytes).ok()) {
        return name.replace('\\', "/");
    }
    let previous = [&0].into_iter().chain(bytes);
    let character = |(previous, byte): (&u8, &u8)| match byte {
        b'\\' if previous.is_ascii() => '/',
        _ => decode_char_complete_table(*byte, &DECODING_TABLE_CP437),
    };
    previous.zip(bytes).map(character).collect()
}

/// The UTF-8 name that some writers add. Its checksum shows whether the entry was renamed since.
fn unicode_path<'a>(record: &'a ZipFileHeaderRecord<'_>, name: &[u8]) -> Option<&'a str> {
    let (_, field) =
        record.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH)?;
    let ([_version, checksum @ ..], path) = field.split_first_chunk::<5>()?;
    str::from_utf8(path).ok().filter(|_| u32::from_le_bytes(*checksum) == crc32(name))
}

/// Without `..`, so that every path in the report lies inside its archive.
pub fn parts(name: &str) -> Vec<String> {
    name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).map(str::to_owned).collect()
}
