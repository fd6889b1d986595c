//! Hints about memory. None of them changes a result.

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
