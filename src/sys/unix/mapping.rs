//! A memory map that survives its file being cut short.
//!
//! Touching a page that the file no longer has raises SIGBUS, which would end the run. A handler
//! puts zero pages in its place and marks the map, and the caller throws away what it made of them.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::{mem, ptr};

use memmap2::{Mmap, MmapOptions, UncheckedAdvice};

use super::process::address_limit;

/// The live maps, where the handler can find them without a lock. If no slot is free, a file is read, not mapped.
static SLOTS: [Slot; 256] = [const { Slot::free() }; 256];

/// Pages are dropped in aligned pieces of this size, which is a huge page. Dropping part of one drops all of it, so
/// the rest would fault again. Each drop also interrupts the other threads' cores.
const RELEASE_BYTES: usize = 2 << 20;

/// Set before the first map is made; `None` if the handler could not be installed.
static HANDLER: OnceLock<Option<Installed>> = OnceLock::new();

/// What the SIGBUS handler needs: the page size, and the handler that it replaced.
struct Installed {
    page_size: usize,
    previous: libc::sigaction,
}

/// The address range of one live map, and whether the handler has replaced any of its pages.
struct Slot {
    /// 0 while the slot is free.
    start: AtomicUsize,
    /// Set last and cleared first, so the handler never pairs it with another map's start.
    end: AtomicUsize,
    lost_pages: AtomicBool,
}

impl Slot {
    const fn free() -> Self {
        Self {
            start: AtomicUsize::new(0),
            end: AtomicUsize::new(0),
            lost_pages: AtomicBool::new(false),
        }
    }

    fn len(&self) -> usize {
        self.end.load(SeqCst).saturating_sub(self.start.load(SeqCst))
    }

    /// The end of this slot's map, if `address` lies in it.
    fn end_if_holding(&self, address: usize) -> Option<usize> {
        let (start, end) = (self.start.load(SeqCst), self.end.load(SeqCst));
        (start != 0 && (start..end).contains(&address) && self.start.load(SeqCst) == start)
            .then_some(end)
    }
}

/// A read-only memory map of a file.
pub struct Mapping {
    map: Mmap,
    slot: &'static Slot,
}

impl Mapping {
    /// Maps the first `len` bytes of `file`, or gives `None` if it has to be read instead.
    pub fn new(file: &File, len: u64) -> Option<Self> {
        // Under `ulimit -v`, maps that just fit would starve the allocator.
        let mapped = || SLOTS.iter().map(Slot::len).sum::<usize>() as u64;
        if len == 0 || address_limit().is_some_and(|limit| mapped() + len > limit / 8) {
            return None;
        }
        HANDLER.get_or_init(install_handler).as_ref()?;
        // SAFETY: another process may change or cut the file, which no program can rule out. A cut is
        // met by the handler. Changed bytes are only compared or copied: text is validated as UTF-8
        // after copying, and every index is bounds-checked, so they can give a wrong finding but not a
        // wild access. `Source::has_changed` then has that finding discarded.
        let map = unsafe { MmapOptions::new().len(len.try_into().ok()?).map(file) }.ok()?;
        let start = map.as_ptr().addr();
        let slot = SLOTS
            .iter()
            .find(|slot| slot.start.compare_exchange(0, start, SeqCst, SeqCst).is_ok())?;
        slot.lost_pages.store(false, SeqCst);
        slot.end.store(start + map.len(), SeqCst);
        Some(Self { map, slot })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map
    }

    /// Drops the pieces that end in `range`, which has been read like the bytes before it. Threads can do this in
    /// parallel, unlike the final unmapping.
    pub fn release(&self, range: Range<usize>) {
        let [start, end] = [range.start, range.end].map(|offset| offset - offset % RELEASE_BYTES);
        if start < end && end <= self.map.len() {
            // SAFETY: the range is in the map, which is a read-only view of a file. The next access
            // to a dropped page brings the same bytes back, so borrowers see no change.
            let _ = unsafe {
                self.map.unchecked_advise_range(UncheckedAdvice::DontNeed, start, end - start)
            };
        }
    }

    /// Whether some of [`Self::bytes`] have turned to zeros.
    pub fn lost_pages(&self) -> bool {
        self.slot.lost_pages.load(SeqCst)
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        self.slot.end.store(0, SeqCst);
        self.slot.start.store(0, SeqCst);
    }
}

fn install_handler() -> Option<Installed> {
    // SAFETY: all zeros is a valid `sigaction`, the pointers are to live locals, and `on_bus_error`
    // has the signature that SA_SIGINFO calls for.
    unsafe {
        let page_size = usize::try_from(libc::sysconf(libc::_SC_PAGESIZE)).ok()?;
        let (mut action, mut previous): (libc::sigaction, libc::sigaction) =
            (mem::zeroed(), mem::zeroed());
        action.sa_sigaction = on_bus_error as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        (libc::sigaction(libc::SIGBUS, &action, &mut previous) == 0)
            .then_some(Installed { page_size, previous })
    }
}

/// Uses only atomics and system calls, as a signal handler must.
extern "C" fn on_bus_error(_: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    let Some(Some(installed)) = HANDLER.get() else { return };
    // SAFETY: the kernel passes a valid `siginfo_t` to an SA_SIGINFO handler.
    let address = unsafe { (*info).si_addr() };
    if let Some((slot, end)) =
        SLOTS.iter().find_map(|slot| Some((slot, slot.end_if_holding(address.addr())?)))
    {
        slot.lost_pages.store(true, SeqCst);
        let page = address.map_addr(|address| address - address % installed.page_size);
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON | libc::MAP_FIXED;
        // SAFETY: the range lies in a map that the interrupted thread is borrowing, so it is live and
        // ours to replace. It stays readable, and `Mmap` unmaps it with the rest.
        if unsafe { libc::mmap(page, end - page.addr(), libc::PROT_READ, flags, -1, 0) }
            != libc::MAP_FAILED
        {
            return;
        }
    }
    // SAFETY: `previous` came from `sigaction`. The access repeats on return, and faults into it.
    unsafe { libc::sigaction(libc::SIGBUS, &installed.previous, ptr::null_mut()) };
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn released_bytes_read_the_same_again() {
        let bytes: Vec<_> = (0..2 * RELEASE_BYTES + 100).map(|index| (index % 251) as u8).collect();
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&bytes).unwrap();
        let mapping = Mapping::new(&file, bytes.len() as u64).unwrap();
        for range in [0..1, 1..RELEASE_BYTES + 1, 0..bytes.len(), 0..2 * bytes.len()] {
            mapping.release(range);
            assert!(mapping.bytes() == bytes);
        }
    }

    #[test]
    fn a_file_cut_under_its_map_reads_as_zeros_and_says_so() {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&vec![b'R'; 1 << 20]).unwrap();
        let mapping = Mapping::new(&file, 1 << 20).unwrap();
        assert_eq!((mapping.bytes()[0], mapping.lost_pages()), (b'R', false));

        file.set_len(1).unwrap();
        assert_eq!(std::hint::black_box(mapping.bytes()[900_000]), 0);
        assert!(mapping.lost_pages());
    }
}
