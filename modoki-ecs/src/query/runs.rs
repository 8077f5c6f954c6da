use std::ops::Range;
use std::slice;

use super::filter::{Passing, QueryFilter, Scan};
use super::matches::Match;
use crate::storage::{BLOCK, Storage, Table};
use crate::tick::Stamp;

/// Neighbouring rows of one table that all pass a filter. Never empty.
pub(crate) struct Run<'w, C> {
    pub(crate) table: &'w Table,
    pub(crate) columns: C,
    pub(crate) rows: Range<usize>,
}

/// Finds a query's runs, in table and row order, by way of columns, then blocks, then rows.
pub(crate) struct Runs<'w, C, F: QueryFilter> {
    pub(super) storage: &'w Storage,
    matches: slice::Iter<'w, Match<C, F::Columns>>,
    since: Stamp,
    /// The table whose rows are being sifted.
    sifting: Option<(&'w Table, &'w Match<C, F::Columns>)>,
    groups: Range<usize>,
    blocks: Bits,
    rows: Bits,
}

/// The numbers from `first` to `first + 63` that are still to be visited.
#[derive(Clone, Copy, Default)]
struct Bits {
    first: usize,
    mask: u64,
}

impl Bits {
    /// Leaves out numbers from `end` on. `first` is below `end`.
    #[inline(always)]
    fn below(end: usize, first: usize, mask: u64) -> Self {
        Self { first, mask: mask & u64::MAX >> BLOCK.saturating_sub(end - first) }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        let lowest = (self.mask != 0).then(|| self.mask.trailing_zeros())?;
        self.mask &= self.mask - 1;
        Some(self.first + lowest as usize)
    }

    #[inline(always)]
    fn pop_run(&mut self) -> Option<Range<usize>> {
        let start = (self.mask != 0).then(|| self.mask.trailing_zeros())?;
        // Adding the lowest bit carries through the run, and sets the bit after it.
        let carried = self.mask.wrapping_add(1 << start);
        self.mask &= carried;
        Some(self.first + start as usize..self.first + carried.trailing_zeros() as usize)
    }
}

impl<'w, C, F: QueryFilter> Runs<'w, C, F> {
    #[inline(always)]
    pub(crate) fn new(
        storage: &'w Storage,
        matches: &'w [Match<C, F::Columns>],
        since: Stamp,
    ) -> Self {
        let (blocks, rows) = Default::default();
        Self { storage, matches: matches.iter(), since, sifting: None, groups: 0..0, blocks, rows }
    }

    /// The fewest and the most rows that are still to come.
    pub(crate) fn rows_left(&self) -> (usize, usize) {
        let tables = self.storage.tables();
        let unvisited = self.matches.clone().map(|found| tables[found.table as usize].len()).sum();
        let sifting = self.sifting.map_or(0, |(table, _)| table.len());
        (if F::PER_ROW { 0 } else { unvisited }, unvisited + sifting)
    }

    /// Whether at least so many rows are to come. Nothing has been taken yet.
    pub(crate) fn has_rows(&self, wanted: usize) -> bool
    where
        C: Copy,
    {
        let mut found = 0;
        self.rows_left().1 >= wanted
            && Self::new(self.storage, self.matches.as_slice(), self.since).any(|run| {
                found += run.rows.len();
                found >= wanted
            })
    }

    /// Sifting ends a run with each block. This joins those that meet, by looking one ahead.
    #[inline(always)]
    pub(crate) fn joined(self) -> impl Iterator<Item = Run<'w, C>>
    where
        C: Copy,
    {
        let mut runs = self.peekable();
        std::iter::from_fn(move || {
            let mut run = runs.next()?;
            while F::PER_ROW
                && run.rows.end % BLOCK == 0
                && let Some(next) = runs.next_if(|next| {
                    next.rows.start == run.rows.end && std::ptr::eq(next.table, run.table)
                })
            {
                run.rows.end = next.rows.end;
            }
            Some(run)
        })
    }

    #[inline(always)]
    fn scan_of(&self, table: &'w Table) -> Scan<'w> {
        Scan { table, storage: self.storage, since: self.since }
    }

    #[inline(always)]
    fn sift(&mut self, table: &'w Table, columns: F::Columns) -> Option<Range<usize>> {
        loop {
            if let Some(rows) = self.rows.pop_run() {
                return Some(rows);
            }
            if let Some(block) = self.blocks.pop() {
                let mask = F::rows(self.scan_of(table), columns, block);
                self.rows = Bits::below(table.len(), block * BLOCK, mask);
                continue;
            }
            let group = self.groups.next()?;
            let mask = F::blocks(self.scan_of(table), columns, group);
            self.blocks = Bits::below(table.len().div_ceil(BLOCK), group * BLOCK, mask);
        }
    }
}

impl<'w, C: Copy, F: QueryFilter> Iterator for Runs<'w, C, F> {
    type Item = Run<'w, C>;

    #[inline(always)]
    fn next(&mut self) -> Option<Run<'w, C>> {
        loop {
            if F::PER_ROW
                && let Some((table, found)) = self.sifting
            {
                match self.sift(table, found.filter) {
                    Some(rows) => return Some(Run { table, columns: found.data, rows }),
                    None => self.sifting = None,
                }
            }
            let found = self.matches.next()?;
            let table = &self.storage.tables()[found.table as usize];
            if table.len() == 0 {
                continue;
            }
            match F::table(self.scan_of(table), found.filter) {
                Passing::None => {}
                Passing::All => {
                    return Some(Run { table, columns: found.data, rows: 0..table.len() });
                }
                Passing::Unknown => {
                    self.sifting = Some((table, found));
                    self.groups = 0..table.len().div_ceil(BLOCK * BLOCK);
                }
            }
        }
    }
}
