//! `--clean`: checks that the run's input can be cleaned, and opens it and the cleaned copy.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use crate::audit::Config;
use crate::format::Text;
use crate::input::walk::is_archive;
use crate::input::{GZIP_MAGIC, Records, Signature, decode};
use crate::output::{Cleaner, Destination};
use crate::record::{Format, limits};

/// The input of a run that can be cleaned.
pub struct CleanInput<'a> {
    path: &'a Path,
    has_grids: bool,
}

impl<'a> CleanInput<'a> {
    pub fn of(config: &'a Config) -> anyhow::Result<Self> {
        let (selection, options) = (&config.selection, &config.options);
        let path = match (&selection.paths[..], &selection.list) {
            ([path], None) if path.is_file() && !is_archive(path) => path,
            _ => {
                bail!("--clean needs one input, which is a file and not a folder, a zip or a pipe")
            }
        };
        let file = unpacked(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut bytes = Text::stream(file);
        let is_text = Signature::of(&mut bytes).is_none();
        let mut records = Records::new(decode(bytes, options, None), options);
        let first = records.next();
        let Some(read_as) = records.read_as() else {
            let error = first.and_then(Result::err).map(anyhow::Error::new);
            return Err(error
                .unwrap_or_else(|| anyhow::anyhow!("it has no board"))
                .context(format!("cannot clean {}", path.display())));
        };
        ensure!(
            read_as.has_whole_lines && is_text,
            "--clean needs records that are lines, rows of a text table or grids, and those of {} are not",
            path.display()
        );
        Ok(Self { path, has_grids: read_as.format == Format::Grid })
    }

    /// Starts the copy in `destination`, which is gzipped if its `name` says so.
    pub fn start<'d>(
        &self,
        name: &Path,
        destination: &'d Destination,
    ) -> io::Result<Cleaner<Box<dyn BufRead + Send>, CleanOutput<'d>>> {
        let output = match name
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
        {
            true => Packing::Gzip(Box::new(GzEncoder::new(destination, Compression::default()))),
            false => Packing::Plain(destination),
        };
        Cleaner::new(unpacked(self.path)?, BufWriter::new(output), self.has_grids)
    }
}

/// The bytes of the file at `path`, without any gzip around them.
fn unpacked(path: &Path) -> io::Result<Box<dyn BufRead + Send>> {
    let mut input: Box<dyn BufRead + Send> = Box::new(BufReader::new(File::open(path)?));
    for _ in 0..limits::GZIP_LAYERS {
        if input.fill_buf()?.starts_with(GZIP_MAGIC) {
            input = Box::new(BufReader::new(MultiGzDecoder::new(input)));
        }
    }
    Ok(input)
}

pub type CleanOutput<'d> = BufWriter<Packing<'d>>;

pub enum Packing<'d> {
    Plain(&'d Destination),
    Gzip(Box<GzEncoder<&'d Destination>>),
}

/// Writes what `output` still holds.
pub fn finish(output: CleanOutput<'_>) -> io::Result<()> {
    match output.into_inner()? {
        Packing::Plain(_) => Ok(()),
        Packing::Gzip(encoder) => encoder.finish().map(drop),
    }
}

impl Write for Packing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(destination) => destination.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
