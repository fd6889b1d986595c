//! Lists and opens the entries of a zip archive, so that the walk can treat it as a folder. Entries are unpacked as
//! they are read, never to disk. An archive inside an archive, such as a student's in a class's download, is read in the
//! same way, but from memory.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use deflate64::Deflate64Decoder;
use flate2::read::DeflateDecoder;
use oem_cp::code_table::DECODING_TABLE_CP437;
use oem_cp::decode_char_complete_table;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{
    CompressionMethod, FileReader, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder,
    ZipFileHeaderRecord, ZipLocator, crc32,
};

use crate::record::limits;

/// Large enough for any record of an archive's directory: a header and three fields of under 64 KiB each.
const DIRECTORY_BUFFER_BYTES: usize = 256 << 10;

/// The error for a symbolic link in an archive quotes at most this many bytes of its target.
const LINK_TARGET_BYTES: u64 = 200;

/// Whether `path` ends in `.zip`. Only the name is checked, since looking inside every file would slow the walk.
pub fn is_archive(path: &Path) -> bool {
    path.as_os_str()
        .as_encoded_bytes()
        .last_chunk::<4>()
        .is_some_and(|end| end.eq_ignore_ascii_case(b".zip"))
}

/// Whether an entry with this name is left out. macOS adds a folder of its own to every archive.
pub fn is_hidden_entry(name: &str, takes_hidden: bool) -> bool {
    name == "__MACOSX" || (name.starts_with('.') && !takes_hidden)
}

/// Finds the archive in a path such as `class.zip/ann/game.txt`, which is how the report names an entry. Returns the
/// archive's path and metadata.
pub fn enclosing_archive(path: &Path) -> Option<(&Path, Metadata)> {
    let mut archives = path.ancestors().skip(1).filter(|ancestor| is_archive(ancestor));
    archives.find_map(|archive| Some((archive, archive.metadata().ok().filter(Metadata::is_file)?)))
}

/// Where the bytes of an archive are.
enum Store {
    File(FileReader),
    /// In an entry of another archive.
    Entry(Arc<ArchiveEntry>),
}

thread_local! {
    /// The inner archive that this thread read last. If each kept its own bytes instead, the files that wait for a
    /// worker could hold thousands of archives in memory.
    static LAST_UNPACKED: RefCell<(Weak<ArchiveEntry>, Vec<u8>)> = RefCell::default();
}

impl ReaderAt for Store {
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        match self {
            Self::File(file) => file.read_at(buffer, offset),
            Self::Entry(entry) => LAST_UNPACKED.with_borrow_mut(|(last, bytes)| {
                if last.as_ptr() != Arc::as_ptr(entry) {
                    (*last, *bytes) = (Weak::new(), Vec::new());
                    bytes.try_reserve_exact(entry.size() as usize)?;
                    entry.open()?.take(entry.size() + 1).read_to_end(bytes)?;
                    *last = Arc::downgrade(entry);
                }
                bytes.read_at(buffer, offset)
            }),
        }
    }
}

/// What an archive's directory lists.
pub struct Directory {
    /// Each file with the components of its path, sorted by path. Files with the same path keep the archive's order.
    pub files: Vec<(Vec<String>, ArchiveEntry)>,
    /// The folders that the archive lists explicitly. An empty folder appears only here.
    pub folders: Vec<Vec<String>>,
    /// Set if the directory is damaged, in which case `files` may be incomplete.
    pub damage: Option<io::Error>,
}

impl Directory {
    pub fn read(file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        Self::of(Store::File(file.into()), size, u64::MAX)
    }

    /// The directory of the archive that `entry` is. Fails if that is past a limit.
    pub fn inside(entry: &ArchiveEntry) -> io::Result<Self> {
        let refusal = |limit: String| io::Error::other(format!("inside another archive, {limit}"));
        if matches!(entry.archive.get_ref(), Store::Entry(_)) {
            return Err(io::Error::other(
                "it is nested too deeply: the limit is one zip inside another",
            ));
        } else if entry.size() > limits::INNER_ARCHIVE_BYTES as u64 {
            let limit = limits::INNER_ARCHIVE_BYTES >> 20;
            return Err(refusal(format!("it is too large: the limit is {limit} MiB")));
        }
        let store = Store::Entry(Arc::new(entry.clone()));
        let directory = Self::of(store, entry.size(), limits::INNER_ARCHIVE_ENTRIES as u64)?;
        let sizes = directory.files.iter().map(|(_, file)| file.size());
        if sizes.fold(0, u64::saturating_add) > limits::UNPACKED_INNER_ARCHIVE_BYTES as u64 {
            let limit = limits::UNPACKED_INNER_ARCHIVE_BYTES >> 20;
            return Err(refusal(format!("it is too large: the limit is {limit} MiB unpacked")));
        }
        // A student who hands in an empty archive would otherwise leave no trace.
        if directory.files.is_empty() && directory.damage.is_none() {
            return Err(io::Error::other("it has no files"));
        }
        Ok(directory)
    }

    /// Reads to the directory's end. The stated count is only a minimum, as it wraps at 65,536 without zip64.
    fn of(store: Store, size: u64, most_entries: u64) -> io::Result<Self> {
        let mut buffer = vec![0; DIRECTORY_BUFFER_BYTES];
        let archive = ZipLocator::new().locate_in_reader(store, &mut buffer, size);
        let archive = Arc::new(archive.map_err(|(_, error)| io::Error::other(error))?);
        let (mut records, stated) = (archive.entries(&mut buffer), archive.entries_hint());
        let (mut files, mut folders, mut count) = (Vec::new(), Vec::new(), 0);
        let cause = loop {
            let record = match records.next_entry() {
                Ok(Some(record)) => record,
                Ok(None) => break (count < stated).then(|| format!("it should have {stated}")),
                Err(error) => break Some(error.to_string()),
            };
            count += 1;
            if count > most_entries {
                return Err(io::Error::other(format!(
                    "it is too large: the limit is {most_entries} entries"
                )));
            }
            let name = decode(&record);
            if name.ends_with('/') && record.uncompressed_size_hint() == 0 {
                folders.push(parts(&name));
                continue;
            }
            let entry = ArchiveEntry {
                archive: Arc::clone(&archive),
                location: record.wayfinder(),
                room: record.local_header_offset()..u64::MAX,
                method: record.compression_method(),
                is_encrypted: record.flags().is_encrypted(),
                is_link: record.mode().is_symlink(),
            };
            files.push((parts(&name), entry));
        };
        let mut starts: Vec<_> = files.iter().map(|(_, entry)| entry.room.start).collect();
        starts.sort_unstable();
        for (_, ArchiveEntry { room, .. }) in &mut files {
            // Entries that start at the same byte get no room at all.
            let next = starts.partition_point(|start| *start < room.start) + 1;
            room.end = starts.get(next).copied().unwrap_or(u64::MAX);
        }
        files.sort_by(|(a, _), (b, _)| a.cmp(b));
        let damage = cause.map(|cause| {
            io::Error::other(format!("its list of entries breaks off after {count} ({cause})"))
        });
        Ok(Self { files, folders, damage })
    }

    /// The files whose paths start with the components `start`.
    pub fn files_at(&self, start: &[&OsStr]) -> &[(Vec<String>, ArchiveEntry)] {
        let order = |(parts, _): &(Vec<String>, _)| {
            let own = parts.iter().take(start.len()).map(String::as_bytes);
            own.cmp(start.iter().map(|name| name.as_encoded_bytes()))
        };
        let rest = &self.files[self.files.partition_point(|file| order(file).is_lt())..];
        &rest[..rest.partition_point(|file| order(file).is_eq())]
    }
}

/// The archives that paths have lately led into, so that naming each of an archive's entries lists it only once.
pub struct RecentArchives {
    /// The latest is first.
    directories: VecDeque<(PathBuf, Rc<Directory>)>,
    /// Each keeps a file open.
    most: usize,
}

impl RecentArchives {
    pub fn new(most: usize) -> Self {
        Self { directories: VecDeque::new(), most: most.max(1) }
    }

    /// The directory of the archive at `path`, from `read` unless it is known.
    pub fn directory(
        &mut self,
        path: &Path,
        read: impl FnOnce() -> io::Result<Directory>,
    ) -> io::Result<Rc<Directory>> {
        let known = self.directories.iter().position(|(known, _)| known == path);
        let (path, directory) = match known.and_then(|index| self.directories.remove(index)) {
            Some(known) => known,
            None => (path.to_owned(), Rc::new(read()?)),
        };
        self.directories.truncate(self.most - 1);
        self.directories.push_front((path, Rc::clone(&directory)));
        Ok(directory)
    }
}

/// A file in an archive. Threads can unpack several of one archive side by side.
#[derive(Clone)]
pub struct ArchiveEntry {
    archive: Arc<ZipArchive<Store>>,
    location: ZipArchiveEntryWayfinder,
    /// The archive's bytes from this entry's header to the next file's.
    room: Range<u64>,
    method: CompressionMethod,
    is_encrypted: bool,
    is_link: bool,
}

impl ArchiveEntry {
    /// The unpacked size that the directory states. Reading fails if it is wrong.
    fn size(&self) -> u64 {
        self.location.uncompressed_size_hint()
    }

    /// Returns a reader of the unpacked bytes. It fails at the end of the data if the size or the checksum is wrong.
    pub fn open(&self) -> io::Result<impl Read + Send> {
        if self.is_encrypted {
            return Err(io::Error::other("it is encrypted with a password"));
        }
        let entry = self.archive.get_entry(self.location).map_err(io::Error::other)?;
        // Entries that share their data let a small archive unpack to any size.
        if entry.compressed_data_range().1 > self.room.end {
            return Err(io::Error::other("it overlaps another entry of the archive"));
        }
        let unpacked: Box<dyn Read + Send> = match self.method {
            CompressionMethod::STORE => Box::new(entry.reader()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
            CompressionMethod::DEFLATE64 => Box::new(Deflate64Decoder::new(entry.reader())),
            method => {
                return Err(io::Error::other(format!(
                    "its compression method is {method}; only stored, deflate and deflate64 are read"
                )));
            }
        };
        let contents = entry.verifying_reader(unpacked);
        if self.is_link {
            let mut target = Vec::new();
            contents.take(LINK_TARGET_BYTES).read_to_end(&mut target)?;
            return Err(io::Error::other(format!(
                "it is a symbolic link to {:?}, and links in an archive are not followed",
                String::from_utf8_lossy(&target)
            )));
        }
        Ok(contents)
    }
}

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
