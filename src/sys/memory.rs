//! Requests and hints about memory.

use memmap2::MmapMut;

/// Saves most of the page walks in a table that is read at random.
pub fn prefer_huge_pages(#[allow(unused_variables)] memory: &MmapMut) {
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
}

/// Starts to bring `address` into the cache.
#[inline(always)]
#[allow(unsafe_code)]
pub fn prefetch<T>(#[allow(unused_variables)] address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults, whatever its address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}

/// Whether `bytes` can be allocated, with some to spare for the other threads.
///
/// An allocation that fails aborts the process, so a step that copies a large board asks this first.
/// A small copy fits in what is kept spare, and costs no request to the system.
#[inline]
pub fn has_memory(bytes: usize) -> bool {
    const SMALL_BYTES: usize = 1 << 20;
    const SPARE_BYTES: usize = 16 << 20;
    bytes < SMALL_BYTES || {
        let mut probe = Vec::<u8>::new();
        let is_reserved = probe.try_reserve_exact(bytes.saturating_add(SPARE_BYTES)).is_ok();
        // The compiler may remove an allocation that nothing uses, and take it to have worked.
        std::hint::black_box(probe);
        is_reserved
    }
}
