//! Memory helpers: performance hints for the solver's tables, and a check that a large allocation will succeed.

use memmap2::MmapMut;

/// An allocation under this size fits in what [`has_memory`] keeps spare, so it is never checked.
pub const SMALL_COPY_BYTES: usize = 1 << 20;

/// Asks Linux to back `memory` with huge pages, which avoids most TLB misses in a table that is read at random.
pub fn prefer_huge_pages(#[allow(unused_variables)] memory: &MmapMut) {
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
}

/// Starts to load `address` into the cache. It does nothing on processors other than x86-64.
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
/// Anything under [`SMALL_COPY_BYTES`] passes without a request to the system.
#[inline]
pub fn has_memory(bytes: usize) -> bool {
    const SPARE_BYTES: usize = 16 << 20;
    if bytes < SMALL_COPY_BYTES {
        return true;
    }
    let mut probe = Vec::<u8>::new();
    let is_reserved = probe.try_reserve_exact(bytes.saturating_add(SPARE_BYTES)).is_ok();
    // Without this, the compiler may remove the unused allocation and assume that it succeeded.
    std::hint::black_box(probe);
    is_reserved
}
