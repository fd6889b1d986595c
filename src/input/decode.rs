//! Turns a file's raw bytes into UTF-8 text. It unpacks gzip, converts other encodings, and has workbooks and arrays
//! opened. It recognises the other binary formats that may hold boards, so that the error can say how to export them.

use std::io::{self, BufRead, Read};
use std::str::Utf8Chunk;
use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

#[cfg(feature = "cli")]
use super::binary::Signature;
use super::part::{LaterParts, Part};
use crate::format::{MemoryBudget, Options, SAMPLE_BYTES, Text};
use crate::record::{Fault, ReadError, limits};

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// A file as text.
pub struct Decoded<'a> {
    pub first: Part<'a>,
    pub later: Option<LaterParts<'a>>,
    pub trailing_error: TrailingError,
}

impl<'a> Decoded<'a> {
    /// All the parts, and the error that may follow the last.
    pub fn into_parts(self) -> (impl Iterator<Item = Part<'a>>, TrailingError) {
        let (mut first, mut later) = (Some(self.first), self.later);
        (
            std::iter::from_fn(move || first.take().or_else(|| later.as_mut()?.next())),
            self.trailing_error,
        )
    }
}

impl<'a> From<Text<'a>> for Decoded<'a> {
    /// For text that is known to be plain UTF-8.
    fn from(text: Text<'a>) -> Self {
        Self { first: Part::whole_file(text), later: None, trailing_error: TrailingError(None) }
    }
}

/// The error for stray bytes after the end of a file's gzip data. The text before them is complete, so it is read
/// normally and this error is reported afterwards.
pub struct TrailingError(Option<Arc<OnceLock<ReadError>>>);

impl TrailingError {
    /// Takes the error, if there was one. Call this after the text has been read to its end.
    pub fn take(&mut self) -> Option<ReadError> {
        self.0.take()?.get().cloned()
    }
}

/// Returns the file's text as UTF-8. Input that is already plain UTF-8 is not copied. The encoding is detected, unless
/// `options` state it.
pub fn decode<'a>(
    bytes: Text<'a>,
    options: &Options,
    budget: Option<&'a MemoryBudget>,
) -> Decoded<'a> {
    decode_with_sample(bytes, options, budget, SAMPLE_BYTES)
}

/// Like [`decode`], but guesses the encoding from many more bytes. It is for a file that will be held whole anyway,
/// such as an answer key.
pub fn decode_carefully(bytes: Text<'_>) -> Decoded<'_> {
    decode_with_sample(bytes, &Options::default(), None, limits::LINE_BYTES)
}

#[cfg_attr(not(feature = "cli"), expect(unused_variables))]
fn decode_with_sample<'a>(
    mut bytes: Text<'a>,
    options: &Options,
    budget: Option<&'a MemoryBudget>,
    sample_bytes: usize,
) -> Decoded<'a> {
    let mut trailing_error = None;
    for _ in 0..limits::GZIP_LAYERS {
        if bytes.peek(GZIP_MAGIC.len()) == GZIP_MAGIC {
            let trailing_error = Arc::clone(trailing_error.get_or_insert_default());
            bytes = Text::stream(Gunzip { member: Some(GzDecoder::new(bytes)), trailing_error });
        }
    }
    let trailing_error = TrailingError(trailing_error);
    #[cfg(feature = "cli")]
    if let Some(signature) = Signature::of(&mut bytes) {
        let opened = signature.open(bytes, options, budget);
        let (first, later) = opened.unwrap_or_else(|error| (Part::failed(error), None));
        return Decoded { first, later, trailing_error };
    }
    Decoded { trailing_error, ..to_utf8(bytes, options.encoding, sample_bytes).into() }
}

fn to_utf8<'a>(
    mut bytes: Text<'a>,
    stated: Option<&'static Encoding>,
    sample_bytes: usize,
) -> Text<'a> {
    let sample = bytes.peek(sample_bytes);
    if let Some(fault) = unsupported_format(sample) {
        bytes.fail(fault.of_file());
        return bytes;
    }
    let (encoding, bom_len) =
        Encoding::for_bom(sample).unwrap_or_else(|| (stated.unwrap_or_else(|| detect(sample)), 0));
    bytes.advance(bom_len, 0);
    if encoding == UTF_8 {
        return bytes;
    }
    Text::stream(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes))
}

/// The encoding of text that has no byte-order mark.
fn detect(sample: &[u8]) -> &'static Encoding {
    match sample {
        // The detector knows nothing of UTF-16.
        [b'\t'..=b'~', 0, b'\t'..=b'~', 0, ..] => UTF_16LE,
        [0, b'\t'..=b'~', 0, b'\t'..=b'~', ..] => UTF_16BE,
        // It would also give up on UTF-8 for one damaged byte, which should cost only its own record.
        _ if sample.is_ascii() || is_mostly_utf8(sample) => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, sample.len() < SAMPLE_BYTES);
            detector.guess(None, Utf8Detection::Allow)
        }
    }
}

/// Whether more of the characters beyond ASCII are valid UTF-8 than not.
fn is_mostly_utf8(sample: &[u8]) -> bool {
    let count = |chunk: Utf8Chunk<'_>| {
        chunk.valid().matches(|c: char| !c.is_ascii()).count() as isize
            - chunk.invalid().len() as isize
    };
    sample.utf8_chunks().map(count).sum::<isize>() > 0
}

/// Recognises, from a file's first bytes, the binary formats in which people often keep boards. The fault names the
/// format and says how to convert it to text. Spreadsheets and arrays get here only without the feature `cli`.
fn unsupported_format(start: &[u8]) -> Option<Fault> {
    const SPREADSHEET: Fault = Fault::OtherKind("a spreadsheet", "save it as CSV");
    const NUMPY: Fault =
        Fault::OtherKind("a NumPy array", "export it with json.dump(array.tolist(), file)");
    let has = |name: &str| memchr::memmem::find(start, name.as_bytes()).is_some();
    let starts =
        |signatures: &[&[u8]]| signatures.iter().any(|signature| start.starts_with(signature));
    match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Some(Fault::OtherKind("a spreadsheet or another old Office document", "save it as CSV"))
        }
        [b'P', b'K', 3, 4, ..] if has("xl/") || has("opendocument.spreadsheet") => {
            Some(SPREADSHEET)
        }
        [b'P', b'K', 3, 4, ..] if has(".npy") && cfg!(not(feature = "cli")) => Some(NUMPY),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(NUMPY),
        [b'P', b'A', b'R', b'1', ..] => Some(Fault::OtherKind(
            "in Parquet format",
            "export it as CSV, as with pandas.read_parquet(file).to_csv()",
        )),
        [0x1f, 0x9d, ..] => Some(Fault::OtherKind(
            "a .Z file, packed by compress",
            "unpack it with gunzip or uncompress",
        )),
        [b'P', b'K', 3, 4, ..] if has("word/") || has("opendocument.text") => Some(Fault::DOCUMENT),
        _ if starts(&[b"%PDF-", b"{\\rtf"]) => Some(Fault::DOCUMENT),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1', b'A', ..] => Some(Fault::PACKED),
        _ if starts(&[
            b"PK\x03\x04",
            GZIP_MAGIC,
            b"7z\xbc\xaf",
            b"Rar!\x1a",
            b"\xfd7zXZ",
            b"\x28\xb5\x2f\xfd",
            b"\x04\x22\x4d\x18",
        ]) || start.get(257..262) == Some(b"ustar") =>
        {
            Some(Fault::PACKED)
        }
        [0x80, 2..=5, ..] => Some(Fault::OtherKind("a Python pickle", "export it as JSON")),
        _ if starts(&[
            b"\x89HDF",
            b"SQLite format 3",
            b"ARROW1",
            b"Obj\x01",
            b"MATLAB 5.0 MAT-file",
        ]) =>
        {
            Some(Fault::OtherKind("a database or a binary data set", "export it as CSV"))
        }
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
                    .set(ReadError::io("read the rest of the file", io::Error::other(cause)));
            } else if !next.is_empty() {
                self.member = Some(GzDecoder::new(rest));
            }
        }
        Ok(0)
    }
}
