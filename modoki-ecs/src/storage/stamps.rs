use std::cell::Cell;
use std::ops::Range;

use super::summary::{BLOCK, Summary, mask_of, shift_down};
use crate::prefetch::prefetch_past;
use crate::tick::Stamp;

/// When each row of a column was last written. Adding a component counts as a write.
#[derive(Default)]
pub(crate) struct Stamps {
    written: Vec<Cell<Stamp>>,
    /// When all rows were written at once, or 0. It is copied to them only when an older one comes.
    all_written: Cell<Stamp>,
    /// Marked when rows are lent for writing, which spares each write a store. Rows that come to
    /// their place already written are covered by their table's `arrivals` instead.
    pub(crate) loans: Summary,
}

impl Stamps {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.written.len()
    }

    /// What a write to a row that has been lent sets.
    #[inline(always)]
    pub(crate) fn written(&self) -> &[Cell<Stamp>] {
        &self.written
    }

    pub(crate) fn grow_to(&mut self, capacity: usize) {
        self.written.reserve_exact(capacity - self.len());
        self.loans.grow_to(capacity);
    }

    #[inline(always)]
    pub(crate) fn push_new(&mut self, now: Stamp) {
        prefetch_past(self.written.as_ptr_range().end);
        self.written.push(Cell::new(now));
    }

    pub(crate) fn push_many_new(&mut self, count: usize, now: Stamp) {
        self.written.resize(self.len() + count, Cell::new(now));
    }

    #[inline(always)]
    pub(crate) fn push_moved(&mut self, written: Stamp) {
        if written < self.all_written.get() {
            self.spread_all_written();
        }
        self.written.push(Cell::new(written));
    }

    /// Removes a row by moving the last one into its place. Returns its stamp.
    #[inline(always)]
    pub(crate) fn swap_remove(&mut self, row: usize) -> Stamp {
        self.written.swap_remove(row).get().max(self.all_written.get())
    }

    #[inline]
    pub(crate) fn mark_written(&self, rows: Range<usize>, now: Stamp) {
        if rows.len() == self.len() {
            self.all_written.set(now);
        } else {
            self.written[rows.clone()].iter().for_each(|written| written.set(now));
        }
        self.loans.mark(rows, now);
    }

    #[cold]
    fn spread_all_written(&mut self) {
        let all = self.all_written.take();
        self.written.iter_mut().map(Cell::get_mut).for_each(|row| *row = all.max(*row));
    }

    #[inline(always)]
    pub(crate) fn is_changed(&self, row: usize, since: Stamp) -> bool {
        self.written[row].get().max(self.all_written.get()) > since
    }

    /// A bit for each row of `block` that [has changed](Self::is_changed).
    pub(crate) fn changed_rows(&self, block: usize, since: Stamp) -> u64 {
        if self.all_written.get() > since {
            return u64::MAX;
        }
        mask_of(&self.written[block * BLOCK..], |written| written.get() > since)
    }

    pub(crate) fn shift_down(&mut self, shift: Stamp) {
        self.spread_all_written();
        self.loans.shift_down(shift);
        self.written.iter_mut().for_each(|stamp| shift_down(stamp.get_mut(), shift));
    }
}
