use super::summary::{BLOCK, shift_down};
use crate::prefetch::prefetch_past;
use crate::tick::Stamp;

const SHORT: usize = 8;

/// When each component of a table's entities was added.
///
/// A row's stamps lie together. They are seldom searched, and so a row that moves touches one cache
/// line for all of them.
pub(crate) struct Additions {
    stamps: Vec<Stamp>,
    columns: usize,
}

impl Additions {
    pub(crate) fn new(columns: usize) -> Self {
        Self { stamps: Vec::new(), columns }
    }

    pub(crate) fn grow_to(&mut self, capacity: usize) {
        self.stamps.reserve_exact(capacity * self.columns + SHORT - self.stamps.len());
    }

    #[inline(always)]
    pub(crate) fn push_rows(&mut self, count: usize, now: Stamp) {
        self.stamps.extend((0..count * self.columns).map(|_| now));
    }

    /// As `push_rows(1, now)`. Most rows are short enough to be filled by two stores.
    #[inline(always)]
    pub(crate) fn push_row(&mut self, now: Stamp) {
        if self.columns > SHORT {
            return self.push_rows(1, now);
        }
        prefetch_past(self.stamps.as_ptr_range().end);
        let len = self.stamps.len() + self.columns;
        self.stamps.extend_from_slice(&[now; SHORT]);
        self.stamps.truncate(len);
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> &[Stamp] {
        &self.stamps[row * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, row: usize) -> &mut [Stamp] {
        &mut self.stamps[row * self.columns..][..self.columns]
    }

    /// Removes a row by moving the last one into its place.
    #[inline(always)]
    pub(crate) fn swap_remove(&mut self, row: usize) {
        let kept = self.stamps.len() - self.columns;
        let (rest, last) = self.stamps.split_at_mut(kept);
        if let Some(gap) = rest.get_mut(row * self.columns..(row + 1) * self.columns) {
            gap.copy_from_slice(last);
        }
        self.stamps.truncate(kept);
    }

    #[inline(always)]
    pub(crate) fn is_after(&self, row: usize, column: u32, since: Stamp) -> bool {
        self.row(row)[column as usize] > since
    }

    /// A bit for each row of `block` whose `column` [was added](Self::is_after) after `since`.
    pub(crate) fn rows_after(&self, block: usize, column: u32, since: Stamp) -> u64 {
        let from_block = &self.stamps[block * BLOCK * self.columns + column as usize..];
        let stamps = from_block.iter().step_by(self.columns).zip(0..BLOCK);
        stamps.fold(0, |mask, (&added, bit)| mask | u64::from(added > since) << bit)
    }

    pub(crate) fn shift_down(&mut self, shift: Stamp) {
        self.stamps.iter_mut().for_each(|stamp| shift_down(stamp, shift));
    }
}
