use std::cell::Cell;
use std::ops::Range;

use super::summary::{BLOCK, Summary, mask_of, shift_down};
use crate::tick::{Now, Recent, Settling, Since, Stamp};

/// When each row of a column was added, and last written.
#[derive(Default)]
pub(crate) struct Stamps {
    /// When the row was last written, unless that has settled.
    recent: Vec<Cell<Recent>>,
    /// When all rows were written at once. It is copied to them only when one comes or goes.
    all_written: Cell<Recent>,
    history: Vec<History>,
    /// Marked when rows are lent for writing, which spares each write a store. Rows that come to
    /// their place already written are covered by their table's `arrivals` instead.
    pub(crate) loans: Summary,
}

#[derive(Clone, Copy)]
struct History {
    added: Stamp,
    /// The last write that has settled, or 0.
    written: Stamp,
}

/// One row's stamps, on their way to another table.
pub(crate) struct RowStamps(Recent, History);

impl RowStamps {
    #[inline(always)]
    pub(crate) fn added(now: Now) -> Self {
        Self(now.recent, History { added: now.stamp, written: 0 })
    }
}

impl Stamps {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.recent.len()
    }

    /// What a write to a row that has been lent sets.
    #[inline(always)]
    pub(crate) fn recent(&self) -> &[Cell<Recent>] {
        &self.recent
    }

    pub(crate) fn grow_to(&mut self, capacity: usize) {
        self.history.reserve_exact(capacity - self.len());
        self.recent.reserve_exact(capacity - self.len());
        self.loans.grow_to(capacity);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, RowStamps(recent, history): RowStamps) {
        self.spread_all_written();
        self.recent.push(Cell::new(recent));
        self.history.push(history);
    }

    pub(crate) fn push_added(&mut self, count: usize, now: Now) {
        self.spread_all_written();
        let (RowStamps(recent, history), len) = (RowStamps::added(now), self.len() + count);
        self.recent.resize(len, Cell::new(recent));
        self.history.resize(len, history);
    }

    /// Removes a row by moving the last one into its place.
    #[inline(always)]
    pub(crate) fn swap_remove(&mut self, row: usize) -> RowStamps {
        self.spread_all_written();
        RowStamps(self.recent.swap_remove(row).get(), self.history.swap_remove(row))
    }

    #[inline]
    pub(crate) fn mark_written(&self, rows: Range<usize>, now: Now) {
        if rows.len() == self.len() {
            self.all_written.set(now.recent);
        } else {
            self.recent[rows.clone()].iter().for_each(|recent| recent.set(now.recent));
        }
        self.loans.mark(rows, now.stamp);
    }

    #[inline(always)]
    fn spread_all_written(&mut self) {
        #[cold]
        fn spread(rows: &mut [Cell<Recent>], written: Recent) {
            rows.iter_mut().map(Cell::get_mut).for_each(|row| *row = written.max(*row));
        }
        if self.all_written.get() > 0 {
            spread(&mut self.recent, self.all_written.take());
        }
    }

    #[inline(always)]
    pub(crate) fn is_added(&self, row: usize, since: Since) -> bool {
        self.history[row].added > since.stamp
    }

    #[inline(always)]
    pub(crate) fn is_changed(&self, row: usize, since: Since) -> bool {
        self.recent[row].get().max(self.all_written.get()) > since.recent
            || since.predates_settling && self.history[row].written > since.stamp
    }

    /// A bit for each row of `block` that [was added](Self::is_added).
    pub(crate) fn added_rows(&self, block: usize, since: Since) -> u64 {
        mask_of(&self.history[block * BLOCK..], |history| history.added > since.stamp)
    }

    /// A bit for each row of `block` that [has changed](Self::is_changed).
    pub(crate) fn changed_rows(&self, block: usize, since: Since) -> u64 {
        if self.all_written.get() > since.recent {
            return u64::MAX;
        }
        let recent = mask_of(&self.recent[block * BLOCK..], |recent| recent.get() > since.recent);
        if !since.predates_settling || recent == u64::MAX {
            return recent;
        }
        recent | mask_of(&self.history[block * BLOCK..], |history| history.written > since.stamp)
    }

    /// Moves the older of the recent writes into the rows' histories.
    pub(crate) fn settle(&mut self, arrivals: &Summary, Settling { from, through, .. }: Settling) {
        if !self.loans.any_after(from) && !arrivals.any_after(from) {
            return;
        }
        match self.all_written.get() {
            written if written > through => self.all_written.set(written - through),
            _ => self.spread_all_written(),
        }
        let blocks = self.recent.chunks_mut(BLOCK).zip(self.history.chunks_mut(BLOCK));
        for (block, (recent, history)) in blocks.enumerate() {
            if !self.loans.block_is_after(block, from) && !arrivals.block_is_after(block, from) {
                continue;
            }
            let is_settling = |row: &Cell<Recent>| row.get().wrapping_sub(1) < through;
            if recent.iter().fold(false, |any, row| any | is_settling(row)) {
                let mut rows = mask_of(recent, is_settling);
                while rows != 0 {
                    let row = rows.trailing_zeros() as usize;
                    history[row].written = from + Stamp::from(recent[row].get());
                    rows &= rows - 1;
                }
            }
            recent.iter_mut().map(Cell::get_mut).for_each(|row| *row = row.saturating_sub(through));
        }
    }

    pub(crate) fn shift_down(&mut self, shift: Stamp) {
        self.loans.shift_down(shift);
        for History { added, written } in &mut self.history {
            shift_down(added, shift);
            shift_down(written, shift);
        }
    }
}
