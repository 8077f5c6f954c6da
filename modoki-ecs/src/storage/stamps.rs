use std::cell::Cell;
use std::ops::Range;

use crate::tick::Stamp;

/// Rows to a block, and blocks to a group: one bit each in a `u64`.
pub(crate) const BLOCK: usize = 64;

/// When each row of a column was last touched, with the newest stamp per block and overall.
///
/// The summaries are upper bounds: a reader that finds one old skips all that it covers.
#[derive(Default)]
pub(crate) struct Stamps {
    pub(crate) rows: Vec<Cell<Stamp>>,
    /// Covers at least the blocks that have rows.
    pub(crate) blocks: Vec<Cell<Stamp>>,
    /// Raised when the column is borrowed for writing, which spares each write a store.
    pub(crate) column: Cell<Stamp>,
}

impl Stamps {
    pub(crate) fn grow_to(&mut self, capacity: usize) {
        self.rows.reserve_exact(capacity - self.rows.len());
        self.blocks.resize(capacity.div_ceil(BLOCK), Cell::new(0));
    }

    /// Adds a row that is stamped with the present.
    #[inline(always)]
    pub(crate) fn push_now(&mut self, now: Stamp) {
        self.blocks[self.rows.len() / BLOCK].set(now);
        self.column.set(now);
        self.rows.push(Cell::new(now));
    }

    /// Adds a row that keeps the stamp it had in another table.
    #[inline(always)]
    pub(crate) fn push(&mut self, stamp: Stamp) {
        raise(&self.blocks[self.rows.len() / BLOCK], stamp);
        raise(&self.column, stamp);
        self.rows.push(Cell::new(stamp));
    }

    pub(crate) fn extend_now(&mut self, count: usize, now: Stamp) {
        let start = self.rows.len();
        self.rows.resize(start + count, Cell::new(now));
        self.mark_summaries(start..start + count, now);
    }

    /// Removes a row by moving the last one into its place.
    #[inline(always)]
    pub(crate) fn swap_remove(&mut self, row: usize) -> Stamp {
        let removed = self.rows.swap_remove(row).get();
        if let Some(moved) = self.rows.get(row) {
            raise(&self.blocks[row / BLOCK], moved.get());
        }
        removed
    }

    #[inline]
    pub(crate) fn mark(&self, rows: Range<usize>, now: Stamp) {
        self.rows[rows.clone()].iter().for_each(|stamp| stamp.set(now));
        self.mark_summaries(rows, now);
    }

    #[inline]
    fn mark_summaries(&self, rows: Range<usize>, now: Stamp) {
        if !rows.is_empty() {
            let blocks = rows.start / BLOCK..rows.end.div_ceil(BLOCK);
            self.blocks[blocks].iter().for_each(|stamp| stamp.set(now));
            self.column.set(now);
        }
    }

    /// Whether any row was really touched, and not only borrowed, after `since`.
    pub(crate) fn any_after(&self, since: Stamp) -> bool {
        self.column.get() > since && self.blocks.iter().any(|stamp| stamp.get() > since)
    }

    /// A bit for each block of `group` that may hold a row touched after `since`.
    #[inline]
    pub(crate) fn blocks_after(&self, group: usize, since: Stamp) -> u64 {
        mask_after(&self.blocks[group * BLOCK..], since)
    }

    /// A bit for each row of `block` that was touched after `since`.
    #[inline]
    pub(crate) fn rows_after(&self, block: usize, since: Stamp) -> u64 {
        mask_after(&self.rows[block * BLOCK..], since)
    }

    pub(crate) fn shift_down(&mut self, shift: Stamp) {
        for stamp in self.rows.iter().chain(&self.blocks).chain([&self.column]) {
            stamp.set((stamp.get() - shift).max(1));
        }
    }
}

#[inline(always)]
fn raise(summary: &Cell<Stamp>, stamp: Stamp) {
    summary.set(summary.get().max(stamp));
}

/// Compares the first 64 stamps, in a shape that compiles to vector instructions everywhere.
fn mask_after(stamps: &[Cell<Stamp>], since: Stamp) -> u64 {
    let Some(block) = stamps.first_chunk::<BLOCK>() else {
        return stamps.iter().rev().fold(0, |mask, s| mask << 1 | u64::from(s.get() > since));
    };
    let flags: [u8; BLOCK] = std::array::from_fn(|row| u8::from(block[row].get() > since));
    // The product gathers the low bit of each of eight bytes into the top byte.
    let pack =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks::<8>().0.iter().rev().fold(0, |mask, eight| mask << 8 | pack(eight))
}
