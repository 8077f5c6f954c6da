//! Where entities and their components live.

mod additions;
mod archetypes;
mod buffer;
mod column;
mod removals;
mod rows;
mod stamps;
mod summary;
mod table;

use std::any::TypeId;
use std::cell::Cell;
use std::mem;

use archetypes::Archetypes;
pub(crate) use column::Column;
pub(crate) use column::ComponentType;
use removals::Removals;
pub(crate) use rows::BoxedComponent;
pub(crate) use stamps::Stamps;
pub(crate) use summary::BLOCK;
pub(crate) use table::Table;

use crate::Hierarchy;
use crate::query::QueryCache;
use crate::tick::{ChangeClock, Stamp, Tick};

/// All that belongs to one scene, and so all that a swap replaces.
pub(crate) struct Storage {
    pub(crate) hierarchy: Hierarchy,
    pub(crate) archetypes: Archetypes,
    pub(crate) removals: Removals,
    pub(crate) clock: ChangeClock,
    pub(crate) queries: QueryCache,
    /// Whether other threads may be writing rows' change stamps.
    pub(crate) is_lent: Cell<bool>,
    /// The handles that the last batch with names or parents made.
    pub(crate) batch: Vec<crate::Entity>,
    /// When it last took the place of another storage, whose components were all lost then.
    swapped_in_at: Tick,
}

impl Storage {
    pub(crate) fn new(hierarchy: Hierarchy) -> Self {
        Self {
            hierarchy,
            archetypes: Archetypes::new(),
            removals: Removals::default(),
            clock: ChangeClock::new(),
            queries: QueryCache::default(),
            is_lent: Cell::new(false),
            batch: Vec::new(),
            swapped_in_at: Tick::START,
        }
    }

    #[inline(always)]
    pub(crate) fn tables(&self) -> &[Table] {
        &self.archetypes.tables
    }

    /// The stamp for changes made now. Every write starts here, so stamps never run out.
    #[inline(always)]
    pub(crate) fn now(&mut self) -> Stamp {
        if self.clock.is_out_of_stamps() {
            self.rebase();
        }
        self.clock.stamp(self.clock.now())
    }

    #[cold]
    fn rebase(&mut self) {
        let shift = self.clock.rebase();
        self.archetypes.tables.iter_mut().for_each(|table| table.shift_stamps_down(shift));
    }

    /// Whether a component was added, written or removed after `tick`: one of type `only`, or any.
    pub(crate) fn changed_since(&self, only: Option<TypeId>, tick: Tick) -> bool {
        let since = self.clock.stamp(tick);
        let has_changed = |table: &Table| {
            let mut columns =
                table.columns.iter().filter(|it| only.is_none_or(|id| it.of.id == id));
            columns.any(|column| column.lost_at > since || table.has_changed(column, since))
        };
        self.swapped_in_at > tick || self.tables().iter().any(has_changed)
    }

    /// Trades places with `staged`. Readers of feeds and ticks carry on across the change.
    pub(crate) fn swap(&mut self, staged: &mut Self) {
        self.removals.record_all(&self.archetypes.tables);
        staged.clock.continue_after(&self.clock);
        staged.swapped_in_at = staged.clock.now();
        staged.hierarchy.take_over_from(&mut self.hierarchy);
        mem::swap(&mut self.removals, &mut staged.removals);
        mem::swap(self, staged);
        for storage in [self, staged] {
            storage.removals.connect(&mut storage.archetypes.tables);
        }
    }

    pub(crate) fn trim_feeds(&mut self) {
        self.removals.feeds.iter_mut().for_each(crate::feed::Feed::trim);
        self.hierarchy.reparented.trim();
    }
}
