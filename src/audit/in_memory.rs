//! Audits bytes in memory as if they were a file, for tests and fuzz targets.

use std::sync::LazyLock;

use super::chunks::{Chunking, Helpers};
use super::config::Config;
use super::file::FileAudit;
use super::reporter::Reporter;
use super::rows::RowSender;
use super::sink::Sink;
use crate::format::{Margins, MemoryBudget, Text};
use crate::input::{FileReader, Source, decode};

/// Returns the report's rows for `bytes` as a file at `path`. With `chunk_bytes`, the text is cut into chunks of that
/// size. With `None`, it is read by the reference reader, which uses no templates.
pub fn audit_bytes(
    config: &Config,
    sink: &impl Sink,
    path: &str,
    bytes: &[u8],
    chunk_bytes: Option<usize>,
) -> Vec<u8> {
    static HELPERS: LazyLock<Helpers> = LazyLock::new(|| Helpers::new(2));
    let (queue, buffers) = crossbeam_channel::unbounded();
    let sender = &mut RowSender::new(&queue, 0);
    let reporter = &Reporter::new(config, &HELPERS, sink, path.as_ref());
    let source = Source::Whole(bytes);
    let audit = FileAudit::new(&source, reporter, sender);
    let chunking = |chunk_bytes| Chunking {
        chunk_bytes,
        margins: Margins { before: 2 * chunk_bytes, after: 200 },
    };
    let result = match chunk_bytes.map(chunking) {
        Some(chunking) => {
            audit.run(&mut Vec::new(), Some(chunking), &MemoryBudget::new(usize::MAX))
        }
        None => {
            let file = decode(Text::whole(bytes), &config.options, None);
            audit.read(FileReader::without_templates(file, &config.options), &mut Vec::new(), None)
        }
    };
    assert!(result.and_then(|()| sender.flush()).is_ok());
    buffers.try_iter().flat_map(|rows| rows.bytes).collect()
}
