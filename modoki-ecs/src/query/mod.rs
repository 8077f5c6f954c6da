//! Borrows the components of every entity that matches.
#![expect(unsafe_code, reason = "queries hand out borrows of rows that were proved distinct")]

mod cache;
mod data;
mod filter;
mod iter;
mod matches;
mod parallel;
mod runs;

use std::any::type_name;
use std::marker::PhantomData;

pub(crate) use cache::QueryCache;
use data::Window;
pub use data::{Has, QueryData, ReadOnlyData};
use filter::Scan;
pub use filter::{Active, Added, Changed, Or, QueryFilter, With, Without};
pub use iter::QueryIter;
pub(crate) use matches::MatchesOf;
use modoki_tasks::Pool;
pub use parallel::ParIter;
use runs::Runs;

use crate::storage::Storage;
use crate::{Entity, EntityError, Hierarchy, NotSingle, Tick};

type ReadItem<'w, D> = <<D as QueryData>::ReadOnly as QueryData>::Item<'w>;

/// The [data](QueryData) `D` of every entity that has it and passes the [filter](QueryFilter) `F`.
///
/// A system takes one as a parameter; other code calls [`World::query`](crate::World::query). The
/// order of iteration depends only on what has been done to the world.
///
/// ```
/// # use modoki_ecs::prelude::*;
/// # #[derive(Component)] struct Position(f32);
/// # #[derive(Component)] struct Velocity(f32);
/// # #[derive(Component)] struct Frozen;
/// fn movement(mut bodies: Query<(&mut Position, &Velocity), Without<Frozen>>) {
///     for (mut position, velocity) in &mut bodies {
///         position.0 += velocity.0;
///     }
/// }
/// # World::new().run(movement).unwrap();
/// ```
pub struct Query<'w, D: QueryData, F: QueryFilter = ()> {
    storage: &'w Storage,
    matches: &'w MatchesOf<D, F>,
    window: Window,
    borrows: PhantomData<fn(D) -> D>,
}

impl Storage {
    #[inline(always)]
    fn window(&self, since: Tick) -> Window {
        Window { since: self.clock.stamp(since), now: self.clock.stamp(self.clock.now()) }
    }
}

impl<'w, D: QueryData, F: QueryFilter> Query<'w, D, F> {
    /// # Safety
    /// `matches` were made for `D` and `F` from `storage`. `D` does not conflict with itself, nor,
    /// for `'w`, with any other borrow of the entities that it matches.
    #[inline]
    pub(crate) unsafe fn new(
        storage: &'w Storage,
        matches: &'w MatchesOf<D, F>,
        since: Tick,
    ) -> Self {
        Self { storage, matches, window: storage.window(since), borrows: PhantomData }
    }

    /// Makes [`Changed`], [`Added`] and [`Ref`](crate::Ref) look back to `tick`.
    ///
    /// A system's query looks back to its last run, and a world's to [`Tick::START`].
    #[must_use]
    pub fn since(mut self, tick: Tick) -> Self {
        self.window.since = self.storage.clock.stamp(tick);
        self
    }

    /// The names, parents and children of all entities, matched or not.
    #[inline]
    pub fn hierarchy(&self) -> &'w Hierarchy {
        &self.storage.hierarchy
    }

    /// Reads each entity's data.
    #[inline]
    pub fn iter(&self) -> QueryIter<'_, D::ReadOnly, F> {
        // SAFETY: it only reads, and `&self` keeps this query from writing meanwhile.
        unsafe { self.iter_as::<D::ReadOnly>() }
    }

    /// Borrows each entity's data for writing.
    #[inline]
    pub fn iter_mut(&mut self) -> QueryIter<'_, D, F> {
        // SAFETY: `&mut self` keeps this query from lending anything else meanwhile.
        unsafe { self.iter_as::<D>() }
    }

    /// Reads each entity's data on the threads of `pool`.
    pub fn par_iter<'q>(&'q self, pool: &'q Pool) -> ParIter<'q, D::ReadOnly, F> {
        // SAFETY: as for `iter`.
        unsafe { ParIter::new(self.runs(), self.window, pool) }
    }

    /// Borrows each entity's data for writing, on the threads of `pool`. An app has one as a
    /// resource.
    ///
    /// ```
    /// # use modoki_ecs::prelude::*;
    /// # #[derive(Component)] struct Heat(f32);
    /// fn cool(mut heat: Query<&mut Heat>, pool: Res<Pool>) {
    ///     heat.par_iter_mut(&pool).for_each(|mut heat| heat.0 = heat.0.sqrt());
    /// }
    /// # let mut world = World::new();
    /// # world.insert_resource(Pool::new());
    /// # world.run(cool).unwrap();
    /// ```
    pub fn par_iter_mut<'q>(&'q mut self, pool: &'q Pool) -> ParIter<'q, D, F> {
        // SAFETY: as for `iter_mut`.
        unsafe { ParIter::new(self.runs(), self.window, pool) }
    }

    /// Reads the data as slices of equal length: a whole table at a time, unless a filter picks
    /// rows out of it.
    pub fn slices(&self) -> impl Iterator<Item = <D::ReadOnly as QueryData>::Slices<'_>> {
        // SAFETY: the iterator is new.
        unsafe { self.iter().into_slices() }
    }

    /// Like [`slices`](Self::slices), for writing. Every row of a `&mut [T]` counts as changed.
    ///
    /// ```
    /// # use modoki_ecs::prelude::*;
    /// # #[derive(Component)] struct Heat(f32);
    /// fn cool(mut heat: Query<&mut Heat>) {
    ///     for column in heat.slices_mut() {
    ///         column.iter_mut().for_each(|heat| heat.0 *= 0.99);
    ///     }
    /// }
    /// # World::new().run(cool).unwrap();
    /// ```
    pub fn slices_mut(&mut self) -> impl Iterator<Item = D::Slices<'_>> {
        // SAFETY: the iterator is new.
        unsafe { self.iter_mut().into_slices() }
    }

    /// Reads one entity's data. O(1).
    #[inline]
    pub fn get(&self, entity: Entity) -> Result<ReadItem<'_, D>, EntityError> {
        // SAFETY: as for `iter`.
        unsafe { self.get_as::<D::ReadOnly>(entity) }
    }

    /// Borrows one entity's data for writing. O(1).
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Result<D::Item<'_>, EntityError> {
        // SAFETY: as for `iter_mut`.
        unsafe { self.get_as::<D>(entity) }
    }

    /// Borrows the data of several different entities at once.
    pub fn get_many_mut<const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Result<[D::Item<'_>; N], EntityError> {
        for (at, &entity) in entities.iter().enumerate() {
            self.get(entity)?;
            if entities[..at].contains(&entity) {
                return Err(EntityError::Repeated(entity));
            }
        }
        // SAFETY: as for `iter_mut`; different entities have different rows.
        Ok(entities.map(|entity| unsafe { self.get_as::<D>(entity) }.expect("checked above")))
    }

    /// Reads the data of the only entity that matches.
    pub fn single(&self) -> Result<ReadItem<'_, D>, NotSingle> {
        Self::only(self.iter())
    }

    /// Borrows the data of the only entity that matches, for writing.
    pub fn single_mut(&mut self) -> Result<D::Item<'_>, NotSingle> {
        Self::only(self.iter_mut())
    }

    /// Whether `entity` matches.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.get(entity).is_ok()
    }

    /// Whether no entity matches.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    fn only<T>(mut items: impl Iterator<Item = T>) -> Result<T, NotSingle> {
        match (items.next(), items.count()) {
            (Some(item), 0) => Ok(item),
            (first, rest) => {
                Err(NotSingle { query: type_name::<Self>(), matches: first.iter().len() + rest })
            }
        }
    }

    /// # Safety
    /// `V` is `D` or its read-only form, and no other loan from this query conflicts with it.
    #[inline(always)]
    unsafe fn iter_as<V: QueryData<Columns = D::Columns>>(&self) -> QueryIter<'w, V, F> {
        // SAFETY: this function's contract, and that of `new`.
        unsafe { QueryIter::new(self.runs(), self.window) }
    }

    #[inline(always)]
    fn runs(&self) -> Runs<'w, D::Columns, F> {
        Runs::new(self.storage, &self.matches.list, self.window.since)
    }

    /// # Safety
    /// As for `iter_as`, for this one entity.
    #[inline(always)]
    unsafe fn get_as<V>(&self, entity: Entity) -> Result<V::Item<'w>, EntityError>
    where
        V: QueryData<Columns = D::Columns>,
    {
        let hierarchy = self.hierarchy();
        let at = hierarchy.slots.locate_or_nowhere(entity).ok_or(EntityError::NotFound(entity))?;
        let Some(&Some((columns, filter))) = self.matches.by_table.get(at.table as usize) else {
            return Err(match at.is_somewhere() {
                true => EntityError::NotMatched(entity),
                false => EntityError::NotFound(entity),
            });
        };
        // SAFETY: `by_table` has an entry only for a table that exists.
        let table = unsafe { self.storage.tables().get_unchecked(at.table as usize) };
        let row = at.row as usize;
        if !F::row(Scan { table, storage: self.storage, since: self.window.since }, filter, row) {
            return Err(EntityError::NotMatched(entity));
        }
        // SAFETY: the columns were located in this table, and the slot says that the row exists.
        Ok(unsafe { V::item(V::fetch(table, columns, row..row + 1, self.window), row) })
    }
}

impl<'w, D: QueryData, F: QueryFilter> IntoIterator for Query<'w, D, F> {
    type Item = D::Item<'w>;
    type IntoIter = QueryIter<'w, D, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        // SAFETY: the query is used up, so it lends nothing else.
        unsafe { self.iter_as::<D>() }
    }
}

impl<'q, D: QueryData, F: QueryFilter> IntoIterator for &'q Query<'_, D, F> {
    type Item = ReadItem<'q, D>;
    type IntoIter = QueryIter<'q, D::ReadOnly, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'q, D: QueryData, F: QueryFilter> IntoIterator for &'q mut Query<'_, D, F> {
    type Item = D::Item<'q>;
    type IntoIter = QueryIter<'q, D, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
