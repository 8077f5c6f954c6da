//! Queries that are made straight from a world.
#![expect(unsafe_code, reason = "cached matches are lent for as long as the storage is borrowed")]

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::sync::Arc;

use super::matches::MatchesOf;
use super::{Query, QueryData, QueryFilter, ReadOnlyData};
use crate::collections::TypeMap;
use crate::storage::Storage;
use crate::system::QueryAccess;
use crate::{Component, Entity, Mut, Tick};

/// The matches of each query type that has been asked of a storage.
#[derive(Default)]
pub(crate) struct QueryCache(RefCell<TypeMap<Arc<dyn Any + Send + Sync>>>);

impl Storage {
    fn cached_matches<D: QueryData + 'static, F: QueryFilter>(&self) -> &MatchesOf<D, F> {
        const TYPED: &str = "an entry has the type that its key implies";
        let mut cache = self.queries.0.borrow_mut();
        let entry = cache.entry(TypeId::of::<(D, F)>()).or_insert_with(|| {
            if let Some(conflict) = QueryAccess::of::<D, F>().inner_conflict() {
                panic!("{conflict}");
            }
            Arc::new(MatchesOf::<D, F>::default())
        });
        if entry.downcast_ref::<MatchesOf<D, F>>().expect(TYPED).is_behind(self.tables()) {
            let matches = Arc::get_mut(entry).and_then(|entry| entry.downcast_mut());
            MatchesOf::<D, F>::catch_up::<D, F>(matches.expect(TYPED), self.tables());
        }
        let matches: *const _ = entry.downcast_ref::<MatchesOf<D, F>>().expect(TYPED);
        // SAFETY: an entry never moves and is never removed. It is written only when a table has
        // been added, which takes `&mut self` and so ends every earlier loan.
        unsafe { &*matches }
    }

    pub(crate) fn query<D: ReadOnlyData + 'static, F: QueryFilter>(&self) -> Query<'_, D, F> {
        // SAFETY: it only reads, and all that writes holds `&mut self`. A system's parameters
        // hold `&self` while they write, but none of them leads here.
        unsafe { Query::new(self, self.cached_matches::<D, F>(), Tick::START) }
    }

    pub(crate) fn query_mut<D: QueryData + 'static, F: QueryFilter>(&mut self) -> Query<'_, D, F> {
        self.now();
        // SAFETY: the storage is borrowed alone, and a query that conflicts with itself panicked.
        unsafe { Query::new(self, self.cached_matches::<D, F>(), Tick::START) }
    }

    #[inline]
    pub(crate) fn get<C: Component>(&self, entity: Entity) -> Option<&C> {
        // SAFETY: as for `query`.
        unsafe { self.get_unchecked::<&C>(entity) }
    }

    #[inline]
    pub(crate) fn get_mut<C: Component>(&mut self, entity: Entity) -> Option<Mut<'_, C>> {
        self.now();
        // SAFETY: the storage is borrowed alone.
        unsafe { self.get_unchecked::<&mut C>(entity) }
    }

    /// # Safety
    /// Nothing borrows the entity's components in a way that conflicts with `D`.
    #[inline(always)]
    unsafe fn get_unchecked<D: QueryData>(&self, entity: Entity) -> Option<D::Item<'_>> {
        let at = self.hierarchy.slots.locate(entity)?;
        let table = &self.tables()[at.table as usize];
        let (columns, window, row) = (D::locate(table)?, self.window(Tick::START), at.row as usize);
        // SAFETY: the columns were located in this table, and the slot says that the row exists.
        Some(unsafe { D::item(D::fetch(table, columns, row..row + 1, window), row) })
    }
}
