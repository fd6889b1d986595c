//! Taking off what wraps a file's text: gzip, UTF-16 and byte-order marks.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::Input;
use crate::limits;

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const UTF_8_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Decoded<'a> {
    /// UTF-8, or a one-byte encoding that is told apart line by line.
    pub text: Input<'a>,
    /// Whether `text` is the file's own bytes from its start.
    pub is_verbatim: bool,
}

pub fn decode(mut input: Input<'_>) -> Decoded<'_> {
    let mut is_verbatim = true;
    for _ in 0..limits::GZIP_LAYERS {
        if input.peek(2) == GZIP_MAGIC {
            input = Input::stream(Gunzip(MultiGzDecoder::new(input)));
            is_verbatim = false;
        }
    }
    if let Some(encoding) = utf_16(input.peek(32)) {
        input =
            Input::stream(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input));
        is_verbatim = false;
    }
    if input.peek(3) == UTF_8_MARK {
        input.consume(3);
        is_verbatim = false;
    }
    Decoded { text: input, is_verbatim }
}

/// Recognises UTF-16 by its mark, or by ASCII text with a zero in every other byte.
fn utf_16(start: &[u8]) -> Option<&'static Encoding> {
    let all_pairs =
        |test: fn(&[u8; 2]) -> bool| start.len() >= 4 && start.as_chunks().0.iter().all(test);
    match start {
        [0xff, 0xfe, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] => Some(UTF_16BE),
        _ if all_pairs(|pair| matches!(pair, [b'\t'..=b'~', 0])) => Some(UTF_16LE),
        _ if all_pairs(|pair| matches!(pair, [0, b'\t'..=b'~'])) => Some(UTF_16BE),
        _ => None,
    }
}

/// Names gzip as the cause of a decoder's errors.
struct Gunzip<'a>(MultiGzDecoder<Input<'a>>);

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(format!("its gzip data is damaged or cut off ({error})")),
        })
    }
}
