//! One component type's values in one table.
#![expect(unsafe_code, reason = "a column's type is known only at run time")]

use std::alloc::Layout;
use std::any::{TypeId, type_name};
use std::{mem, ptr};

use super::buffer::Buffer;
use super::stamps::Stamps;
use super::summary::shift_down;
use crate::Component;
use crate::prefetch::{prefetch, prefetch_past};
use crate::tick::Stamp;

/// What a table needs to know to store a type.
#[derive(Clone, Copy)]
pub struct ComponentType {
    pub(crate) id: TypeId,
    pub(crate) name: &'static str,
    layout: Layout,
    drop: Option<unsafe fn(*mut u8, usize)>,
}

impl ComponentType {
    pub(crate) fn of<C: Component>() -> Self {
        /// # Safety
        /// `start` points at `count` values that are not used again.
        unsafe fn drop_values<C>(start: *mut u8, count: usize) {
            // SAFETY: this function's contract.
            unsafe { ptr::slice_from_raw_parts_mut(start.cast::<C>(), count).drop_in_place() }
        }
        Self {
            id: TypeId::of::<C>(),
            name: type_name::<C>(),
            layout: Layout::new::<C>(),
            drop: mem::needs_drop::<C>().then_some(drop_values::<C>),
        }
    }
}

/// Contiguous values and their stamps. Exactly the rows that have stamps are initialised.
///
/// No method here runs a value's `Drop` while a row is half moved, so a panic in one may leak
/// but never frees twice.
pub(crate) struct Column {
    values: Buffer,
    pub(crate) stamps: Stamps,
    /// When an entity of this table last lost the component.
    pub(crate) lost_at: Stamp,
    /// Which feed hears of such losses, once a system asks for them.
    pub(crate) removal_feed: Option<u32>,
    pub(crate) of: ComponentType,
}

impl Column {
    pub(crate) fn new(of: ComponentType, removal_feed: Option<u32>) -> Self {
        let (values, stamps) = (Buffer::new(of.layout), Stamps::default());
        Self { values, stamps, lost_at: 0, removal_feed, of }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.stamps.len()
    }

    /// The first value. The pointer may be written through: it does not borrow from `self`.
    #[inline(always)]
    pub(crate) fn values<C: Component>(&self) -> *mut C {
        debug_assert!(self.of.id == TypeId::of::<C>());
        self.values.start().cast()
    }

    pub(crate) fn needs_drop(&self) -> bool {
        self.of.drop.is_some()
    }

    pub(crate) fn grow_to(&mut self, capacity: usize) {
        self.values.grow_to(capacity);
        self.stamps.grow_to(capacity);
    }

    /// # Safety
    /// The column holds `C`, and has room for another row.
    #[inline(always)]
    pub(crate) unsafe fn push<C: Component>(&mut self, value: C, now: Stamp) {
        let end = self.values::<C>().wrapping_add(self.len());
        prefetch_past(end);
        // SAFETY: this function's contract.
        unsafe { end.write(value) };
        self.stamps.push_new(now);
    }

    /// Counts `count` values that were written past the end as new rows.
    ///
    /// # Safety
    /// They were written.
    pub(crate) unsafe fn adopt(&mut self, count: usize, now: Stamp) {
        self.stamps.push_many_new(count, now);
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, row: usize) {
        prefetch(self.values.at(row), 1);
        prefetch(self.stamps.written().as_ptr().wrapping_add(row), 1);
    }

    /// Moves `row` to the end of `target`, and the last row into its place.
    ///
    /// # Safety
    /// `target` holds the same type, and has room for another row.
    #[inline(always)]
    pub(crate) unsafe fn move_row(&mut self, row: usize, target: &mut Self) {
        assert!(row < self.len());
        // SAFETY: the row exists, and `target` is another column with room for it.
        unsafe { target.values.copy_in(self.values.at(row), target.len()) };
        target.stamps.push_moved(self.forget_row(row));
    }

    /// Like [`Self::move_row`], to a column of another world, where it is new.
    ///
    /// # Safety
    /// As for `move_row`.
    pub(crate) unsafe fn give_row(&mut self, row: usize, target: &mut Self, now: Stamp) {
        assert!(row < self.len());
        // SAFETY: the row exists, and `target` is another column with room for it.
        unsafe { target.values.copy_in(self.values.at(row), target.len()) };
        target.stamps.push_new(now);
        self.forget_row(row);
    }

    /// Moves the last row over `row`, without dropping that. Returns when it was written.
    #[inline(always)]
    pub(crate) fn forget_row(&mut self, row: usize) -> Stamp {
        let written = self.stamps.swap_remove(row);
        if row < self.len() {
            // SAFETY: both rows had stamps, so they are in bounds, and they differ.
            unsafe { self.values.copy_in(self.values.at(self.len()), row) };
        }
        written
    }

    /// Removes `row`, and leaves its value just past the end for [`Self::drop_parked`].
    #[inline(always)]
    pub(crate) fn park_row(&mut self, row: usize) {
        if !self.needs_drop() {
            self.forget_row(row);
            return;
        }
        self.stamps.swap_remove(row);
        if row < self.len() {
            // SAFETY: both rows had stamps, so they are in bounds, and they differ.
            unsafe { self.values.swap(row, self.len()) };
        }
    }

    /// # Safety
    /// The last change to this column was [`Self::park_row`].
    pub(crate) unsafe fn drop_parked(&mut self) {
        if let Some(drop) = self.of.drop {
            // SAFETY: the value lies past the end, where nothing reads it again.
            unsafe { drop(self.values.at(self.len()), 1) }
        }
    }

    pub(crate) fn shift_stamps_down(&mut self, shift: Stamp) {
        self.stamps.shift_down(shift);
        shift_down(&mut self.lost_at, shift);
    }
}

impl Drop for Column {
    fn drop(&mut self) {
        if let Some(drop) = self.of.drop {
            // SAFETY: the rows that have stamps are initialised, and the column is going away.
            unsafe { drop(self.values.start(), self.len()) }
        }
    }
}
