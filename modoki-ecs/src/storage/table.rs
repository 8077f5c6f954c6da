use std::any::TypeId;

use super::additions::Additions;
use super::column::Column;
use super::summary::{BLOCK, Summary};
use crate::prefetch::prefetch_past;
use crate::tick::Stamp;
use crate::{Component, Entity};

/// The entities that have one exact set of components: a row each, and a column for each type.
pub struct Table {
    pub(crate) entities: Vec<Entity>,
    pub(crate) columns: Box<[Column]>,
    /// Marked where a row is added or moved, which spares each column a summary of that.
    pub(crate) arrivals: Summary,
    pub(crate) additions: Additions,
    /// The columns' types again, packed for searching.
    types: Box<[TypeId]>,
    /// Rows that every column has room for. Its width makes a table 128 bytes, which a shift indexes.
    capacity: u32,
    pub(crate) needs_drop: bool,
}

impl Table {
    pub(crate) fn new(columns: Box<[Column]>) -> Self {
        Self {
            entities: Vec::new(),
            types: columns.iter().map(|column| column.of.id).collect(),
            needs_drop: columns.iter().any(Column::needs_drop),
            additions: Additions::new(columns.len()),
            columns,
            arrivals: Summary::default(),
            capacity: 0,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entities.len()
    }

    #[inline]
    pub(crate) fn position(&self, id: TypeId) -> Option<u32> {
        self.types.iter().position(|candidate| *candidate == id).map(|at| at as u32)
    }

    #[inline]
    pub(crate) fn position_of<C: Component>(&self) -> Option<u32> {
        self.position(TypeId::of::<C>())
    }

    /// How many more rows fit without growing.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.capacity as usize - self.len()
    }

    #[inline(always)]
    pub(crate) fn reserve(&mut self, additional: usize) {
        if self.room() < additional {
            self.grow(additional);
        }
    }

    #[cold]
    fn grow(&mut self, additional: usize) {
        let needed = u32::try_from(self.len().saturating_add(additional));
        let needed = needed.expect("a world holds fewer than 2^32 entities");
        let capacity = needed.max(self.capacity.saturating_mul(2)).max(4) as usize;
        self.entities.reserve_exact(capacity - self.len());
        self.columns.iter_mut().for_each(|column| column.grow_to(capacity));
        self.arrivals.grow_to(capacity);
        self.additions.grow_to(capacity);
        self.capacity = capacity as u32;
    }

    /// Gives `entity` the next row, for which there is room, and returns that. Columns follow.
    #[inline(always)]
    pub(crate) fn push_entity(&mut self, entity: Entity, now: Stamp) -> usize {
        let row = self.len();
        prefetch_past(self.entities.as_ptr_range().end);
        self.entities.push(entity);
        self.additions.push_row(now);
        self.arrivals.mark_row(row, now);
        row
    }

    /// Whether a row of `column` may have been added or written after `since`.
    #[inline(always)]
    pub(crate) fn may_have_changed(&self, column: &Column, since: Stamp) -> bool {
        column.stamps.loans.any_after(since) || self.arrivals.any_after(since)
    }

    /// A bit for each block of `group` for which that holds.
    #[inline]
    pub(crate) fn changed_blocks(&self, column: &Column, group: usize, since: Stamp) -> u64 {
        column.stamps.loans.blocks_after(group, since) | self.arrivals.blocks_after(group, since)
    }

    /// Whether a row of `column` really has been added or written after `since`.
    pub(crate) fn has_changed(&self, column: &Column, since: Stamp) -> bool {
        let has_changed = |block| {
            let summaries = [&column.stamps.loans, &self.arrivals];
            summaries.iter().any(|summary| summary.block_is_after(block, since))
                && column.stamps.changed_rows(block, since) != 0
        };
        self.may_have_changed(column, since) && (0..self.len().div_ceil(BLOCK)).any(has_changed)
    }

    pub(crate) fn shift_stamps_down(&mut self, shift: Stamp) {
        self.arrivals.shift_down(shift);
        self.additions.shift_down(shift);
        self.columns.iter_mut().for_each(|column| column.shift_stamps_down(shift));
    }
}
