//! Untyped memory for one column's values.
#![expect(unsafe_code, reason = "a column's type is known only at run time")]

use std::alloc::{self, Layout};
use std::num::NonZeroUsize;
use std::ptr::{self, NonNull};

/// Room for `capacity` values of one layout. It does not know which of them are initialised.
pub(crate) struct Buffer {
    start: NonNull<u8>,
    item: Layout,
    capacity: usize,
}

// SAFETY: it owns its allocation, and only holds components, which are `Send`.
unsafe impl Send for Buffer {}

impl Buffer {
    pub(crate) fn new(item: Layout) -> Self {
        let align = NonZeroUsize::new(item.align()).expect("alignments are never zero");
        Self { start: NonNull::without_provenance(align), item, capacity: 0 }
    }

    #[inline(always)]
    pub(crate) fn start(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    /// The address of `row`. It is valid to use for rows below the capacity.
    #[inline(always)]
    pub(crate) fn at(&self, row: usize) -> *mut u8 {
        self.start().wrapping_add(row * self.item.size())
    }

    pub(crate) fn grow_to(&mut self, capacity: usize) {
        let (old, new) = (self.layout(self.capacity), self.layout(capacity));
        if new.size() <= old.size() {
            return;
        }
        // SAFETY: the new size is above zero, and an old size above zero was allocated as `old`.
        let start = unsafe {
            match old.size() {
                0 => alloc::alloc(new),
                _ => alloc::realloc(self.start(), old, new.size()),
            }
        };
        self.start = NonNull::new(start).unwrap_or_else(|| alloc::handle_alloc_error(new));
        self.capacity = capacity;
    }

    /// Copies one value's bytes to `row`.
    ///
    /// # Safety
    /// `row` is below the capacity, and `from` is another value of this layout.
    #[inline(always)]
    pub(crate) unsafe fn copy_in(&mut self, from: *const u8, row: usize) {
        let (to, size) = (self.at(row), self.item.size());
        // SAFETY: both places are valid for `size` bytes and distinct, by this function's
        // contract, and each arm passes a word no larger than `size`.
        unsafe {
            // Most components are small, and a call to `memcpy` costs more than the copy.
            match size {
                0 => {}
                4..8 => copy_ends::<4>(from, to, size),
                8..16 => copy_ends::<8>(from, to, size),
                16..=32 => copy_ends::<16>(from, to, size),
                _ => ptr::copy_nonoverlapping(from, to, size),
            }
        }
    }

    /// # Safety
    /// The rows differ, and are below the capacity.
    pub(crate) unsafe fn swap(&mut self, a: usize, b: usize) {
        // SAFETY: distinct rows within the allocation do not overlap.
        unsafe { ptr::swap_nonoverlapping(self.at(a), self.at(b), self.item.size()) }
    }

    fn layout(&self, capacity: usize) -> Layout {
        let size = self.item.size().checked_mul(capacity);
        size.and_then(|size| Layout::from_size_align(size, self.item.align()).ok())
            .expect("a column cannot be larger than the address space")
    }
}

/// Copies the first and the last `WORD` bytes, which is all of a value up to twice that size.
///
/// # Safety
/// `size` is at least `WORD`, and both places are valid for it and do not overlap.
#[inline(always)]
unsafe fn copy_ends<const WORD: usize>(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: both words lie within `size` bytes.
    unsafe {
        ptr::copy_nonoverlapping(from, to, WORD);
        ptr::copy_nonoverlapping(from.add(size - WORD), to.add(size - WORD), WORD);
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let layout = self.layout(self.capacity);
        if layout.size() > 0 {
            // SAFETY: `grow_to` allocated it with this layout.
            unsafe { alloc::dealloc(self.start(), layout) }
        }
    }
}
