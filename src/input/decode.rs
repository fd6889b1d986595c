//! Taking off what wraps a file's text: gzip, and any encoding other than UTF-8.

use std::io::{self, BufRead, Read};
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::format::{SAMPLE_BYTES, Text};
use crate::record::{Fault, ReadError, limits};

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// The file's text as UTF-8. Bytes that are that already are not copied.
pub fn decode(bytes: Text<'_>) -> Text<'_> {
    decode_by(bytes, SAMPLE_BYTES)
}

/// A whole file's text, of which far more than a sample has a say in its encoding.
pub fn read_to_string(file: impl Read + Send) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut text = decode_by(Text::stream(file), limits::LINE_BYTES);
    text.read_to_end(&mut bytes)?;
    match TrailingError::of(&text).take() {
        Some(error) => Err(io::Error::other(error)),
        None => Ok(String::from_utf8_lossy(&bytes).into_owned()),
    }
}

/// The error for bytes that follow a file's gzip data. The text before them is whole, so its reader is not told.
pub struct TrailingError(Option<Arc<OnceLock<ReadError>>>);

impl TrailingError {
    pub fn of(text: &Text<'_>) -> Self {
        Self(text.trailing_error.clone())
    }

    /// To be called once the text has been read.
    pub fn take(&mut self) -> Option<ReadError> {
        self.0.take()?.get().cloned()
    }
}

fn decode_by(mut bytes: Text<'_>, sample_bytes: usize) -> Text<'_> {
    let mut trailing_error = None;
    for _ in 0..limits::GZIP_LAYERS {
        if bytes.peek(2) == GZIP_MAGIC {
            let trailing_error = Arc::clone(trailing_error.get_or_insert_default());
            bytes = Text::stream(Gunzip { member: Some(GzDecoder::new(bytes)), trailing_error });
        }
    }
    let mut text = to_utf8(bytes, sample_bytes);
    text.trailing_error = trailing_error;
    text
}

fn to_utf8(mut bytes: Text<'_>, sample_bytes: usize) -> Text<'_> {
    let sample = bytes.peek(sample_bytes);
    if let Some(fault) = other_kind(sample) {
        bytes.fail(fault.of_file());
        return bytes;
    }
    let (encoding, mark) = Encoding::for_bom(sample).unwrap_or_else(|| (unmarked(sample), 0));
    bytes.advance(mark, 0);
    if encoding == UTF_8 {
        return bytes;
    }
    Text::stream(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
}

/// The manual promises UTF-16 and Latin-1 with no byte-order mark, which no decoder finds by itself.
fn unmarked(sample: &[u8]) -> &'static Encoding {
    let pairs = sample[..sample.len().min(32)].as_chunks().0;
    let all_pairs = |test: fn(&[u8; 2]) -> bool| pairs.len() >= 2 && pairs.iter().all(test);
    let is_utf8 = || {
        // A sample that is cut short may end inside its first character beyond ASCII.
        let ends_in_character = sample.len() >= SAMPLE_BYTES
            && str::from_utf8(sample).is_err_and(|error| error.error_len().is_none());
        sample.is_ascii()
            || sample.utf8_chunks().any(|chunk| !chunk.valid().is_ascii())
            || ends_in_character
    };
    if all_pairs(|pair| matches!(pair, [b'\t'..=b'~', 0])) {
        UTF_16LE
    } else if all_pairs(|pair| matches!(pair, [0, b'\t'..=b'~'])) {
        UTF_16BE
    } else if is_utf8() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// What a file is by its first bytes, if that is a kind that holds boards but is no text, and how to make it so.
fn other_kind(start: &[u8]) -> Option<Fault> {
    const SPREADSHEET: Fault = Fault::OtherKind("a spreadsheet", "save it as CSV");
    const NUMPY: Fault =
        Fault::OtherKind("a NumPy array", "export it with json.dump(array.tolist(), file)");
    let has = |name: &str| memchr::memmem::find(start, name.as_bytes()).is_some();
    match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Some(Fault::OtherKind("a spreadsheet or another old Office document", "save it as CSV"))
        }
        [b'P', b'K', 3, 4, ..] if has("xl/") || has("opendocument.spreadsheet") => {
            Some(SPREADSHEET)
        }
        [b'P', b'K', 3, 4, ..] if has(".npy") => Some(NUMPY),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(NUMPY),
        [b'P', b'A', b'R', b'1', ..] => Some(Fault::OtherKind(
            "in Parquet format",
            "export it as CSV, as with pandas.read_parquet(file).to_csv()",
        )),
        [0x1f, 0x9d, ..] => Some(Fault::OtherKind(
            "a .Z file, packed by compress",
            "unpack it with gunzip or uncompress",
        )),
        _ => None,
    }
}

/// Reads gzip members for as long as there are any, past the zeros that tape and block tools add.
struct Gunzip<'a> {
    member: Option<GzDecoder<Text<'a>>>,
    trailing_error: Arc<OnceLock<ReadError>>,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            match member.read(buffer) {
                Ok(0) if !buffer.is_empty() => {}
                // This kind has come from the bytes below.
                Err(error) if error.kind() != io::ErrorKind::Other => {
                    return Err(io::Error::other(format!(
                        "its gzip data is damaged or cut off ({error})"
                    )));
                }
                result => return result,
            }
            let Some(mut rest) = self.member.take().map(GzDecoder::into_inner) else { break };
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            let next = rest.peek(GZIP_MAGIC.len());
            if !GZIP_MAGIC.starts_with(next) {
                let cause = format!("from byte {} on, it is not gzip", rest.position().offset + 1);
                let _ = self
                    .trailing_error
                    .set(Fault::Io("read the rest of the file", cause).of_file());
            } else if !next.is_empty() {
                self.member = Some(GzDecoder::new(rest));
            }
        }
        Ok(0)
    }
}
