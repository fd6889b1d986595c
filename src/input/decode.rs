//! Turns a file's raw bytes into UTF-8 text. It unpacks gzip, converts UTF-16 and Latin-1, and recognises binary
//! formats such as spreadsheets, so that the error can say how to export them.

use std::io::{self, BufRead, Read};
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::format::{SAMPLE_BYTES, Text};
use crate::record::{Fault, ReadError, limits};

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// Returns the file's text as UTF-8. Input that is already plain UTF-8 is not copied.
pub fn decode(bytes: Text<'_>) -> Text<'_> {
    decode_with_sample(bytes, SAMPLE_BYTES)
}

/// Reads and decodes a whole file, such as an answer key. It guesses the encoding from many more bytes than
/// [`decode`].
pub fn read_to_string(file: impl Read + Send) -> io::Result<String> {
    let mut bytes = Vec::new();
    let mut text = decode_with_sample(Text::stream(file), limits::LINE_BYTES);
    text.read_to_end(&mut bytes)?;
    match TrailingError::of(&text).take() {
        Some(error) => Err(io::Error::other(error)),
        None => Ok(String::from_utf8_lossy(&bytes).into_owned()),
    }
}

/// A handle to the error for stray bytes after the end of a file's gzip data. The text before them is complete, so it
/// is read normally and this error is reported afterwards.
pub struct TrailingError(Option<Arc<OnceLock<ReadError>>>);

impl TrailingError {
    pub fn of(text: &Text<'_>) -> Self {
        Self(text.trailing_error.clone())
    }

    /// Takes the error, if there was one. Call this after the text has been read to its end.
    pub fn take(&mut self) -> Option<ReadError> {
        self.0.take()?.get().cloned()
    }
}

/// Like [`decode`], but guesses the encoding from the first `sample_bytes` bytes.
fn decode_with_sample(mut bytes: Text<'_>, sample_bytes: usize) -> Text<'_> {
    let mut trailing_error = None;
    for _ in 0..limits::GZIP_LAYERS {
        if bytes.peek(GZIP_MAGIC.len()) == GZIP_MAGIC {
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
    if let Some(fault) = unsupported_format(sample) {
        bytes.fail(fault.of_file());
        return bytes;
    }
    let (encoding, bom_len) =
        Encoding::for_bom(sample).unwrap_or_else(|| (guess_encoding(sample), 0));
    bytes.advance(bom_len, 0);
    if encoding == UTF_8 {
        return bytes;
    }
    Text::stream(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
}

/// Guesses the encoding of text that has no byte-order mark. The decoder cannot detect UTF-16 or Latin-1 by itself.
fn guess_encoding(sample: &[u8]) -> &'static Encoding {
    const UTF_16_SAMPLE_BYTES: usize = 32;
    let pairs = sample[..sample.len().min(UTF_16_SAMPLE_BYTES)].as_chunks().0;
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

/// Recognises, from a file's first bytes, the binary formats in which people often keep boards. The fault names the
/// format and says how to convert it to text.
fn unsupported_format(start: &[u8]) -> Option<Fault> {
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

/// Unpacks a gzip file, which may be several compressed streams ("members") one after another. It skips the zero
/// bytes that tape and block tools add as padding.
struct Gunzip<'a> {
    member: Option<GzDecoder<Text<'a>>>,
    trailing_error: Arc<OnceLock<ReadError>>,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            match member.read(buffer) {
                Ok(0) if !buffer.is_empty() => {}
                // `ErrorKind::Other` comes from the underlying reader and is passed on. Any other kind is the
                // decoder's own.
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
