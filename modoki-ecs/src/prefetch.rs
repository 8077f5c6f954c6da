//! Asks the processor for memory that a loop will soon reach.
//!
//! Its own prefetcher stops at each page, and cannot follow a hierarchy.

/// Starts loading the cache lines of `count` values. Any address will do, since nothing is read.
///
/// Of a value that is larger than two lines, it loads only the start. It does nothing except on
/// x86-64.
#[inline(always)]
pub fn prefetch<T>(first: *const T, count: usize) {
    const LINE: usize = 64;
    let step = if size_of::<T>() > 2 * LINE { size_of::<T>() } else { LINE };
    for line in 0..(count * size_of::<T>()).div_ceil(step) {
        prefetch_line(first.cast::<u8>().wrapping_add(line * step));
    }
}

/// Starts loading what a list that grows at `end` will soon write to. Stores finish in order, so
/// without this each one that misses the cache holds up all the others.
#[inline(always)]
pub(crate) fn prefetch_past<T>(end: *const T) {
    prefetch_line(end.cast::<u8>().wrapping_add(256));
}

#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "the intrinsic needs SSE")]
#[inline(always)]
fn prefetch_line(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has SSE, and the instruction never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch_line(_address: *const u8) {}
