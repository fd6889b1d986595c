//! Auditing bytes that are already at hand, for tests and fuzz targets.

use std::sync::LazyLock;

use super::chunks::{Cutting, Helpers};
use super::config::Config;
use super::file::FileAudit;
use super::outbox::Outbox;
use super::piece::Reporter;
use super::sink::Sink;
use crate::format::{Margins, MemoryBudget, Reader, Text};
use crate::input::{Source, TrailingError, decode};

/// The rows of `bytes` as a file at `path`: by the careful readers alone, or cut into chunks of this size.
pub fn audit_bytes(
    config: &Config,
    sink: &impl Sink,
    path: &str,
    bytes: &[u8],
    chunk_bytes: Option<usize>,
) -> Vec<u8> {
    static HELPERS: LazyLock<Helpers> = LazyLock::new(|| Helpers::new(2));
    let (queue, pieces) = crossbeam_channel::unbounded();
    let outbox = &mut Outbox::new(&queue, 0);
    let reporter = &Reporter::new(config, &HELPERS, sink, path.as_ref());
    let audit = FileAudit { source: &Source::Whole(bytes), reporter, outbox, open: None };
    let cutting = |chunk_bytes| Cutting {
        chunk_bytes,
        margins: Margins { before: 2 * chunk_bytes, after: 200 },
    };
    let result = match chunk_bytes.map(cutting) {
        Some(cutting) => audit.run(&mut Vec::new(), Some(cutting), &MemoryBudget::new(usize::MAX)),
        None => {
            let text = decode(Text::whole(bytes));
            audit.read(
                TrailingError::of(&text),
                None,
                Reader::careful(text, &config.options),
                &mut Vec::new(),
                None,
            )
        }
    };
    assert!(result.and_then(|()| outbox.flush()).is_ok());
    pieces.try_iter().flat_map(|piece| piece.bytes).collect()
}
