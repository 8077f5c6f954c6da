use std::cell::Cell;
use std::ops::Range;

use crate::tick::Stamp;

/// Rows to a block, and blocks to a group: one bit each in a `u64`.
pub(crate) const BLOCK: usize = 64;

/// When something last happened to each block of rows, and to any of them.
///
/// These are upper bounds: a reader that finds one old skips all that it covers.
#[derive(Default)]
pub(crate) struct Summary {
    /// Covers at least the blocks that have rows.
    blocks: Vec<Cell<Stamp>>,
    newest: Cell<Stamp>,
}

impl Summary {
    pub(crate) fn grow_to(&mut self, capacity: usize) {
        self.blocks.resize(capacity.div_ceil(BLOCK), Cell::new(0));
    }

    #[inline(always)]
    pub(crate) fn mark_row(&self, row: usize, now: Stamp) {
        self.blocks[row / BLOCK].set(now);
        self.newest.set(now);
    }

    #[inline(always)]
    pub(crate) fn mark(&self, rows: Range<usize>, now: Stamp) {
        match rows.len() {
            0 => {}
            1 => self.mark_row(rows.start, now),
            _ => {
                let blocks = &self.blocks[rows.start / BLOCK..rows.end.div_ceil(BLOCK)];
                blocks.iter().for_each(|stamp| stamp.set(now));
                self.newest.set(now);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn any_after(&self, since: Stamp) -> bool {
        self.newest.get() > since
    }

    #[inline]
    pub(crate) fn block_is_after(&self, block: usize, since: Stamp) -> bool {
        self.blocks[block].get() > since
    }

    /// A bit for each block of `group` that was marked after `since`.
    #[inline]
    pub(crate) fn blocks_after(&self, group: usize, since: Stamp) -> u64 {
        match self.any_after(since) {
            true => mask_of(&self.blocks[group * BLOCK..], |stamp| stamp.get() > since),
            false => 0,
        }
    }

    pub(crate) fn shift_down(&mut self, shift: Stamp) {
        for stamp in self.blocks.iter_mut().chain([&mut self.newest]) {
            shift_down(stamp.get_mut(), shift);
        }
    }
}

pub(super) fn shift_down(stamp: &mut Stamp, shift: Stamp) {
    *stamp = (*stamp - shift).max(1);
}

/// Tests the first 64 items, in a shape that compiles to vector instructions everywhere.
#[inline(always)]
pub(super) fn mask_of<T>(items: &[T], passes: impl Fn(&T) -> bool) -> u64 {
    let Some(block) = items.first_chunk::<BLOCK>() else {
        return items.iter().rev().fold(0, |mask, item| mask << 1 | u64::from(passes(item)));
    };
    let flags: [u8; BLOCK] = std::array::from_fn(|at| u8::from(passes(&block[at])));
    // The product gathers the low bit of each of eight bytes into the top byte.
    let pack =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks::<8>().0.iter().rev().fold(0, |mask, eight| mask << 8 | pack(eight))
}
